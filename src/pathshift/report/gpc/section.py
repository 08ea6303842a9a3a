"""GPC's results in words and figures."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd
from matplotlib.figure import Figure

from pathshift.config import FigureSettings
from pathshift.report import FDR, style
from pathshift.report.gpc import figures
from pathshift.report.section import BAR, Answer, Section
from pathshift.report.text import (
    counted,
    probability,
    shorten,
)


class GpcSection(Section):
    """One family's gene-pathway pairs."""

    method = "gpc"

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Every pathway, whether GPC tested it or not."""
        return self.table("gpc_pathways.tsv")

    @cached_property
    def rows(self) -> pd.DataFrame:
        """GPC's top pairs, with their `rank`, the pathway's `name` and the gene's `label`."""
        pairs = self.table("gpc.tsv")
        names = dict(self.pathways[["pathway", "name"]].to_numpy())
        labels = [
            f"{symbol} ({feature})" if symbol and feature != gene else symbol or feature
            for feature, gene, symbol in pairs[["feature", "gene", "symbol"]].to_numpy()
        ]
        titles = [names[pathway] or pathway for pathway in pairs["pathway"]]
        return pairs.assign(rank=range(1, len(pairs) + 1), name=titles, label=labels)

    @cached_property
    def answer(self) -> Answer:
        """Say which genes relate to a pathway differently in the two groups, or why none does."""
        pathways, pairs = self.pathways, self.rows
        if pairs.empty:
            reasons = pathways["reason"].value_counts()
            each = [f"{reason} ({counted(n, 'pathway')})" for reason, n in reasons.items()]
            why = "; ".join(each if len(each) > 1 else reasons.index)
            return Answer.untested(why)
        total = self.table("gpc_null.parquet")["observed"].sum()
        scope = (
            f"{pathways['tested'].sum():,} of {counted(len(pathways), 'pathway')} passed the"
            f" filters, which makes {counted(total, 'pair')}."
        )
        found = pairs[pairs["q_value"] <= FDR]
        if found.empty:
            score, q = pairs["score"][0], pairs["q_value"][0]
            best = f"The best score, {score:.2f}, has q = {probability(q)}."
            return Answer("No gene-pathway pair differs significantly", f"{scope} {best}")
        at_least = "At least " if len(found) == len(pairs) < total else ""
        verb = "differs" if len(found) == 1 else "differ"
        headline = f"{at_least}{counted(len(found), 'gene-pathway pair')} {verb}"
        detail = f"The gene's correlation with the pathway depends on the group ({BAR}). {scope}"
        return Answer.found(headline, detail, found)

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        variance, alignment = settings["min_variance"], settings["min_alignment"]
        share = "in 95% of random gene sets" if variance == "auto" else f"{100 * variance:g}%"
        bar = "its 5% quantile under label permutation" if alignment == "auto" else f"{alignment:g}"
        unit = "probe" if settings["level"] == "feature" else "gene"
        removed = counted(settings["remove_components"], "study-wide principal component")
        after = f", after removing {removed}" if settings["remove_components"] else ""
        yield (
            "For the GPC score (Braun et al. 2008), each pathway was summarised by the first"
            f" principal component of its {unit}s{after}. It was kept if that explained more of"
            f" their variance than {share}, and the alignment of the two groups' own"
            f" components reached {bar}."
        )
        yield (
            f"Each {unit} outside a kept pathway was scored by the absolute difference between the"
            " groups' Spearman correlations with the summary, and all pairs were tested against"
            f" {counted(settings['permutations'], 'label permutation')} of the group-centred data."
        )

    def draw(self, collection: Path, settings: FigureSettings) -> None:
        """Draw the overviews, the top pairs, and the best pair of each pathway asked for."""
        for kind, figure in self._overviews():
            style.save(figure, self.figure(kind))
        if len(table := self.rows):
            is_asked = table["pathway"].isin(settings.also) & ~table["pathway"].duplicated()
            self._draw_pairs(table[(table["rank"] <= settings.pairs) | is_asked])

    def _overviews(self) -> Iterator[tuple[str, Figure]]:
        """Yield the figures that there are data for: none if GPC was skipped."""
        pathways = self.pathways
        if pathways["variance_explained"].notna().any():
            yield "gpc_filters", figures.filters_figure(pathways)
        if len(self.rows):
            summaries = self.table("gpc_summaries.parquet", pathway=[self.rows["pathway"][0]])
            control, case = summaries.groupby("is_case")["group"].first()
            yield "gpc_coherence", figures.coherence_figure(pathways, control, case)
            yield "gpc_scores", figures.scores_figure(self.table("gpc_null.parquet"))
            yield "gpc_variances", figures.variances_figure(self.table("gpc_variances.parquet"))

    def _draw_pairs(self, chosen: pd.DataFrame) -> None:
        summaries = self.table("gpc_summaries.parquet", pathway=chosen["pathway"].tolist())
        values = self.table("gpc_values.parquet", feature=chosen["feature"].tolist())
        row: Any
        for row in chosen.itertuples():
            samples = summaries[summaries["pathway"] == row.pathway].merge(
                values[values["feature"] == row.feature]
            )
            groups = {}
            for is_case, group in samples.groupby("is_case"):
                rho = row.rho_case if is_case else row.rho_control
                name = f"{shorten(group['group'].iloc[0], 24)} ({style.RHO} = {rho:.2f})"
                groups[name] = group["summary"].to_numpy(), group["value"].to_numpy()
            title = f"GPC score {row.score:.2f}, q = {probability(row.q_value)}"
            x_label, y_label = f"Summary of {row.name}", f"{shorten(row.label, 40)}, log2"
            figure = figures.pair_figure(groups, x_label, y_label, title)
            style.save(figure, self.figure("gpc_pair", row))

"""GPC's results in words and figures."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import pandas as pd

from pathshift.methods.gpc.pooled import detectable
from pathshift.report import FDR
from pathshift.report.section import BAR, Answer, Backdrop, Section
from pathshift.report.text import counted, listed, shorten

_COLUMNS = [
    *("rank", "label", "pathway", "name", "verdict", "n_pathways"),
    *("rho_control", "rho_case", "q_value", "candidate"),
]
_OTHERS = {
    "specific": "specific, but differentially expressed or only loosely tied to the pathway",
    "array-wide": "changing with the whole array",
    "unclear": "not clearly tied to one pathway",
    "fragile": "resting on values at the floor, a few samples or an unsteady summary",
}


class GpcSection(Section):
    """One family's gene-pathway pairs."""

    method = "gpc"
    title = "GPC, the gene-pathway correlation score"

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Every pathway, whether GPC tested it or not."""
        return self.table("gpc_pathways.tsv")

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Each gene that has a significant pair, with its verdict."""
        return self.table("gpc_genes.tsv")

    @cached_property
    def coordination(self) -> pd.DataFrame:
        """Every couple of pathways that was tested."""
        return self.table("gpc_coordination.tsv")

    @cached_property
    def rows(self) -> pd.DataFrame:
        """One pair for each gene, findings first; then the best of each pathway not yet named."""
        top = self.table("gpc.tsv").assign(verdict="", n_pathways=0)
        pairs = pd.concat([self.genes, top] if len(top) and len(self.genes) else [top])
        pairs = pairs.drop_duplicates("feature")
        rest = top[~top["pathway"].isin(pairs["pathway"])].drop_duplicates("pathway")
        pairs = pd.concat([pairs, rest], ignore_index=True)
        labels = [
            f"{symbol} ({feature})" if symbol and feature != gene else symbol or feature
            for feature, gene, symbol in pairs[["feature", "gene", "symbol"]].to_numpy()
        ]
        titles = pairs["name"].where(pairs["name"] != "", pairs["pathway"])
        return pairs.assign(rank=range(1, len(pairs) + 1), name=titles, label=labels)

    def _answer(self) -> Answer:
        """Say which genes relate to a pathway differently in the two groups, or why none does."""
        pathways, pairs = self.pathways, self.rows
        if pairs.empty:
            reasons = pathways["reason"].value_counts()
            each = [f"{reason} ({counted(n, 'pathway')})" for reason, n in reasons.items()]
            why = "; ".join(each if len(each) > 1 else reasons.index)
            return Answer.untested(why)
        is_lead = (pairs["verdict"] == "specific") & pairs["candidate"]
        others = [
            f"{len(own):,} {words}" + ("" if is_lead.any() else f" ({_first(own['label'])})")
            for verdict, words in _OTHERS.items()
            if len(own := pairs[~is_lead & (pairs["verdict"] == verdict)])
        ]
        detail = [self._scope(), self._coordinated()]
        if others:
            which = "Other genes" if is_lead.any() else "Genes"
            detail.insert(0, f"{which} with a significant pair ({BAR}): {'; '.join(others)}.")
        if count := int(is_lead.sum()):
            verb = "changes its" if count == 1 else "change their"
            headline = f"{counted(count, 'gene')} {verb} tie to a particular pathway"
            return Answer.found(headline, " ".join(detail).strip(), pairs[is_lead])
        headline = "No gene-pathway pair differs significantly"
        if others:
            headline = "No candidate gene changes its tie to a particular pathway"
        return Answer(headline, " ".join([*filter(None, detail), self._reach()]))

    @cached_property
    def null(self) -> pd.DataFrame:
        """The histograms of observed and permuted scores."""
        return self.table("gpc_null.parquet")

    def _scope(self) -> str:
        tested, pairs = self.pathways["tested"], self.null["observed"].sum()
        return (
            f"{tested.sum():,} of {counted(len(tested), 'pathway')} went into the test, which"
            f" makes {counted(pairs, 'pair')}."
        )

    def _coordinated(self) -> str:
        found = self.coordination[self.coordination["q_value"] <= FDR]
        if found.empty:
            return ""
        return (
            f"Coordination changes in {counted(len(found), 'couple')} of pathways,"
            f" {found['specific'].sum():,} beyond the whole array."
        )

    def _reach(self) -> str:
        """Say what change these samples could have shown, and could for a gene named beforehand."""
        permuted, pairs = self.null["permuted"].to_numpy(), self.null["observed"].sum()
        tested = self.pathways["tested"].sum()
        among_all, named = detectable(permuted, pairs), detectable(permuted, tested)
        text = "These samples and permutations could not have shown a lone pair at all."
        if among_all < 2:
            text = (
                f"These samples could have shown a lone change in correlation of {among_all:.2f}"
                " or more, out of a possible 2."
            )
        if named < 2 and pairs > 10 * tested:
            text += f" For one gene, named beforehand in gpc.genes, that would be {named:.2f}."
        return text

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        variance, alignment = settings["min_variance"], settings["min_alignment"]
        share = "unrelated genes could give" if variance == "auto" else f"{100 * variance:g}%"
        terms = [f"that explained more of their variance than {share}"]
        if alignment:
            bar = "its 5% quantile under label permutation" if alignment == "auto" else alignment
            terms.append(f"the alignment of the two groups' own components reached {bar}")
        if variance == "auto":
            terms.append("it was among the best summarised (2.5 for each sample, and at least 50)")
        unit = "probe" if settings["level"] == "feature" else "gene"
        removed = counted(settings["remove_components"], "study-wide principal component")
        after = f", after removing {removed}" if settings["remove_components"] else ""
        yield (
            "For the gene-pathway correlation (GPC) score (Braun et al. 2008), each pathway was"
            " summarised by the first"
            f" principal component of its {unit}s{after}. It was kept if {listed(terms)}."
        )
        named = (
            f", of the {len(settings['genes']):,} named beforehand," if settings["genes"] else ""
        )
        yield (
            f"Each {unit} outside a kept pathway{named} was scored by the absolute difference"
            " between the groups' Spearman correlations with the summary, and all pairs were tested"
            f" against {counted(settings['permutations'], 'label permutation')} of the"
            " group-centred data. A change was called specific if it held in the partial"
            " correlations, given array-wide principal components (Fisher's z, p ≤ 0.01)."
        )
        if any(len(section.coordination) for section in sections):
            yield (
                "Couples of pathways were tested by the same permutations, each summarised without"
                " the genes that they share."
            )

    def draw_reasons(self) -> None:
        """Show the filters, if it is they that left no pathway."""
        if self.applies and self.pathways["variance_explained"].notna().any():
            from pathshift.report.gpc import saving

            saving.save_overviews(self)

    def draw(self, backdrop: Backdrop) -> dict[str, Any]:
        """Draw the overviews, the top pairs, and the best pair of each pathway asked for."""
        from pathshift.report.gpc import saving  # Matplotlib is slow to load.

        table, settings = self.rows, backdrop.settings
        is_asked = table["pathway"].isin(settings.also) & ~table["pathway"].duplicated()
        chosen = table[(table["rank"] <= settings.pairs) | is_asked]
        saving.save_pairs(self, chosen)
        shown = table[_COLUMNS].assign(n_pathways=table["n_pathways"].replace(0, None))
        return {
            "rows": shown.astype(object).fillna("").to_dict("records"),
            "file": "gpc_genes.tsv" if len(self.genes) else "gpc.tsv",
            "figures": {row.rank: self.figure("gpc_pair", row).name for row in chosen.itertuples()},
            "overviews": saving.save_overviews(self),
        }


def _first(labels: pd.Series[str]) -> str:
    return ", ".join([*(shorten(label, 30) for label in labels[:3]), *"…" * (len(labels) > 3)])

"""One table over independent studies: what they say together, and what at least two agree on."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.significance import FDR
from pathshift.io.tables import write_table
from pathshift.methods.method import Method
from pathshift.model.comparison import Comparison
from pathshift.model.gene_sets import GeneSets
from pathshift.model.overlap import shared_samples
from pathshift.stats.combining import partial_conjunction
from pathshift.stats.resampling import benjamini_hochberg
from pathshift.stats.set_rotation import one_sided

COLUMNS = (
    *("rank", "pathway", "name", "n_studies", "p_value", "q_value", "activity", "replicated"),
    *("q_replicated", "n_up", "n_down", "n_stands_out"),
)
PATH_COLUMNS = (
    *("pathway", "name", "chosen_in", "tested_in", "path"),
    *("n_genes", "t", "p_value", "q_value"),
)


class Member(NamedTuple):
    """One contrast's model, its table of `pathways`, and its best `paths` if the method has any."""

    comparison: Comparison
    pathways: pd.DataFrame
    paths: pd.DataFrame | None


@dataclass(frozen=True, repr=False)
class Combination:
    """The combined `pathways`, and the tests of each study's best `paths` in the others."""

    pathways: pd.DataFrame
    paths: pd.DataFrame | None

    def __repr__(self) -> str:
        replicated = self.pathways["replicated"].sum()
        return f"<Combination: {len(self.pathways):,} pathways, {replicated:,} replicated>"

    def write(self, folder: Path, method: Method) -> None:
        """Write the method's `combined_files`."""
        for table, name in zip((self.pathways, self.paths), method.combined_files, strict=False):
            assert table is not None
            write_table(table, folder / name)


def require_independent(comparisons: Mapping[str, Comparison], source: str) -> None:
    """Refuse contrasts that share samples, in one study or in two."""
    for (first, a), (second, b) in combinations(comparisons.items(), 2):
        if a.study is b.study:
            shared = sorted(set(a.design.samples) & set(b.design.samples))
        else:
            pairs = shared_samples(a.measured, b.measured)
            shared = [x if x == y else f"{x} = {y}" for x, y in pairs]
        if shared:
            cause = f"{first} and {second} share samples ({examples(shared, 3)})"
            raise InputError(source, cause, "Combine independent contrasts, or exclude the samples")


def combine(members: Mapping[str, Member], method: Method) -> Combination:
    """Combine the members' tables of one collection."""
    rows = pd.concat([member.pathways.assign(member=name) for name, member in members.items()])
    columns = [*COLUMNS, *(("path", "path_from", "path_q_value") if method.paths else ())]
    if rows["member"].nunique() < 2:  # The method did not apply to the others.
        paths = pd.DataFrame(columns=PATH_COLUMNS) if method.paths else None
        return Combination(pd.DataFrame(columns=columns), paths)
    table = _combined(rows.reset_index(drop=True), method)
    members = {name: member for name, member in members.items() if len(member.pathways)}
    paths = _tested_paths(members) if method.paths else None
    if paths is not None:
        table = table.join(_best_confirmed(paths))
        paths = paths.iloc[
            np.argsort(table.index.get_indexer(pd.Index(paths["pathway"])), stable=True)
        ]
        paths = paths.reset_index(drop=True)
    table = table.reset_index().assign(rank=np.arange(1, len(table) + 1))
    return Combination(table[columns], paths)


def _combined(rows: pd.DataFrame, method: Method) -> pd.DataFrame:
    """Return a row for each pathway: the replicated first, and then by their ranks' product."""
    signs = {"up": 1, "down": -1, "": 0}
    called = rows["activity"].map(signs)
    if method.is_signed:
        went = rows["score"].astype(float)
    else:
        went = called.where(called != 0, rows["members_direction"].map(signs)).astype(float)
    rows = rows.assign(
        called=called,
        way=np.sign(went),
        stands_out=rows["q_stands_out"] <= FDR,
        place=rows["rank"] / rows.groupby("member")["rank"].transform("max"),
    )

    def by_study(column: str) -> Floats:
        return rows.pivot(index="pathway", columns="member", values=column).to_numpy(float)

    p, way, calls = by_study("p_value"), by_study("way"), by_study("called")
    # A study that points the other way is no support. Raising its p-value keeps the test valid.
    both_ways = [
        partial_conjunction(np.where(way * side < 0, np.maximum(p, 1), p), 2) for side in (1, -1)
    ]
    combined, q_replicated = partial_conjunction(p, 1), benjamini_hochberg(np.minimum(*both_ways))
    up, down = (calls > 0).sum(axis=1), (calls < 0).sum(axis=1)
    table = rows.groupby("pathway")[["name"]].first()
    table = table.assign(
        n_studies=(~np.isnan(p)).sum(axis=1),
        p_value=combined,
        q_value=benjamini_hochberg(combined),
        activity=np.select([(up > 1) & (down == 0), (down > 1) & (up == 0)], ["up", "down"], ""),
        replicated=q_replicated <= FDR,
        q_replicated=q_replicated,
        n_up=up,
        n_down=down,
        n_stands_out=np.nansum(by_study("stands_out"), axis=1).astype(int),
    )
    places = np.log(np.nan_to_num(by_study("place"), nan=0.5)).sum(axis=1).round(9)
    return table.iloc[np.lexsort((combined, places, ~table["replicated"].to_numpy()))]


def _tested_paths(members: Mapping[str, Member]) -> pd.DataFrame:
    """Test each study's best paths, with their genes and signs fixed, in each other study."""
    chosen = {}
    for name, (_, pathways, paths) in members.items():
        assert paths is not None
        signs: dict[str, dict[str, float]] = {id: {} for id in pathways["pathway"]}
        for id, gene, sign in paths.itertuples(index=False):
            signs[id][gene] = sign
        chosen[name] = GeneSets(list(signs.values()))
    tables = []
    for source, other in permutations(members, 2):
        comparison = members[other].comparison
        weights = chosen[source].on(comparison.genes)
        t, p = one_sided(weights @ comparison.coordinates, comparison.space.groups)
        table = members[source].pathways.assign(
            chosen_in=source, tested_in=other, n_genes=np.diff(weights.indptr), t=t, p_value=p
        )
        table = table[table["n_genes"] > 0]
        tables.append(table.assign(q_value=benjamini_hochberg(table["p_value"].to_numpy())))
    return pd.concat(tables)[list(PATH_COLUMNS)]


def _best_confirmed(paths: pd.DataFrame) -> pd.DataFrame:
    """Give each pathway the path that the other studies bear out best, allowing for that choice."""
    p = paths.pivot(index=["pathway", "chosen_in", "path"], columns="tested_in", values="p_value")
    each = p.index.to_frame(index=False).assign(p=partial_conjunction(p.to_numpy(float), 1))
    best = each.sort_values("p", kind="stable").drop_duplicates("pathway").set_index("pathway")
    corrected = (best["p"] * each["pathway"].value_counts().reindex(best.index)).clip(upper=1)
    q = benjamini_hochberg(corrected.to_numpy())
    return pd.DataFrame({"path": best["path"], "path_from": best["chosen_in"], "path_q_value": q})

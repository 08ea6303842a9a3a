"""From the shards' counts to DEAP's tables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.io.files import write_json
from pathshift.io.tables import write_table
from pathshift.methods.deap import COLUMNS
from pathshift.methods.deap.model import DeapTest, Observed, Tally, add_up
from pathshift.methods.deap.sequential import continued
from pathshift.methods.findings import in_brief, with_findings
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.stats.resampling import benjamini_hochberg, p_values, storey

CHOSEN_ON = "the labels of these samples"

_NO_PATH = {"path": "", "rests_on": "", "exact": True}
_NO_PATH |= dict.fromkeys(("direction", "path_length", "n_nodes", "n_measured"), 0)


@dataclass(frozen=True, repr=False)
class DeapResult:
    """The results of one family of tests. `pathways` is `deap.tsv`.

    The API also keeps the `changes` and the `collection` that were tested, to draw them.
    """

    pathways: pd.DataFrame
    described: Observed
    changes: Changes | None = None
    collection: Collection | None = None

    def __repr__(self) -> str:
        return f"<DeapResult: {in_brief(self.pathways)}>"

    @property
    def paths(self) -> pd.DataFrame:
        """The genes of each best path, with the sign that makes their sum rise in this study."""
        return pd.DataFrame(self.described.paths, columns=["pathway", "gene", "sign"])

    @property
    def path_values(self) -> pd.DataFrame:
        """Each sample's value along the best paths. They separate the groups even by chance."""
        values = pd.DataFrame(self.described.path_values, self.described.pathways["pathway"])
        about = self.pathways.loc[self.pathways["path"] != "", ["pathway", "name", "path"]]
        about = about.assign(chosen_on=CHOSEN_ON).reset_index(drop=True)
        return pd.concat([about, values.loc[about["pathway"]].reset_index(drop=True)], axis=1)

    @property
    def nodes(self) -> pd.DataFrame:
        """Each node's value, its place on the best path, and how often bootstraps keep it there."""
        return pd.DataFrame(self.described.nodes)

    @property
    def null(self) -> pd.DataFrame:
        """Each pathway's scores under the pilot rotations, as one array a row."""
        scores = list(self.described.pilot.astype(np.float32))
        return pd.DataFrame({"pathway": self.described.pathways["pathway"], "scores": scores})

    @property
    def qc(self) -> pd.DataFrame:
        """The pathways that were left out or scored inexactly, and the variance model."""
        return self.described.qc.table()

    def write(self, folder: Path) -> None:
        """Write the files that `DEAP` names."""
        write_table(self.pathways, folder / "deap.tsv")
        write_table(self.qc, folder / "deap_qc.tsv")
        if self.described.method["skipped"]:
            return
        self.nodes.to_parquet(folder / "deap_nodes.parquet", index=False)
        self.null.to_parquet(folder / "deap_null.parquet", index=False)
        self.paths.to_parquet(folder / "deap_paths.parquet", index=False)
        write_table(self.path_values, folder / "deap_path_values.tsv")
        write_json(self.described.method, folder / "deap.json")


def gather(test: DeapTest, tallies: Iterable[Tally]) -> DeapResult:
    """Add up the tallies of all of a test's blocks, and rank the pathways."""
    total, described = add_up(test, tallies), test.described
    if (total.rotations != test.rotations).any():
        raise ValueError(f"{total.rotations[0]} rotations were counted, not {test.rotations}")
    ranking = test.ranking
    assert ranking
    ranked = pd.DataFrame(ranking.columns)
    p, most = p_values(total.extreme, test.rotations), test.rotations
    if test.is_open:
        stands_out = ranked.set_index("pathway")["stands_out"][described.pathways["pathway"]]
        p, most = continued(test, total.extreme, stands_out.to_numpy())
    table = pd.DataFrame(described.pathways).assign(
        p_value=p,
        p_fwer=p_values(total.family_extreme, test.rotations),
    )[described.tested]
    if not test.rotations:
        table = table.assign(p_value=np.nan, p_fwer=np.nan)
    p = table["p_value"].to_numpy()
    table = table.assign(q_value=benjamini_hochberg(p), q_storey=storey(p))
    table = ranked.join(table.drop(columns="name").set_index("pathway"), "pathway")
    table = (
        table[ranking.is_ranked]
        .fillna(_NO_PATH)
        .astype({key: type(blank) for key, blank in _NO_PATH.items()})
    )
    order = {"rank_score": False, "p_value": True, "z_score": False, "pathway": True}
    table = table.sort_values(list(order), ascending=list(order.values()))
    table = with_findings(table, ranking.signals, ranking.has_own)
    table = table.assign(rank=np.arange(1, len(table) + 1))
    method = {**described.method, "most_rotations": most, "unmapped_regulator": ranking.unmapped}
    return DeapResult(
        table[list(COLUMNS)].reset_index(drop=True), replace(described, method=method)
    )

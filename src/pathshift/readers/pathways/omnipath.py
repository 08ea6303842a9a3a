"""OmniPath's own columns, as those of an edge table."""

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.xrefs import as_symbol

FLAGS = {"1": True, "true": True, "0": False, "false": False, "": False, "na": False}


def as_edge_table(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Return a row for each sign of each directed interaction between genes."""
    table = table.loc[:, ~table.columns.duplicated()]

    def flag(name: str, default: bool) -> pd.Series[bool]:
        if name not in table:
            return pd.Series(default, table.index)
        flags = table[name].str.lower().str.replace(r"[.,]0*(e\+0+)?$", "", regex=True).map(FLAGS)
        if flags.isna().any():
            wrong = examples(table[name][flags.isna()].unique())
            raise InputError(reading.label, f"has '{wrong}' in {name}", "Use 1 or 0")
        return flags.astype(bool)

    up, down = flag("is_stimulation", False), flag("is_inhibition", False)
    # Where its sources disagree, OmniPath says what most of them hold.
    most_up, most_down = flag("consensus_stimulation", False), flag("consensus_inhibition", False)
    up, down = up & ~(down & most_down & ~most_up), down & ~(up & most_up & ~most_down)
    usable = flag("is_directed", True) & (up | down)
    for end in ("source", "target"):
        if f"{end}_genesymbol" in table:
            ids, symbols = table[end], table[f"{end}_genesymbol"]
            # A small molecule has PubChem's number, which would pass for an Entrez id.
            usable &= ~ids.str.isdigit()
            reading.aliases |= {symbol: (id,) for symbol, id in zip(symbols, ids, strict=True)}
            table = table.assign(**{end: symbols.where(~symbols.isin(["", "NA"]), ids)})
    reading.drop("relations", "no direction, no sign, or a small molecule", int((~usable).sum()))
    if "type" in table:
        is_expression = table["type"].str.lower().str.contains("transcriptional")
        table = table.assign(kind=is_expression.map({True: "expression", False: ""}))
    return pd.concat([table[usable & up].assign(sign="1"), table[usable & down].assign(sign="-1")])


def alias_complexes(table: pd.DataFrame, reading: Reading) -> None:
    """OmniPath joins a complex's symbols with underscores."""
    for id in {*table["source"], *table["target"]}:
        parts = id.removeprefix("COMPLEX:").split("_")
        if len(parts) > 1 and all(map(as_symbol, parts)):
            reading.aliases[id] = (";".join(parts),)

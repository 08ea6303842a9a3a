"""However a study's tests are grouped, each of its tables is written by one job."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from studies import TWO_GROUPS

from pathshift.config import Config
from pathshift.workflow.plan import Plan

KINDS = {"samples": TWO_GROUPS, "finished": {"table": "t.tsv"}}


def plan_of(kinds, collections=("kegg",), **settings):
    study = {"contrasts": {f"c{number}": KINDS[kind] for number, kind in enumerate(kinds)}}
    study |= {"accession": "GSE1"} if "samples" in kinds else {}
    pathways = {name: {"database": name} for name in collections}
    return Plan(Config(organism="human", pathways=pathways, studies={"s": study}, **settings))


@given(
    st.lists(st.sampled_from(list(KINDS)), min_size=1, max_size=12),
    st.lists(st.sampled_from(["kegg", "reactome"]), unique=True),
    st.sampled_from([99, 400_000, 10_000_000]),
)
def test_each_table_has_one_job(kinds, collections, rotations):
    plan = plan_of(kinds, collections, deap={"rotations": rotations})
    files = [*plan.prepared("s"), *(f for batch in plan.batches for f in plan.written_by(batch))]
    files += [f"results/studies/{family}/deap.tsv" for family in plan.sharded("deap")]

    expected = ["study.json", *(f"c{number}/genes.tsv" for number in range(len(kinds)))]
    expected += [f"c{n}/{name}/deap.tsv" for n in range(len(kinds)) for name in collections]
    assert {f"results/studies/s/{file}" for file in expected} <= set(files)
    assert set(Counter(files).values()) == {1}


def test_genes_are_tested_where_their_contrast_is_modelled_anyway():
    batches = plan_of(["samples"] * 12, deap={"rotations": 400_000}).batches
    assert len(batches) > 2
    assert all(set(batch.genes) <= set(dict(batch.tests)) for batch in batches)

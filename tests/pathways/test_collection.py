import gzip
import shutil

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.base.errors import InputError
from pathshift.model.collection import Collection
from pathshift.model.pathway import KINDS, Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection

NODES = st.lists(st.sampled_from(["A", "B", "7", "007", "NA", "=C", "1E5"]), min_size=1, max_size=3)
PARTS = st.tuples(
    st.sampled_from(["Wnt, β", '"5" cap', "=1+1", "#1"]),
    st.lists(st.tuples(NODES, NODES, st.sampled_from([1, -1]), st.sampled_from(KINDS)), max_size=5),
    st.lists(st.sampled_from(["A", "M", "N"])),
    st.none(),
    st.none(),
    st.dictionaries(st.sampled_from(["A", "W"]), st.sampled_from([1, -1, 1 / 3, -2.5e-7, 1.234])),
)


@given(st.dictionaries(st.sampled_from(["p", "01", "1", "a b", "-x"]), PARTS))
def test_what_is_written_reads_back_the_same(tmp_path_factory, parts):
    pathways = [Pathway.build(id, *parts[id]) for id in sorted(parts)]
    pathways.append(Pathway.build("z", "z", [], ["A"], {("A",): (1.5, 2.0)}))
    collection, folder = Collection(pathways, {"7": "SEVEN"}), tmp_path_factory.mktemp("out")
    collection.write(folder)
    assert read_collection([folder / "edges.tsv"], GeneTable.empty()).pathways == pathways
    loaded = Collection.load(folder / "collection.parquet")
    assert loaded == collection
    assert loaded.pathways[-1].positions == {("A",): (1.5, 2.0)}


def test_a_collection_saved_without_kinds_or_weights_opens_as_signalling(read, tmp_path):
    collection = read(a_csv="pathway,source,target,sign\np,A,B,-1\n")
    collection.write(tmp_path)
    path = tmp_path / "collection.parquet"
    pq.write_table(pq.read_table(path).drop_columns(["kinds", "weights"]), path)
    (pathway,) = Collection.load(path).pathways
    assert pathway.edges_of_kind("signalling") == ((("A",), ("B",), -1),)


def test_unknown_ids_stay_and_synonyms_merge(read, edges, human):
    collection = read(human, a_sif="JAK1 1 STAT1\nP23458 1 6772\nSTAT1 -1 MYSTERY\n")
    assert edges(collection) == {"3716 -> 6772", "6772 -| MYSTERY"}
    assert collection.symbols == {"3716": "JAK1", "6772": "STAT1"}
    counts = {entry[:2]: entry.number for entry in collection.qc.entries}
    assert (counts["ids", "warning"], counts["edges", "merged"]) == (1, 1)


def test_pathways_with_one_id_neither_merge_nor_overwrite(read):
    collection = read(a_gmt="s\tna\tA\ns~2\tna\tC\n", b_gmt="s\tna\tB\n", c_gmt="s\tna\tA\n")
    assert {p.id: p.genes for p in collection.pathways} == {
        "s": ("A",),
        "s~2": ("C",),
        "s~3": ("B",),
    }
    assert {"warning", "merged"} <= {entry.action for entry in collection.qc.entries}


OTHER_FILES = {
    "README": "These are my pathways, collected by hand\nfrom several papers\n",
    "NOTES_md": "a.sif - one\nb.sif - two\n",
    "samples_tsv": "sample\tgroup\tage\ns1\tcase\t3\ns2\tcontrol\t4\n",
    "logo_png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "pom_xml": "<project/>",
}


def test_other_files_are_passed_over_and_counted(read, edges):
    collection = read(a_sif_gz=gzip.compress(b"A 1 B\n"), **OTHER_FILES)
    assert [p.id for p in collection.pathways] == ["a"]
    assert ("files", "skipped", 5) in [entry[:3] for entry in collection.qc.entries]
    with pytest.raises(InputError, match="no pathway in a known format"):
        read(**OTHER_FILES)


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_archives(tmp_path, edges, kind):
    folder = tmp_path / "maps"
    (folder / "inner").mkdir(parents=True)
    (folder / "inner/a.sif").write_text("A 1 B\n")
    (folder / "inner/._a.sif").write_bytes(b"\0\5\26\7")
    archive = shutil.make_archive(tmp_path / "good", kind, folder)
    assert edges(read_collection([archive], GeneTable.empty())) == {"A -> B"}
    (folder / "b.xml").write_text("<pathway>")
    with pytest.raises(InputError, match=r"bad\.(zip|tar\.gz)/b\.xml: is not well-formed"):
        read_collection([shutil.make_archive(tmp_path / "bad", kind, folder)], GeneTable.empty())


def test_threads_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("pathshift.readers.pathways.assembly.PARALLEL_BYTES", 0)
    for name in "abc":
        (tmp_path / f"{name}.sif").write_text(f"A 1 {name}\nA 1 A\n")
    one, two = (read_collection([tmp_path], GeneTable.empty(), threads=n) for n in (1, 2))
    assert one == two

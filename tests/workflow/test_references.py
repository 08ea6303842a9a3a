"""Parsed pathways in the user's cache."""

import pytest

from pathshift.readers.pathways import assembly
from pathshift.steps.references import read_reference
from pathshift.workflow.plan import COLLECTION_FILES


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Read a GMT in a new project; return its edge table, and whether the file was parsed."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    calls, parse = [], assembly.read_collection
    monkeypatch.setattr(
        assembly, "read_collection", lambda *a, **k: calls.append(1) or parse(*a, **k)
    )

    def run(project, text="S\t\tA\tB\n"):
        calls.clear()
        (folder := tmp_path / project).mkdir()
        (folder / "sets.gmt").write_text(text)
        settings = {"kind": "pathways", "folder": ".", "outputs": COLLECTION_FILES}
        settings |= {"files": [folder / "sets.gmt"], "organism": None}
        read_reference(folder, settings | {"links": [], "downloads": [], "genes": []}, 1)
        return (folder / "edges.tsv").read_text(), bool(calls)

    return run


def test_a_new_project_on_the_same_content_parses_nothing(read):
    edges, _ = read("first")
    assert read("second") == (edges, False)
    assert read("other", "S\t\tA\tC\n") == (edges.replace("B", "C"), True)


@pytest.mark.parametrize(
    "damage", [lambda old: old[:100], lambda old: old.replace(b"S\tB", b"S\tX"), lambda old: b""]
)
def test_a_damaged_entry_is_made_again(read, tmp_path, damage):
    edges, _ = read("first")
    [entry] = tmp_path.glob("cache/references/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert [read("second"), read("third")] == [(edges, True), (edges, False)]


def test_a_cache_that_cannot_be_written_is_done_without(read, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert read("first")[1] and read("second")[1]

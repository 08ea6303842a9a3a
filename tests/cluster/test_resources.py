"""What jobs ask for, and how resamples are shared out."""

import pytest

from pathshift.config import MAX_SHARDS, CollectionSettings, StudySettings
from pathshift.io.manifest import Download, Manifest
from pathshift.workflow.resources import MAX_THREADS, megabytes, needs, thread_per
from pathshift.workflow.sharding import share_out

KEGG = CollectionSettings(database="kegg")


def sized(path, mb):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(int(mb * 1e6))
    return path


def test_memory_and_time_grow_with_the_input_and_double_on_a_retry(tmp_path):
    resources = needs(mb=1000, mb_per_input_mb=3, minutes=10)
    files = [sized(tmp_path / "matrix.tsv", 200)]

    assert resources["mem_mb"](None, [], attempt=1) == 1000
    assert [resources["mem_mb"](None, files, attempt) for attempt in (1, 2, 3)] == [
        1600,
        3200,
        6400,
    ]
    assert [resources["runtime"](None, files, attempt) for attempt in (1, 2)] == [20, 40]


def test_size_counts_folders_downloads_and_compression(tmp_path):
    sized(tmp_path / "folder/below/a.xml", 2)
    download = Download(path=sized(tmp_path / "cache/b.txt.gz", 5), url="", sha256="", date="")
    manifest = tmp_path / "manifests/b.json"
    manifest.parent.mkdir()
    Manifest(source="b", files=[download]).write(manifest)

    assert megabytes([tmp_path / "folder", tmp_path / "not yet made"]) == 2
    assert megabytes([manifest]) == 20


@pytest.mark.parametrize(("mb", "threads"), [(0, 1), (10, 1), (25, 3), (500, MAX_THREADS)])
def test_only_large_inputs_get_several_threads(tmp_path, mb, threads):
    assert thread_per(mb=10)(None, [sized(tmp_path / "input", mb)]) == threads


@pytest.mark.parametrize("method", ["deap", "gpc"])
def test_a_usual_study_is_one_shard(tmp_path, method):
    study = StudySettings(expression=sized(tmp_path / "matrix.tsv", 10))
    assert share_out(study, KEGG, method).shards == 1


def test_shards_follow_the_work(tmp_path):
    def rotations(mb=10, **deap):
        study = StudySettings(expression=sized(tmp_path / "matrix.tsv", mb), deap=deap)
        return share_out(study, KEGG, "deap")

    many = {"rotations": 10_000_000}
    assert 1 < rotations(**many).shards < rotations(**many, statistic="log_of_means").shards
    assert rotations(mb=5000, **many).shards == MAX_SHARDS
    assert rotations(**many, shards=1).minutes > rotations(**many).minutes
    assert rotations(shards=7).shards == 7


def test_a_larger_collection_has_more_shards_of_permutations(tmp_path):
    study = StudySettings(expression=sized(tmp_path / "matrix.tsv", 150))
    gene_sets = CollectionSettings(path=sized(tmp_path / "sets.gmt", 2.5))
    assert share_out(study, gene_sets, "gpc").shards > share_out(study, KEGG, "gpc").shards


def test_a_thousand_samples_on_a_table_of_thousands_of_graphs_are_shared_out(tmp_path):
    study = StudySettings(expression=sized(tmp_path / "matrix.tsv", 120))
    graphs = CollectionSettings(path=sized(tmp_path / "edges.tsv", 2.9))
    assert share_out(study, graphs, "gpc").shards > 5
    small = StudySettings(expression=sized(tmp_path / "matrix.tsv", 2))
    assert share_out(small, graphs, "gpc").seconds < 2

"""Downloads from a loopback server that is laid out like PeptideAtlas's repository."""

import io
import tarfile

import pytest
from loopback import CUT, serve, serve_ftp

from pathshift import config
from pathshift.base.errors import InputError
from pathshift.readers.proteomics.matches import Matches, extract_matches
from pathshift.sources.download import Downloader
from pathshift.sources.peptideatlas import download_peptideatlas

RESULTS = "PAe000001_Search_Results_100_201101010000.tar.gz"
PEPXML, PROTXML = b"<msms_pipeline_analysis/>", b"<protein_summary/>"


@pytest.fixture
def publish(tmp_path):
    def write(name, members):
        folder = tmp_path / "site/peptideatlas" / name[:9]
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(folder / name, "w:gz") as archive:
            for member, content in members.items():
                info = tarfile.TarInfo(member)
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))

    return write


@pytest.fixture
def server(tmp_path):
    with serve(tmp_path / "site") as server:
        yield server


@pytest.fixture
def download(server, tmp_path):
    downloader = Downloader(server.downloads(tmp_path / "cache"))
    return lambda accession="PAe000001": download_peptideatlas(accession, downloader)


def test_the_newest_results_of_the_highest_batch_are_taken_once(publish, server, download):
    members = {"interact.pep.xml": PEPXML, "interact.prot.xml": PROTXML, "a.html": b"<html>"}
    for name in (
        RESULTS,
        "PAe000001_Search_Results_100_201001010000.tar.gz",
        "PAe000001_Search_Results_99_201201010000.tar.gz",
        "PAe000001_prot_100_201201010000.tar.gz",
        "PAe000001_mzXML_201301010000.tar.gz",
    ):
        publish(name, members)
    server.fail(f"/peptideatlas/PAe000001/{RESULTS}", 503, CUT)
    manifest = download("pae000001")
    assert [path.name for path in manifest.paths("archive")] == [RESULTS]
    assert [path.name for path in manifest.paths("results")] == ["interact.pep.xml"]
    server.stop()
    assert download() == manifest


def test_the_protein_summary_stands_in_for_missing_matches(publish, download):
    publish(RESULTS, {"sequest.params": b"[SEQUEST]"})
    publish("PAe000001_prot_100_201101010000.tar.gz", {"interact-prot.xml": PROTXML})
    assert [path.name for path in download().paths("results")] == ["interact-prot.xml"]


def test_a_spectrum_in_two_files_of_an_archive_counts_once(publish, download, pepxml, tmp_path):
    run = pepxml("a.xml", [(1, "AK", "A", 1), (2, "AK", "A", 1)]).read_bytes()
    publish(RESULTS, {"interact.xml": run, "interact-prob.pep.xml": run})
    extract_matches(download().paths("results"), config.ProteomicsSettings(), tmp_path / "out", 1)
    assert Matches.load(tmp_path / "out").peptides["spectra"].tolist() == [2]


def test_ftp(publish, server, tmp_path):
    pytest.importorskip("pyftpdlib")
    publish(RESULTS, {"interact.xml": PEPXML})
    with serve_ftp(tmp_path / "site") as url:
        mirrors = server.mirrors() | {"peptideatlas": f"{url}/peptideatlas"}
        downloader = Downloader(config.Downloads(directory=tmp_path / "cache", mirrors=mirrors))
        (path,) = download_peptideatlas("PAe000001", downloader).paths("results")
    assert path.read_bytes() == PEPXML


@pytest.mark.parametrize(
    ("name", "members", "message"),
    [
        ("PAe000002_RAW_201101010000.tar.gz", {}, "PAe000001: is not in PeptideAtlas"),
        ("PAe000001_RAW_201101010000.tar.gz", {}, "PAe000001: has no archive of pepXML"),
        (RESULTS, {"../../interact.xml": PEPXML}, "outside its folder"),
    ],
)
def test_bad_accessions_and_archives(publish, download, tmp_path, name, members, message):
    publish(name, members)
    with pytest.raises(InputError, match=message):
        download()
    assert not [*tmp_path.rglob("*.xml"), *(tmp_path / "cache").rglob("*.tar.gz")]

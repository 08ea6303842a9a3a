import gzip

import pytest
from fake_geo import (
    ANNOT,
    GDS,
    binary_cel,
    counts_path,
    family,
    platform_soft,
    publish,
    series_matrix,
    tar_of,
    toy_chip,
)
from loopback import CUT, serve

from pathshift.base.errors import InputError
from pathshift.config import StudySettings
from pathshift.readers.geo import read_accession
from pathshift.sources.download import Downloader
from pathshift.sources.geo import download_geo

MATRIX = "series/GSEnnn/GSE7/matrix/GSE7_series_matrix.txt.gz"
FAMILY = "series/GSEnnn/GSE7/soft/GSE7_family.soft.gz"
RAW = "series/GSEnnn/GSE7/suppl/GSE7_RAW.tar"
PLATFORM = "platforms/GPLnnn/GPL1/annot/GPL1.annot.gz"
QUERY = "/geo_web/query/acc.cgi?targ=self&acc=GPL1&form=text&view=full"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def server(site):
    with serve(site) as server:
        yield server


@pytest.fixture
def cached(tmp_path):
    return lambda: [path.name for path in (tmp_path / "cache").rglob("[!.]*") if path.is_file()]


@pytest.fixture
def load(server, tmp_path):
    def load(accession="GSE7", annotate=True, offline=False, listed=(), **settings):
        study = StudySettings(accession=accession, **settings)
        downloader = Downloader(server.downloads(tmp_path / "cache", offline=offline))
        manifest = download_geo(
            accession,
            platform=study.platform,
            raw=study.raw,
            annotate=annotate,
            downloader=downloader,
        )
        return read_accession(manifest, study, 1, listed)

    return load


def test_a_data_set_comes_with_its_platform_despite_faults(load, server, site):
    server.fail(publish(site, "datasets/GDS1nnn/GDS1234/soft/GDS1234.soft.gz", GDS), 503, CUT)
    server.fail(publish(site, PLATFORM, ANNOT), CUT)
    found = load("GDS1234")
    assert (found.source, found.values.shape) == ("GDS1234", (2, 2))
    assert found.annotation.loc[0, "Gene ID"] == "6772"


@pytest.mark.parametrize("source", ["annot", "query", "family"])
def test_the_platform_table_is_found_and_then_needs_no_network(load, server, site, source):
    publish(site, MATRIX, series_matrix())
    if source == "query":
        server.add(QUERY, platform_soft())
    else:
        publish(site, *((PLATFORM, ANNOT) if source == "annot" else (FAMILY, family())))
    assert load().annotation.loc[0, "Gene symbol"] == "STAT1"
    server.requests.clear()
    assert load().annotation.loc[0, "Gene symbol"] == "STAT1"
    assert server.requests == []


def test_a_platform_without_a_table_is_reported(load, site):
    publish(site, MATRIX, series_matrix())
    (entry,) = load().qc.entries
    assert entry.action == "warning"
    assert "GPL1" in entry.detail


def test_the_platform_is_left_alone_unless_asked_for(load, server, site):
    path = publish(site, MATRIX, series_matrix())
    assert load(annotate=False).annotation is None
    assert server.requests == [path]


def test_a_series_on_two_platforms_asks_for_one(load, site, cached):
    for name in ("GPL1", "GPL2"):
        publish(site, MATRIX.replace("GSE7_", f"GSE7-{name}_"), series_matrix(platform_id=name))
    for platform in (None, "GPL3"):
        with pytest.raises(InputError, match="GPL1, GPL2"):
            load(platform=platform)
    assert cached() == []
    assert set(load(platform="GPL2").samples["platform"]) == {"GPL2"}


def test_a_series_without_a_matrix_uses_its_family_file(load, site):
    publish(site, FAMILY, family())
    assert load(platform="GPL2").values.to_dict() == {"GSM3": {"1_at": 9}}
    assert load(platform="GPL1", offline=True).annotation.loc[0, "Gene symbol"] == "STAT1"


def test_rna_seq_takes_ncbis_counts_of_its_own_samples(load, server, site):
    publish(site, MATRIX, series_matrix([], type="SRA"))
    counts = b"GeneID\tGSM9\tGSM4\tGSM1\tGSM2\n6772\t9\t4\t1\t2\n"
    server.add(counts_path("GSE7"), gzip.compress(counts))
    found = load()
    assert found.scale == "counts"
    assert found.values.loc["6772"].to_dict() == {"GSM1": 1, "GSM2": 2, "GSM4": 4}
    assert [(e.action, e.detail[-4:]) for e in found.qc.entries] == [("dropped", "GSM3")]


@pytest.mark.parametrize(
    ("attributes", "reply", "cause"),
    [
        ({"type": "SRA"}, None, "counts are missing.*not found"),
        ({"type": "SRA"}, "<html>Error</html>", "counts are missing.*HTML"),
        ({"type": "SRA", "organism_ch1": "Danio rerio"}, None, "Danio rerio"),
        ({"type": "SRA", "organism_ch1": "Mus musculus"}, None, "only for human"),
        ({}, None, "not RNA-seq"),
    ],
)
def test_an_empty_series_says_what_is_missing(load, server, site, cached, attributes, reply, cause):
    publish(site, MATRIX, series_matrix([], **attributes))
    server.add(counts_path("GSE7"), reply)
    with pytest.raises(InputError, match=cause):
        load()
    assert cached() == ["GSE7_series_matrix.txt.gz"]


@pytest.mark.parametrize("accession", ["GSE999999", "GDS9"])
def test_an_unknown_accession(load, cached, accession):
    with pytest.raises(InputError, match=f"^{accession}: GEO has no such accession"):
        load(accession)
    assert cached() == []


@pytest.mark.parametrize("content", [series_matrix()[:-30], "Service unavailable"])
def test_a_sound_gzip_of_unsound_content_is_not_cached(load, site, cached, content):
    publish(site, MATRIX, content)
    with pytest.raises(InputError, match=r"GSE7_series_matrix.txt.gz: is truncated"):
        load()
    assert cached() == []


def test_raw_arrays_are_those_of_the_platform_less_the_excluded(load, site, tmp_path):
    table, _, scans = toy_chip(2)
    layout = tmp_path / "probes.tsv"
    layout.write_text(table)
    publish(site, MATRIX, series_matrix())
    with pytest.raises(InputError, match="no GSE7_RAW"):
        load(raw=True, layout=layout)
    members = {
        "GSM1.CEL.gz": gzip.compress(binary_cel(scans[0])),
        "GSM1.CHP.gz": b"no CEL file",
        "GSM2_drug_(Toy).cel": binary_cel(scans[1]),
        "GSM3.CEL": b"damaged, and excluded",
        "GSM11.CEL": binary_cel(scans[0], "Other"),
    }
    publish(site, RAW, tar_of(members))
    found = load(raw=True, layout=layout, exclude=["GSM3"], normalize="gcrma")
    assert (found.values.columns.tolist(), found.normalised) == (["GSM1", "GSM2"], "gcrma")
    assert ("samples", "dropped", 1, "no CEL file: GSM4") in found.qc.entries
    by_sheet = load(raw=True, layout=layout, listed=["gsm2", "GSM1"], normalize="gcrma")
    assert by_sheet.values.equals(found.values)
    assert by_sheet.unread == ["GSM3", "GSM4"]


CAPTCHA = "<!doctype html><html><title>Checking your browser - reCAPTCHA</title></html>"
NO_TABLE = "^PLATFORM = GPL1\n!Platform_title = A virtual platform\n"


@pytest.mark.parametrize("reply", [CAPTCHA, "Checking your browser", NO_TABLE])
def test_a_reply_without_a_table_gives_way_to_the_family_file(load, server, site, reply):
    publish(site, MATRIX, series_matrix())
    server.fail(publish(site, FAMILY, family()), 403)
    server.add(QUERY, reply)
    assert load().annotation.loc[0, "Gene symbol"] == "STAT1"
    assert load(offline=True).annotation.loc[0, "Gene symbol"] == "STAT1"


def test_a_captcha_is_not_taken_for_a_platform_without_a_table(load, server, site):
    publish(site, MATRIX, series_matrix())
    server.add(QUERY, CAPTCHA)
    with pytest.raises(InputError, match=r"HTML.*Try later.*GPL1 as the study's annotation"):
        load()
    server.add(QUERY, NO_TABLE)
    publish(site, FAMILY, NO_TABLE + platform_soft("GPL2"))
    for offline in (False, True):
        assert "no table of GPL1" in load(offline=offline).qc.entries[0].detail


def test_a_data_set_goes_on_without_its_platform_after_a_captcha(load, server, site):
    publish(site, "datasets/GDS1nnn/GDS1234/soft/GDS1234.soft.gz", GDS)
    server.add(QUERY, CAPTCHA)
    assert "no table of GPL1" in load("GDS1234").qc.entries[-1].detail


def test_a_file_over_the_size_limit_is_fetched_once_and_kept(load, server, site, monkeypatch):
    path = publish(site, MATRIX, series_matrix())
    monkeypatch.setattr("pathshift.io.files.MAX_BYTES", 200)
    for _ in range(2):
        with pytest.raises(InputError, match=r"cache/geo/GSE7/GSE7_series.*holds more than"):
            load()
    assert server.requests == [path]


def test_an_archive_over_the_limits_is_fetched_once_and_kept(load, server, site, monkeypatch):
    publish(site, MATRIX, series_matrix())
    path = publish(site, RAW, tar_of({"GSM1.CEL": b"a", "GSM2.CEL": b"b"}))
    monkeypatch.setattr("pathshift.io.archives.MAX_MEMBERS", 1)
    with pytest.raises(InputError, match=r"cache/geo/GSE7/GSE7_RAW.*unpack it yourself"):
        load(raw=True, layout="unread.cdf")
    assert server.requests.count(path) == 1

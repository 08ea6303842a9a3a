"""Each database's download, from a loopback server laid out like it."""

import gzip
import io
import shutil
import tarfile
import zipfile
from itertools import pairwise
from types import SimpleNamespace

import pytest
from loopback import CUT, serve

from pathshift.base.errors import InputError
from pathshift.base.organisms import ORGANISMS
from pathshift.config import CollectionSettings
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.footprints import read_footprints
from pathshift.sources import download, kegg
from pathshift.sources.databases import download_database
from pathshift.sources.download import Downloader
from pathshift.sources.gene_tables import download_gene_tables

HUMAN, MOUSE, RAT = ORGANISMS
KEGG_INTERVAL = kegg.INTERVAL_SECONDS


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(kegg, "INTERVAL_SECONDS", 0)
    with serve(tmp_path / "site") as running:
        yield running


@pytest.fixture
def get(server, tmp_path):
    """Download a database, and return its release and its pathways' ids."""

    def run(database, organism=HUMAN, release=None, **settings):
        downloader = Downloader(server.downloads(tmp_path / "cache", **settings))
        manifest = download_database(database, organism, release, downloader)
        assert all(len(file.sha256) == 64 and file.date for file in manifest.files)
        collection = read_collection(
            manifest.paths("pathways"), GeneTable.empty(), organism=organism.name
        )
        return manifest.release, [pathway.id for pathway in collection.pathways]

    return run


def put(server, path, content):
    file = server.folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


MAPS = ["hsa00001", "hsa00002", "hsa00003"]


@pytest.fixture
def kegg_site(server):
    server.add(
        "/kegg/info/kegg", "kegg   Kyoto Encyclopedia\nkegg   Release 112.0+/10-13, Oct 24\n"
    )
    server.add("/kegg/list/pathway/hsa", "".join(f"{id}\tA map - Homo sapiens\n" for id in MAPS))
    for id in MAPS:
        entry = '<entry id="1" name="hsa:7157" type="gene"/>'
        server.add(f"/kegg/get/{id}/kgml", f'<pathway name="path:{id}" org="hsa">{entry}</pathway>')
    return server


@pytest.mark.parametrize("reply", [b"", b"<pathway>"])
def test_kegg_resumes_and_caches_no_bad_reply(kegg_site, get, reply):
    kegg_site.fail("/kegg/get/hsa00001/kgml", 503, CUT)
    kegg_site.fail("/kegg/get/hsa00002/kgml", reply, reply)
    with pytest.raises(InputError, match="hsa00002"):
        get("kegg")
    kegg_site.requests.clear()
    assert get("kegg") == ("112.0", MAPS)
    assert kegg_site.requests == [f"/kegg/get/{id}/kgml" for id in MAPS[1:]]


def test_kegg_gets_at_most_three_requests_a_second(kegg_site, get, monkeypatch):
    clock = [0.0]
    fake = SimpleNamespace(
        monotonic=lambda: clock[-1], sleep=lambda seconds: clock.append(clock[-1] + seconds)
    )
    monkeypatch.setattr(download, "time", fake)
    monkeypatch.setattr(kegg, "INTERVAL_SECONDS", KEGG_INTERVAL)
    get("kegg")
    assert len(clock[1:]) == len(kegg_site.requests)
    assert min(later - earlier for earlier, later in pairwise(clock[1:])) > 1 / 3


def test_kegg_has_only_its_current_release(kegg_site, get):
    with pytest.raises(InputError, match=r"only its current release \(112\.0\), not 99"):
        get("kegg", release="99")
    assert get("kegg", release="112") == ("112.0", MAPS)


def test_kegg_is_dated_where_no_release_is_stated(kegg_site, get):
    del kegg_site.replies["/kegg/info/kegg"]
    release, maps = get("kegg")
    assert (release[:2], maps) == ("20", MAPS)
    assert get("kegg", offline=True) == (release, MAPS)
    with pytest.raises(InputError, match="no such file in release 112"):
        get("kegg", release="112")


def test_a_kegg_map_without_kgml_is_passed_over_offline_too(kegg_site, get):
    del kegg_site.replies["/kegg/get/hsa00003/kgml"]
    assert get("kegg") == get("kegg", offline=True) == ("112.0", MAPS[:2])


def test_panther_finds_maps_in_the_release_that_last_had_them(server, get):
    row = "P09999\tA cascade\tP00001\tJak\tRAT|RGD=620355|UniProtKB=O35803\t\n"
    sbml = """<sbml xmlns:c="http://www.sbml.org/2001/ns/celldesigner"><model>
        <notes>Panther Pathway: P09999</notes><c:modelVersion/><c:protein id="p" name="Jak"/>
        <listOfSpecies><species id="s"><c:proteinReference>p</c:proteinReference></species>
        </listOfSpecies></model></sbml>"""
    put(server, "panther/current_release/SequenceAssociationPathway3.6.8.txt", row)
    put(server, "panther/3.6/SequenceAssociationPathway3.6.txt", row)
    put(server, "panther/3.6/CD4.1/A cascade #2.xml", sbml)
    assert get("panther", RAT) == get("panther", RAT, offline=True) == ("3.6.8", ["P09999"])
    assert get("panther", RAT, "3.6") == ("3.6", ["P09999"])
    with pytest.raises(InputError, match="no such file in release 9"):
        get("panther", RAT, "9")


def reactome_archive(version, *ids):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for id in ids:
            content = f"""<sbml xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
                <notes>SBML generated from Reactome version {version}</notes><model>
                <annotation><is><rdf:li rdf:resource="reactome:{id}"/></is></annotation>
                <listOfSpecies><species><is><rdf:li rdf:resource="uniprot:P04637"/></is></species>
                </listOfSpecies></model></sbml>""".encode()
            member = tarfile.TarInfo(f"./{id}.sbml")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_reactome_gives_one_species(server, get):
    everything = reactome_archive(95, "R-HSA-1", "R-MMU-1", "R-RNO-1")
    put(server, "reactome/current/all_species.3.1.sbml.tgz", everything)
    put(server, "reactome/current/homo_sapiens.3.1.sbml.tgz", reactome_archive(95, "R-HSA-1"))
    put(server, "reactome_releases/90/homo_sapiens.3.1.sbml.tgz", reactome_archive(90, "R-HSA-2"))
    assert get("reactome") == ("95", ["R-HSA-1"])
    assert get("reactome", MOUSE) == ("95", ["R-MMU-1"])
    assert get("reactome", RAT) == get("reactome", RAT, offline=True) == ("95", ["R-RNO-1"])
    assert get("reactome", release="90") == ("90", ["R-HSA-2"])


def test_reactome_picks_human_from_all_species_if_need_be(server, get):
    everything = reactome_archive(95, "R-HSA-1", "R-MMU-1")
    put(server, "reactome/current/all_species.3.1.sbml.tgz", everything)
    assert get("reactome") == get("reactome", offline=True) == ("95", ["R-HSA-1"])


def test_wikipathways_reads_the_date_from_the_index(server, get):
    for folder, date, species, id in [
        ("current", "20250110", "Homo_sapiens", "WP1"),
        ("current", "20250110", "Mus_musculus", "WP2"),
        ("20240110", "20240110", "Homo_sapiens", "WP3"),
    ]:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            gpml = '<Pathway><DataNode Type="Protein" TextLabel="TP53"/></Pathway>'
            archive.writestr(f"Hs_A_map_{id}_123.gpml", gpml)
        name = f"wikipathways/{folder}/gpml/wikipathways-{date}-gpml-{species}.zip"
        put(server, name, buffer.getvalue())
    assert get("wikipathways") == get("wikipathways", offline=True) == ("20250110", ["WP1"])
    assert get("wikipathways", MOUSE) == ("20250110", ["WP2"])
    assert get("wikipathways", release="2024-01-10") == ("20240110", ["WP3"])
    with pytest.raises(InputError, match="lists no rat pathways"):
        get("wikipathways", RAT)


@pytest.mark.parametrize(
    ("organism", "ids"),
    [
        (HUMAN, ["7157", "TP53", "ENSG00000141510", "P04637"]),
        (MOUSE, ["22059", "Trp53", "ENSMUSG00000059552", "P02340"]),
        (RAT, ["24842", "Tp53", "ENSRNOG00000010756", "P10361"]),
    ],
)
def test_gene_tables_translate_all_four_kinds_of_id(server, tmp_path, organism, ids):
    entrez, symbol, ensembl, uniprot = ids
    info = "#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs\n"
    info += f"{organism.taxon}\t{entrez}\t{symbol}\t-\tEnsembl:{ensembl}\n"
    species = organism.scientific_name.replace(" ", "_")
    for path, text in {
        f"ncbi_gene/DATA/GENE_INFO/Mammalia/{species}.gene_info.gz": info,
        "uniprot/current_release/knowledgebase/idmapping/by_organism/"
        f"{organism.uniprot}_{organism.taxon}_idmapping.dat.gz": f"{uniprot}\tGeneID\t{entrez}\n",
    }.items():
        put(server, path, gzip.compress(text.encode()))
    hgnc = "hgnc_id\tsymbol\tentrez_id\nHGNC:11998\tTP53\t7157\n"
    put(server, "hgnc/tsv/tsv/hgnc_complete_set.txt", hgnc)

    manifest = download_gene_tables(organism, Downloader(server.downloads(tmp_path / "cache")))
    genes = GeneTable.read(manifest.paths("genes"))
    assert genes.translate(ids) == dict.fromkeys(ids, (entrez,))
    assert genes.organism == organism.scientific_name


def test_collectri_is_one_checked_table_for_human(server, tmp_path):
    path = "/collectri/8192729/files/CollecTRI_regulons.csv?download=1"
    table = "source,target,weight,resources\nMYC,TERT,1,TRRUST\n"
    server.add(path, table)
    server.fail(path, *[b"source,target,weight,resources\n"] * 2)
    with pytest.raises(InputError, match=r"no rows.*Behind a firewall"):
        download_database(
            "collectri", HUMAN, None, Downloader(server.downloads(tmp_path / "cache"))
        )
    server.fail(path, b'{"status": "busy"}')
    for offline in (False, True):
        downloader = Downloader(server.downloads(tmp_path / "cache", offline=offline))
        (file,) = download_database("collectri", HUMAN, None, downloader).paths("pathways")
        assert file.read_text() == table
    with pytest.raises(InputError, match="no mouse regulons"):
        download_database("collectri", MOUSE, None, downloader)


def test_progeny_comes_from_omnipath_as_each_pathways_surest_genes(server, tmp_path):
    path = "/omnipath/annotations?resources=PROGENy&format=tsv"
    header = "uniprot\tgenesymbol\tentity_type\tsource\tlabel\tvalue\trecord_id\n"
    records = [("p53", f"G{n}", n + 1, 10.0 ** -(n / 100)) for n in range(1200)]
    rows = [
        f"P0\t{gene}\tprotein\tPROGENy\t{label}\t{value}\t{number}\n"
        for number, (pathway, gene, weight, p) in enumerate([*records, ("WNT", "G1", -2.5, 0.5)])
        for label, value in (("pathway", pathway), ("weight", weight), ("p_value", p))
    ]
    server.add(path, header + "".join(rows))
    server.fail(path, header.encode())
    files = download_database("progeny", HUMAN, None, Downloader(server.downloads(tmp_path)))
    wnt, p53 = read_footprints(files.paths("pathways"), GeneTable.empty()).pathways
    assert wnt.weights == {"G1": -2.5}
    assert p53.weights == {f"G{n}": n + 1 for n in range(200, 1200)}


@pytest.mark.parametrize(
    ("organism", "release", "file"),
    [
        (HUMAN, None, "2024.1.Hs/h.all.v2024.1.Hs"),
        (MOUSE, "2023.2", "2023.2.Mm/mh.all.v2023.2.Mm"),
        (HUMAN, "7.5.1", "7.5.1/h.all.v7.5.1"),
    ],
)
def test_hallmark_comes_from_the_organisms_edition(server, tmp_path, organism, release, file):
    server.add(f"/msigdb/{file}.entrez.gmt", "HALLMARK_A\thttp://x\t1\t2\n")
    server.fail(f"/msigdb/{file}.entrez.gmt", b"Service unavailable")
    found = download_database("hallmark", organism, release, Downloader(server.downloads(tmp_path)))
    assert found.paths("pathways")[0].read_text().startswith("HALLMARK_A")


def test_keggs_throttling_is_waited_out_and_loses_nothing(kegg_site, get, monkeypatch, capsys):
    waits = []
    monkeypatch.setattr(download, "FIRST_WAIT_SECONDS", 1)
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=waits.append))
    kegg_site.fail("/kegg/get/hsa00002/kgml", *[403] * (download.ATTEMPTS + 1))
    with pytest.raises(InputError, match=r"403.*too many requests.*finished files are kept"):
        get("kegg")
    assert waits == [15, 30, 60, 120]
    assert "waiting 120 s" in capsys.readouterr().err
    kegg_site.requests.clear()
    assert get("kegg") == ("112.0", MAPS)
    assert kegg_site.requests == [f"/kegg/get/hsa0000{n}/kgml" for n in (2, 2, 3)]


def test_another_services_403_is_final(server, get):
    server.fail("/wikipathways/current/gpml/", 403)
    with pytest.raises(InputError, match="refuses with 403"):
        get("wikipathways")
    assert len(server.requests) == 1


@pytest.mark.parametrize("typed", ["2026-01-05", "2026/01/05", 20260105])
def test_a_dated_kegg_release_can_be_pinned_after_kegg_has_moved_on(kegg_site, get, typed):
    release = CollectionSettings(database="kegg", release=typed).release
    kegg_site.add("/kegg/info/kegg", "kegg\tKEGG\n\tpathway  587  2026/01/05\n")
    assert get("kegg") == ("2026-01-05", MAPS)
    kegg_site.add("/kegg/info/kegg", "kegg\tKEGG\n\tpathway  587  2026/01/09\n")
    assert get("kegg", release=release) == ("2026-01-05", MAPS)
    with pytest.raises(InputError, match=r"only its current release \(2026-01-09\)"):
        get("kegg", MOUSE, release)


@pytest.mark.parametrize(("older", "is_listed"), [("3.5", True), ("3.4", False)])
def test_panther_goes_back_past_releases_of_biopax_alone(server, tmp_path, older, is_listed):
    for folder in ("current_release", "3.7.1", "3.6.8"):
        put(server, f"panther/{folder}/SequenceAssociationPathway3.7.1.txt", "a row")
        put(server, f"panther/{folder}/BioPAX.tar.gz", "not read")
    for folder in ("3.01", older, "4.0"):
        put(server, f"panther/{folder}/CD4.1/map.xml", f"<sbml>{folder}</sbml>")
    if not is_listed:
        server.fail("/panther/", 403)
    for offline in (False, True):
        downloader = Downloader(server.downloads(tmp_path / "cache", offline=offline))
        _, map = download_database("panther", HUMAN, None, downloader).paths("pathways")
        assert map.read_text() == f"<sbml>{older}</sbml>"


def test_wikipathways_releases_leave_the_server_and_stay_in_the_cache(server, get):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        gpml = '<Pathway><DataNode Type="Protein" TextLabel="TP53"/></Pathway>'
        archive.writestr("A_map_WP1_123.gpml", gpml)
    for species in ("Homo_sapiens", "Mus_musculus"):
        name = f"wikipathways/current/gpml/wikipathways-20250110-gpml-{species}.zip"
        put(server, name, buffer.getvalue())
    first = get("wikipathways")
    dated = (server.folder / "wikipathways/current").rename(server.folder / "wikipathways/20250110")
    assert get("wikipathways", MOUSE) == first
    shutil.rmtree(dated)
    assert get("wikipathways", release="20250110") == first
    with pytest.raises(InputError, match=r"twelve months.*Zenodo"):
        get("wikipathways", release="20240110")

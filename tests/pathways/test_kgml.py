import pytest

from pathshift.base.errors import InputError


def kgml(*parts, organism="hsa"):
    head = f'<pathway name="path:{organism}00001" org="{organism}" title="A map">'
    return f"{head}{''.join(parts)}</pathway>"


def gene(id, *genes):
    names = " ".join(f"hsa:{name}" for name in genes or [id])
    return f'<entry id="{id}" name="{names}" type="gene"><graphics x="10" y="20"/></entry>'


def compound(id, name):
    return f'<entry id="{id}" name="cpd:{name}" type="compound"/>'


def group(id, *parts):
    components = "".join(f'<component id="{part}"/>' for part in parts)
    return f'<entry id="{id}" name="undefined" type="group">{components}</entry>'


def relation(source, target, *subtypes, kind="PPrel"):
    inner = "".join(f'<subtype name="{name}" value="-"/>' for name in subtypes)
    return f'<relation entry1="{source}" entry2="{target}" type="{kind}">{inner}</relation>'


def reaction(enzyme, substrate, product, kind="irreversible"):
    sides = f'<substrate name="cpd:{substrate}"/><product name="cpd:{product}"/>'
    return f'<reaction id="{enzyme}" type="{kind}">{sides}</reaction>'


@pytest.mark.parametrize(
    ("subtypes", "expected"),
    [
        (["activation"], {"A -> B"}),
        (["repression"], {"A -| B"}),
        (["phosphorylation"], {"A -> B"}),
        (["phosphorylation", "inhibition"], {"A -| B"}),
        (["binding/association", "inhibition"], {"A -| B"}),
        (["activation", "inhibition"], {"A -> B", "A -| B"}),
        ([], {"A -> B"}),
        (["dissociation"], {"A -| B"}),
        (["ubiquitination"], {"A -| B"}),
        (["ubiquitination", "activation"], {"A -> B"}),
        (["dissociation", "activation"], {"A -> B"}),
        (["binding/association"], set()),
        (["activation", "missing interaction"], set()),
    ],
)
def test_signs(read, edges, subtypes, expected):
    collection = read(a_xml=kgml(gene("A"), gene("B"), relation("A", "B", *subtypes)))
    assert edges(collection) == expected
    assert collection.pathways[0].genes == ("A", "B")


def test_groups_are_unions_and_a_node_drawn_twice_is_one(read, edges):
    entries = gene("A"), gene("B", "B", "C"), group("g", "A", "B", "g"), gene("D"), gene("d", "D")
    collection = read(a_xml=kgml(*entries, relation("g", "D"), relation("D", "d")))
    assert edges(collection) == {"A;B;C -> D"}
    assert ("edges", "dropped", 1, "from a node to itself") in collection.qc.entries
    (pathway,) = collection.pathways
    assert (pathway.id, pathway.name, pathway.positions["D",]) == ("hsa00001", "A map", (10, 20))


def test_compounds_pass_on_the_product_of_signs_but_atp_passes_nothing(read, edges):
    entries = *map(gene, "ABC"), compound(1, "C00575"), compound(2, "C00076"), compound(3, "C00002")
    links = relation("A", 1, "inhibition"), relation(1, 2), relation(2, "B", "inhibition")
    assert edges(read(a_xml=kgml(*entries, *links, relation("A", 3), relation(3, "C")))) == {
        "A -> B"
    }


def test_enzymes_chain_through_their_compounds(read, edges):
    steps = reaction("A", "X", "Y"), reaction("B", "Y", "Z", "reversible"), reaction("C", "Y", "W")
    ignored = relation("C", "A", "compound", kind="ECrel")
    collection = read(a_xml=kgml(*map(gene, "ABC"), *steps, ignored))
    assert edges(collection) == {"A -> B", "A -> C", "B -> C"}


def test_a_map_without_edges_is_listed_with_that_reason(read):
    details = [entry.detail for entry in read(a_xml=kgml(gene("A"))).qc.entries]
    assert "hsa00001 (A map): no usable edge, so it is a gene set only" in details


@pytest.mark.parametrize("organism", ["mmu", "dme"])
def test_another_species_is_refused(read, human, organism):
    with pytest.raises(InputError, match=r"a\.xml: is for .*gene table is for Homo sapiens"):
        read(human, a_xml=kgml(gene("A"), organism=organism))
    with pytest.raises(InputError, match="config's organism is for Homo sapiens"):
        read(organism="human", a_xml=kgml(gene("A"), organism=organism))


@pytest.mark.parametrize("content", ["", "<pathway><entry>", "<html><body/></html>"])
def test_a_broken_file_is_named(read, content):
    with pytest.raises(InputError, match=r"broken\.xml: is (not well-formed|a web page)"):
        read(good_xml=kgml(gene("A")), broken_xml=content)


def test_no_dtd_or_external_entity_is_loaded(read, tmp_path):
    (tmp_path / "extra.txt").write_text(gene("LEAKED"))
    (tmp_path / "bad.dtd").write_text("not a DTD <")
    doctype = (
        f'<!DOCTYPE pathway SYSTEM "{(tmp_path / "bad.dtd").as_uri()}" '
        f'[<!ENTITY extra SYSTEM "{(tmp_path / "extra.txt").as_uri()}">]>'
    )
    assert read(a_xml=doctype + kgml(gene("A"), "&extra;")).pathways[0].genes == ("A",)


def test_a_hub_is_refused_past_the_limit(read, monkeypatch):
    monkeypatch.setattr("pathshift.readers.pathways.network.MAX_LINKS", 1000)
    spokes = [gene(f"G{n}") + relation(f"G{n}", 0) + relation(0, f"G{n}") for n in range(40)]
    with pytest.raises(InputError, match=r"hub\.xml: .*limit of 1,000 links"):
        read(hub_xml=kgml(compound(0, "C00076"), *spokes))


def test_a_reaction_whose_id_is_no_entrys_is_found_by_its_name(read, edges):
    parts = [
        gene(enzyme).replace("type=", f'reaction="rn:{enzyme}" type=')
        + reaction(f"r{enzyme}", *sides).replace("type=", f'name="rn:{enzyme}" type=')
        for enzyme, sides in {"A": "xy", "B": "yz"}.items()
    ]
    assert edges(read(a_xml=kgml(*parts))) == {"A -> B"}


def test_edges_keep_their_kinds(read):
    relations = (
        relation("A", "B", "activation"),
        relation("A", "B", "expression"),
        relation("A", 1, "activation"),
        relation(1, "C", "indirect effect", kind="GErel"),
        relation("B", "C", "repression"),
    )
    steps = reaction("C", "X", "Y"), reaction("D", "Y", "Z")
    xml = kgml(*map(gene, "ABCD"), compound(1, "C00039"), *relations, *steps)
    (pathway,) = read(a_xml=xml).pathways
    assert {
        kind: [source + target for (source,), (target,), _ in pathway.edges_of_kind(kind)]
        for kind in ("signalling", "expression", "metabolic")
    } == {"signalling": ["AB"], "expression": ["AB", "AC", "BC"], "metabolic": ["CD"]}


@pytest.mark.parametrize("ends", ["IN", "NI"])
@pytest.mark.parametrize("signal", [["activation", "phosphorylation"], ["activation"], []])
def test_a_signal_inhibits_the_holder_that_it_takes_off_a_protein(read, edges, ends, signal):
    links = relation("K", "I", *signal), relation(*ends, "dissociation"), relation("N", "T")
    assert edges(read(a_xml=kgml(*map(gene, "KINT"), *links))) == {"K -| I", "I -| N", "N -> T"}


def test_a_dissociation_of_two_proteins_that_both_act_is_no_edge(read, edges):
    links = relation("A", "B", "dissociation"), relation("A", "C"), relation("B", "C")
    collection = read(a_xml=kgml(*map(gene, "ABC"), *links))
    assert edges(collection) == {"A -> C", "B -> C"}
    assert ("relations", "kept", 3, "no sign stated, so it was assumed") in collection.qc.entries


def test_a_path_runs_from_a_protein_into_its_complex(read, edges):
    links = relation("V", "H", "inhibition"), relation("g", "T", "expression")
    collection = read(a_xml=kgml(*map(gene, "VHAT"), gene("h", "H"), group("g", "h", "A"), *links))
    assert edges(collection) == {"V -| H", "H -> A;H", "A;H -> T"}
    assert (("H",), ("A", "H"), 1) in collection.pathways[0].edges_of_kind("signalling")


@pytest.mark.parametrize(
    ("others", "sign"),
    [
        (["inhibition"], -1),
        (["repression"], 1),
        (["inhibition", "activation"], 1),
        (["inhibition", *["indirect effect"] * 3], 1),
    ],
)
def test_an_assumed_sign_yields_to_what_other_maps_state(read, others, sign):
    maps = {
        f"m{n}_xml": kgml(gene("A"), gene("B"), relation("A", "B", name)).replace("00001", str(n))
        for n, name in enumerate(["phosphorylation", *others])
    }
    pathways = read(**maps).pathways
    assert pathways[0].edges == ((("A",), ("B",), sign),)
    assert pathways[1].edges == ((("A",), ("B",), -1),)

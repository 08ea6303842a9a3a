"""Small files written for these tests, one dialect each."""

import pytest

from pathshift.base.errors import InputError

RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'


def biopax(*things):
    namespace = "http://www.biopax.org/release/biopax-level3.owl#"
    return f'<rdf:RDF {RDF} xmlns="{namespace}">{"".join(things)}</rdf:RDF>'


def thing(kind, id, /, **properties):
    """A value that starts with # refers to another thing; spaces part several."""
    inner = "".join(
        f'<{name} rdf:resource="{each}"/>' if each[0] == "#" else f"<{name}>{each}</{name}>"
        for name, value in properties.items()
        for each in (value.split() if value[0] == "#" else [value])
    )
    return f'<{kind} rdf:ID="{id}">{inner}</{kind}>'


def protein(id, accession=None):
    return (
        thing("Protein", id, entityReference=f"#{id}ref")
        + thing("ProteinReference", f"{id}ref", xref=f"#{id}x")
        + thing("UnificationXref", f"{id}x", db="UniProt Knowledgebase", id=accession or id)
    )


def test_biopax_nests_pathways_and_survives_things_that_hold_themselves(read, edges):
    collection = read(
        a_owl=biopax(
            *map(protein, "ABCDE"),
            thing("Complex", "AB", component="#A #set"),
            thing("Protein", "set", memberPhysicalEntity="#B #AB"),
            thing("Conversion", "r1", left="#AB", right="#A", conversionDirection="RIGHT_TO_LEFT"),
            thing("Degradation", "r2", left="#C"),
            thing("Catalysis", "c", controller="#D", controlled="#r2 #m"),
            thing("Modulation", "m", controller="#E", controlled="#c", controlType="INHIBITION"),
            thing("Pathway", "top", displayName="Top", pathwayComponent="#r1 #sub"),
            thing("Pathway", "sub", displayName="Sub", pathwayComponent="#r2 #sub"),
        )
    )
    assert edges(collection) == {"A -> A;B", "D -| C", "E -> C"}
    assert {p.name: "".join(p.genes) for p in collection.pathways} == {"Top": "ABCDE", "Sub": "CDE"}


def test_a_uniprot_keyed_mouse_pathway_meets_mouse_symbols_only(read, edges, mouse, human):
    owl = biopax(
        protein("jak", "P52332"),
        protein("stat", "P42225-2"),
        thing("BiochemicalReaction", "r", left="#stat", right="#stat"),
        thing("Catalysis", "c", controller="#jak", controlled="#r"),
        thing("Pathway", "p", pathwayComponent="#c", organism="#o"),
        thing("BioSource", "o", name="Mus musculus"),
    )
    (jak,), (stat,) = mouse.translate(["Jak1", "Stat1"]).values()
    assert edges(read(mouse, a_owl=owl)) == {f"{jak} -> {stat}"}
    with pytest.raises(InputError, match="is for Mus musculus"):
        read(human, a_owl=owl)


@pytest.mark.parametrize("preamble", ["", "<!-- From <https://example.org> -->"])
def test_biopax_without_a_direction_runs_as_it_is_catalysed(read, edges, preamble):
    owl = biopax(
        *map(protein, "ABC"),
        thing("BiochemicalReaction", "r", left="#A", right="#B"),
        thing(
            "Catalysis", "c", controller="#C", controlled="#r", catalysisDirection="RIGHT-TO-LEFT"
        ),
    )
    assert edges(read(a_owl=preamble + owl)) == {"B -> A", "C -> A"}


def test_biopax_that_is_cut_short_or_of_level_2_is_refused(read):
    with pytest.raises(InputError, match=r"a\.owl: is not well-formed"):
        read(a_owl=biopax(protein("A"))[:-20])
    with pytest.raises(InputError, match="level 3"):
        read(a_owl=biopax(protein("A")).replace("level3", "level2"))


def sides(reactant, product):
    return (
        f'<listOfReactants><speciesReference species="{reactant}"/></listOfReactants>'
        f'<listOfProducts><speciesReference species="{product}"/></listOfProducts>'
    )


@pytest.mark.parametrize("address", ["urn:miriam:uniprot:{}", "uniprot.org/uniprotkb/{}/entry"])
def test_sbml_takes_signs_from_sbo_terms_and_genes_from_parts(read, edges, address):
    def species(id, *accessions):
        items = "".join(f'<rdf:li rdf:resource="{address.format(a)}"/>' for a in accessions)
        homolog = '<isHomologTo><rdf:li rdf:resource="urn:miriam:uniprot:X"/></isHomologTo>'
        return f'<species id="{id}"><hasPart>{items}</hasPart>{homolog}</species>'

    collection = read(
        a_sbml=f"""<sbml {RDF}><model name="M">
        <annotation><is><rdf:li rdf:resource="https://identifiers.org/reactome:R-RNO-12"/></is>
        </annotation>
        <listOfSpecies>{species(1, "A")}{species(2, "A", "B")}{species(3, "C")}</listOfSpecies>
        <listOfReactions><reaction>{sides(1, 2)}<listOfModifiers>
        <modifierSpeciesReference species="3" sboTerm="SBO:0000020"/>
        </listOfModifiers></reaction></listOfReactions></model></sbml>"""
    )
    assert edges(collection) == {"A -> A;B", "C -| A;B"}
    assert (collection.pathways[0].id, collection.organism) == ("R-RNO-12", "Rattus norvegicus")


TABLE = "".join(
    f"P09999\tA cascade\t{component}\t{name}\t{gene}\t\tIDA\t\t\tPTHR1\tFAMILY\t\n"
    for component, name, gene in [
        ("P00001", "Jak1 alpha", "HUMAN|ENSEMBL=ENSG00000162434|UniProtKB=P23458"),
        ("P00001", "Jak1 alpha", "MOUSE|MGI=MGI=96628|UniProtKB=P52332"),
        ("P00002", "SOCS", "HUMAN|HGNC=19383|UniProtKB=O15524"),
        ("P00002", "SOCS", "MOUSE|MGI=MGI=1354910|UniProtKB=O35716"),
    ]
)


def celldesigner(model_notes, notes):
    species = "".join(
        f'<species id="s{n}"><notes>{note}</notes><c:speciesIdentity><c:class>PROTEIN</c:class>'
        f"<c:proteinReference>p{n}</c:proteinReference></c:speciesIdentity></species>"
        for n, note in enumerate(notes)
    )
    return f"""<sbml xmlns:c="http://www.sbml.org/2001/ns/celldesigner"><model id="untitled">
        <notes>{model_notes}</notes>
        <c:speciesAlias species="s0"><c:bounds x="10" y="20" w="4" h="2"/></c:speciesAlias>
        <c:protein id="p0" name="Jak_sub_1_endsub_ _alpha_"/><c:protein id="p1" name="SOCS"/>
        <listOfSpecies>{species}</listOfSpecies>
        <listOfReactions><reaction><c:reactionType>STATE_TRANSITION</c:reactionType>
        <c:modification type="INHIBITION" modifiers="s1"/>{sides("s0", "s0")}
        </reaction></listOfReactions></model></sbml>"""


BY_ACCESSION = celldesigner("", ["Accession:  P00001", "Accession:  P00002"])
BY_NAME = celldesigner("Panther Pathway: P09999", ["", ""])


@pytest.mark.parametrize("sbml", [BY_ACCESSION, BY_NAME])
def test_panther_joins_its_table_for_the_runs_organism(read, edges, mouse, sbml):
    files = {"map_xml": sbml, "table_txt": TABLE}
    collection = read(**files)
    assert edges(collection) == {"O15524 -| P23458"}
    (pathway,) = collection.pathways
    assert (pathway.id, pathway.name) == ("P09999", "A cascade")
    assert pathway.positions == {("P23458",): (12, 21)}
    assert edges(read(organism="mouse", **files)) == {"O35716 -| P52332"}
    assert edges(read(mouse, **files)) == {"12703 -| 16451"}
    with pytest.raises(InputError, match="SequenceAssociationPathway"):
        read(map_xml=sbml)


def test_other_celldesigner_maps_use_annotations_then_names(read, edges):
    sbml = celldesigner("", ["HUGO:JAK1, HUGO:JAK2", ""])
    assert edges(read(map_xml=sbml)) == {"SOCS -| JAK1;JAK2"}


def test_a_celldesigner_gate_takes_its_sign_from_its_members(read, edges):
    gate = '<c:GateMember type="BOOLEAN_LOGIC_GATE_OR" modificationType="NEGATIVE_INFLUENCE"/>'
    sbml = celldesigner("", ["HUGO:JAK1", ""]).replace(sides("s0", "s0"), gate + sides("s1", "s0"))
    sbml = sbml.replace('<c:modification type="INHIBITION" modifiers="s1"/>', "")
    assert edges(read(map_xml=sbml)) == {"SOCS -| JAK1"}


def box(label, kind="GeneProduct", more=""):
    return f'<DataNode TextLabel="{label}" GraphId="{label}" Type="{kind}" {more}/>'


def line(start, end, head="", anchor="", tail=""):
    points = f'<Point GraphRef="{start}" ArrowHead="{tail}"/>'
    points += f'<Point GraphRef="{end}" ArrowHead="{head}"/>'
    return f'<Interaction><Graphics>{points}<Anchor GraphId="{anchor}"/></Graphics></Interaction>'


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([line("AA", "BB", "TBar"), line("CC", "group", "Arrow")], {"AA -| BB", "CC -> DD;EE"}),
        ([line("AA", "BB", tail="mim-inhibition")], {"BB -| AA"}),
        ([line("AA", "BB", "mim-binding"), line("AA", "", "Arrow"), line("BB", "CC")], set()),
        ([line("AA", "BB", "Arrow", "1"), line("CC", "1", "TBar")], {"AA -> BB", "CC -| BB"}),
        ([line("AA", "BB", "TBar", "1"), line("1", "CC", "TBar")], {"AA -| BB", "AA -| CC"}),
        ([line("AA", "BB", anchor="1"), line("1", "CC", "mim-binding")], {"AA -> CC", "BB -> CC"}),
        (
            [
                line("AA", "x", "Arrow"),
                line("x", "y", "mim-conversion", "1"),
                line("BB", "1", "mim-catalysis", "2"),
                line("CC", "2", "TBar"),
                line("y", "DD", "Arrow"),
            ],
            {"AA -> BB", "BB -> DD", "CC -| DD"},
        ),
        ([line("AA", "ATP", "Arrow"), line("ATP", "BB", "Arrow")], set()),
    ],
    ids=["arrows", "backwards", "none", "modifier", "branch", "complex", "enzyme", "ATP"],
)
def test_gpml_lines(read, edges, lines, expected):
    parts = [
        *map(box, ("AA", "BB", "CC")),
        *(box(label, more='GroupRef="g"') for label in ("DD", "EE")),
        *(box(label, "Metabolite") for label in ("x", "y", "ATP")),
        '<Group GroupId="g" GraphId="group" GroupRef="g"/>',
    ]
    assert edges(read(a_gpml=f"<Pathway>{''.join(parts + lines)}</Pathway>")) == expected


def test_another_databases_number_is_not_taken_for_an_entrez_id(read, human):
    boxes = "".join(
        f'<DataNode type="Protein"><Xref dataSource="{database}" identifier="{id}"/></DataNode>'
        for database, id in [("ncbigene", 3716), ("hgnc", 6772), ("pubchem.compound", 8651)]
    )
    assert read(human, a_gpml=f"<Pathway>{boxes}</Pathway>").pathways[0].genes == (
        "3716",
        "HGNC:6772",
    )


@pytest.mark.parametrize(("level", "back"), [(1, {"B -> A"}), (2, {"B -> A"}), (3, set())])
def test_a_reaction_is_reversible_by_default_before_sbml_level_3(read, edges, level, back):
    species = "".join(
        f'<species id="{id}"><is><rdf:li rdf:resource="urn:miriam:uniprot:{id}"/></is></species>'
        for id in "AB"
    )
    sbml = f"""<sbml {RDF} level="{level}"><model><listOfSpecies>{species}</listOfSpecies>
        <listOfReactions><reaction>{sides("A", "B")}</reaction></listOfReactions></model></sbml>"""
    assert edges(read(a_sbml=sbml)) == {"A -> B"} | back
    assert edges(read(a_sbml=sbml.replace("<reaction>", '<reaction reversible="false">'))) == {
        "A -> B"
    }


def test_celldesigner_marks_activity_on_a_species_drawing(read, edges):
    drawn = '<c:speciesAlias id="on" species="s0"><c:activity>active</c:activity></c:speciesAlias>'
    sbml = celldesigner("", ["HUGO:JAK1", ""]).replace("<listOfSpecies>", f"{drawn}<listOfSpecies>")
    sbml = sbml.replace('type="INHIBITION"', 'type="CATALYSIS"')
    for side, expected in ("Reactants", "SOCS -| JAK1"), ("Products", "SOCS -> JAK1"):
        end = f"></listOf{side}>"
        marked = sbml.replace(f"/{end}", f"><c:alias>on</c:alias></speciesReference{end}")
        assert edges(read(map_xml=marked)) == {expected}


def test_biopax_reads_forms_from_names_and_expression_from_templates(read):
    owl = biopax(
        *map(protein, "ABC"),
        thing("Protein", "on", entityReference="#Aref", displayName="activated A"),
        thing("BiochemicalReaction", "r", left="#on", right="#A"),
        thing("Catalysis", "c", controller="#B", controlled="#r"),
        thing("TemplateReaction", "t", product="#C"),
        thing("TemplateReactionRegulation", "d", controller="#on", controlled="#t"),
    )
    (pathway,) = read(a_owl=owl).pathways
    assert pathway.edges_of_kind("signalling") == ((("B",), ("A",), -1),)
    assert pathway.edges_of_kind("expression") == ((("A",), ("C",), 1),)


@pytest.mark.parametrize(
    ("label", "note", "lines", "expected"),
    [
        ("P", "direction=u", [line("AA", "BB", "Arrow")], "AA -> BB"),
        ("P", "direction=d", [line("AA", "BB", "Arrow")], "AA -| BB"),
        ("P", "direction=d", [line("AA", "BB", "mim-transcription-translation")], "AA -> BB"),
        ("Ub", "", [line("AA", "BB", "Arrow")], "AA -> BB"),
        ("Ub", "", [line("AA", "state", "Arrow")], "AA -| BB"),
        ("Ub", "", [line("AA", "BB", "Arrow"), line("BB", "Degradation", "Arrow")], "AA -| BB"),
    ],
)
def test_gpml_states(read, edges, label, note, lines, expected):
    state = f'<State GraphId="state" GraphRef="BB" TextLabel="{label}">'
    state += f"<Comment>{note}</Comment></State>"
    parts = [box("AA"), box("BB"), box("Degradation", "Pathway"), state, *lines]
    assert edges(read(a_gpml=f"<Pathway>{''.join(parts)}</Pathway>")) == {expected}

"""One study, saved as each program writes it and as people rearrange it."""

import re

import numpy as np
import pandas as pd
import pytest

from pathshift.base.errors import InputError
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.contrasts import contrast_needs

N = 24
SAMPLES = ["c1", "c2", "c3", "t1", "t2", "t3"]
RATIOS = {"mean": {"ratios": True}}
_rng = np.random.default_rng(0)
IDS = pd.DataFrame(
    {
        "symbol": [f"GEN{chr(65 + n)}" for n in range(N)],
        "entrez": [str(n) for n in np.geomspace(700, 400_000, N).astype(int)],
        "ensembl": [f"ENSG{n:011}" for n in range(N)],
        "uniprot": [f"P{n:05}" for n in range(N)],
        "tx": [f"ENST{n:011}" for n in range(N)],
    }
)
COUNTS = _rng.poisson(np.geomspace(20, 9000, N)[_rng.permutation(N), None] * np.ones(6))
COUNTS[1, 3:] *= 4
INTENSITIES = COUNTS * 1000.5
LOGS = np.log2(COUNTS).round(3)


@pytest.fixture(scope="module")
def genes(tmp_path_factory):
    """The study's genes, and others whose Entrez ids are what row numbers would be."""
    own = IDS.iloc[:, :4].set_axis(
        ["symbol", "entrez_id", "ensembl_gene_id", "uniprot_ids"], axis=1
    )
    others = pd.DataFrame({"entrez_id": [str(n) for n in range(1, 600) if n % 4]})
    others["symbol"] = "OTHER" + others["entrez_id"]
    path = tmp_path_factory.mktemp("genes") / "genes"
    pd.concat([own, others]).to_csv(path, index=False)
    return GeneTable.read([path])


def sheet(names=SAMPLES):
    return pd.DataFrame({"sample": names, "group": list("aaabbb")}).to_csv(index=False)


def table(before, *blocks, after=None):
    """Write annotation columns, then blocks given as a pattern of names and their values."""
    parts = [pd.DataFrame(before, range(N))]
    for pattern, values in blocks:
        names = [pattern.format(s=s, n=n + 1) for n, s in enumerate(SAMPLES)]
        parts.append(pd.DataFrame(values, columns=names))
    return pd.concat([*parts, pd.DataFrame(after, range(N))], axis=1).to_csv(sep="\t", index=False)


def under_header(text, *rows):
    header, _, body = text.partition("\n")
    return "\n".join([header, *(row.replace(" ", "\t") for row in rows), body])


def as_r_spells(text):
    header, _, body = text.partition("\n")
    names = (re.sub(r"^(?=[^A-Za-z])", "X", name) for name in header.split("\t"))
    return "\t".join(re.sub(r"[^\w.]", ".", name) for name in names) + "\n" + body


def by_gene(study):
    found = study.values.rename(lambda feature: study.genes_of[feature][0])
    assert sorted(found.index) == sorted(IDS["entrez"])
    return found.loc[IDS["entrez"]].to_numpy()


FEATURECOUNTS = {"Geneid": IDS.ensembl, "Chr": 1, "Start": 1, "End": 9, "Strand": "+", "Length": 9}
MAXQUANT = {"Protein IDs": IDS.uniprot, "Majority protein IDs": IDS.uniprot, "Peptides": 3}
TMT = table(
    MAXQUANT,
    ("Reporter intensity corrected {n}", 3 * INTENSITIES),
    ("Reporter intensity corrected {n} P1", INTENSITIES),
    ("Reporter intensity {n} P1", 2 * INTENSITIES),
    ("Reporter intensity count {n} P1", COUNTS),
    after={"Intensity P1": 5e6, "Reverse": ""},
)
LFQ = table(MAXQUANT, ("Intensity {s}", 2 * INTENSITIES), ("LFQ intensity {s}", INTENSITIES))
SPECTRONAUT = table(
    {"PG.Qvalue": [0] * 12 + [0.001] * 12, "PG.ProteinGroups": IDS.uniprot, "PG.Genes": IDS.symbol},
    ("[{n}] {s}.raw.PG.NrOfPrecursorsIdentified", COUNTS),
    ("[{n}] {s}.raw.PG.Quantity", INTENSITIES),
)
DISCOVERER = table(
    {"Master": "IsMasterProtein", "Accession": IDS.uniprot, "Contaminant": False, "# PSMs": 7},
    ("Abundance: F{n}: Sample, {s}", 2 * INTENSITIES),
    ("Abundances (Normalized): F{n}: Sample, {s}", INTENSITIES),
    ("Abundances Count: F{n}: Sample, {s}", COUNTS),
    after={"Abundance Ratio: (t) / (c)": 1.1, "Abundance Ratio P-Value: (t) / (c)": 0.5},
)
FIREHOSE = {"Hybridization REF": IDS.symbol + "|" + IDS.entrez}
SAVED = {
    "featureCounts": (
        "# Program:featureCounts\n"
        + table(FEATURECOUNTS, ("star/{s}_Aligned.sortedByCoord.out.bam", COUNTS)),
        COUNTS,
    ),
    "nf-core-style gene": (
        table({"gene_id": IDS.ensembl, "gene_name": IDS.symbol}, ("{s}", COUNTS)),
        COUNTS,
    ),
    "nf-core-style transcript": (
        table({"tx": IDS.tx, "gene_id": IDS.ensembl}, ("{s}", COUNTS)),
        COUNTS,
    ),
    "cBioPortal": (
        table({"Hugo_Symbol": ["", *IDS.symbol[1:]], "Entrez_Gene_Id": IDS.entrez}, ("{s}", LOGS)),
        LOGS,
    ),
    "Firehose": (
        under_header(
            table(FIREHOSE, ("{s}", COUNTS / 1e7), ("{s}", COUNTS)),
            "gene_id" + " scaled_estimate" * 6 + " raw_count" * 6,
        ),
        COUNTS,
    ),
    "Firehose table": (
        under_header(table(FIREHOSE, ("{s}", COUNTS / 1.1)), "gene_id" + " normalized_count" * 6),
        COUNTS / 1.1,
    ),
    "GCT": (
        f"#1.3\n{N}\t6\t2\t1\n"
        + under_header(
            table(
                {"id": IDS.entrez + "_at", "pr_gene_symbol": IDS.symbol, "plate": IDS.entrez},
                ("{s}", LOGS),
            ),
            "arm na na a a a b b b",
        ),
        LOGS,
    ),
    "MaxQuant table (LFQ": (LFQ, INTENSITIES),
    "MaxQuant": (as_r_spells(LFQ), INTENSITIES),
    "MaxQuant table": (
        table(
            MAXQUANT, ("LFQ intensity {s}", INTENSITIES), after={"id": 1, "Site IDs": ""}
        ).replace("\t\n", "\n"),
        INTENSITIES,
    ),
    "table of LFQ": (
        table({"Gene names": IDS.symbol, "Mass": 5.5}, ("LFQ intensity {s}", COUNTS * 1000)),
        COUNTS * 1000,
    ),
    "TMT-Integrator": (
        table(
            {
                "Index": IDS.symbol,
                "NumberPSM": 4,
                "ProteinID": IDS.uniprot,
                "MaxPepProb": 1.0,
                "ReferenceIntensity": 20.5,
            },
            ("{s}", LOGS + 12),
        ),
        LOGS + 12,
    ),
    "DIA-NN matrix": (
        table(
            {"Protein.Group": IDS.uniprot, "Genes": IDS.symbol, "N.Sequences": 3},
            (r"D:\runs\{s}.raw", INTENSITIES),
        ),
        INTENSITIES,
    ),
    "DIA-NN gene": (table({"Genes": IDS.symbol}, ("/runs/{s}.d", INTENSITIES)), INTENSITIES),
    "Spectronaut": (SPECTRONAUT, INTENSITIES),
    "Spectronaut pivot": (as_r_spells(SPECTRONAUT), INTENSITIES),
    "Perseus": (
        under_header(
            table(
                {},
                ("LFQ intensity {s}", LOGS + 12),
                after={"Difference": 0.5, "Protein IDs": IDS.uniprot},
            ),
            "#!{Type}E E E E E E N T",
            "#!{C:arm}a a a b b b  ",
        ),
        LOGS + 12,
    ),
}
PROTEINS = ("MaxQuant", "table of LFQ", "TMT", "DIA-NN", "Spectronaut", "Perseus")


@pytest.mark.parametrize("samples", [None, sheet()], ids=["alone", "sheet"])
@pytest.mark.parametrize("layout", SAVED)
def test_each_layout_gives_the_study(read, genes, layout, samples):
    text, expected = SAVED[layout]
    study = read(text, genes, samples=samples)
    assert study.layout.startswith(layout)
    assert study.id_column in text
    np.testing.assert_allclose(by_gene(study), expected)
    assert (study.assay == "protein_intensities") == layout.startswith(PROTEINS)
    assert (study.scale == "log2") == (expected.max() < 50)
    assert (study.scale == "counts") == (expected is COUNTS)
    if layout in ("GCT", "Perseus"):
        assert "".join(study.samples["arm"]) == "aaabbb"


@pytest.mark.parametrize("respell", [str, as_r_spells])
@pytest.mark.parametrize(
    ("text", "name", "factor"),
    [
        (TMT, "{n} P1", 1),
        (TMT, "Reporter intensity corrected {n} P1", 1),
        (TMT, "Reporter intensity {n} P1", 2),
        (LFQ, "Intensity {s}", 2),
        (SPECTRONAUT, "[{n}] {s}.raw.PG.Quantity", 1),
        (DISCOVERER, "F{n}: Sample, {s}", 1),
        (DISCOVERER, "Abundance: F{n}: Sample, {s}", 2),
    ],
    ids=lambda value: str(value)[:24],
)
def test_the_sheet_may_name_whole_columns(read, genes, text, name, factor, respell):
    names = [name.format(s=s, n=n + 1) for n, s in enumerate(SAMPLES)]
    study = read(respell(text), genes, samples=sheet(names))
    assert (list(study.values), study.assay) == (names, "protein_intensities")
    np.testing.assert_allclose(by_gene(study), factor * INTENSITIES)


def test_marked_rows_and_values_are_left_out(read, genes):
    marked = DISCOVERER.replace("False", "True", 2).replace("n\tP00005", "nCandidate\tP00005")
    assert set(IDS.uniprot) - set(read(marked, genes).values.index) == set(IDS.uniprot[[0, 1, 5]])
    filtered = read(SPECTRONAUT.replace(f"\t{INTENSITIES[1, 5]}", "\tFiltered"), genes)
    assert filtered.values.isna().stack().loc[lambda gap: gap].index.tolist() == [("P00001", "t3")]


def test_tmt_ratios_keep_their_zeros(read):
    marks = {"Index": IDS.symbol, "MaxPepProb": 1.0, "ReferenceIntensity": 20.5}
    ratios = LOGS - LOGS.mean(axis=1, keepdims=True)
    ratios[3, 3] = 0
    study = read(table(marks, ("{s}", ratios)), contrasts=RATIOS)
    np.testing.assert_allclose(study.values, ratios)


@pytest.mark.parametrize(
    ("layout", "columns", "count"),
    [
        ("salmon", {"Name": IDS.ensembl, "Length": 9, "TPM": 0.5}, "NumReads"),
        ("salmon", {"Name": IDS.tx + ".1|" + IDS.ensembl + ".2|-|X|", "TPM": 0.5}, "NumReads"),
        ("kallisto", {"target_id": IDS.ensembl, "eff_length": 9, "tpm": 0.5}, "est_counts"),
        ("RSEM", {"gene_id": IDS.ensembl, "transcript_id(s)": IDS.tx, "TPM": 1}, "expected_count"),
        ("RSEM", {"transcript_id": IDS.tx, "gene_id": IDS.ensembl, "TPM": 1}, "expected_count"),
        ("GDC", {"gene_id": IDS.ensembl, "stranded_first": 1, "tpm_unstranded": 2}, "unstranded"),
        ("featureCounts", FEATURECOUNTS, "x.bam"),
        ("file", {"": range(100, 100 + N), "gene": IDS.symbol}, "count"),
    ],
)
def test_files_of_one_sample(read, genes, tmp_path, layout, columns, count):
    for name, counts in zip(SAMPLES, COUNTS.T, strict=True):
        (tmp_path / name).write_text(table(columns | {count: counts}))
    study = read(None, genes, samples="sample,file\n" + "".join(f"{s},{s}\n" for s in SAMPLES))
    assert (study.layout.split()[0], study.scale) == (layout, "counts")
    np.testing.assert_array_equal(by_gene(study), COUNTS)
    if layout not in ("featureCounts", "file"):
        with pytest.raises(InputError, match="table of one sample"):
            read(tmp_path / "c1")


@pytest.mark.parametrize(
    "column",
    [
        "{s}Aligned.sortedByCoord.out.bam",
        "/data/{s}/Aligned.out.bam",
        "tophat/{s}/accepted_hits.bam",
        "{s}.markdup.sorted.bam",
        "X.data.star.{s}_Aligned.sortedByCoord.out.bam",
        "{s}_ReadsPerGene.out.tab",
        "{s}.genes.results",
    ],
)
def test_samples_match_through_what_aligners_add(read, genes, column):
    study = read(table({"gene": IDS.symbol}, (column, COUNTS)), genes, samples=sheet(SAMPLES[::-1]))
    np.testing.assert_array_equal(by_gene(study), COUNTS[:, ::-1])


@pytest.mark.parametrize("unit", ["tpm", "log2", "log2 + 1"])
@pytest.mark.parametrize(
    "annotation",
    [
        "tx,symbol\nENST00000000001,A\nENST00000000002,A\nENST00000000003,B\n",
        "ENST00000000001,A\nENST00000000002,A\nENST00000000003,B\n",
        "TXNAME,GENEID\nENST00000000001.9,A\nENST00000000002.9,A\nENST00000000003.9,B\n",
    ],
    ids=["plain", "no header", "other versions"],
)
def test_transcripts_are_summed_in_any_unit(read, unit, annotation):
    change = {"tpm": np.array, "log2": np.log2, "log2 + 1": lambda x: np.log2(np.add(x, 1))}[unit]
    silent = 0.25 * (unit == "log2")
    ids = [f"ENST0000000000{n}.3" for n in (1, 2, 3)]
    values = pd.DataFrame(change([[100.5, 400.5], [silent, 8.1], [7.5, 7.5]]), ids, ["a", "b"])
    study = read(values, annotation=annotation)
    found = study.values.rename(lambda feature: study.genes_of[feature][0])
    np.testing.assert_allclose(found.loc[["A", "B"]], change([[100.5 + silent, 408.6], [7.5, 7.5]]))


def family(probes, platform):
    lines = ["^SERIES = GSE1", "^PLATFORM = GPL1", "!platform_table_begin"]
    lines += [table(platform) + "!platform_table_end"]
    for number, values in enumerate(LOGS.T):
        lines += [f"^SAMPLE = GSM{number}", "!Sample_platform_id = GPL1", "!sample_table_begin"]
        lines += [table({"ID_REF": probes, "VALUE": values}) + "!sample_table_end"]
    return "\n".join(lines) + "\n"


def test_probes_match_their_platform_in_any_case(read, genes):
    platform = {"ID": IDS.entrez + "_at", "Gene Symbol": IDS.symbol}
    study = read(family(IDS.entrez + "_AT", platform), genes)
    assert (study.layout, study.id_column) == ("GEO family file", "ID_REF")
    np.testing.assert_allclose(by_gene(study), LOGS)


SPOTS = [n for n in range(11, 600, 7) if n % 4][:N]
DESEQ2 = {"": IDS.symbol, "baseMean": 99.5, "log2FoldChange": LOGS[:, 0] - 8, "padj": 0.5}
LONG = pd.DataFrame(COUNTS, IDS.symbol, SAMPLES).melt(ignore_index=False, var_name="condition")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        (family(SPOTS, {"ID": SPOTS, "SPOT_ID": "IMAGE:1"}), {}, "numbers its probes"),
        (table({"": range(1, N + 1)}, ("{s}", COUNTS)), {}, "numbers its rows"),
        (table({"id": range(100, 100 + N)}, ("{s}", COUNTS)), {}, "set gene_column: id"),
        (table({"gene": range(1, N + 1)}, ("{s}", COUNTS)), {}, "would pass for Entrez ids"),
        (table({"weight": SPOTS}, ("{s}", COUNTS)), {}, "no column of gene .* gene_column"),
        (
            table({"clone": "c" + IDS.entrez, "hit": IDS.symbol}, ("{s}", COUNTS)),
            {},
            "any of clone, hit. Set gene_column",
        ),
        (table(DESEQ2), {"contrasts": RATIOS}, r"results of a test \(log2FoldChange, padj\)"),
        (table(DESEQ2), {"samples": "sample\nbaseMean\npadj\n"}, "has statistics or ids in"),
        (pd.DataFrame(COUNTS.T, SAMPLES, IDS.ensembl).to_csv(), {}, "has genes in columns"),
        (LONG.to_csv(), {}, "one column a sample"),
        (LONG.to_csv(), {"samples": sheet()}, "has samples in rows"),
        (table({"gene": IDS.symbol}, ("{s}", COUNTS)).partition("\n")[2], {}, "not with a header"),
        (table({"gene": IDS.symbol, "kDa": SPOTS}, ("{s}", COUNTS)), {}, "numbers in kDa"),
        (
            "gene,S1,S2,S3,S4\nprobe_a,2,1,4,3\nB,50,60,70,80\n",
            {"samples": "sample\n1\n2\n3\n4\n"},
            r"none of the sheet's samples .* \(S1, .* sample_column",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_doubt_is_refused(read, genes, text, settings, message):
    with pytest.raises(InputError, match=message):
        read(text, genes, **settings)


@pytest.mark.parametrize(
    ("columns", "settings", "id_column"),
    [
        ({"": SPOTS, "gene_id": IDS.ensembl, "gene_name": IDS.symbol}, {}, "gene_id"),
        ({"gene_id": SPOTS, "symbol": IDS.symbol}, {}, "gene_id"),
        ({"": IDS.entrez}, {}, ""),
        ({"clone": "c" + IDS.entrez, "hit": IDS.symbol}, {"gene_column": "HIT"}, "hit"),
        ({"gene": IDS.symbol, "kDa": SPOTS}, {"exclude": "kDa"}, "gene"),
    ],
)
def test_the_genes_are_found_beside_other_numbers(read, genes, columns, settings, id_column):
    study = read(table(columns, ("{s}", COUNTS)), genes, **settings)
    assert study.id_column == id_column
    np.testing.assert_array_equal(by_gene(study), COUNTS)


def test_a_database_key_is_no_entrez_id_without_a_gene_table(read):
    rows = "".join(f"{7 * n + 1000},G{n},{n}\n" for n in range(300))
    assert read(f"gene_id,symbol,a\n{rows}").genes_of["1007"] == ("G1",)


def test_notes_and_a_row_of_groups_are_not_data(read, genes):
    text = "\ta\ta\ta\tb\tb\tb\n" + table({"gene": IDS.symbol}, ("{s}", COUNTS)) + "Source: us\n"
    for samples in (None, sheet()):
        np.testing.assert_array_equal(by_gene(read(text, genes, samples=samples)), COUNTS)


@pytest.mark.parametrize("rows", ["A\tname\t30\nB\tname\t40\n", "probe_1\t30\nprobe_2\t40\n"])
def test_a_file_without_a_header_keeps_its_first_row(read, tmp_path, rows):
    (tmp_path / "a").write_text(rows)
    assert read(samples="sample,file\na,a\n").values["a"].tolist() == [30, 40]


def test_lanes_put_the_design_into_what_reading_needs(settle):
    contrasts = {"c": {"column": "Group", "case": "x", "control": "y"}}
    assert contrast_needs(settle(TWO, samples=LANES, contrasts=contrasts)).columns == ["group"]
    assert contrast_needs(settle(TWO, samples=sheet(), contrasts=contrasts)).columns == []


def test_a_row_of_data_never_becomes_the_header(read):
    study = read("gene,X1,X2,X3,X4\nA,1,3,2,4\nB,50,60,70,80\n", samples="sample\n1\n2\n3\n4\n")
    assert study.values.loc["B"].to_dict() == {"1": 50, "2": 60, "3": 70, "4": 80}


CLINICAL = "#Patient Identifier,Sample Identifier,Group\n#STRING,STRING,STRING\n#1,1,1\n"
LANES = "sample,fastq_1,group\na,a_L1.fq,x\na,a_L2.fq,x\nb,b_L1.fq,y\n"
RUN_TABLE = "Run,Sample Name,group\na,GSM1,x\nb,GSM2,y\n"
TWO = "gene,a,b\nA,1.5,2.5\n"


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (CLINICAL + "PATIENT_ID,SAMPLE_ID,group\np,a,x\nq,b,y\n", {}),
        (LANES, {}),
        (RUN_TABLE, {"sample_column": "run"}),
        ("Source Name,REF,REF,Comment[FASTQ_URI],group\na,p,q,1,x\na,p,q,2,x\nb,p,q,3,y\n", {}),
        ("sample,library,group\np,a,x\nq,b,y\n", {"sample_column": "library"}),
        (",sample_id,group\n1,a,x\n2,b,y\n", {}),
    ],
)
def test_other_programs_sheets(read, text, settings):
    study = read(TWO, samples=text, **settings)
    assert study.samples[["sample", "group"]].to_numpy().tolist() == [["a", "x"], ["b", "y"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RUN_TABLE, "Run, Sample Name could each be it. Set sample_column"),
        (CLINICAL + "PATIENT_ID,BARCODE,GROUP\np,a,x\n", "only PATIENT_ID, BARCODE, GROUP. Set"),
        (LANES.replace("L2.fq,x", "L2.fq,y"), "rows of a differ in 'group'"),
    ],
)
def test_sheets_in_doubt_are_refused(read, text, message):
    contrasts = {"c": {"column": "group", "case": "x", "control": "y"}}
    with pytest.raises(InputError, match=message):
        read(TWO, samples=text, contrasts=contrasts)


@pytest.mark.parametrize("name", ["array {}", "day 1, rat {}"])
def test_a_sheet_of_one_column_is_not_split(read, name):
    names = [name.format(n) for n in range(3)]
    study = read(
        "\t".join(["gene", *names]) + "\nA\t1.5\t2\t3\n", samples="\n".join(["sample", *names])
    )
    assert list(study.values) == names


def test_any_arrangement_gives_the_study_or_a_refusal(read, genes):
    id_names = {
        "symbol": ["gene", "Symbol", "Gene name", "", "hit"],
        "entrez": ["entrez_id", "GeneID", "ID", "", "EG"],
        "ensembl": ["gene_id", "Ensembl", "", "feature", "key"],
    }
    stray_names = ["Length", "index", "Unnamed: 0", "pvalue", "weight", "spot", "id", "foo", "X"]
    n_read = 0
    for seed in range(150):
        rng = np.random.default_rng(seed)
        expected, scale = [(COUNTS, "counts"), (LOGS, "log2"), (COUNTS / 1.37, "linear")][seed % 3]
        column = rng.choice(["{}", "{}", "bam/{}.sorted.bam"])
        frame = pd.DataFrame(expected, columns=[column.format(name) for name in SAMPLES])
        for kind in rng.choice(list(id_names), rng.integers(1, 3), replace=False):
            frame[str(rng.choice(id_names[kind]))] = IDS[kind]
        for name in rng.choice(stray_names, rng.integers(0, 3), replace=False):
            strays = [np.arange(N), rng.permutation(590)[:N] + 1, rng.random(N).round(3)]
            frame[str(name)] = strays[rng.integers(3)]
        frame = frame.iloc[rng.permutation(N), rng.permutation(frame.shape[1])]
        frame = frame[sorted(frame, key=bool)]  # An unnamed column is always the first.
        separator = str(rng.choice(["\t", ",", ";"]))
        text = frame.to_csv(sep=separator, index=False, decimal=".,"[separator == ";"])
        text = rng.choice(["", "My study\n\n", "# made today\n"]) + text
        has_sheet = rng.random() < 0.6
        try:
            study = read(text, genes, samples=sheet() if has_sheet else None)
        except InputError:
            continue
        assert (study.scale, study.values.shape) == (scale, (N, 6)), text
        study.values = study.values.sort_index(axis=1)
        np.testing.assert_allclose(by_gene(study), expected, err_msg=text)
        n_read += 1
    assert n_read > 110

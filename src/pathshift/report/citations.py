"""The works that a Methods paragraph may cite, by the name that it cites them with."""

REFERENCES = {
    "Agrawal et al. 2024": (
        "Agrawal A, et al. (2024) WikiPathways 2024: next generation pathway database."
        " Nucleic Acids Research 52:D679."
    ),
    "Ashburner et al. 2000": (
        "Ashburner M, et al. (2000) Gene Ontology: tool for the unification of biology. Nature"
        " Genetics 25:25."
    ),
    "Benjamini and Heller 2008": (
        "Benjamini Y, Heller R (2008) Screening for partial conjunction hypotheses. Biometrics"
        " 64:1215."
    ),
    "Benjamini and Hochberg 1995": (
        "Benjamini Y, Hochberg Y (1995) Controlling the false discovery rate: a practical and"
        " powerful approach to multiple testing. Journal of the Royal Statistical Society B 57:289."
    ),
    "Besag and Clifford 1991": (
        "Besag J, Clifford P (1991) Sequential Monte Carlo p-values. Biometrika 78:301."
    ),
    "Bolstad et al. 2003": (
        "Bolstad BM, Irizarry RA, Åstrand M, Speed TP (2003) A comparison of normalization methods"
        " for high density oligonucleotide array data based on variance and bias."
        " Bioinformatics 19:185."
    ),
    "Braun et al. 2008": (
        "Braun R, Cope L, Parmigiani G (2008) Identifying differential correlation in gene/pathway"
        " combinations. BMC Bioinformatics 9:488."
    ),
    "Haynes et al. 2013": (
        "Haynes WA, Higdon R, Stanberry L, Collins D, Kolker E (2013) Differential expression"
        " analysis for pathways. PLoS Computational Biology 9:e1002967."
    ),
    "Irizarry et al. 2003": (
        "Irizarry RA, et al. (2003) Exploration, normalization, and summaries of high density"
        " oligonucleotide array probe level data. Biostatistics 4:249."
    ),
    "Kanehisa and Goto 2000": (
        "Kanehisa M, Goto S (2000) KEGG: Kyoto Encyclopedia of Genes and Genomes."
        " Nucleic Acids Research 28:27."
    ),
    "Langsrud 2005": "Langsrud Ø (2005) Rotation tests. Statistics and Computing 15:53.",
    "Law et al. 2014": (
        "Law CW, Chen Y, Shi W, Smyth GK (2014) voom: precision weights unlock linear model"
        " analysis tools for RNA-seq read counts. Genome Biology 15:R29."
    ),
    "Liberzon et al. 2015": (
        "Liberzon A, et al. (2015) The Molecular Signatures Database hallmark gene set"
        " collection. Cell Systems 1:417."
    ),
    "Mi and Thomas 2009": (
        "Mi H, Thomas P (2009) PANTHER Pathway: an ontology-based pathway database coupled with"
        " data analysis tools. Methods in Molecular Biology 563:123."
    ),
    "Milacic et al. 2024": (
        "Milacic M, et al. (2024) The Reactome Pathway Knowledgebase 2024."
        " Nucleic Acids Research 52:D672."
    ),
    "Mölder et al. 2021": (
        "Mölder F, et al. (2021) Sustainable data analysis with Snakemake. F1000Research 10:33."
    ),
    "Müller-Dott et al. 2023": (
        "Müller-Dott S, et al. (2023) Expanding the coverage of regulons from high-confidence"
        " prior knowledge for accurate estimation of transcription factor activities. Nucleic"
        " Acids Research 51:10934."
    ),
    "Ritchie et al. 2015": (
        "Ritchie ME, et al. (2015) limma powers differential expression analyses for RNA-"
        " sequencing and microarray studies. Nucleic Acids Research 43:e47."
    ),
    "Robinson and Oshlack 2010": (
        "Robinson MD, Oshlack A (2010) A scaling normalization method for differential expression"
        " analysis of RNA-seq data. Genome Biology 11:R25."
    ),
    "Schubert et al. 2018": (
        "Schubert M, et al. (2018) Perturbation-response genes reveal signaling footprints in"
        " cancer gene expression. Nature Communications 9:20."
    ),
    "Smyth 2004": (
        "Smyth GK (2004) Linear models and empirical Bayes methods for assessing differential"
        " expression in microarray experiments."
        " Statistical Applications in Genetics and Molecular Biology 3:3."
    ),
    "Welch 1947": (
        "Welch BL (1947) The generalization of “Student's” problem when several different"
        " population variances are involved. Biometrika 34:28."
    ),
    "Wu and Smyth 2012": (
        "Wu D, Smyth GK (2012) Camera: a competitive gene set test accounting for inter-gene"
        " correlation. Nucleic Acids Research 40:e133."
    ),
    "Wu et al. 2004": (
        "Wu Z, Irizarry RA, Gentleman R, Martinez-Murillo F, Spencer F (2004) A model-based"
        " background adjustment for oligonucleotide expression arrays."
        " Journal of the American Statistical Association 99:909."
    ),
    "Wu et al. 2010": (
        "Wu D, Lim E, Vaillant F, Asselin-Labat ML, Visvader JE, Smyth GK (2010) ROAST: rotation"
        " gene set tests for complex microarray experiments. Bioinformatics 26:2176."
    ),
}


def cited(text: str) -> list[str]:
    """Return the references that a text cites."""
    return [reference for name, reference in REFERENCES.items() if name in text]

"""How often null pairs are called, and null pathways kept."""

import numpy as np
import pandas as pd
import pytest

from pathshift.model.pathway import Pathway


def correlated(study, random):
    """Leave the study as it is: all its genes share two factors."""


def shifted_means(study, random):
    study.values[:, study.is_case] += random.choice([-6, 6], (len(study.values), 1))


def confounded_batch(study, random):
    batch = random.random(len(study.is_case)) < np.where(study.is_case, 0.8, 0.3)
    study.values += np.outer(random.normal(0, 3, len(study.values)), batch)
    study.covariates = batch[:, None].astype(float)


def paired(study, random):
    study.blocks = np.empty(len(study.is_case), int)
    for side in (study.is_case, ~study.is_case):
        study.blocks[side] = np.arange(side.sum())
    study.values += random.normal(0, 1.5, (len(study.values), side.sum()))[:, study.blocks]
    shifted_means(study, random)


def tied(study, random):
    study.values = np.maximum(study.values.round(), 8)


@pytest.mark.parametrize("null", [correlated, shifted_means, confounded_batch, paired, tied])
def test_five_percent_of_null_pairs_are_called(simulate, null):
    rates = []
    for seed in range(60):
        study = simulate(seed, 15, 15, genes=150, sizes=(5, 8, 12))
        null(study, np.random.default_rng([seed, 1]))
        pairs = study.run(permutations=199, min_variance=0).pairs
        rates += [(pairs.p_value <= 0.05).mean()] if len(pairs) else []
    assert len(rates) > 45
    assert np.mean(rates) == pytest.approx(0.05, abs=0.012)


def test_the_automatic_alignment_errs_five_percent_of_the_time(simulate):
    misaligned = []
    for seed in range(12):
        study, random = simulate(seed, genes=400, sizes=()), np.random.default_rng(seed)
        for number in range(50):
            study.add(f"random{number}", random.choice(400, random.integers(3, 40), replace=False))
        test = study.prepare(min_variance=0, min_alignment="auto", coordination=0)
        misaligned.append(1 - test.pathways["tested"].mean())
    assert np.mean(misaligned) == pytest.approx(0.05, abs=0.035)


@pytest.mark.parametrize("null", [correlated, shifted_means, paired])
def test_coordination_of_overlapping_pathways_is_calibrated(simulate, null):
    tables = []
    for seed in range(50):
        study = simulate(seed, 15, 15, genes=60, sizes=(8, 8, 8, 8))
        for start in (4, 10, 18):
            study.add(f"overlap{start}", range(start, start + 14))
        null(study, np.random.default_rng([seed, 1]))
        tables.append(study.run_unfiltered(permutations=99).coordination)
    table = pd.concat(tables)
    rates = (table.p_value <= 0.05).groupby(table.n_shared > 0).mean()
    assert rates.tolist() == pytest.approx([0.05, 0.05], abs=0.025)
    assert np.mean([(each.q_value <= 0.05).any() for each in tables]) <= 0.1


def read_study(folder, make_study, gmt):
    values = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    samples = pd.read_csv(folder / "samples.tsv", sep="\t")
    lines = [line.split("\t") for line in gmt.read_text().splitlines()]
    return make_study(
        values[samples["sample"]].to_numpy(),
        values.index.astype(str).tolist(),
        (samples.group != "control").to_numpy(),
        [Pathway.build(line[0], line[0], [], line[2:]) for line in lines],
        blocks=pd.factorize(samples.patient)[0] if "patient" in samples else None,
    )


def test_shuffled_labels_on_real_studies(data, make_study):
    rates, random = [], np.random.default_rng(1)
    for name in ("GSE19420", "GSE14762", "GSE22780", "GSE30153"):
        gmt = data / "pathways/gmt/c2.kegg-subset.v3.0.entrez.gmt"
        study = read_study(data / "benchmark" / name, make_study, gmt)
        study.values, study.genes = study.values[::5], study.genes[::5]
        study.pathways, study.is_case = study.pathways[::3], study.is_case.copy()
        blocks = np.zeros(len(study.is_case)) if study.blocks is None else study.blocks
        for seed in range(6):
            for block in np.unique(blocks):
                study.is_case[blocks == block] = random.permutation(study.is_case[blocks == block])
            rates.append((study.run(permutations=99, seed=seed).pairs.p_value <= 0.05).mean())
    assert 0.03 < np.nanmean(rates) <= 0.06

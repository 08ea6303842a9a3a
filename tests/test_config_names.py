"""Names in a config stay as typed, after Snakemake has read and merged the files."""

import pickle

import pandas as pd
import pytest
from snakemake.cli import parse_config
from snakemake.settings.types import ConfigSettings

from pathshift import InputError
from pathshift.config import Contrast
from pathshift.config.loading import load_run_config
from pathshift.stats.design.build import build_design

NAMES = "012 12:00 1_1 Null NULL 1e3 1.0e+3 1.10 no ON true 0x1F +1 .5 .inf .nan 2020-01-03"


@pytest.fixture
def load(tmp_path):
    def load(*texts, overrides=(), section=None, reachable=True):
        files = [tmp_path / f"{number}.yaml" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        config = ConfigSettings(config=parse_config(overrides), configfiles=files).overwrite_config
        return load_run_config(config[section] if section else config, files if reachable else [])

    return load


def study(keys, name="a"):
    return f"studies: {{{name}: {{accession: GSE1, {keys}}}}}"


@pytest.mark.parametrize("name", NAMES.split())
def test_a_name_stays_as_typed_wherever_it_stands(load, name):
    contrasts = f"""{{
        two: {{column: {name}, case: {name}, control: b, where: {{{name}: {name}}}}},
        many: {{column: [x, {name}], weights: {{{name}: 1, b: -1.0}}}}}}"""
    keys = f"exclude: [{name}], covariates: {name}, block: {name}, contrasts: {contrasts}"
    found = load(study(keys)).studies["a"]
    two, many = found.contrasts.values()
    assert found.exclude == found.covariates == two.column == [found.block] == [two.case] == [name]
    assert two.where == {name: [name]}
    assert (many.column, many.weights) == (["x", name], {name: 1, "b": -1})


def test_names_that_yaml_reads_alike_stay_apart(load):
    contrasts = (
        "{on: {column: x, weights: {1.1: 1, 1.10: -1}}, 1: {column: x, case: 012, control: 10}}"
    )
    pathways = "organism: 9606\npathways: {010: {database: panther, release: 3.10}}\n"
    config = load(pathways + study(f"pathways: 010, contrasts: {contrasts}", name="2020_01"))
    found = config.studies["2020_01"].contrasts
    assert (found["on"].weights, found["1"].case) == ({"1.1": 1, "1.10": -1}, "012")
    assert config.pathways["010"].release == "3.10"


def test_numbers_flags_anchors_and_null_keep_their_meaning(load):
    contrasts = """{
        one: &one {column: x, case: null, control: wt, where: {y: null}},
        two: {<<: *one, block: null, where: ~},
        three: {<<: *one, control: null, weights: {a: 1, b: -1}}}"""
    settings = "seed: 0x10\ndownloads: {offline: yes}\nregulons: null\n"
    settings += "gpc: {top: 1_000, permutations: 1.0e+3, gene_fdr: .10, level: null}\n"
    config = load(settings + study(f"raw: No, exclude: null, block: p, contrasts: {contrasts}"))
    one, two, three = config.studies["a"].contrasts.values()
    assert (config.seed, config.downloads.offline, config.regulons) == (16, True, None)
    assert (config.gpc.top, config.gpc.permutations, config.gpc.gene_fdr) == (1000, 1000, 0.1)
    assert (one.case, one.where, one.block) == ("null", {"y": ["null"]}, "p")
    assert (two.case, two.where, two.block, three.case) == ("null", {}, None, None)
    assert config.studies["a"].exclude == []
    assert b"config.fields" not in pickle.dumps(config.model_dump())


def test_later_files_and_the_command_line_override_earlier_ones(load):
    first = study("exclude: [10], block: 1.10, covariates: [1_1], replicate_of: 010", name="007")
    second = "studies: {007: {exclude: [012]}}"
    third = '{\n\t"studies": {"007": {"covariates": [1.20, 1e3]}}\n}'
    config = load(first, second, third, overrides=["studies={007: {replicate_of: 8}}", "seed=5"])
    found = config.studies["007"]
    assert (found.exclude, found.block, found.covariates) == (["012"], "1.10", ["1.20", "1e3"])
    assert (found.replicate_of, config.seed) == ("8", 5)


def test_a_modules_section_is_found_in_the_file(load):
    text = f"seed: 3\nother: {{{study('exclude: [1]')}}}\nmine: {{{study('exclude: [012]')}}}"
    assert load(text, section="mine").studies["a"].exclude == ["012"]


def test_without_the_file_a_name_that_may_be_mangled_matches_nothing_else(load):
    with pytest.raises(InputError, match=r"a\.exclude: the number 10 .* Put quotes"):
        load(study("exclude: [012]"), reachable=False)
    assert load(study("exclude: ['012', 3]"), reachable=False).studies["a"].exclude == ["012", "3"]

    sheet = pd.DataFrame({"sample": list("abcdef"), "x": ["001", "010", "012"] * 2})
    with pytest.raises(InputError, match="'10' could be 010, 012"):
        build_design(sheet, Contrast(column="x", case=0o12, control=1))
    assert build_design(sheet, Contrast(column="x", case=12, control=1)).samples == tuple("acdf")

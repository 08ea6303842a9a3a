from pathlib import Path

import pytest

from pathshift import InputError
from pathshift.config.files import read_config_file
from pathshift.config.loading import load_config
from pathshift.config.reference import reference


def study(**keys):
    return {"studies": {"a": {"accession": "GSE1", **keys}}}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"deap": {"rotatons": 9}}, r"deap\.rotatons: unknown key\. Write 'rotations'"),
        (study(contrasts={"c": {"colum": "x"}}), r"studies\.a\.contrasts\.c\.colum: unknown"),
        ({"deap": {"rotations": 0}}, r"deap\.rotations: 0 is not possible"),
        ({"deap": {"rotations": 10**9}}, "less than or equal to 10000000"),
        ({"deap": {"rotations": True}}, r"deap\.rotations: 'True'"),
        ({"gpc": {"min_variance": 60}}, r"gpc\.min_variance: 60 .* or be 'auto'"),
        (study(deap={"statistic": "t"}), r"studies\.a\.deap\.statistic.*moderated_t"),
        (study(samples="absent.tsv"), r"studies\.a\.samples: there is no file absent\.tsv"),
        (study(samples="."), "is a folder"),
        (study(pathways=["kegg"]), "no collection 'kegg'"),
        (study(contrasts={"c": {"column": "x", "case": "a"}}), "case and control"),
        (study(contrasts={"c": {"ratios": True}}, methods="deap"), "no pathway collection"),
        ({"studies": {"my study": {"accession": "GSE1"}}}, "my study"),
        ({"studies": ["a"]}, "studies: .* where keys and values belong"),
        ({"pathways": {"k": {"database": "kegg"}}}, r"pathways\.k\.database.*Set organism"),
        ({"organism": "mouse", "regulons": {"database": "collectri"}}, "only for human"),
        ({"regulons": {"database": "collectri"}}, "Set organism to human"),
        ({"regulons": {"path": "absent.tsv"}}, r"regulons\.path: there is no file"),
        ({"regulons": {"pth": "a.tsv"}}, r"regulons\.pth: unknown key\. Write 'path'"),
        ({"regulons": {}}, "either path or database"),
        ({"organism": "yeti"}, "organism: there are no downloads for 'yeti'"),
    ],
)
def test_a_bad_config_is_refused_with_the_key(config, message):
    with pytest.raises(InputError, match=message):
        load_config(config)


def test_a_study_overrides_the_run_key_by_key():
    config = load_config({**study(gpc={"level": "Feature"}), "gpc": {"top": 5, "level": "gene"}})
    assert (config.studies["a"].gpc.top, config.studies["a"].gpc.level) == (5, "feature")


@pytest.mark.parametrize("none", [None, ""])
def test_a_contrast_inherits_the_studys_adjustments_or_drops_them(none):
    contrasts = {
        "kept": {"ratios": True},
        "dropped": {"ratios": True, "block": none, "covariates": []},
    }
    config = load_config(study(covariates="batch", block="patient", contrasts=contrasts))
    kept, dropped = config.studies["a"].contrasts.values()
    assert (kept.covariates, kept.block) == (["batch"], "patient")
    assert not dropped.covariates
    assert not dropped.block


def test_a_mirrors_password_is_never_written_out():
    config = load_config({"downloads": {"mirrors": {"geo": "http://me:secret@127.0.0.1/geo"}}})
    assert "secret" not in config.model_dump_json()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"studies:\n  a: {accession: GSE1}\n  a: {accession: GSE2}", "line 3 repeats the key 'a'"),
        (b"deap:\n\trotations: 99", "line 2 is not YAML"),
        ("seed: 1".encode("utf-16"), "Save it as UTF-8"),
        (b'{"seed": 1,\t"seed": 2}', "repeats the key 'seed'"),
        (b"seed: 1\norganism: 2021-02-30", "line 2 .* 2021-02-30. Put quotes"),
        (b"# nothing yet", "has no keys"),
    ],
)
def test_a_faulty_yaml_file_is_refused_with_the_cause(content, message, tmp_path):
    (tmp_path / "config.yaml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_config_file(tmp_path / "config.yaml")


def test_the_config_reference_is_current():
    assert (Path(__file__).parents[1] / "docs/config.md").read_text(encoding="utf-8") == reference()

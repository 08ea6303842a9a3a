import pandas as pd
import pytest

from pathshift.config import ProteomicsSettings
from pathshift.readers.proteomics.matches import extract_matches
from pathshift.readers.proteomics.runs import read_runs


@pytest.fixture
def count(tmp_path):
    """Count samples given as `name=file` or `name=[fractions]`."""

    def run(settings=None, **samples):
        settings = ProteomicsSettings(**settings or {})
        rows = [
            (sample, str(path))
            for sample, paths in samples.items()
            for path in (paths if isinstance(paths, list) else [paths])
        ]
        spectra = {file: tmp_path / f"{n}.parquet" for n, (_, file) in enumerate(rows)}
        for file, output in spectra.items():
            extract_matches([tmp_path / file], settings, output, 1)
        return read_runs(pd.DataFrame(rows, columns=["sample", "file"]), settings, spectra)

    return run


@pytest.fixture
def pepxml(tmp_path):
    """Write matches `(scan, peptide, "protein protein", score)` as a pepXML file."""

    def write(name, matches, score="probability", prolog=""):
        queries = []
        for scan, peptide, proteins, value in matches:
            first, *others = proteins.split()
            scored = (
                f'<analysis_result><peptideprophet_result probability="{value}"/></analysis_result>'
                if score == "probability"
                else f'<search_score name="{score}" value="{value}"/>'
            )
            alternatives = "".join(f'<alternative_protein protein="{p}"/>' for p in others)
            queries.append(
                f'<spectrum_query spectrum="run.{scan}.{scan}.2" start_scan="{scan}">'
                f'<search_result><search_hit hit_rank="1" peptide="{peptide}" protein="{first}">'
                f"{alternatives}{scored}</search_hit></search_result></spectrum_query>"
            )
        path = tmp_path / name
        path.write_text(
            f'{prolog}<msms_pipeline_analysis><msms_run_summary base_name="run">'
            f"{''.join(queries)}</msms_run_summary></msms_pipeline_analysis>"
        )
        return path

    return write

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.base.errors import InputError
from pathshift.io.tables import as_typed_ids, to_numbers


def convert(cells):
    return to_numbers(pd.DataFrame({"s1": cells}), "file")["s1"].tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.5", "-2e3", "+4", ".5"], [1.5, -2000, 4, 0.5]),
        (["1,5", "-2,25E3", "4"], [1.5, -2250, 4]),
        (["7,206", "6,871"], [7.206, 6.871]),
        (["1,234.5", "1,000", "2"], [1234.5, 1000, 2]),
        (["1,234,567", "1,000", "2"], [1234567, 1000, 2]),
        (["1.234,5", "1.000", "0,5"], [1234.5, 1000, 0.5]),
        (["1.234.567", "1.000", "2"], [1234567, 1000, 2]),
        (["1\u00a0234,5", "\u22122"], [1234.5, -2]),
        (["", "NA", "null", "#N/A", "NaN", "1"], [np.nan] * 5 + [1]),
        ([], []),
    ],
)
def test_numbers_in_any_locale(cells, expected):
    np.testing.assert_array_equal(convert(cells), expected)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.5", "about 2, or so"], "'about 2, or so' in row '1', column 's1' is not a number"),
        (["1", "#DIV/0!"], "is not a number"),
        (["1.5", "2.5", "1,5"], "'1,5' .* is not a number"),
        (["1,5", "2,5", "1.5"], "'1.5' .* is not a number"),
        (["1", "-Inf"], "is infinite"),
        (["1,234", "512"], "decimal mark or a thousands separator"),
        (["1.234", "12.345", "512"], "decimal mark or a thousands separator"),
    ],
)
def test_doubtful_numbers_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        convert(cells)


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.booleans(), st.booleans())
def test_formatted_numbers_read_back(numbers, grouped, european):
    cells = [f"{number:{',' if grouped else ''}.2f}" for number in numbers]
    if european:
        cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
    assert convert(cells) == [float(f"{number:.2f}") for number in numbers]


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["7157.0", "1.0", ""], ["7157", "1", ""]),
        (["7,157", "1"], ["7157", "1"]),
        (["7,157", "6772"], ["7,157", "6772"]),
        (["TP53", "1.0"], ["TP53", "1.0"]),
    ],
)
def test_numeric_ids_lose_their_formatting(ids, expected):
    assert as_typed_ids(pd.Series(ids)).tolist() == expected

"""Tables as people save them, and the tables that pathshift writes."""

from pathshift.io.tables.numbers import as_typed_ids, is_missing, is_number, to_numbers
from pathshift.io.tables.reading import find_column, read_table
from pathshift.io.tables.results import read_result, write_table

__all__ = [
    "as_typed_ids",
    "find_column",
    "is_missing",
    "is_number",
    "read_result",
    "read_table",
    "to_numbers",
    "write_table",
]

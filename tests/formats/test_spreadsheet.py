"""Users' text in the CSV files that we write."""

import pytest

from mines.formats.spreadsheet import as_csv


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1"])
def test_a_name_that_looks_like_a_formula_gets_an_apostrophe(name):
    _, row = as_csv([{"name": name}]).decode().splitlines()
    assert row == f'"\'{name}"'

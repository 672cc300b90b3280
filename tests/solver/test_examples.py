"""The worked examples in the solver's docstrings give what they say."""

import doctest
from importlib import import_module

import pytest

from tests.running import ROOT

FILES = sorted(ROOT.glob("engine/solver/*.py"))
WITH_EXAMPLES = [file.stem for file in FILES if ">>>" in file.read_text("utf-8")]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_of_a_file(name):
    results = doctest.testmod(import_module(f"mines.solver.{name}"))
    assert results.attempted > 0
    assert results.failed == 0

"""The forms that public programs print, in the folder `pasted`, through the command line."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.running import run

PASTED = Path(__file__).parent / "pasted"
EXPECTED = json.loads((PASTED / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def in_that_folder(monkeypatch):
    monkeypatch.chdir(PASTED)


def reading_with(arguments):
    """The position or the layout, or None if it is refused."""
    result = run([*arguments, "--json"], "xray")
    if result.status != 0:
        return None
    reply = json.loads(result.out.splitlines()[-1])
    if arguments[0] == "solve":
        return reply["board"]
    return ["".join(".*"[mine] for mine in row) for row in reply["mine"]]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "reading" in EXPECTED[name]])
def test_each_is_read_or_its_refusal_offers_the_options(name):
    case = EXPECTED[name]
    readings = [reading_with(case["args"])]
    if readings == [None] and case.get("may_ask"):
        offers = re.findall(r"\((--.*?)\)", run(case["args"]).err)
        readings = [reading_with(case["args"] + shlex.split(offer)) for offer in offers]
    assert case["reading"] in readings
    assert None not in readings


@pytest.mark.parametrize("name", [name for name in EXPECTED if "layout" in EXPECTED[name]])
def test_no_mine_is_called_safe_and_no_title_gives_a_total(name):
    case = EXPECTED[name]
    result = run([*case["args"], "--json"])
    if result.status != 0:
        assert case["may_ask"]
        return
    answer = json.loads(result.out)
    assert answer["mines"] is None
    assert [
        cell for cell in answer["safe"] if case["layout"][cell[0] - 1][cell[1] - 1] == "*"
    ] == []


def test_a_number_of_two_digits_is_the_cause():
    assert 'line 2: "10" in column 3 is not a cell' in run("solve zero-is-hidden.txt").err

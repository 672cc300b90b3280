"""Positions that are given to `--board`."""

import json

import pytest

from tests.running import run


def start(data, tmp_path, script="", *options):
    (tmp_path / "board").write_bytes(data)
    result = run(["--board", str(tmp_path / "board"), "--seed", "1", *options], script)
    return result._replace(out=" ".join(result.out.split()))


def test_a_dealt_puzzle_keeps_saying_that_it_is_made_up(tmp_path):
    out = start(b"4x3x2\nH100\nH211\nHHHH\n", tmp_path, "f 3 3\nundo\nrestart\n").out
    assert out.count("hidden cells are made up") == out.count("| playing") == 4


@pytest.mark.parametrize(
    "data, message, made_up",
    [
        (b"4x3x2\nH100\nH211\nFHHH\n", "The flag at (3,1) is provably wrong", True),
        (b"4x3x2\nH100\nH211\nFHFH\n", "The flag at (3,1) is provably wrong", True),
        (b"4x3x2\nM100\nH211\nFHMH\n", "The flag at (3,1) is provably wrong", False),
        (b"4x3x2\nF100\nF211\nHHHH\n", "Its flags cannot all be right", True),
    ],
)
def test_a_wrong_flag_is_named(data, message, made_up, tmp_path):
    status, out, _ = start(data, tmp_path)
    assert status == 0
    assert message in out
    assert ("made up" in out) == made_up


def test_a_flag_that_can_be_right_gets_a_mine(tmp_path):
    for row in b"F100\nH211", b"H100\nF211":
        out = start(b"4x3x2\n" + row + b"\nFHHH\n", tmp_path, "xray\n", "--json").out
        laid = json.loads("{" + out.rpartition("} {")[2])["mine"]
        assert [laid[0][0], laid[1][0]] == [row[:1] == b"F", row[:1] != b"F"]


def test_an_impossible_puzzle_names_its_number(tmp_path):
    status, _, err = start(b"2x1x1\nH2\n", tmp_path)
    assert status == 2
    assert "the 2 at (1,2)" in err


def test_the_options_that_a_refusal_offers_load_the_layout(tmp_path):
    status, _, err = start(b"#@@@\n@@@@\n@@#@\n", tmp_path)
    assert status == 2
    assert '(--mine "#") or (--mine "@")' in " ".join(err.split())
    assert "3x4/2" in start(b"#@@@\n@@@@\n@@#@\n", tmp_path, "", "--mine", "#").out
    assert "3x4/10" in run("", f'load {tmp_path / "board"} --mine "@"\n').out
    assert "3x4/2" in run("", f'load "{tmp_path / "board"}" --mine "#"\n').out


def test_a_size_and_labels_can_be_given_for_a_layout(tmp_path):
    assert "2x3/1" in start(b"Mine\n*\n", tmp_path, "", "--size", "2x3").out
    (tmp_path / "board").write_text("v w y\n* . .\n. . .\n. . .\n")
    assert "3x3/1" in run("", f"load {tmp_path / 'board'} --labels top\n").out


def test_a_sign_is_named_only_for_a_board():
    status, _, err = run("--mine x", "")
    assert status == 2
    assert "--board FILE" in err


def test_a_pasted_position_is_sent_to_solve(tmp_path):
    status, _, err = start(b"HFHHFH\n111111\n000000\n", tmp_path)
    assert status == 2
    assert "mines solve" in err


@pytest.mark.parametrize("data", [b"*...\n....\n..*.\n", bytes.fromhex("0403000200000202")])
def test_a_board_on_standard_input(data):
    first = json.loads(run("--board - --json", data).out)
    assert (first["rows"], first["cols"], first["mines"]) == (3, 4, 2)

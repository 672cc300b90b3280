"""The two promises, held against what release 1.2 really printed and stored.

The files beside this one were recorded from that release. They are never recorded again: a test
that fails here means that a user's seed, script or save no longer gives what it gave.

    seeds.txt          the board that each seed deals
    piped.jsonl.gz     command lines, the lines sent, and the replies without their `message`
    saves.jsonl.gz     saves, and the replies to looking through them
    python.jsonl.gz    calls to a `Minesweeper`, and the game after each
"""

import gzip
import json
from hashlib import sha256
from pathlib import Path

import pytest

from mines import Minesweeper
from tests.running import last, replies, run

HERE = Path(__file__).parent


def recorded(name):
    lines = gzip.decompress((HERE / f"{name}.jsonl.gz").read_bytes()).splitlines()
    cases = [json.loads(line) for line in lines]
    return pytest.mark.parametrize("case", cases, ids=[str(n) for n in range(len(cases))])


def seeds():
    lines = (HERE / "seeds.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def assert_kept(old, new, where=()):
    """Every recorded field has its recorded value. New fields are welcome."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, where
            if key == "assisted" and value:
                continue  # what tells nothing no longer counts as help: see the changelog
            assert_kept(value, new[key], (*where, key))
    elif isinstance(old, list) and old != new:
        assert len(old) == len(new), where
        for at, value in enumerate(old):
            assert_kept(value, new[at], (*where, at))
    elif isinstance(old, float):
        assert new == pytest.approx(old, abs=1e-12), where
    else:
        assert new == old, where


@pytest.mark.parametrize("entry", seeds())
def test_a_seed_keeps_its_board(entry):
    arguments, typed, digest = entry.split(" | ")
    mine = last(arguments, *typed.split(", "), "xray")["mine"]
    assert sha256(json.dumps(mine).encode()).hexdigest().startswith(digest)


@recorded("piped")
def test_a_script_gets_the_same_replies(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run([*case["arguments"], "--json"], "\n".join(case["lines"]))
    assert result.status == case["status"]
    assert_kept(case["replies"], [json.loads(line) for line in result.out.splitlines()])


@recorded("saves")
def test_a_save_opens_whole(case, tmp_path):
    save = tmp_path / "save"
    save.write_text(case["save"])
    assert_kept(case["replies"], replies(["--board", str(save)], *case["lines"]))


@recorded("python")
def test_a_program_gets_the_same_game(case):
    game = Minesweeper(*case["size"], **case["rules"])
    for (name, *arguments), after in zip(case["calls"], case["results"], strict=True):
        returned, counts, view, (mine, mask) = after
        if returned == "ValueError":
            with pytest.raises(ValueError):
                getattr(game, name)(*arguments)
        elif returned is None:
            getattr(game, name)(*arguments)
        else:
            assert getattr(game, name)(*arguments) == returned
        assert [game.state(), game.count(), game.flags(), game.seen(), game.seed] == counts
        assert game.view().to_rows() == view
        assert sum(game.mine, []) == mine
        assert sum(game.mask, []) == mask

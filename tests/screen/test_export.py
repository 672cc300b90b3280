"""Pictures for slides."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.running import last, run


@pytest.mark.parametrize("line", ["show", "hint", "prob", "xray", "trace 8 8"])
def test_export_writes_the_last_thing_drawn(line, tmp_path):
    svg, html = tmp_path / "a.svg", tmp_path / "a.HTML"
    transcript = run("--seed 7", f"r 3 4\n{line}\nshare\nexport {svg}\nexport {html}").out
    words = [node.text for node in ElementTree.parse(svg).findall(".//{*}text")]
    drawn = transcript.split(f"> {line}\n")[1].split("> share")[0]
    drawn = drawn.replace("[ ]", "A solid box").replace("( )", "a dashed box")
    assert Counter(re.sub(r"[][()]", " ", " ".join(words)).split()) == Counter(
        re.sub(r"[][()]", " ", drawn).split()
    )
    assert html.read_text("utf-8").startswith("<!DOCTYPE html>") and "<svg" in html.read_text(
        "utf-8"
    )


def test_export_replaces_only_its_own_pictures(tmp_path):
    path = tmp_path / "a.html"
    path.write_text("my worksheet")
    assert last("", f"export {path}")["error"] == "file_exists"
    assert last("", f"export --force {path}", f"export {path}")["ok"]
    assert last("", f"export {tmp_path / 'a.png'}")["error"] == "bad_arguments"

"""Finding a lesson: one that comes with the program, or a teacher's own."""

from pathlib import Path

from ..console.files import read_file
from ..console.reply import Reply
from ..formats.lines import decode
from ..screen.figure import Table
from ..terms import Refusal
from ..wording.text import did_you_mean, quote

LESSONS = Path(__file__).parent / "lessons"
PLAYING_TRACK = ["first-moves", "single-clues", "patterns", "counting", "odds"]
CODE_TRACK = ["the-loop", "matrices", "flood-fill", "bit-flags"]
TRACKS = {"playing": PLAYING_TRACK, "programming": CODE_TRACK}


def lessons() -> dict[str, Path]:
    """The shipped lessons by name: `3-flood-fill.txt` is `flood-fill`.

    They come in the order of their numbers, which is not the order of the tracks.
    """
    return {path.stem.partition("-")[2]: path for path in sorted(LESSONS.glob("*.txt"))}


def lesson_list() -> Reply:
    titles = {name: _title(path) for name, path in lessons().items()}
    tables = []
    for track, names in TRACKS.items():
        rows = [(name, titles[name]) for name in names]
        tables.append(Table(rows, headings=(track.capitalize(), "")))
    said = "Start one with lesson NAME, or from a shell with mines lesson NAME."
    return Reply([said], tables=tables, data={"lessons": titles, "tracks": TRACKS}, cmd="lesson")


def _title(path: Path) -> str:
    """A lesson's first comment."""
    after_sign = path.read_text("utf-8").partition("#")[2]
    return after_sign.partition("\n")[0].strip()


def lesson_text(name: str) -> str:
    """The script of the shipped lesson with this name or number, or else of a teacher's file."""
    wanted = name.lower().replace(" ", "-")
    for number, (own_name, path) in enumerate(lessons().items(), 1):
        if wanted in (own_name, str(number)):
            return path.read_text("utf-8")
    if looks_like_a_file(name):
        return script_text(name)
    advice = did_you_mean(wanted, lessons()) or " lesson alone lists them."
    raise Refusal("file_error", f"there is no lesson {quote(name)}.{advice}")


def looks_like_a_file(name: str) -> bool:
    """The name of a shipped lesson never does."""
    return "." in name or "/" in name or "\\" in name


def script_text(file: str) -> str:
    return decode(read_file(file))

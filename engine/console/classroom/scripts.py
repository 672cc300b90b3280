"""Demo scripts and lessons: ordinary command lines, whose comments are shown as captions."""

from pathlib import Path
from typing import NamedTuple

from engine.console.files import read_file, shown
from engine.console.input.words import did_you_mean, quote
from engine.console.reply import Refusal, Words
from engine.formats.results import FormatError
from engine.formats.text import check_unicode, decode

LESSONS = Path(__file__).parents[2] / "lessons"


class Script(NamedTuple):
    text: str
    warnings: Words = ()


def read_script(name: str) -> Script:
    """One in an old encoding still plays, since only its captions can suffer."""
    data = read_file(name)
    try:
        check_unicode(data)
    except FormatError as error:
        warning = f"Some captions will be garbled. In {shown(name)}, {error}."
        return Script(decode(data), [warning])
    return Script(decode(data))


def lessons() -> dict[str, Path]:
    """The shipped lessons in their order, by name: `3-flood-fill.txt` is `flood-fill`."""
    return {path.stem.partition("-")[2]: path for path in sorted(LESSONS.glob("*.txt"))}


def lesson_titles() -> dict[str, str]:
    scripts = {name: path.read_text("utf-8") for name, path in lessons().items()}
    return {
        name: text[text.index("#") + 1 :].split("\n")[0].strip() for name, text in scripts.items()
    }


def read_lesson(name: str) -> Script:
    """A shipped lesson by its name or number, or else a teacher's own file."""
    shipped = lessons()
    numbered = {str(number): path for number, path in enumerate(shipped.values(), 1)}
    if path := (shipped | numbered).get(name.lower().replace(" ", "-")):
        return Script(path.read_text("utf-8"))
    if any(sign in name for sign in "./\\"):
        return read_script(name)
    advice = did_you_mean(name.lower(), shipped) or " mines lesson lists them."
    raise Refusal("file_error", f"there is no lesson {quote(name)}.{advice}")

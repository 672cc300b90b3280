"""`export`: the last thing drawn, as a picture for a slide or a worksheet."""

from engine.console.arguments import DESTINATION, Destination
from engine.console.command import Command, Group, always
from engine.console.files import OutputFile, path_of, shown, write_files
from engine.console.reply import Reply
from engine.console.session import BaseSession
from engine.screen import svg
from engine.terms import Refusal

PICTURES = {".svg": svg.to_svg, ".html": svg.to_html, ".htm": svg.to_html}


def export(session: BaseSession, target: Destination) -> Reply:
    write = PICTURES.get(path_of(target.name).suffix.lower())
    if write is None:
        raise Refusal("bad_arguments", "end the name in .svg or .html. Try export board.svg")
    if session.grid.size > svg.MAX_CELLS:
        raise Refusal("bad_size", f"a picture holds at most {svg.MAX_CELLS:,} cells.")
    drawn = session.drawn
    # What is said of a move belongs to the moment; what explains a picture belongs with it.
    rows = [row for table in drawn.tables for row in table.lines()]
    words = [] if drawn.picture == session.board else [*rows, *drawn.text]
    picture = write((drawn.picture or session.board)(), words)
    file = OutputFile(target.name, lambda start: svg.SIGNATURE.encode() in start, target.force)
    write_files({file: picture.encode()})
    return Reply(f"Wrote the picture to {shown(target.name)}.", more=session.more)


# fmt: off
COMMANDS = [
    Command("export", DESTINATION, export, Group.FILES,
            "picture: .svg or .html",
            "export slide.svg",
            "Writes the last thing drawn as a picture. Only an earlier export is replaced, "
            "unless you type export --force FILE.", fair=always),
]
# fmt: on

"""Figures as SVG and HTML files, for slides and handouts. They need nothing from the web."""

from collections.abc import Sequence
from html import escape

from engine.console.drawing.figure import Figure
from engine.console.drawing.svg import BOXES, KEEP_SPACES, figure_svg

SIGNATURE = "<!-- exported by mines -->"
MAX_CELLS = 10_000  # beyond this no slide could show the cells


def to_svg(figure: Figure, text: Sequence[str]) -> str:
    return f"{SIGNATURE}\n{figure_svg(figure, [*figure.words(BOXES), *text])}\n"


def to_html(figure: Figure, text: Sequence[str]) -> str:
    lines = [*figure.words(BOXES), *text]
    paragraphs = "".join(f"<p {KEEP_SPACES}>{escape(line)}</p>\n" for line in lines)
    return (
        f'<!DOCTYPE html>\n{SIGNATURE}\n<html lang="en">\n'
        '<head><meta charset="utf-8"><title>Minesweeper</title></head>\n'
        f'<body style="font-family: monospace">\n{figure_svg(figure)}\n'
        f"{paragraphs}</body>\n</html>\n"
    )

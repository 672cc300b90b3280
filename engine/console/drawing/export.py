"""Figures as SVG and HTML, for slides and worksheets. The files need nothing from the web."""

from collections.abc import Iterator, Sequence
from html import escape

from engine.console.drawing.figure import LAST, Figure, Panel
from engine.console.drawing.palette import BLACK, colours
from engine.console.drawing.text import wrapped

SIGNATURE = "<!-- exported by mines -->"
MAX_CELLS = 10_000  # beyond this no slide could show the cells
KEEP_SPACES = 'style="white-space: pre-wrap" xml:space="preserve"'  # they align tables
TILE, MARGIN = 28, 12  # pixels
LETTER, LINE = 8.5, 20  # the width of a letter and the height of a line, under the picture


def to_svg(figure: Figure, text: Sequence[str]) -> str:
    return f"{SIGNATURE}\n{_svg(figure, [*_key(figure), *text])}\n"


def to_html(figure: Figure, text: Sequence[str]) -> str:
    paragraphs = "".join(
        f"<p {KEEP_SPACES}>{escape(line)}</p>\n" for line in [*_key(figure), *text]
    )
    return (
        f'<!DOCTYPE html>\n{SIGNATURE}\n<html lang="en">\n'
        '<head><meta charset="utf-8"><title>Minesweeper</title></head>\n'
        f'<body style="font-family: monospace">\n{_svg(figure, [])}\n'
        f"{paragraphs}</body>\n</html>\n"
    )


def _key(figure: Figure) -> list[str]:
    return figure.words("A solid box", "a dashed box")


def _svg(figure: Figure, text: Sequence[str]) -> str:
    shapes: list[str] = []
    top = MARGIN + LINE * any(panel.title for panel in figure.panels)
    width = MARGIN
    for panel in figure.panels:
        shapes += _panel(panel, width + TILE, top + TILE)
        width += TILE + panel.grid.cols * _tile_width(panel) + MARGIN
    height = top + (figure.panels[0].grid.rows + 1) * TILE + MARGIN
    lines = wrapped(text, max(60, int((width - 2 * MARGIN) / LETTER)))
    for line in lines:
        height += LINE
        width = max(width, int(2 * MARGIN + LETTER * len(line)))
        shapes.append(
            _text(line, MARGIN, height - 6, f'text-anchor="start" font-size="14" {KEEP_SPACES}')
        )
    height += MARGIN * bool(lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, Consolas, '
        f'monospace" font-size="16" text-anchor="middle">\n'
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>"
    )


def _tile_width(panel: Panel) -> int:
    return TILE + 6 * (panel.width - 1)


def _panel(panel: Panel, left: int, top: int) -> Iterator[str]:
    grid, wide, small = panel.grid, _tile_width(panel), 'font-size="13" fill="#585858"'
    if panel.title:
        yield _text(panel.title, left + grid.cols * wide // 2, top - TILE, 'font-weight="bold"')
    for col in range(grid.cols):
        yield _text(str(col + 1), left + col * wide + wide // 2, top - 8, small)
    for row in range(grid.rows):
        yield _text(str(row + 1), left - TILE // 2, top + row * TILE + 19, small)
        for col in range(grid.cols):
            yield from _tile(panel, row, col, left + col * wide, top + row * TILE)


def _tile(panel: Panel, row: int, col: int, x: int, y: int) -> Iterator[str]:
    index, wide = panel.grid.index(row, col), _tile_width(panel)
    mark = panel.marks.get(index)
    ink, background = colours(panel.roles[index], mark, row, col, banding=False)
    # Outlines keep the marks visible on a worksheet printed in grey.
    outline = f' stroke="{BLACK}" stroke-width="1.5"' if mark else ""
    outline += ' stroke-dasharray="3 2"' if mark and mark != LAST else ""
    size = f'width="{wide - 2}" height="{TILE - 2}"'
    yield f'<rect x="{x + 1}" y="{y + 1}" {size} rx="3" fill="{background}"{outline}/>'
    yield _text(panel.texts[index], x + wide // 2, y + 20, f'font-weight="bold" fill="{ink}"')


def _text(words: str, x: int, y: int, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'

"""Figures as SVG and HTML that need nothing else: no font, style sheet or id."""

from collections.abc import Iterator, Sequence
from html import escape

from ..looks.palette import BLACK, CLUE, WHITE, colours
from .figure import Figure, Panel, Signs
from .layout import Frame, whole
from .wrapping import width as text_width
from .wrapping import wrapped

BOXES = Signs("A solid box", "A dashed box")
KEEP_SPACES = 'style="white-space: pre-wrap" xml:space="preserve"'  # they align tables
FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16"'
TILE, MARGIN = 28, 12  # pixels
LETTER, LINE = 8.5, 20  # the width of a letter and the height of a line, under the picture


def figure_svg(figure: Figure, text: Sequence[str] = ()) -> str:
    """All of the figure's panels, with this text under them."""
    frames = [whole(panel) for panel in figure.trimmed().panels]
    shapes: list[str] = []
    top = MARGIN + LINE * any(frame.panel.title for frame in frames)
    width = MARGIN
    for frame in frames:
        shapes += _frame(frame, width + TILE, top + TILE)
        width += TILE + len(frame.cols) * _tile_width(frame.panel) + MARGIN
    height = top + (len(frames[0].rows) + 1) * TILE + MARGIN
    lines = wrapped(text, max(60, int((width - 2 * MARGIN) / LETTER)))
    for line in lines:
        height += LINE
        width = max(width, int(2 * MARGIN + LETTER * text_width(line)))
        shapes.append(
            _text(line, MARGIN, height - 6, f'text-anchor="start" font-size="14" {KEEP_SPACES}')
        )
    height += MARGIN * bool(lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {FONT} text-anchor="middle">\n'
        f'<rect width="{width}" height="{height}" fill="{WHITE}"/>\n'
        + "\n".join(shapes)
        + "\n</svg>"
    )


def _tile_width(panel: Panel) -> int:
    return TILE + 6 * (panel.width - 1)


def _frame(frame: Frame, left: int, top: int) -> Iterator[str]:
    panel, wide, small = frame.panel, _tile_width(frame.panel), 'font-size="13" fill="#585858"'
    labels = panel.labels()
    if panel.title:
        middle = left + len(frame.cols) * wide // 2
        yield _text(panel.title, middle, top - TILE, 'font-weight="bold"')
    for across, col in enumerate(frame.cols):
        yield _text(labels.cols[col], left + across * wide + wide // 2, top - 8, small)
    for down, row in enumerate(frame.rows):
        yield _text(labels.rows[row], left - TILE // 2, top + down * TILE + 19, small)
        for across, index in enumerate(frame.indices(row)):
            yield from _tile(panel, index, left + across * wide, top + down * TILE)


def _tile(panel: Panel, index: int, x: int, y: int) -> Iterator[str]:
    mark, wide = panel.marks.get(index), _tile_width(panel)
    ink, background = colours(panel.roles[index], mark)
    # Outlines keep the marks visible on a worksheet printed in grey.
    outline = f' stroke="{BLACK}" stroke-width="1.5"' if mark else ""
    outline += ' stroke-dasharray="3 2"' if mark is CLUE else ""
    size = f'width="{wide - 2}" height="{TILE - 2}"'
    yield f'<rect x="{x + 1}" y="{y + 1}" {size} rx="3" fill="{background}"{outline}/>'
    yield _text(panel.texts[index], x + wide // 2, y + 20, f'font-weight="bold" fill="{ink}"')


def _text(words: str, x: int, y: int, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


# ---- Files, for slides and handouts

SIGNATURE = "<!-- exported by mines -->"
MAX_CELLS = 10_000  # beyond this no slide could show the cells


def to_svg(figure: Figure, text: Sequence[str]) -> str:
    return f"{SIGNATURE}\n{figure_svg(figure, [*figure.words(BOXES), *text])}\n"


def to_html(figure: Figure, text: Sequence[str]) -> str:
    lines = [*figure.words(BOXES), *text]
    paragraphs = "".join(f"<p {KEEP_SPACES}>{escape(line)}</p>\n" for line in lines)
    body = f"{figure_svg(figure)}\n{paragraphs}"
    return html_page(SIGNATURE, "Minesweeper", "body { font-family: monospace }", body)


def html_page(mark: str, title: str, style: str, body: str) -> str:
    """`mark` is the comment by which we know the file for our own."""
    head = f'<meta charset="utf-8"><title>{title}</title>\n<style>{style}</style>'
    page = f"<head>{head}</head>\n<body>\n{body}</body>"
    return f'<!DOCTYPE html>\n{mark}\n<html lang="en">\n{page}\n</html>\n'

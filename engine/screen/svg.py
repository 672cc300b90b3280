"""A figure as SVG or HTML, for slides and handouts.

Each cell is a coloured tile, and the panels stand side by side. A picture needs nothing outside
itself, such as a font, a style sheet or an id, so it can be pasted into any page.
"""

from collections.abc import Sequence

from ..looks.notebook import escaped
from ..looks.palette import BLACK, CLUE, WHITE, colours
from .figure import Figure, MarkNames, Panel
from .wrapping import width as text_width
from .wrapping import wrapped

MAX_CELLS = 10_000  # beyond this no slide could show the cells
BOXES = MarkNames(target="A solid box", clue="A dashed box")

# Sizes in pixels. SVG places a text by its baseline, which is the line that its letters stand on.
MARGIN = 12
TILE = 28  # the side of a cell that holds one character
FURTHER_CHARACTER = 6  # what each further character adds to a tile's width
TILE_GAP = 1  # on each side of a tile
TILE_BASELINE = 20  # below the top of a tile
LABEL_BASELINE = 19  # the same, for the smaller number of a row
LETTER_WIDTH = 8.5  # in the text under the picture
LINE_HEIGHT = 20
LINE_BASELINE = 14  # below the top of such a line

SHORTEST_LINE = 60  # text may run to this many characters, even if that widens the picture

FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16"'
KEEP_SPACES = 'style="white-space: pre-wrap" xml:space="preserve"'  # since spaces align tables
BOLD = 'font-weight="bold"'
LABEL_STYLE = 'font-size="13" fill="#585858"'
LINE_STYLE = f'text-anchor="start" font-size="14" {KEEP_SPACES}'


def to_svg(figure: Figure, text: Sequence[str]) -> str:
    """A whole SVG file."""
    picture = figure_svg(figure, [*figure.words(BOXES), *text])
    return f"{picture}\n"


def to_html(figure: Figure, text: Sequence[str]) -> str:
    """A whole HTML file. Its words stand outside the picture, where the browser wraps them."""
    body = figure_svg(figure) + "\n"
    for line in [*figure.words(BOXES), *text]:
        body += f"<p {KEEP_SPACES}>{escaped(line)}</p>\n"
    return html_page("Minesweeper", "body { font-family: monospace }", body)


def html_page(title: str, style: str, body: str) -> str:
    return (
        "<!DOCTYPE html>\n"
        '<html lang="en">\n'
        f'<head><meta charset="utf-8"><title>{title}</title>\n'
        f"<style>{style}</style></head>\n"
        f"<body>\n{body}</body>\n"
        "</html>\n"
    )


def figure_svg(figure: Figure, text: Sequence[str] = ()) -> str:
    """All of the figure's panels, with this text under them. The picture grows as it is drawn."""
    panels = figure.trimmed().panels
    shapes = []
    width = MARGIN
    height = MARGIN
    if any(panel.title for panel in panels):
        height += LINE_HEIGHT

    # The numbers of the rows and of the columns each take the room of one tile.
    for panel in panels:
        shapes += _panel(panel, left=width + TILE, top=height + TILE)
        width += TILE + panel.grid.cols * _tile_width(panel) + MARGIN
    height += TILE + panels[0].grid.rows * TILE + MARGIN

    letters_across = int((width - 2 * MARGIN) / LETTER_WIDTH)
    lines = wrapped(text, max(SHORTEST_LINE, letters_across))
    for line in lines:
        shapes.append(_text(line, MARGIN, height + LINE_BASELINE, LINE_STYLE))
        width = max(width, int(2 * MARGIN + LETTER_WIDTH * text_width(line)))
        height += LINE_HEIGHT
    if lines:
        height += MARGIN

    size = f'width="{width}" height="{height}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {width} {height}" {FONT} text-anchor="middle">'
    )
    paper = f'<rect {size} fill="{WHITE}"/>'
    return "\n".join([opening, paper, *shapes, "</svg>"])


def _tile_width(panel: Panel) -> int:
    return TILE + FURTHER_CHARACTER * (panel.width - 1)


def _panel(panel: Panel, left: int, top: int) -> list[str]:
    """The shapes of a panel whose first tile has its corner at this point."""
    grid = panel.grid
    labels = panel.labels()
    tile_width = _tile_width(panel)
    shapes = []
    if panel.title:
        middle = left + grid.cols * tile_width // 2
        shapes.append(_text(panel.title, middle, top - TILE, BOLD))
    for col, label in enumerate(labels.cols):
        middle = left + col * tile_width + tile_width // 2
        shapes.append(_text(label, middle, top - TILE + TILE_BASELINE, LABEL_STYLE))
    for row, label in enumerate(labels.rows):
        y = top + row * TILE
        shapes.append(_text(label, left - TILE // 2, y + LABEL_BASELINE, LABEL_STYLE))
        for col in range(grid.cols):
            shapes += _tile(panel, grid.index(row, col), left + col * tile_width, y)
    return shapes


def _tile(panel: Panel, cell: int, x: int, y: int) -> list[str]:
    mark = panel.marks.get(cell)
    ink, background = colours(panel.roles[cell], mark)
    paint = f'fill="{background}"'
    if mark is not None:  # an outline keeps the mark visible on a worksheet that is printed in grey
        paint += f' stroke="{BLACK}" stroke-width="1.5"'
    if mark is CLUE:
        paint += ' stroke-dasharray="3 2"'
    width = _tile_width(panel)
    corner = f'x="{x + TILE_GAP}" y="{y + TILE_GAP}"'
    size = f'width="{width - 2 * TILE_GAP}" height="{TILE - 2 * TILE_GAP}"'
    return [
        f'<rect {corner} {size} rx="3" {paint}/>',
        _text(panel.texts[cell], x + width // 2, y + TILE_BASELINE, f'{BOLD} fill="{ink}"'),
    ]


def _text(words: str, x: int, y: int, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escaped(words)}</text>'

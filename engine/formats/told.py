"""What a user can tell the reader about a grid, with options such as `--hidden o --size 3x4`.

The options travel as they were typed, because a refusal offers more of them in the same form.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..checks import check_size
from ..grid import BOTTOM, LEFT, RIGHT, TOP
from ..wording.phrases import command_line, listed
from ..wording.text import narrow, quote, visible
from .lines import NUMBER, plain
from .results import FormatError
from .signs import Legend, as_sign, as_written, name_of

GridOptions = Mapping[str, str]  # such as {"hidden": "#?", "size": "3x4"}

NO_OPTIONS: GridOptions = {}
GLYPHS_BY_OPTION = {"hidden": ".", "zero": "0", "flag": "F", "mine": "*"}
EDGE_NAMES = {"top": TOP, "bottom": BOTTOM, "left": LEFT, "right": RIGHT}
ONE_SIGN = "-[1-9]|[0-9]{2}|."  # such as -1, 10 or #. In "-0" there are two signs


class Told(NamedTuple):
    signs: Legend
    height: int = 0  # both are 0 unless the size was given
    width: int = 0
    labelled: int | None = None  # the edges that have labels, if that was said

    def may_label(self, edge: int) -> bool:
        return self.labelled is None or self.must_label(edge)

    def must_label(self, edge: int) -> bool:
        return self.labelled is not None and self.labelled & edge != 0


def merged(options: GridOptions, more: GridOptions) -> GridOptions:
    """What a command line says with more options on it: signs add up, and the others give way."""
    result = {**options, **more}
    for option in GLYPHS_BY_OPTION:
        if option in options and option in more:
            result[option] = options[option] + more[option]
    return result


def told_by(options: GridOptions) -> Told:
    told = Told(_named_signs(options))
    if "size" in options:
        height, width = size_named(options["size"])
        told = told._replace(height=height, width=width)
    if "labels" in options:
        told = told._replace(labelled=edges_named(options["labels"]))
    return told


def _named_signs(options: GridOptions) -> Legend:
    option_of: dict[str, str] = {}
    for option in GLYPHS_BY_OPTION:
        for written in re.findall(ONE_SIGN, plain(options.get(option, ""))):
            sign = written if len(written) == 1 else as_sign(written)
            if sign in option_of and option_of[sign] != option:
                both = f"--{option_of[sign]} and --{option}"
                raise FormatError(f"{name_of(sign)} is named by both {both}")
            option_of[sign] = option
    return {sign: GLYPHS_BY_OPTION[option] for sign, option in option_of.items()}


def size_named(text: str) -> tuple[int, int]:
    """The rows and columns of a size such as "9x9". A ValueError says what is wrong."""
    size = re.fullmatch(f"(?P<rows>{NUMBER})x(?P<cols>{NUMBER})", narrow(text).lower())
    if size is None:
        raise ValueError(f"{quote(text)} is not a size: give ROWSxCOLS, as in 16x30")
    rows, cols = int(size["rows"]), int(size["cols"])
    check_size(rows, cols)
    return rows, cols


def edges_named(text: str) -> int:
    """The edges in a list such as "top,left" or "none". A ValueError says what is wrong."""
    edges = 0
    for name in text.lower().replace(",", " ").split():
        if name in EDGE_NAMES:
            edges |= EDGE_NAMES[name]
        elif name != "none":
            raise ValueError(f"{quote(name)} is no edge: give any of {listed(list(EDGE_NAMES))}")
    return edges


# ---- The other way: from facts to the options that would state them


def names_of(edges: int) -> list[str]:
    return [name for name, edge in EDGE_NAMES.items() if edges & edge]


def labels_option(edges: int) -> GridOptions:
    return {"labels": ",".join(names_of(edges)) or "none"}


def size_option(height: int, width: int) -> GridOptions:
    return {"size": f"{height}x{width}"}


def sign_options(legend: Legend) -> GridOptions:
    options = {}
    for option, glyph in GLYPHS_BY_OPTION.items():
        signs = [as_written(sign) for sign in legend if legend[sign] == glyph]
        if signs:
            # Signs that start with a dash go last, so that the value does not look like an option.
            signs.sort(key=lambda sign: sign.startswith("-"))
            options[option] = "".join(signs)
    return options


def offered(choices: list[GridOptions]) -> str:
    """Such as "(--hidden .) or (--zero .)". Without brackets, a full stop would pass for a sign."""
    spelled = []
    for options in choices:
        words = []
        for option, value in options.items():
            words += [f"--{option}", value]
        spelled.append(f"({command_line(words)})")
    return visible(" or ".join(spelled))

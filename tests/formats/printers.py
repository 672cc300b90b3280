"""The ways in which homemade games print a board, and in which people pass that on.

Each printer takes the rows as lists of signs and returns the text.
"""

from string import ascii_uppercase

PRINTERS = []


def printer(function):
    PRINTERS.append(function)
    return function


def lines(*parts):
    return "".join(
        f"{line}\n" for part in parts for line in ([part] if part == str(part) else part)
    )


def numbers(table, first=0):
    return [str(first + at) for at in range(len(table[0]))]


def labelled(table, first=0, width=2):
    def line(label, cells):
        return f"{label:>2} " + " ".join(cell.rjust(width) for cell in cells)

    return [line("", numbers(table, first)), *(line(*row) for row in enumerate(table, first))]


def earlier(table):
    """The same board before the first move."""
    hidden = table[-1][-1] if table[-1][-1] not in "012345678F" else "?"
    return [[hidden] * len(row) for row in table]


@printer
def joined_by_bars(table):
    return lines(map(" | ".join, table))


@printer
def each_followed_by_a_bar(table):
    return lines("".join(f"{cell} | " for cell in row) for row in table)


@printer
def each_followed_by_a_tab(table):
    return lines("".join(f"{cell}\t" for cell in row) for row in table)


@printer
def each_followed_by_a_space(table):
    return lines("".join(f"{cell} " for cell in row) for row in table)


@printer
def bars_with_rules_between(table):
    rule = "-" * (4 * len(table[0]) - 3)
    return f"\n{rule}\n".join(map(" | ".join, table)) + "\n"


@printer
def ruled_above_and_below(table):
    rule = "-" * (2 * len(table[0]) + 3)
    return lines(rule, (f"| {' '.join(row)} |" for row in table), rule)


@printer
def in_brackets(table):
    return lines("".join(f"[{cell}]" for cell in row) for row in table)


@printer
def only_unopened_in_brackets(table):
    def drawn(cell):
        return f" {cell} " if cell in "012345678" else f"[{cell}]"

    return lines("".join(map(drawn, row)) for row in table)


@printer
def python_lists(table):
    return lines(map(repr, table))


@printer
def java_arrays(table):
    return lines(f"[{', '.join(row)}]" for row in table)


@printer
def java_deep_array(table):
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in table) + "]\n"


@printer
def numbered_lists(table):
    return lines(f"{at} {row!r}" for at, row in enumerate(table))


@printer
def double_spaced(table):
    return "\n\n".join(map(" ".join, table)) + "\n"


@printer
def labelled_and_double_spaced(table):
    return "\n\n".join(labelled(table)) + "\n"


@printer
def labelled_from_1(table):
    return lines(labelled(table, 1))


@printer
def in_a_code_fence(table):
    return lines("I am stuck here:", "```", labelled(table), "```")


@printer
def with_a_prompt(table):
    return lines(labelled(table), "Enter row and column: ")


@printer
def after_an_echoed_move(table):
    return lines("Enter row and column:", "3 4", labelled(table))


@printer
def as_the_second_board_of_a_game(table):
    return lines(labelled(earlier(table)), "Your move: 3 4", "", labelled(table), "Your move:")


@printer
def as_the_second_bare_board(table):
    return lines(map(" ".join, earlier(table)), "Your move: 3 4", "", map(" ".join, table))


@printer
def labelled_on_the_right(table):
    rows = ("  ".join(row) + f"  | {at}" for at, row in enumerate(table, 1))
    return lines(" ".join(name.ljust(2) for name in numbers(table, 1)), rows)


@printer
def labelled_all_round(table):
    header, *rows = labelled(table, 1)
    return lines(header, (f"{row}  {at}" for at, row in enumerate(rows, 1)), header)


@printer
def rows_in_words(table):
    return lines(f"Row {at}: {' '.join(row)}" for at, row in enumerate(table, 1))


@printer
def tabs_and_bars(table):
    rows = (f"{at}\t| " + "".join(f"{x}\t| " for x in row) for at, row in enumerate(table, 1))
    return lines("\t " + "".join(f" {name}\t " for name in numbers(table, 1)), rows)


@printer
def labels_and_tabs(table):
    rows = ("\t".join([str(at), *row]) for at, row in enumerate(table))
    return lines("\t".join(["", *numbers(table)]), rows)


@printer
def bars_under_a_header_that_drifts(table):
    rows = [f"{at} |" + " |".join(row) + " |" for at, row in enumerate(table)]
    rule = "-" * len(rows[0])
    return lines("   " + "  ".join(numbers(table)) + "  ", rule, rows, rule)


@printer
def letters_and_ruled_cells(table):
    rule = "   " + "+---" * len(table[0]) + "+"
    rows = (f"{at:>2} | {' | '.join(row)} |\n{rule}" for at, row in enumerate(table, 1))
    return lines("     " + "   ".join(ascii_uppercase[: len(table[0])]), rule, rows)


@printer
def markdown_with_bold_labels(table):
    rows = (f"| **{at}** | {' | '.join(row)} |" for at, row in enumerate(table, 1))
    return lines(f"| | {' | '.join(numbers(table, 1))} |", "|---" * (len(table[0]) + 1) + "|", rows)


@printer
def in_a_frame_of_hashes(table):
    rule = "#" * (len(table[0]) + 2)
    return lines(rule, (f"#{''.join(row)}#" for row in table), rule)


@printer
def spaced_in_a_frame_of_stars(table):
    rule = " ".join("*" * (len(table[0]) + 2))
    return lines(rule, (f"* {' '.join(row)} *" for row in table), rule)


@printer
def quoted_in_a_mail(table):
    return lines(f"> {' '.join(row)}" for row in table)


@printer
def indented_in_bars(table):
    return lines(f"  | {' | '.join(row)} |" for row in table)


@printer
def under_counters(table):
    return lines("Flags: 0  Time: 12", "", map(" ".join, table))

"""The report on one file, for its author, and the table of a class, for its teacher."""

from collections.abc import Sequence

from engine.console.drawing.table import Table
from engine.console.subcommands.checking.example import example_lines
from engine.console.subcommands.checking.words import (
    FAILED,
    PASSED,
    TIPS,
    TO_DO,
    first_problem,
    status,
)
from engine.console.subcommands.page import Line, Page, sentences, short_names
from engine.marking.results import Failure, Result
from engine.wording.pasting import command_line

STYLES = {PASSED: "green", FAILED: "bold red", TO_DO: "yellow"}
INDENT = "    "


def in_full(result: Result) -> Page:
    page: Page = []
    if result.unfit:
        page += sentences(f"It could not be run: {result.unfit.in_words()}")
    room = max(len(check.method) for check in result.checks)
    for check in () if result.unfit else result.checks:
        page.append(Line(f"{check.method:{room}}  {status(check)}", STYLES[status(check)]))
        page += _explained(check.failure) if check.failure else []
    for remark in result.remarks:
        page += sentences(f"This costs no mark, but look into it: {remark.in_words()}")
    return [*page, Line(f"{result.name}: {result.passed()} of {len(result.checks)} pass.", "bold")]


def _explained(failure: Failure) -> list[Line]:
    lines = [Line((INDENT + line).rstrip()) for line in example_lines(failure)]
    if failure.slip:
        lines.append(Line(f"{INDENT}Likely: {failure.slip.value}.", "bold"))
        lines += sentences(TIPS[failure.slip], INDENT)
    return lines


def of_class(results: Sequence[Result], command: list[str]) -> Page:
    """`command` is what checks one file, when its name is added."""
    methods = [check.method for check in results[0].checks]
    headings = ["File", *(method.replace(" ", "\n") for method in methods), "Pass", "First problem"]
    names = short_names([result.name for result in results])
    rows = [
        [name, *map(status, result.checks), str(result.passed()), first_problem(result)]
        for name, result in zip(names, results, strict=True)
    ]
    unfinished = [result for result in results if result.passed() < len(methods)]
    page: Page = [Table(rows, headings, styles=STYLES), Line("")]
    page.append(Line(f"{len(results) - len(unfinished)} of {len(results)} files pass in full."))
    if unfinished:
        page.append(Line("Check one file alone to see its smallest wrong boards:"))
        page.append(Line(f"  {command_line([*command, unfinished[0].name])}"))
    return page

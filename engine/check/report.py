"""What `mines check` shows to people: a report for one student, and a table for their teacher."""

from collections import Counter
from collections.abc import Sequence

from ..console.channels import can_draw
from ..screen.figure import Table
from ..screen.report import Part, ReportLine, plain_lines, sentences
from ..wording.phrases import command_line, counted, plural
from ..wording.text import brief
from ..workers.mishaps import Mishap
from ..workers.submission import short_names
from .examples import example_lines
from .feedback import TITLE, labels
from .gradebook import Filling
from .results import Check, Failure, Result
from .slips import tip_for

PASSED = "ok"
FAILED = "FAIL"
TO_DO = "to do"
UNKNOWN = "-"
LOOK = "look"
STYLES = {PASSED: "green", FAILED: "bold red", TO_DO: "yellow", LOOK: "bold yellow"}
INDENT = "    "
LONGEST_QUOTED = 200
COMMONEST = 5  # slips, at the end of a class's report


def status(check: Check) -> str:
    if check.ok:
        return PASSED
    return TO_DO if check.to_do else FAILED


def first_problem(result: Result) -> str:
    """In a few words, for a row of marks."""
    if result.unfit:
        return result.unfit.in_words()
    for check in result.checks:
        if check.failure:
            return _in_brief(check.failure)
    return result.remarks[0].in_words() if result.remarks else ""


def _in_brief(failure: Failure) -> str:
    mishap = failure.mishap()
    if failure.slip:
        return failure.slip
    if mishap:
        return mishap.in_words()
    if failure.subject == "output":
        return "wrong output"
    return f"{failure.call} is wrong"


# ---- For one student


def in_full(result: Result) -> list[Part]:
    page: list[Part] = []
    if result.unfit:
        page += sentences(f"It could not be run: {result.unfit.in_words()}")
        page += _own_line(result, result.unfit)
        return [*page, ReportLine(f"{result.name}: no mark yet. It needs a look.", "bold")]

    room = max(len(check.method) for check in result.checks)
    for check in result.checks:
        word = status(check)
        page.append(ReportLine(f"{check.method.ljust(room)}  {word}", STYLES[word]))
        if check.failure:
            page += _explained(result, check.failure)
    for remark in result.remarks:
        page += sentences(f"Remark: {remark.in_words()}")
        page += _own_line(result, remark)
    total = f"{result.name}: {result.passed()} of {len(result.checks)} pass."
    return [*page, ReportLine(total, "bold")]


def _explained(result: Result, failure: Failure) -> list[ReportLine]:
    lines = [ReportLine((INDENT + line).rstrip()) for line in example_lines(failure)]
    lines += _own_line(result, failure.mishap())
    if failure.note:
        lines += sentences(failure.note, INDENT)
    if failure.slip:
        lines.append(ReportLine(f"{INDENT}Likely: {failure.slip}.", "bold"))
        lines += sentences(tip_for(failure.slip), INDENT)
    return lines


def _own_line(result: Result, mishap: Mishap | None) -> list[ReportLine]:
    """The student's line on which this happened, if there is one."""
    lines = result.code.split("\n")
    if mishap is None or mishap.line is None or not 1 <= mishap.line <= len(lines):
        return []
    text = brief(lines[mishap.line - 1].strip(), LONGEST_QUOTED)
    return [ReportLine(f"{INDENT}line {mishap.line}:  {text}", "cyan")] if text else []


def as_feedback(result: Result) -> bytes:
    page = [ReportLine(TITLE + result.author.name), ReportLine(""), *in_full(result)]
    return "".join(f"{line}\n" for line in plain_lines(page)).encode()


# ---- For a class


def of_class(results: Sequence[Result], command: list[str]) -> list[Part]:
    """`command` is what checks one file, when its name is added. A download has none."""
    noun = "student"
    names = labels([result.author for result in results])
    if command:
        noun = "file"
        names = [result.name for result in results]
        if can_draw():
            names = short_names(names)
    methods = [check.method.replace(" ", "\n") for check in results[0].checks]
    headings = [noun.title(), *methods, "Pass", "First problem"]
    rows = [_row(name, result) for name, result in zip(names, results, strict=True)]
    page: list[Part] = [Table(rows, headings, styles=STYLES), ReportLine("")]

    unfinished = [result for result in results if result.passed() < len(result.checks)]
    passed = len(results) - len(unfinished)
    page.append(ReportLine(f"{passed} of {len(results)} {noun}s pass in full."))
    named = list(zip(names, results, strict=True))
    unfit = [name for name, result in named if result.needs_look()]
    if unfit:
        needs = plural(len(unfit), "needs", "need")
        page += _with_names(f"{len(unfit)} could not be run, and {needs} a look", unfit)
    several = [name for name, result in named if result.is_best_of_several()]
    page += _with_names("Several files, of which the best counts", several)
    page += _with_names("Late", [name for name, result in named if result.author.late])
    if unfinished and command:
        page.append(ReportLine("Check one file alone to see its smallest wrong boards:"))
        page.append(ReportLine(f"  {command_line([*command, unfinished[0].name])}"))
    return page


def _row(name: str, result: Result) -> list[str]:
    if result.needs_look():
        return [name, *[UNKNOWN] * len(result.checks), LOOK, first_problem(result)]
    problem = first_problem(result)
    if problem and not any(check.failure for check in result.checks):
        problem = "(a remark)"  # in full it would take six lines of a screen, and it costs no mark
    return [name, *map(status, result.checks), str(result.passed()), problem]


def _with_names(lead: str, names: list[str]) -> list[ReportLine]:
    """All of them, since each is someone whom the teacher must see to. A name may hold a comma."""
    if not names:
        return []
    return sentences(f"{lead}: {'; '.join(names)}")


def of_gradebook(filling: Filling, file: str) -> list[Part]:
    marks = counted(len(filling.filled), "mark")
    page: list[Part] = [ReportLine("")]
    page += sentences(f'{marks} for {file}, in the column "{filling.column}".')
    page += _with_names("Left as it was, with a grade already", filling.already_graded)
    page += _with_names("Left empty, since the work needs a look", filling.needs_look)
    page += _with_names("Left empty, with nothing handed in", filling.nothing_handed_in)
    page += _with_names("Left empty, with several hand-ins", filling.several_hand_ins)
    page += _with_names("Handed in, but with no row there", filling.no_row)
    return page


def commonest_slips(results: Sequence[Result]) -> list[Part]:
    """For the next lecture. Each student counts once for a slip."""
    counts = Counter(slip for result in results for slip in result.slips())
    if not counts:
        return []
    page: list[Part] = [ReportLine(""), ReportLine("The commonest slips:", "bold")]
    for slip, count in counts.most_common(COMMONEST):
        page.append(ReportLine(f"{count:4}  {slip}"))
    return page

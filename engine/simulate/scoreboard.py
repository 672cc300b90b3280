"""The report for people: what each bot's author should look at, and then a table of everyone."""

from ..console.channels import can_draw
from ..console.hosts import screen_size
from ..screen.figure import Table
from ..screen.report import Part, ReportLine, sentences
from ..screen.wrapping import width
from ..wording.phrases import counted, percent
from ..workers.submission import short_names
from .contest import BuiltIn, Contest, Entrant
from .report import Report, fault_in_words, replay_command, watch_command
from .tally import Fault, Standings, Tally

# The headings of the columns that may be left out. At a terminal, a newline stacks a heading.
ERRORS = "Errors"
SPEED = "Games\na second"
SLOWEST_MOVE = "Slowest\nmove"

COLUMN_GAP = 2

Row = dict[str, str]  # an entrant's cell under each heading


def how_far(standings: Standings, games: int) -> str:
    """For the line that is shown while the contest runs."""
    words = f"Played {standings[0].games} of {games}"
    if len(standings) == 1:
        words += f", won {percent(standings[0].rate(), 1)}"
    faults = sum(tally.faults for tally in standings)
    if faults:
        words += f", {counted(faults, 'error')}"
    return words


def for_people(report: Report, times: bool) -> list[Part]:
    """The table comes last, so that the notes on a whole class do not push it off the screen."""
    page: list[Part] = []
    for entrant, tally in report.results():
        notes = _notes(report.contest, entrant, tally)
        if notes:
            page += [*notes, ReportLine("")]
    if report.interrupted():
        page.append(ReportLine("Interrupted: these are the games so far.", "bold"))
    page.append(ReportLine(_title(report), "bold"))

    footnote = f"The run took {report.seconds:.1f} s."
    if report.games_done() > 0:
        table = _table(report, times)
        page.append(table)
        if SPEED in table.headings:
            footnote = f"Games a second are for one core. {footnote}"
    page.append(ReportLine(footnote))
    return page


def _title(report: Report) -> str:
    contest = report.contest
    size = contest.size
    games = counted(report.games_done(), "game")
    board = f"{size.rows}x{size.cols} with {counted(size.mines, 'mine')}"
    rule = "no-guess" if contest.no_guess else f"first {contest.first}"
    title = f"{games} of {board}, {rule}, seed {contest.seed}"
    if report.games.start > 1:
        title += f", from game {report.games.start}"
    return title


# ---- The notes on one entrant


def _notes(contest: Contest, entrant: Entrant, tally: Tally) -> list[ReportLine]:
    name = entrant.name
    fault = tally.first_fault
    if fault and tally.played() == 0:
        cause = fault_in_words(entrant, fault)
        return _note(f"{name} could not be loaded, and lost every game:", cause)

    notes = []
    if fault:
        notes += _notes_on_errors(contest, entrant, tally, fault)
    if isinstance(entrant, BuiltIn):
        return notes  # only a bot can be watched
    if fault:
        notes += _note("Watch that game:", watch_command(contest, entrant, fault.game))
    if tally.first_mistake:
        lost = counted(tally.mistakes, "game")
        command = watch_command(contest, entrant, tally.first_mistake)
        notes += _note(f"{name} lost {lost} to mistakes. Watch the first:", command)
    elif tally.first_loss and not fault:
        command = watch_command(contest, entrant, tally.first_loss)
        notes += _note(f"{name} made no fatal mistake. Watch its first loss:", command)
    return notes


def _notes_on_errors(
    contest: Contest, entrant: Entrant, tally: Tally, first: Fault
) -> list[ReportLine]:
    lost = counted(tally.faults, "game")
    cause = fault_in_words(entrant, first)
    notes = _note(f"{entrant.name} lost {lost} to errors, first game {first.game}:", cause)
    if tally.unplayed:
        played = counted(tally.played(), "game")
        notes += sentences(
            f"It kept running out of time or memory, and was dropped after {played}."
        )
    notes += _note("Replay that board:", replay_command(contest, first))
    return notes


def _note(lead: str, detail: str) -> list[ReportLine]:
    """The detail gets one line however long it is, so that a command can be copied."""
    return [*sentences(lead), ReportLine(f"  {detail}")]


# ---- The table


def _table(report: Report, times: bool) -> Table:
    """On a screen that is too narrow the times are left out, unless `--times` asked for them."""
    names = [entrant.name for entrant in report.entrants]
    if can_draw():
        names = short_names(names)
    rows = [_row(name, tally) for name, tally in zip(names, report.standings, strict=True)]
    headings = list(rows[0])

    has_bots = not all(isinstance(entrant, BuiltIn) for entrant in report.entrants)
    has_faults = any(tally.faults for tally in report.standings)
    if not has_bots and not has_faults:
        headings.remove(ERRORS)
    if not times and _is_too_wide(headings, rows):
        headings.remove(SPEED)
        headings.remove(SLOWEST_MOVE)

    cells = [[row[heading] for heading in headings] for row in rows]
    align = "<" + ">" * (len(headings) - 1)  # the names to the left, and the numbers to the right
    return Table(cells, headings, align)


def _is_too_wide(headings: list[str], rows: list[Row]) -> bool:
    if not can_draw():
        return False
    needed = COLUMN_GAP * (len(headings) - 1)
    for heading in headings:
        texts = heading.split("\n") + [row[heading] for row in rows]
        needed += max(width(text) for text in texts)
    screen_width, _ = screen_size()
    return needed > screen_width


def _row(name: str, tally: Tally) -> Row:
    low, high = tally.interval()
    speed = tally.games_a_second()
    slowest = tally.slowest_move
    return {
        "Player": name,
        "Wins": str(tally.wins),
        "Rate": percent(tally.rate(), 2),
        "95%\ninterval": f"{100 * low:.2f}-{100 * high:.2f}%",
        "Guesses\na game": f"{tally.guesses_a_game():.2f}",
        "Mistakes": str(tally.mistakes),
        ERRORS: str(tally.faults),
        SPEED: f"{speed:.0f}" if speed >= 100 else f"{speed:.1f}",
        SLOWEST_MOVE: f"{slowest:.2f} s" if slowest >= 1 else f"{1000 * slowest:.1f} ms",
    }

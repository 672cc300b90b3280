"""The table of a contest, and what each bot's author should look at."""

from engine.console.drawing.table import Table
from engine.console.output.terminal_host import screen_size
from engine.console.subcommands.page import Line, Page, can_draw, sentences, short_names
from engine.console.subcommands.simulating.report import (
    Report,
    replay_command,
    source_of,
    watch_command,
)
from engine.marking.bots.contest import BuiltIn, Contest, Entrant
from engine.marking.bots.schedule import Standings
from engine.marking.bots.tally import Tally
from engine.wording.phrases import counted, percent
from engine.wording.width import width

SPEED, SLOWEST = "Games\na second", "Slowest\nmove"


def gist(standings: Standings, games: int) -> str:
    """How far the run has got."""
    first, faults = standings[0], sum(tally.faults for tally in standings)
    parts = [f"Played {first.games} of {games}"]
    parts += [f"won {percent(first.rate(), 1)}"] if len(standings) == 1 else []
    parts += [counted(faults, "error")] if faults else []
    return ", ".join(parts)


def scoreboard(report: Report, times: bool) -> Page:
    """The table comes last, so that a whole class's notes do not push it off the screen."""
    page: Page = []
    for entrant, tally in report.results():
        if notes := _notes(report.contest, entrant, tally):
            page += [*notes, Line("")]
    page += [Line(line, "bold") for line in _title(report)]
    pace = f"The run took {report.seconds:.1f} s."
    if report.played():
        page.append(table := _table(report, times))
        pace = f"Games a second are for one core. {pace}" if SPEED in table.headings else pace
    return [*page, Line(pace)]


def _title(report: Report) -> list[str]:
    contest, (rows, cols, mines) = report.contest, report.contest.size
    skipped = f", from game {report.games.start}" if report.games.start > 1 else ""
    title = (
        f"{counted(report.played(), 'game')} of {rows}x{cols} with {counted(mines, 'mine')}, "
        f"first {contest.first}, seed {contest.seed}{skipped}"
    )
    return ["Interrupted: these are the games so far.", title] if report.interrupted() else [title]


def _table(report: Report, times: bool) -> Table:
    """On a screen that is too narrow the times give way, unless they were asked for."""
    names = short_names([entrant.name for entrant in report.entrants])
    rows = list(map(_row, names, report.standings))
    headings = list(rows[0])
    if all(
        isinstance(entrant, BuiltIn) and not tally.faults for entrant, tally in report.results()
    ):
        headings.remove("Errors")
    widths = [max(map(width, [*h.split("\n"), *(row[h] for row in rows)])) + 2 for h in headings]
    if can_draw() and not times and sum(widths) - 2 > screen_size()[0]:
        headings = [heading for heading in headings if heading not in (SPEED, SLOWEST)]
    cells = [[row[heading] for heading in headings] for row in rows]
    return Table(cells, headings, "<" + ">" * len(headings))


def _row(name: str, tally: Tally) -> dict[str, str]:
    low, high = tally.interval()
    speed, slowest = tally.games_a_second(), tally.slowest_move
    return {
        "Player": name,
        "Wins": str(tally.wins),
        "Rate": percent(tally.rate(), 2),
        "95%\ninterval": f"{100 * low:.2f}-{high:.2%}",
        "Guesses\na game": f"{tally.guesses_a_game():.2f}",
        "Mistakes": str(tally.mistakes),
        "Errors": str(tally.faults),
        SPEED: f"{speed:.0f}" if speed >= 100 else f"{speed:.1f}",
        SLOWEST: f"{slowest:.2f} s" if slowest >= 1 else f"{1000 * slowest:.1f} ms",
    }


def _notes(contest: Contest, entrant: Entrant, tally: Tally) -> list[Line]:
    name, fault, lines = entrant.name, tally.first_fault, []

    def watch(words: str, game: int) -> list[Line]:
        if isinstance(entrant, BuiltIn):
            return []
        return [*sentences(words), Line(f"  {watch_command(contest, entrant, game)}")]

    if fault and not tally.played():
        lines += sentences(f"{name} could not be loaded, and lost every game:")
        return [*lines, Line(f"  {source_of(entrant, fault)}")]
    if fault:
        lost = counted(tally.faults, "game")
        lines += sentences(f"{name} lost {lost} to errors, first game {fault.game}:")
        lines.append(Line(f"  {source_of(entrant, fault)}"))
        if tally.unplayed:
            played = counted(tally.played(), "game")
            lines += sentences(f"It kept timing out, and was dropped after {played}.")
        lines += [Line("Replay that board:"), Line(f"  {replay_command(contest, fault)}")]
        lines += watch("Watch that game:", fault.game)
    if tally.first_mistake:
        lost = counted(tally.mistakes, "game")
        lines += watch(f"{name} lost {lost} to mistakes. Watch the first:", tally.first_mistake)
    elif tally.first_loss and not fault:
        lines += watch(f"{name} made no fatal mistake. Watch its first loss:", tally.first_loss)
    return lines

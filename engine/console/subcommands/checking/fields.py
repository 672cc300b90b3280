"""The results as JSON, and as the rows of a spreadsheet."""

from typing import Any

from engine.console.subcommands.checking.words import TO_DO, first_problem, status
from engine.marking.results import Check, Failure, Result
from engine.marking.workers.submission import Mishap

NO_FAILURE = Failure(None, "", "", None, None)


def json_fields(result: Result) -> dict[str, Any]:
    return {
        "name": result.name,
        "passed": result.passed(),
        "total": len(result.checks),
        "error": result.unfit and result.unfit.in_words(),
        "remarks": [remark.in_words() for remark in result.remarks],
        "checks": [_check_fields(check) for check in result.checks],
    }


def _check_fields(check: Check) -> dict[str, Any]:
    failure = check.failure or NO_FAILURE
    mishap = failure.got if isinstance(failure.got, Mishap) else None
    return {
        "method": check.method,
        "ok": check.ok,
        "board": failure.board,
        "mask": failure.mask,
        "call": failure.call or None,
        "expected": failure.expected,
        "got": mishap.in_words() if mishap else failure.got,
        "line": mishap and mishap.line,
        "likely": TO_DO if check.to_do else failure.slip and failure.slip.value,
    }


def csv_row(result: Result) -> dict[str, Any]:
    row = {"name": result.name, "passed": result.passed(), "total": len(result.checks)}
    marks = {check.method: status(check) for check in result.checks}
    return row | marks | {"problem": first_problem(result)}

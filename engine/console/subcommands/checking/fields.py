"""The results as JSON, and as the rows of a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from engine.console.subcommands.checking.words import TO_DO, first_problem, mishap_in_words, status
from engine.marking.results import Check, Failure, Result
from engine.marking.workers.submission import Mishap

NO_FAILURE = Failure(None, "", "", None, None)


def json_fields(result: Result) -> dict[str, Any]:
    return {
        "name": result.name,
        "passed": result.passed(),
        "total": len(result.checks),
        "error": result.unfit and mishap_in_words(result.unfit),
        "remarks": [mishap_in_words(remark) for remark in result.remarks],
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
        "got": mishap_in_words(mishap) if mishap else failure.got,
        "line": mishap and mishap.line,
        "likely": TO_DO if check.to_do else failure.slip and failure.slip.value,
    }


def csv_rows(results: Sequence[Result]) -> list[list[object]]:
    methods = [check.method for check in results[0].checks]
    rows: list[list[object]] = [["name", "passed", "total", *methods, "problem"]]
    for result in results:
        marks = map(status, result.checks)
        rows.append([result.name, result.passed(), len(methods), *marks, first_problem(result)])
    return rows

"""The marks for programs and spreadsheets: `--json` and `--csv`."""

from typing import Any

from .gradebook import Filling
from .report import TO_DO, first_problem, status
from .results import Check, Failure, Result

Fields = dict[str, Any]

NO_FAILURE = Failure(board=None, call="", subject="", expected=None, got=None)


def json_fields(result: Result) -> Fields:
    return {
        "name": result.name,
        "student": result.author.name,
        "id": result.author.id,
        "late": result.author.late,
        "needs_look": result.needs_look(),
        "passed": result.passed(),
        "total": len(result.checks),
        "error": result.unfit.in_words() if result.unfit else None,
        "remarks": [remark.in_words() for remark in result.remarks],
        "checks": [_check_fields(check) for check in result.checks],
    }


def _check_fields(check: Check) -> Fields:
    failure = check.failure or NO_FAILURE
    mishap = failure.mishap()
    return {
        "method": check.method,
        "ok": check.ok,
        "board": failure.board,
        "mask": failure.mask,
        "call": failure.call or None,
        "expected": failure.expected,
        "got": mishap.in_words() if mishap else failure.got,
        "line": mishap.line if mishap else None,
        "likely": TO_DO if check.to_do else failure.slip,
        "moves": failure.moves or None,
        "note": failure.note or None,
    }


def gradebook_fields(filling: Filling, file: str) -> Fields:
    fields = filling._asdict()
    del fields["data"]
    return {"file": file, **fields}


def csv_row(result: Result) -> Fields:
    """Work that needs a look has empty cells for its marks, which no sum or mean takes for a 0."""
    has_marks = not result.needs_look()
    marks: Fields = {"passed": result.passed() if has_marks else None, "total": len(result.checks)}
    for check in result.checks:
        marks[check.method] = status(check) if has_marks else None
    return {
        "name": result.name,
        **marks,
        "id": result.author.id,
        "late": result.author.late,
        "needs_look": result.needs_look(),
        "problem": first_problem(result),
        "student": result.author.name,
    }

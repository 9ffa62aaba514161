"""The reports that clauses write, as tables that can be set out afresh for a narrow screen."""

import re
from collections.abc import Sequence

from nomicbot.game.referee import Possessions

_GAP = re.compile(r" {2,}")


def sheets_in(lines: Sequence[str]) -> list[Possessions]:
    """The tables of lines that are padded into columns, or none. An indented line heads a table."""
    sheets: list[Possessions] = []
    for line in lines:
        name, *cells = _GAP.split(line.rstrip())
        if not name:
            sheets.append(Possessions(cells, {}))
            continue
        sheets = sheets or [Possessions([""] * len(cells), {})]
        if not cells or len(cells) != len(sheets[-1].columns) or name in sheets[-1].rows:
            return []
        sheets[-1].rows[name] = cells
    return sheets if all(sheet.rows for sheet in sheets) else []


def repeats(lines: Sequence[str], table: Possessions) -> bool:
    """Whether each column of a report is a column of the table."""
    players = sorted(table.rows)

    def columns(sheet: Possessions) -> set[tuple[str, ...]]:
        return set(zip(*(sheet.rows[name] for name in players), strict=True))

    sheets = sheets_in(lines)
    return bool(sheets) and all(
        sorted(one.rows) == players and columns(one) <= columns(table) for one in sheets
    )

"""A table as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.reading.encodings import decode_file
from nomicbot.reading.imports.cells import read_cell_number, read_cell_time

__all__ = ["Row", "read_cell_number", "read_cell_time", "read_table"]

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_DECORATION = re.compile(r":?-+:?|```\w*|")
_HEADER_WITHIN = 50


@dataclass(frozen=True)
class Row:
    """One row of a table, by field."""

    line: int  # Where the row begins in the file, from 1.
    cells: Mapping[str, str]  # Every field that was asked for; "" when its cell or column is missing.
    extra: Mapping[str, str]  # The filled cells of other columns, by their headers as written.


@dataclass(frozen=True)
class _Header:
    separator: str
    line: int
    names: list[str]
    fields: dict[int, str]  # By column.


def read_table(data: bytes, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> list[Row]:
    """The rows of a CSV file under its header.

    `columns` gives each field's other names, the best first; case, spacing and punctuation do not count.
    A `required` field needs a column, and a value in every row.
    """
    text = decode_file(data)
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() - 1 :]
    header = _find_header(text, separators, columns, required)
    keys = [_key(name) for name in header.names]
    records = [
        (line, cells)
        for line, cells in _records(text, header.separator)
        # A header may be repeated on each page, and a table pasted from Markdown has lines of its own.
        if line > header.line
        and list(map(_key, cells)) != keys
        and not all(map(_DECORATION.fullmatch, cells))
    ]
    if len(records) > 1 and _is_total([cells for _, cells in records]):
        records.pop()
    return [_row(line, cells, header, columns, required) for line, cells in records]


def _is_total(rows: list[list[str]]) -> bool:
    """Whether the last row says "Total" and does add up a column, and so is nobody's row."""
    *above, last = rows
    if _key(next(filter(None, last))) not in ("total", "totals", "sum", "grandtotal"):
        return False
    for at, cell in enumerate(last):
        with suppress(Mistake):
            column = [read_cell_number(cells[at], 0) for cells in above if any(cells[at : at + 1])]
            if read_cell_number(cell, 0) == sum(column):
                return True
    return False


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name.strip()


def _records(text: str, separator: str, limit: int | None = None) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it begins."""
    # A quotation mark that is never closed would swallow every later row. The closing mark shows that.
    source = io.StringIO(text.removesuffix("\n") + "\n\0")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    records: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"] or len(records) == limit:
                break
            if cells and cells[-1].endswith("\0") and limit is None:
                raise Mistake(f"Line {line} opens a quotation mark that is never closed. Close or remove it.")
            if any(stripped := [cell.replace("\u200b", "").strip() for cell in cells]):
                records.append((line, stripped))
            line = reader.line_num + 1
    except csv.Error:
        if limit is None:
            raise Mistake(
                f"Line {line} has a cell that is too long. Is a quotation mark left open?"
            ) from None
    return records


def _match(names: list[str], columns: Mapping[str, Sequence[str]]) -> dict[int, str]:
    keys = [_key(name) for name in names]
    # "Score (points)" is a score column, when no header fits better.
    loose = [_key(re.sub(r"\(.*\)|\[.*\]", "", name)) for name in names]
    fields: dict[int, str] = {}
    for written in (keys, loose):
        for field, synonyms in columns.items():
            for wanted in map(_key, (field, *synonyms)):
                free = [at for at, key in enumerate(written) if key == wanted and at not in fields]
                if free and field not in fields.values():
                    fields[free[0]] = field
    return fields


def _find_header(
    text: str, separators: str, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> _Header:
    """The row, under whichever separator, that names the most fields."""
    tried = [
        _Header(separator, line, names, _match(names, columns))
        for separator in separators
        for line, names in _records(text, separator, _HEADER_WITHIN)
    ]
    if not text.strip(separators + '" \n'):
        raise Mistake("The table is empty.")

    def merit(header: _Header) -> tuple[int, int, int, int]:
        found = header.fields.values()
        return (
            sum(f in found for f in required),
            len(found),
            min(2, sum(map(bool, header.names))),
            -header.line,
        )

    best = max(tried, key=merit, default=_Header(",", 1, [], {}))
    missing = [field for field in required if field not in best.fields.values()]
    if missing or not best.fields:
        field = (missing or list(columns))[0]
        names = dict.fromkeys(name.lower() for name in (field, *columns.get(field, ())))
        wanted = listed((f'"{name}"' for name in names), "or")
        raise Mistake(
            f"The table needs a column headed {wanted}. "
            f"Line {best.line} has: {shorten(', '.join(filter(None, best.names)), 100)}."
            + did_you_mean(field, best.names, "Is it")
        )
    for at, field in best.fields.items():
        if sum(_key(name) == _key(best.names[at]) for name in best.names) > 1:
            raise Mistake(
                f'Line {best.line} has two columns headed "{best.names[at]}". Keep one for the {field}.'
            )
    return best


def _row(
    line: int, cells: list[str], header: _Header, columns: Collection[str], required: Collection[str]
) -> Row:
    if any(cells[len(header.names) :]):
        raise Mistake(
            f"Line {line} has more cells than the header on line {header.line}. "
            f'Put quotation marks around any value that holds "{header.separator}".'
        )
    known = dict.fromkeys(columns, "")
    extra = {}
    for at, cell in enumerate(cells):
        # Spreadsheets write ="007" to keep a value as text.
        value = formula[1] if (formula := re.fullmatch(r'="([^"]*)"', cell)) else cell
        if at in header.fields:
            known[header.fields[at]] = value
        elif value:
            name = header.names[at]
            extra[name if name and name not in extra else f"{name} column {at + 1}".strip()] = value
    for field in required:
        if not known[field]:
            written = shorten(", ".join(filter(None, cells)))
            raise Mistake(f'Line {line} ("{written}") has no {field}. Fill it in, or remove the row.')
    return Row(line, known, extra)

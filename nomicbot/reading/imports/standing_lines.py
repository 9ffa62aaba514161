"""One line of a running game's tables. Each knows where it stands, so that an error can say so."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from nomicbot.errors import Mistake
from nomicbot.reading.imports.cells import read_cell_number


@dataclass(frozen=True, kw_only=True)
class TableLine:
    """Where in its file a line stands."""

    file: str
    line: int

    def mistake(self, text: object) -> Mistake:
        return Mistake(f"{self.file}: Line {self.line}: {text}")


@dataclass(frozen=True, kw_only=True)
class PlayerLine(TableLine):
    """A player, present or past."""

    name: str
    addresses: tuple[str, ...]  # Mail goes to the first.
    active: bool
    joined: datetime | None


@dataclass(frozen=True, kw_only=True)
class HoldingLine(TableLine):
    """Only the rules can say what a column stands for, so the cell is still as written."""

    holder: str
    column: str
    cell: str
    sure: bool = False  # The table says that it is a currency.

    def amount(self) -> Fraction:
        try:
            return read_cell_number(self.cell, self.line)
        except Mistake as mistake:
            raise Mistake(f"{self.file}: {mistake}") from None


@dataclass(frozen=True, kw_only=True)
class VoteLine(TableLine):
    """A vote on an open proposal."""

    proposal: int
    voter: str
    choice: str
    endorsed: str | None = None
    secret: bool = False
    cast: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class ProposalLine(TableLine):
    """A proposal that is not yet settled."""

    number: int
    status: str  # "debate" or "voting".
    author: str
    title: str | None
    text: str
    proposed: datetime | None
    opened: datetime | None
    closes: datetime | None
    others: Mapping[str, str]  # A player's vote under their name, or a heading such as an adoption index.


@dataclass(frozen=True, kw_only=True)
class CaseLine(TableLine):
    """A case that is not yet judged."""

    number: int
    statement: str
    plaintiff: str
    defendant: str | None
    arguments: str
    judge: str | None
    called: datetime | None
    due: datetime | None

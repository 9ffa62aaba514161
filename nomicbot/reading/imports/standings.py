"""A running game's state of play, from the tables that its officers keep."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from nomicbot.english.numbers import HIGHEST_NUMBER
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.reading.imports.standing_lines import CaseLine, HoldingLine, PlayerLine, ProposalLine, VoteLine
from nomicbot.reading.imports.tables import Row, read_cell_number, read_cell_time, read_table
from nomicbot.reading.moves.voting.choices import CHOICES

_NAME = ("player", "player name", "nickname", "nick", "member", "handle")
_SCORE = ("points", "pts", "total points", "total score")
_NUMBER = ("no", "nr", "num", "#", "id")
_PROPOSAL = ("proposal", "proposal number", "proposal no", "proposal id")
_ADDRESS = re.compile(r"(?:mailto:)?([\w!#$%&'*+/=?^`{|}~.-]+@[\w-]+(?:\.[\w-]+)*)", re.IGNORECASE)
_NOTHING = ("", "-", "–", "—", "n/a", "null", "none")
_CHOICES = {**CHOICES, "y": "for", "n": "against", "f": "for", "in favour": "for", "in favor": "for"}


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, more in words.items() for word in (meaning, *more.split(", "))}


_YES_NO = _meanings(yes="y, true, 1, x, ✓, secret, private", no="n, false, 0, public")
_ACTIVITY = _meanings(
    active="yes, y, true, 1, x, ✓, playing, player, current",
    left="no, n, false, 0, inactive, former, forfeited, retired, quit, deregistered",
)
_PROGRESS = _meanings(
    debate="in debate, discussion, proposed, pending, draft",
    voting="vote, in vote, in voting, being voted on, ballot",
    open="active",
    closed="adopted, passed, enacted, rejected, failed, defeated, withdrawn, void, done",
)
_CASE_PROGRESS = _meanings(
    open="pending, assigned, unassigned, tbd, ?", closed="judged, void, withdrawn, done"
)


@dataclass
class Standings:
    """All that has been read from a game's tables."""

    players: list[PlayerLine] = field(default_factory=list)
    holdings: list[HoldingLine] = field(default_factory=list)
    proposals: list[ProposalLine] = field(default_factory=list)
    votes: list[VoteLine] = field(default_factory=list)
    cases: list[CaseLine] = field(default_factory=list)
    last: dict[str, int] = field(default_factory=dict)  # The highest number given out, by counter.
    notes: dict[str, None] = field(default_factory=dict)  # What the operator should look at, each once.
    _settled: list[int] = field(default_factory=list)

    def add(self, kind: str, file: str, data: bytes) -> None:
        """Reads one table: of players, scores, proposals, votes or cases."""
        readers = {
            "players": self._players,
            "scores": self._scores,
            "proposals": self._proposals,
            "votes": self._votes,
            "cases": self._cases,
        }
        before, self._settled = self._size(), []
        try:
            readers[kind](file, data)
        except Mistake as mistake:
            raise Mistake(f"{file}: {mistake}") from None
        if settled := self._settled:
            counter = "cfj" if kind == "cases" else "proposal"
            self.last[counter] = max(self.last.get(counter, 0), *settled)
            self.note(
                f"{file}: settled, so only counted for numbering: {shorten(listed(settled[::-1]), 100)}"
            )
        elif self._size() == before:
            self.note(f"{file} lists nothing.")

    def note(self, text: str) -> None:
        self.notes[text] = None

    def not_used(self, file: str, columns: Iterable[str]) -> None:
        for column in sorted(columns):
            self.note(f'{file}: the column "{column}" is not used.')

    def _size(self) -> int:
        return len([*self.players, *self.holdings, *self.proposals, *self.votes, *self.cases])

    def _players(self, file: str, data: bytes) -> None:
        columns = {
            "name": _NAME,
            "address": ("email", "email address", "mail", "addresses", "emails", "mail address"),
            "score": _SCORE,
            "active": ("status", "playing"),
            "joined": ("since", "registered", "date joined", "join date"),
        }
        for row in read_table(data, columns, ["name"]):
            name = " ".join(row.cells["name"].split())
            self.players.append(
                PlayerLine(
                    file=file,
                    line=row.line,
                    name=name,
                    addresses=_addresses(row),
                    active=_word(row, "active", _ACTIVITY) != "left",
                    joined=_time(row, "joined"),
                )
            )
            self._held(file, row, name)

    def _scores(self, file: str, data: bytes) -> None:
        columns = {
            "name": ("holder", *_NAME, "owner"),
            "score": _SCORE,
            "currency": ("unit",),
            "amount": ("balance", "quantity"),
        }
        for row in read_table(data, columns, ["name"]):
            name, currency, amount = (row.cells[key] for key in ("name", "currency", "amount"))
            if currency and not amount:
                raise Mistake(f"Line {row.line} gives no amount of {shorten(currency)}.")
            if amount:
                column = currency or "points"
                self.holdings.append(
                    HoldingLine(file=file, line=row.line, holder=name, column=column, cell=amount, sure=True)
                )
            self._held(file, row, name)

    def _held(self, file: str, row: Row, name: str) -> None:
        for column, cell in [("points", row.cells["score"]), *row.extra.items()]:
            if _filled(cell):
                self.holdings.append(
                    HoldingLine(file=file, line=row.line, holder=name, column=column, cell=cell)
                )

    def _proposals(self, file: str, data: bytes) -> None:
        columns = {
            "number": (*_NUMBER, *_PROPOSAL[1:], "proposal"),
            "author": ("proponent", "proposer", "proposed by", "by", "player"),
            "title": ("name", "subject"),
            "text": ("proposal text", "wording", "body", "proposal", "content"),
            "status": ("state", "result", "outcome"),
            "proposed": ("date", "submitted", "date proposed"),
            "opened": ("opens", "voting opened", "voting opens", "vote opened", "start"),
            "closes": ("deadline", "close", "voting closes", "voting ends", "ends", "due", "closing date"),
            "for": ("votes for", "yes", "aye", "ayes"),
            "against": ("votes against", "no", "nay", "nays"),
            "present": ("abstain", "abstentions", "abstaining"),
        }
        for row in read_table(data, columns, ["number"]):
            number, cells = _whole(row.cells["number"], row.line), row.cells
            status = _word(row, "status", _PROGRESS)
            if status == "closed":
                self._settled.append(number)
                continue
            _require(row, "author", "text")
            opened, closes = _time(row, "opened"), _time(row, "closes")
            if not status or status == "open":
                status = "voting" if opened or closes else "debate"
            if status == "debate" and (opened or closes):
                self.note(f"{file}: proposal {number} is in debate, so the times of its vote are not used.")
            self.proposals.append(
                ProposalLine(
                    file=file,
                    line=row.line,
                    number=number,
                    status=status,
                    author=cells["author"],
                    title=" ".join(cells["title"].split()) or None,
                    text=cells["text"],
                    proposed=_time(row, "proposed"),
                    opened=opened,
                    closes=closes,
                    others={name: cell for name, cell in row.extra.items() if _filled(cell)},
                )
            )
            for choice in ("for", "against", "present"):
                self.votes += [
                    VoteLine(file=file, line=row.line, proposal=number, voter=voter, choice=choice)
                    for voter in _names(row, choice)
                ]

    def _votes(self, file: str, data: bytes) -> None:
        """One vote a row; or one voter a row, under the proposals' numbers."""
        columns = {
            "voter": ("name", *_NAME),
            "proposal": (*_PROPOSAL, "number", *_NUMBER),
            "vote": ("choice", "ballot", "voted"),
            "secret": ("private",),
            "time": ("cast", "date", "when"),
        }
        rows = read_table(data, columns, ["voter"])
        grid = any(_labelled(name).isdecimal() for row in rows for name in row.extra)
        # An empty cell is a voter who has yet to vote. With no vote at all, the column is missing.
        any_vote = any(row.cells["vote"] for row in rows)
        for row in rows:
            numbered = {name: cell for name, cell in row.extra.items() if _labelled(name).isdecimal()}
            self.not_used(file, row.extra.keys() - numbered.keys())
            if row.cells["proposal"] or row.cells["vote"] or (row.extra and not grid):
                _require(row, "proposal", *([] if any_vote else ["vote"]))
                numbered[row.cells["proposal"]] = row.cells["vote"]
            for number, cell in numbered.items():
                if _filled(cell):
                    choice, endorsed = read_choice(cell)
                    self.votes.append(
                        VoteLine(
                            file=file,
                            line=row.line,
                            proposal=_whole(number, row.line),
                            voter=row.cells["voter"],
                            choice=choice,
                            endorsed=endorsed,
                            secret=_word(row, "secret", _YES_NO) == "yes",
                            cast=_time(row, "time"),
                        )
                    )

    def _cases(self, file: str, data: bytes) -> None:
        columns = {
            "number": (*_NUMBER, "cfj", "case", "case number", "cfj number"),
            "statement": ("question", "text"),
            "plaintiff": ("caller", "called by", "author", "initiator"),
            "defendant": (),
            "arguments": ("argument",),
            "judge": ("assigned to",),
            "called": ("date", "date called"),
            "due": ("deadline", "judgement due", "due date"),
            "status": ("state",),
            "verdict": ("judgement", "judgment", "ruling"),
        }
        for row in read_table(data, columns, ["number"]):
            number, cells = _whole(row.cells["number"], row.line), row.cells
            self.not_used(file, row.extra)
            undecided = (
                not _filled(cells["verdict"]) or _CASE_PROGRESS.get(cells["verdict"].lower()) == "open"
            )
            if not undecided or _word(row, "status", _CASE_PROGRESS) == "closed":
                self._settled.append(number)
                continue
            _require(row, "statement", "plaintiff")
            self.cases.append(
                CaseLine(
                    file=file,
                    line=row.line,
                    number=number,
                    statement=cells["statement"],
                    plaintiff=cells["plaintiff"],
                    defendant=cells["defendant"] if _filled(cells["defendant"]) else None,
                    arguments=cells["arguments"],
                    judge=cells["judge"] if _filled(cells["judge"]) else None,
                    called=_time(row, "called"),
                    due=_time(row, "due"),
                )
            )


def read_choice(cell: str) -> tuple[str, str | None]:
    """The choice, and whom it endorses. Whether the ballot offers it is the game's business."""
    if endorsing := re.fullmatch(r"(?i)endors(?:es?|ing|ed) (.+)", " ".join(cell.split())):
        return "endorse", endorsing[1]
    return _CHOICES.get(_keyword(cell), _keyword(cell)), None


def read_yes_or_no(cell: str) -> bool | None:
    """What a cell such as "y" or "0" says; None if it says neither."""
    return {"yes": True, "no": False}.get(_YES_NO.get(_keyword(cell), ""))


def _keyword(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).lower().split()).rstrip(".")


def _filled(cell: str) -> bool:
    return cell.lower() not in _NOTHING


def _require(row: Row, *fields: str) -> None:
    if missing := [name for name in fields if not row.cells[name]]:
        others = f" The columns that were not recognised are {listed(row.extra)}." if row.extra else ""
        raise Mistake(f"Line {row.line} has no {listed(missing, 'or')}.{others}")


def _labelled(cell: str) -> str:
    return re.sub(r"(?i)^(?:proposal|prop\.?|p|cfj|case|no\.?)? ?#? ?(?=[0-9])", "", cell)


def _whole(cell: str, line: int) -> int:
    # These are never fractions, so "1,234" has one reading.
    digits = re.sub(r"^([1-9][0-9]{0,2})[.,]([0-9]{3})$", r"\1\2", _labelled(cell))
    number = read_cell_number(digits, line)
    if number.denominator != 1 or not 0 < number < HIGHEST_NUMBER:
        raise Mistake(f'Line {line}: "{shorten(cell)}" should be a whole number above 0.')
    return int(number)


def _time(row: Row, name: str) -> datetime | None:
    return read_cell_time(row.cells[name], row.line) if _filled(row.cells[name]) else None


def _word(row: Row, name: str, meanings: Mapping[str, str]) -> str | None:
    word = _keyword(row.cells[name])
    if _filled(word) and word not in meanings:
        hint = did_you_mean(word, meanings) or f" Write {listed(dict.fromkeys(meanings.values()), 'or')}."
        raise Mistake(f'Line {row.line}: the column "{name}" cannot hold "{shorten(word)}".{hint}')
    return meanings.get(word)


def _names(row: Row, choice: str) -> list[str]:
    cell = row.cells[choice]
    if cell.isdecimal() and int(cell[:9]):
        raise Mistake(f"Line {row.line} counts the votes {choice.upper()}. Name the voters instead.")
    names = re.split(r"\s*[,;\n]\s*(?:and\s+)?|\s+and\s+", cell) if _filled(cell) and cell != "0" else ()
    return [name for name in names if name]


def _addresses(row: Row) -> tuple[str, ...]:
    """Takes "Ann <ann@example.org>", "ann at example.org", and several in one cell."""
    cell = row.cells["address"]
    spelt = re.sub(r"(?i) [(\[]?at[)\]]? (?=[\w-]+\.\w)", "@", cell)
    found = [address.lower().strip("'") for address in _ADDRESS.findall(spelt)]
    rest = _ADDRESS.sub("", re.sub(r"[^<>,;]*<|\([^()]*\)", "", spelt))
    if _filled(cell) and (not found or re.sub(r"[\s,;/>]|\b(?:and|or)\b", "", rest)):
        raise Mistake(f'Line {row.line}: "{shorten(cell)}" is not an address such as ann@example.org.')
    if odd := next(
        (each for each in found if not each.isascii() or "." not in each.rpartition("@")[2]), None
    ):
        raise Mistake(f'Line {row.line}: "{shorten(odd)}" is not an address such as ann@example.org.')
    return tuple(dict.fromkeys(found))

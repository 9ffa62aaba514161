"""Letters from plain text, and moves as short phrases."""

from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves.reader import read_moves

MARKS = {">": Mark.QUOTED, "?": Mark.UNCERTAIN}


def lines_of(text):
    """A line that begins with ">" is quoted, and one that begins with "?" is uncertain."""
    return [
        Line(line[1:].removeprefix(" "), MARKS[line[0]]) if line[:1] in MARKS else Line(line)
        for line in text.split("\n")
    ]


def read(text, phrasebook=None, subject=""):
    return read_moves(lines_of(text), phrasebook, subject)


def _words(*parts):
    return " ".join(str(part) for part in parts if part)


def describe(move):
    which = getattr(move, "proposal", None) or getattr(move, "about", None) or getattr(move, "scope", None)
    match move.kind:
        case "join":
            return _words("join", move.name and f"as {move.name}")
        case "propose":
            return f"{_words('propose', move.title)}: {move.text}"
        case "revise":
            return f"{_words('revise', which)}: {move.text}"
        case "vote" if move.bare:
            return f"{move.choice}, if it answers a ballot"
        case "vote":
            but = move.excepting and "but " + ", ".join(map(str, move.excepting))
            return _words(move.changes and "change to", move.choice, move.endorsed, which, but)
        case "cfj":
            return f"{_words('CFJ', move.defendant and f'against {move.defendant}')}: {move.statement}"
        case "judgement":
            return _words("judge", move.cfj, move.verdict)
        case "suggest":
            return f"suggest for the {move.target}: {move.text}"
        case "phrase":
            return move.name
    return _words({"open_vote": "open the vote", "retract_vote": "retract"}.get(move.kind, move.kind), which)


def summary(text, phrasebook=None, subject=""):
    attempt = read(text, phrasebook, subject)
    if attempt.refused:
        return "refused"
    doubts = dict.fromkeys("referred to an officer" if item.refer else "unclear" for item in attempt.unclear)
    return "; ".join([*map(describe, attempt.moves), *doubts]) or "nothing"

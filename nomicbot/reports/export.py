"""The game's state as JSON data."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from nomicbot.game.referee import (
    BookEntry,
    Case,
    CastVote,
    Display,
    Game,
    Intent,
    Player,
    Proposal,
    Rule,
    Suggestion,
    customs,
    left_to_players,
    ruleset,
)

FORMAT = 1
Votes = Callable[[int], Mapping[str, CastVote]]


def instant(time: datetime | None) -> str | None:
    """A time as the JSON gives it."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if time else None


def number(amount: Fraction) -> int | float:
    return amount.numerator if amount.denominator == 1 else float(amount)


def public_state(display: Display, votes: Votes | None = None) -> dict[str, Any]:
    """All that everyone may see. Only the operator's export passes `votes`, with the secret ones."""
    record = display.record
    game, tableau = record[Game].need(1), display.tableau()

    def public_votes(proposal: int) -> Mapping[str, CastVote]:
        return {vote.voter: vote for vote in record[CastVote].where("proposal", proposal)}

    return {
        "format": FORMAT,
        "game": {
            "name": game.name,
            "status": game.status,
            "winners": list(game.winners),
            "time": instant(display.now),
        },
        "players": [
            {"name": player.name, "active": player.active}
            for player in sorted(record[Player].all(), key=lambda player: player.joined)
        ],
        "scores": {name: number(score) for name, score in display.scores().items()},
        "holdings": {
            holder: {currency: number(amount) for currency, amount in held.items()}
            for holder, held in display.holdings().items()
        },
        "attributes": display.attributes(),
        "offices": display.offices(),
        "rules": [_rule(rule, display.label(rule)) for rule in ruleset(record)],
        "customs": [_rule(rule, None) for rule in customs(record)],
        "proposals": [_proposal(p, (votes or public_votes)(p.number)) for p in record[Proposal].all()],
        "cfjs": [_case(case) for case in record[Case].all()],
        "entries": [_entry(entry) for entry in record[BookEntry].all()],
        "intents": [_intent(intent) for intent in record[Intent].all()],
        "suggestions": [_suggestion(suggestion) for suggestion in record[Suggestion].all()],
        "cells": [
            [row, column]
            for row, digits in enumerate(tableau)
            for column, digit in enumerate(digits)
            if digit == "1"
        ],
        "tableau": list(tableau),
    }


def _rule(rule: Rule, label: str | None) -> dict[str, Any]:
    return {
        "number": rule.number,
        "label": label,
        "revision": rule.revision,
        "title": rule.title,
        "text": rule.text,
        "clause": rule.clause,
        "drafted": rule.drafted,
        "unenforced": list(left_to_players(rule)),
        "stale": rule.stale,
        "power": None if rule.power is None else number(rule.power),
        "flags": list(rule.flags),
    }


def _proposal(proposal: Proposal, votes: Mapping[str, CastVote]) -> dict[str, Any]:
    return {
        "number": proposal.number,
        "revision": proposal.revision,
        "author": proposal.author,
        "title": proposal.title,
        "text": proposal.text,
        "status": proposal.status,
        "closes": instant(proposal.closes),
        "votes": {voter: vote.choice for voter, vote in votes.items()},
    }


def _suggestion(suggestion: Suggestion) -> dict[str, Any]:
    return {
        "number": suggestion.number,
        "status": suggestion.status,
        "target": suggestion.target,
        "submitted": instant(suggestion.submitted),
        "sitting": suggestion.sitting,
        "author": suggestion.author or None,
        "text": suggestion.text or None,
    }


def _entry(entry: BookEntry) -> dict[str, Any]:
    return {
        "number": entry.number,
        "player": entry.player,
        "rule": entry.rule,
        "status": entry.status,
        "text": entry.words,
        "closes": instant(entry.closes),
    }


def _intent(intent: Intent) -> dict[str, Any]:
    return {
        "number": intent.number,
        "player": intent.player,
        "text": intent.text,
        "status": intent.status,
        "supporters": list(intent.supporters),
        "objectors": list(intent.objectors),
    }


def _case(case: Case) -> dict[str, Any]:
    return {
        "number": case.number,
        "statement": case.statement,
        "plaintiff": case.plaintiff,
        "defendant": case.defendant,
        "judge": case.judge,
        "verdict": case.verdict,
        "status": case.status,
        "due": instant(case.due),
    }

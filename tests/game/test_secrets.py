"""Secret attributes and private moves, and the ready-made rules that use them."""

import json

import pytest

from tests.club import LIST


def enact(club, name):
    club.order("DROP CLAUSE OF RULE 25")
    club.change(f'Enact the ready-made rule "{name}".')
    club.order("AWARD 20 points TO Alice\nAWARD 20 points TO Bob")


def with_clause(clause):
    clause = f"secret attribute code of a player.\n{clause}"
    return f'Enact a new rule: "Players have a code."\nClause:\n{clause}\nEnd clause.'


def public_traces(club):
    return len(club.sent_to(LIST)), len(list(club.store.facts(public_only=True))), club.queue()


def test_a_bid_leaves_no_trace_until_the_auction_ends(club):
    enact(club, "sealed auction")
    club.change(with_clause("when a move is made: award 1 point to the player."))
    before = public_traces(club)
    club.tell("Alice", "I bid 13 points.")
    club.reply("Bob", club.tell("Bob", "I bid 17", vouched=False), "CONFIRM")
    assert public_traces(club) == before and "17" not in json.dumps(club.state()["attributes"])
    assert "Your bid: 17" in club.tell("Bob", "STATUS") and "bid: 17" not in club.tell("Alice", "STATUS")
    assert "the list has seen this one" in club.post("Alice", "I bid 19 points.")
    assert "You have only 20" in club.tell("Alice", "I bid 21 points.")
    assert any("Alice bid 13" in sent and "Bob bid 17" in sent for sent in club.wait(weeks=1))
    assert (club.scores()["Bob"], club.state()["holdings"]["Bob"]) == (3, {"trophies": 1})


def test_a_duel_is_settled_when_both_have_chosen_and_otherwise_lapses(club):
    enact(club, "duel")
    club.post("Alice", "I challenge Bob to a duel.")
    before = public_traces(club)
    club.tell("Alice", "I choose rock.")
    assert public_traces(club) == before
    club.tell("Bob", "I pick paper")
    assert "Bob chose paper, and Alice chose rock" in club.sent_to(LIST)[-1]
    assert (club.scores()["Alice"], club.scores()["Bob"]) == (18, 22)
    club.post("Carol", "I challenge Bob.")
    club.wait(days=3)
    assert "You are in no duel" in club.tell("Bob", "I choose scissors.")


def test_a_trade_is_made_whole_or_not_at_all_and_lapses(club):
    enact(club, "trades")
    club.change('Enact the ready-made rule "currency".')
    club.post("Alice", "I offer Carol 3 coins for 2 points.")
    assert "no offer open to you" in club.post("Bob", "I accept Alice's offer.")
    assert "Carol cannot spare 2" in club.post("Carol", "I accept Alice's offer.")
    assert club.state()["holdings"]["Carol"] == {"coins": 10}
    club.post("Alice", "I offer Bob 1 coin for 5 points.")
    club.wait(days=3)
    assert "no offer open to you" in club.post("Bob", "I accept Alice's offer.")


@pytest.mark.parametrize(
    "block",
    [
        'report "Codes": for each p in players: say "{the code of p}". end for.',
        "to decide who has won: answer each p in players where the code of p is 7.",
        "when a player joins: for each p in players where the code of p is 7: award 1 point to p. end for.",
    ],
)
def test_a_clause_that_would_show_a_secret_is_refused(club, block):
    assert "secret" in club.order(f"CHANGE {{\n{with_clause(block)}\n}}") and club.rule(30) is None


SETTING = 'private move "I think of <n:number>": set the code of the player to n.'


@pytest.mark.parametrize(
    "statement",
    [
        "award (the code of other) points to the player.",
        'say "{the code of other}".',
        'refuse "It is {the code of other}.".',
        'tell the officers "It is {the code of other}.".',
        'award 1 "{the code of other}" to the player.',
        "let n be item (the code of other) of [1].",
    ],
)
def test_another_rule_cannot_get_at_a_secret(club, statement):
    club.change(with_clause(SETTING))
    club.tell("Bob", "I think of 4817.")
    club.change(
        f'Enact a new rule: "Spies."\nClause:\nmove "I spy on <other:player>": {statement}\nEnd clause.'
    )
    sent = len(club.mail)
    club.post("Alice", "I spy on Bob.")
    club.wait(hours=1)
    assert club.mail[sent:] and not any("4817" in mail for mail in club.mail[sent:])
    assert club.scores()["Alice"] == 0


def test_a_preview_knows_no_secret_and_an_officer_sets_none(club):
    club.change(with_clause(SETTING))
    club.tell("Bob", "I think of 4817.")
    peek = 'Clause:\nonce: for each p in players: reveal "{p}: {the code of p}". end for.\nEnd clause.'
    preview = club.tell("Alice", f"PREVIEW {{\n{peek}\n}}")
    assert "Bob: nothing" in preview and "4817" not in preview
    assert "only a clause can set it" in club.order("SET code OF Bob TO 1")

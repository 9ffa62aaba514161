"""The words round a move: lead-ins, remarks, slips and goodbyes."""

import pytest

from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook
from tests.reading.move_helper import read, summary

BOOK = Phrasebook(
    [
        Phrase("go", "<who:player> : <station:place> [<actions:actions>]"),
        Phrase("apply", "APPLY [<numbers:numbers>]"),
        Phrase("decline", "DECLINE [<numbers:numbers>] [BECAUSE <reason:text>]"),
        Phrase("note", "NOTE : <text:text>"),
        Phrase("vow", "I vow <text:text>"),
        Phrase("give", "I give <amount:number> points to <friend:player>"),
        Phrase("dance", "I dance"),
        Phrase("status", "STATUS", asks=True),
        Phrase("rules", "RULES [AS OF <time:time>]", asks=True),
    ]
)
MOVES = {"Carol : Bank": "go", "APPLY 3": "apply", "I vote FOR 3.": "for 3", "I dance.": "dance"}


@pytest.mark.parametrize(
    "lead",
    [
        "If I were you I would play\n\n",
        "If I were you I would play\n",
        "Last week I should have played this:\n",
        "Yesterday Bob sent this:\n\n",
        "I nearly went with...\n\n",
        "You could try something like\n\n",
        "Next week I will play:\n",
        "Here is what I would have done.\n\n",
        "Ann wrote\n\n",
        "For example,\n\n",
    ],
)
def test_a_move_that_is_only_shown_is_queried(lead):
    for move in MOVES:
        assert summary(f"{lead}{move}\n\nbut I am not moving yet.", BOOK) == "unclear"


@pytest.mark.parametrize(
    "lead",
    [
        "Well played\n\n",
        "Nice move\n\n",
        "Sorry about last week. Here is my move:\n",
        "I would like to play this:\n",
        "I would have gone to Bank.\n\n",
        "I would love this\n\n",
        "What fun that was\n\n",
        "Sorry I was away, here goes\n\n",
    ],
)
def test_other_words_above_a_move_leave_it_alone(lead):
    for move, meaning in MOVES.items():
        assert summary(lead + move, BOOK) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("I remove proposal 5 from the pool, distributing it.", "unclear"),
        ("I remove my proposal 5 from the pool.", "withdraw 5"),
        ("I submit the following Proposal of Marriage: { Be mine. }", "unclear"),
        ("I submit this proposal of mine: { Wear hats. }", "propose: Wear hats."),
        ("So I register, vote, ...; what then?", "unclear"),
        ("So I register, vote FOR 3 and deregister; then what?", "unclear"),
        ("I vote FOR 3; what do you think?", "for 3"),
        ("I vote for Dance.", "for Dance"),
        ("I vote yes on Tall Hats", "for Tall Hats"),
        ("I vote for pizza.", "unclear"),
        ("Voting on proposal 4 is now open!", "open the vote 4"),
        ("Voting is now open on proposal 4.", "open the vote 4"),
        ("I declare voting on proposal 4 open.", "open the vote 4"),
        ("Voting on proposal 4 is open.", "unclear"),
        ("Voting on proposal 4 is open until Friday.", "nothing"),
        ("I sugest the following change to the rules: Wear hats. I vote FOR 3.", "unclear"),
        ("I widthdraw proposal 3.", "unclear"),
        ("I withdrew proposal 3.", "nothing"),
        ("I note for the record that it is late.", "nothing"),
        ("APPLY 7\nAPLY 8\nDECLINE 5", "apply; decline; unclear"),
        ("An APPLE a day", "nothing"),
        ("I give Bob 2 points.", "unclear"),
        ("I giev 2 points to Bob.", "unclear"),
        ("I give up.", "nothing"),
        ("I give you my word on points of order.", "nothing"),
        ("I dance the tango on Fridays.", "nothing"),
        ("status?", "status"),
        ("Hi bot, status please?\n\nAnn", "status"),
        ("Rules? We have no need of rules.", "nothing"),
        ("apply 3?", "nothing"),
    ],
)
def test_a_likeness_to_a_move_is_told_from_the_move(text, meaning):
    assert summary(text, BOOK) == meaning


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        (
            "NOTE: Cy is a pest.\nDECLINE BECAUSE we tried\nthat last year.",
            [{"text": "Cy is a pest."}, {"reason": "we tried\nthat last year."}],
        ),
        ("NOTE: Back next week.\nAPPLY 10", [{"text": "Back next week."}, {"numbers": "10"}]),
        ("I vow to do what I can\nAPPLY 10", [{"text": "to do what I can"}, {"numbers": "10"}]),
        ("NOTE: Hm.\nDECLNE BECAUSE it is dull", [{"text": "Hm."}]),
        ("NOTE: { Write\nAPPLY 10 }", [{"text": "Write\nAPPLY 10"}]),
        ("NOTE: Back soon.\nThanks,\nSam", [{"text": "Back soon."}]),
        ("Bob : Moorgate (finally!)", [{"who": "Bob", "station": "Moorgate"}]),
        ("Bob : Bank (at last) [Tea]", [{"who": "Bob", "station": "Bank", "actions": "[Tea]"}]),
        ("Bob : Kensington (Olympia)", [{"who": "Bob", "station": "Kensington (Olympia)"}]),
        ("Bob : kensington (olympia)", [{"who": "Bob", "station": "kensington (olympia)"}]),
        ("Bob : Bank (if it is free)", []),
    ],
)
def test_a_slot_holds_only_its_own_words(text, slots):
    assert [move.slots for move in read(text, BOOK).moves] == slots


@pytest.mark.parametrize(
    "goodbye",
    [
        "\n\nCheers,\nAda\n555-0199 home",
        "\nThanks,\nBob",
        " What do you all think? Cheers, Ann",
        "\n\nWhat do you all think?\n\nBest wishes,\nAnn Lee",
        "\n\nThanks!",
    ],
)
def test_a_goodbye_is_no_part_of_the_text(goodbye):
    for opening in ('I propose "Hats":', "I suggest the following change to the Rules:"):
        assert read(f"{opening} Players wear hats.{goodbye}").moves[0].text == "Players wear hats."
    assert read(f"I CFJ: {{ A is b. }}\nBoth are worn.{goodbye}").moves[0].arguments == "Both are worn."


@pytest.mark.parametrize(
    "text",
    [
        "Every letter ends with:\nCheers,\nAda",
        "Roses are red.\nLove,\nlike the rain, is a rule of the game",
        "All shall sing.\nThanks be to the Scribe\nWho keeps the score",
        "A toast is this.\nCheers,\nAll\nWhoever omits it loses a point.",
    ],
)
def test_verse_and_rules_about_goodbyes_are_kept_whole(text):
    assert read(f"I suggest the following change to the Rules:\n{text}").moves[0].text == text


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("005: AGIANST", "For example: I vote AGAINST proposal 005."),
        ("I vote AGAINT 7.", "For example: I vote AGAINST proposal 7."),
        ("> Proposal 4: Hats\nAGIANST", "For example: I vote AGAINST proposal 4."),
        ("I judge CFJ 8 TURE.", "For example: I judge CFJ 8 TRUE."),
        ("APLY 8", 'For example: "APPLY" or "APPLY 2, 3"'),
        ("RULES AS OF May", 'For example: "RULES" or "RULES AS OF 2024-01-06"'),
    ],
)
def test_a_hint_is_plainly_an_example_and_has_the_senders_number(text, hint):
    assert [item.hint for item in read(text, BOOK).unclear] == [hint]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("The precedents agree.\n\nCFJ 1: TRUE\nCFJ 2: FALSE", "unclear"),
        ("We have had two:\n\n- CFJ 1: TRUE\n\n- CFJ 2: FALSE", "unclear"),
        ("My verdicts:\nCFJ 1: TRUE\nCFJ 2: FALSE", "judge 1 true; judge 2 false"),
        ("Nothing forbids it.\n\nCFJ 1: TRUE", "judge 1 true"),
    ],
)
def test_a_list_of_old_cases_judges_none(text, meaning):
    assert summary(text) == meaning

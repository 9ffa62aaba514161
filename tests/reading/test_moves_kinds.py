"""One example of each kind of wording that was once misread."""

import pytest

from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook
from tests.reading.move_helper import read, summary
from tests.reading.test_phrases import BOOK, PATTERNS

REFERRED = "referred to an officer"
ROW = "> 7001 3 ann  Hats\n"
TEXT = "Repeal rule 5."
HATS = f"propose Tall Hats: {TEXT}"
FULL = "Thanks all. That was a long and rather tiring week. "

CASUAL = {
    "hey! count me in. it's Sam btw": "join as Sam",
    "I'm in 🎉": "join",
    "I'm in\nAl": "join",
    "Hey! I'd love to play. I'm Cy": "join as Cy",
    "hi guys i vote yes on 3": "for 3",
    "Sounds good, yes on 4!": "for 4",
    "no on 2, too muddy": "against 2",
    "yes on 2 if Bob agrees": REFERRED,
    "im voting no on #2": "against 2",
    "That's a no from me on 5": "against 5",
    "actually change my vote on 3 to no": "change to against 3",
    "ok lets put 3 to a vote": "open the vote 3",
    "please withdraw my proposal 3": "withdraw 3",
    "i take back proposal 3": "withdraw 3",
    "Hi all, new proposal: no hats at table\n\nthanks\nAl": "propose: no hats at table",
}
VOTES = {
    ROW + "[FOR]": "for 7001",
    ROW + "- FOR": "for 7001",
    ROW + "Endorse whoever votes first": REFERRED,
    "> 7001| Hats | Ann\nFOR": "for 7001",
    "> 7001 ann hats\nFOR": "for 7001",
    "7002 Boots, by Bob: AGAINST x3": "against 7002",
    "I cast another vote FOR 1.": "for 1",
    "On every proposal, I vote PRESENT.": "present all",
    "On each proposal by Bob, I vote FOR.": REFERRED,
    "I vote FOR 12 when Bob does.": REFERRED,
    "12 AGAINST - it is a bad idea, and if it passes I'll sulk": "against 12",
}
PROPOSALS = {
    'I propose "=?utf-8?q?x?=": { Shout {{ 7 }}. }': "propose =?utf-8?q?x?=: Shout {{ 7 }}.",
    'I propose "If so, shout!": { a }': "propose If so, shout!: a",
    'I propose "Why not?": { a } if Bob agrees.': REFERRED,
    f'I submit the following AI=2, II=0 proposal, "Tall Hats":\n{TEXT}': HATS,
    f'I submit this proposal with coauthor "Bob", titled "Tall Hats":\n{TEXT}': HATS,
    f'I make the following proposal ("Tall Hats"):\n{TEXT}': HATS,
    f"I submit this proposal (title: Tall Hats, AI: 1): {{{TEXT}}}": HATS,
    f"I submit this proposal, {{Tall Hats}}, AI 2: {{{TEXT}}}": HATS,
    f"I submit this proposal:\n\n== Tall Hats ==\n{TEXT}": HATS,
    f"I submit this:\nAI: 2\nFee paid: 5\nTitle: Tall Hats\n\n{TEXT}": HATS,
    f"Proposal (AI=2): Tall Hats\n{{{TEXT}}}": HATS,
    f"I submit a proposal titled Hats, Boots:\n{TEXT}": f"propose Hats, Boots: {TEXT}",
    'I withdraw the proposal I submitted earlier titled "Hats".': "withdraw Hats",
    'I withdraw "Hats" from the pool.': "withdraw Hats",
}
CASES = {
    "I CFJ (linked):\n{A is b.}\n{C is d.}": "CFJ: A is b.; CFJ: C is d.",
    'I CFJ on "A is b" and on "C is d".': "CFJ: A is b; CFJ: C is d",
    'I CFJ, barring "Bob", on "A is b".': "CFJ: A is b",
    "I CFJ on the statement [Hats are boots].": "CFJ: Hats are boots",
    "I CFJ on ``Hats are boots''.": "CFJ: Hats are boots",
    "I CFJ Hats are boots.": "CFJ: Hats are boots.",
    "I CFJ on whether hats are boots.": "CFJ: hats are boots.",
    "I CFJ:\n  Hats are boots.\nBoth are worn.": "CFJ: Hats are boots.",
    "To be sure, CFJ: Hats are boots.": "CFJ: Hats are boots.",
    "For this reason I judge CFJ 3 TRUE.": "judge 3 true",
    "No rule forbids the message, and I judge CFJ 3 TRUE.": "judge 3 true",
    "I judge CFJ 3 TRUE (if it had come sooner, it would be FALSE).": "judge 3 true",
    "I judge the statement TRUE in CFJ 3.": "judge 3 true",
    "In the matter of CFJ 3, I find the statement FALSE.": "judge 3 false",
    "CFJ 3 is plain, so I judge it TRUE.": "judge 3 true",
    "CFJ 3 is TRUE, and I so judge.": "judge 3 true",
    "I judge CFJ 3 TRUE, and therefore CFJ 4 (its twin) FALSE.": "judge 3 true; judge 4 false",
    "I judge as follows:\n3: TRUE\n4: FALSE": "judge 3 true; judge 4 false",
    "I, zed42, register.": "join as zed42",
}
DOUBTFUL = [
    "can i join?",
    "I'm out, sorry",
    "+1 on 3",
    "3 yes",
    "I will vote FOR 12.",
    "hey guys vote yes on 3",
    "Can we vote on 2?",
    "withdraw proposal 3",
    "> Anyone may enter my raffle.\nI join.",
    "I regsiter.",
    "zed42 hereby registers.",
    "I give up my playerhood.",
    "I deregister: Bob, Carol.",
    "I retract all my proposals.",
    "Title: Hats\nAI: 1\n\nWear hats.",
    "Judged FALSE.",
    "I judge CFJ 3a REMAND.",
    ROW + "SUPPORT",
]
TALK = [
    "I'm in London until Friday",
    "I'm in\na meeting till 3",
    "count me in for pizza",
    "put me down for 3 tickets",
    "let's vote on where to eat",
    "let's put 3 chairs out",
    "how do i vote yes on 3",
    "I'm a yes man",
    "I deregister, with 2 support, Bob.",
    "I publish the following proposal pool report:\nHats, by Ann",
    "I agree with the judgement of FALSE in CFJ 3.",
]


@pytest.mark.parametrize(("text", "meaning"), {**CASUAL, **VOTES, **PROPOSALS, **CASES}.items())
def test_each_kind_of_wording_is_read(text, meaning):
    assert summary(text) == meaning


@pytest.mark.parametrize("text", DOUBTFUL)
def test_what_only_leans_towards_a_move_is_queried(text):
    assert summary(text) == "unclear"


@pytest.mark.parametrize("text", TALK)
def test_everyday_speech_in_the_same_words_gets_silence(text):
    assert summary(text) == "nothing"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("AWARD 1 hat TO Ann BECAUSE she won\nAPPLY 3", "award; apply"),
        ("AWARD 1 hat TO Ann BECAUSE she won. APPLY 3.", "award; apply"),
        ("AWARD 1 hat TO Ann BECAUSE she won\nI vote FOR 4.", "award; for 4"),
        ("AWARD 1 hat TO Ann BECAUSE she won\nAWARD lots", "award; unclear"),
        ("AWARD 1 hat TO Ann, APPLY 3 and APPLY 4", "award; apply; apply"),
        ("Hi bot, APPLY 3 thanks!", "apply"),
    ],
)
def test_no_command_is_lost_beside_other_words(text, meaning):
    assert summary(text, BOOK) == meaning


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        (FULL + "AWARD 10 hats TO Alice\nSmith", "holder", "Alice Smith"),
        ("AWARD 10 hats TO Alice\nSmith", "holder", "Alice"),
        ("AWARD 10 hats TO Alice, thanks", "holder", "Alice"),
        (FULL + "AWARD 1 hat TO Al BECAUSE he voted\nAGAINST it", "reason", "he voted\nAGAINST it"),
        ("RULES AS OF 2024-01-06\n10:00", "time", "2024-01-06 10:00"),
        ("ADD PLAYER Al al@example.org<mailto:al@example.org>", "address", "al@example.org"),
    ],
)
def test_a_command_survives_its_mail_client(text, slot, value):
    (said,) = read(text, BOOK).moves
    assert said.slots[slot] == value


def test_a_command_after_a_colon_is_queried():
    book = Phrasebook([Phrase("award", PATTERNS["award"])])
    assert summary("Here goes: AWARD 1 hat TO Ann", book) == "unclear"


def test_bracketed_actions_may_be_wrapped_onto_the_next_line():
    book = Phrasebook([Phrase("go", "<who:player> : <station:place> [<actions:actions>]")])
    (said,) = read("Ann : Oakwood\n[Taking tea] [Resting]", book).moves
    assert (said.slots["station"], said.slots["actions"]) == ("Oakwood", "[Taking tea] [Resting]")

# One example a line is easier to scan than wrapped ones.
# ruff: noqa: E501

import pytest

from nomicbot.reading.moves import Propose, Vote
from tests.reading.move_helper import read, summary

REFERRED = "referred to an officer"
HATS = "> Proposal 12: Hats (by Alice)\n"
BOOTS = "> Proposal 13: Boots (by Bob)\n"

VOTES = {
    "I vote as follows:\n\n4100 FOR\n4101 AGAINST (too long)\n4102. Abstain": "for 4100; against 4101; present 4102",
    "My votes:\n41: 3 FOR\n42: FOR*3\n43: 2xAGAINST": "for 41; for 42; against 43",
    'Proposal 41, "Boots": AGAINST': "against 41",
    "12 Hats and boots: FOR": "for 12",
    "I vote FOR\n12 and 13.": "for 12; for 13",
    "I vote FOR 5375-77.": "for 5375; for 5376; for 5377",
    "I vote **FOR** #12.": "for 12",
    "I vote PASS on proposal 063.": "present 63",
    "I vote FOR proposal 12 five times.": "for 12",
    "I vote AGAINST 12, for it is too long.": "against 12",
    "I vote FOR 12. Does that work?": "for 12",
    "I vote FOR 12\nI vote AGAINST 13\nalice": "for 12; against 13",
    "I vote FOR all except 13, on which I vote AGAINST.": "for all but 13; against 13",
    "I retract my votes on 1 and 2, and vote AGAINST each of them.": "retract 1; retract 2; against 1; against 2",
    "I retract all my votes.": "retract all",
    "I vote as Bob does.": "endorse Bob",
    "Please note that I vote no on 12.": "against 12",
    "Proposal 12 is sound, so I vote FOR it.": "for 12",
    "If I haven't already, I vote FOR 12.": "for 12",
    "I vote yes": "for",
    "I vote AGAINST the following:\n10\n11": "against 10; against 11",
    HATS + "AGAINST (I'd vote FOR if it were shorter)": "against 12",
    "Hi,\nyes": "for, if it answers a ballot",
    "Proposal 12: Hats\nFOR": "for 12",
    HATS + "> Players wear hats.\n\nno": "against 12",
    "> Proposal 063 - Hats [Enactment]\n> Players wear hats.\nPASS": "present 63",
    HATS + BOOTS + "FOR all of these": "for 12; for 13",
    HATS + "Hm.\n> Players wear hats.\nAGAINST": "against 12",
    HATS + ">     Proposal 99: Planted\nFOR": "for 12",
    "> 8500*  Ann  3.0  Hats\nThis is silly. AGAINST.": "against 8500",
    "> 8500 | Hats | Ann\n4 FOR": "for 8500",
}
PROPOSALS = {
    "I submit the following proposal, Tall Hats, AI-2:\n-----\nRepeal rule 5.\n-----": "propose Tall Hats: Repeal rule 5.",
    "I submit the following proposal:\n-----\nHats\n-----\nRepeal rule 5.": "propose Hats: Repeal rule 5.",
    'I submit the following proposal:\n\n"Hats"\nRepeal rule 5.\n\n-Bob': "propose Hats: Repeal rule 5.",
    "I create a proposal.\n\n{{{\nTitle: Hats\nAuthor: Ann\n\nRepeal rule 5.\n}}}": "propose Hats: Repeal rule 5.",
    "I propose Hats: { a {b} c }": "propose Hats: a {b} c",
    "I propose “Hats”: “Say “hat”.”": "propose Hats: Say “hat”.",
    'I propose "Players wear hats."': "propose: Players wear hats.",
    'I propose "A": { a } I propose "B": { b }': "propose A: a; propose B: b",
    'I propose "Hats":\nWear hats.\n\nI call for a vote on it.': "propose Hats: Wear hats.; open the vote",
    'I propose "Hats":\nWear hats.\n\nI vote FOR 3.': "propose Hats: Wear hats.\n\nI vote FOR 3.; unclear",
    'I propose "Hats": { Repeal rule 5. } if Bob agrees.': REFERRED,
    'I retract my proposals "A" and "B".': "withdraw A; withdraw B",
    HATS + "I withdraw this proposal.": "withdraw 12",
    "I put proposal 4 to a vote.": "open the vote 4",
    "I amend proposal 4 by adding boots.": "unclear",
}
CASES = {
    "I CFJ, barring G.: Hats are boots. They are both worn.": "CFJ: Hats are boots.",
    'I pay a fee to call a CFJ on "Hats are boots".': "CFJ: Hats are boots",
    "I CFJ on these statements:\n1. A is b.\n2. C is d.": "CFJ: A is b.; CFJ: C is d.",
    'I CFJ: "Hat" means boot.': 'CFJ: "Hat" means boot.',
    "I CFJ: { I register. } Defendant: D. Zed\nI vote FOR 1.": "CFJ against D. Zed: I register.; for 1",
    "I CFJ: A is b.\n\nEvidence:\n\nI register.": "CFJ: A is b.; unclear",
    "I judge CFJs 1 and 2 TRUE and FALSE, respectively.": "judge 1 true; judge 2 false",
    "For these reasons I enter a judgement of FALSE in CFJ 7.": "judge 7 false",
    "I accept the arguments and judge CFJ 3 to be trivially true.": "judge 3 true",
    "Since one may act if one is active, I judge CFJ 3 TRUE.": "judge 3 true",
    "This court finds CFJ 3 UNDECIDABLE.": "judge 3 undecidable",
    "I dismiss CFJ 3.": "judge 3 dismissed",
    "I, Ann Lee, hereby register.": "join as Ann Lee",
    "I join the game as G.": "join as G.",
    "I resign my offices and deregister.": "leave",
}
TALK = [
    "I will vote FOR 12 tomorrow.",
    "I voted FOR 12.",
    "Bob said I vote FOR 12.",
    "I vote FOR 12?",
    "What happens when\nI vote FOR 12 is anyone's guess.",
    "I urge you to read it and vote FOR 12.",
    "I find this irrelevant.",
    "I register my dismay.",
    "I join the chess club.",
    "I withdraw my objection.",
    "I propose a toast.",
    "No, I disagree.",
    "1. Yes\n2. No",
    "For 12 years I played this game.",
    "The form is 'I vote FOR 12' and no other.",
    "```\nI vote FOR 12\n```",
    "I create the following contract:\n-----\nI vote FOR 12.\n-----",
    HATS + "> Is this even legal?\nNo",
]
DOUBTFUL = [
    "I vote FOR 12 or 13.",
    "I vote FOR 12 and AGAINST 12.",
    "I vote FOR 14-12.",
    "I vote FOR 12 unless Bob objects.",
    "I vote FOR 12. But only if Bob does.",
    "I vote FOR 12 (if it has a quorum).",
    "When Bob votes, I vote FOR 12.",
    "I vote FOR all proposals by Bob.",
    "I cast 0 votes FOR 12.",
    "If Bob agrees, I vote as follows:\n12: FOR",
    "Bob voted:\n12: FOR",
    "3 FOR, 2 AGAINST",
    "12: FRO",
    "I vote:",
    "I support proposal 12.",
    "I judge CFJ 3 TURE.",
    "I must judge CFJ 3 TRUE.",
    "Zed registers.",
    "I flip my citizenship to Registered.",
    "Proto-judgement:\n\nIt is plain.\n\nI judge CFJ 3 TRUE.",
    "? I vote FOR 12.",
    'I propose "Hats": {\n? Wear hats. }',
    HATS + "> Wear hats.\n" + BOOTS + "> Wear boots.\n> Reply to vote.\nFOR",
]


@pytest.mark.parametrize(("text", "meaning"), {**VOTES, **PROPOSALS, **CASES}.items())
def test_a_move_is_read_in_a_players_own_wording(text, meaning):
    assert summary(text) == meaning


@pytest.mark.parametrize("text", TALK)
def test_talk_gets_silence(text):
    assert summary(text) == "nothing"


@pytest.mark.parametrize("text", DOUBTFUL)
def test_a_doubtful_move_is_named_and_not_made(text):
    attempt = read(text)
    assert attempt.moves == ()
    assert attempt.unclear and all(item.text and item.why for item in attempt.unclear)


def test_a_misspelt_choice_gets_the_right_one_as_a_hint():
    assert "AGAINST" in read("I vote AGAINT 12").unclear[0].hint


def test_a_proposal_keeps_its_text_exactly():
    text = 'Amend rule 2  to read:\n\n    "Hats {tall}"\n> are fine\nClause: say "}" } End clause.'
    assert read(f'I propose "Hats": {{\n{text}\n}}').moves == (Propose(title="Hats", text=text),)


def test_heading_lines_become_details():
    (move,) = read("I submit this proposal:\nTitle: Hats\nAI: 1.5\nAuthor: Ann\n{ Wear hats. }").moves
    assert move.details == {"adoption index": "1.5", "author": "Ann"}


@pytest.mark.parametrize(
    ("subject", "meaning"),
    [
        ("[game] Proposal: Hats", "propose Hats: a"),
        ("Tall hats", "propose Tall hats: a"),
        ("Re: Tall hats", "propose: a"),
        ("[Proto] Hats", "unclear"),
    ],
)
def test_the_subject_may_give_a_title(subject, meaning):
    assert summary("I propose: { a }", subject=subject) == meaning


def test_a_suggestion_runs_to_the_next_and_makes_no_other_move():
    text = "I suggest the following change to the Rules:\nA verse\n\n  I vote FOR 1.\n"
    attempt = read(text + "I suggest the following modification(s) to the Mapping (1,2) = 1")
    assert [(move.target, move.text) for move in attempt.moves] == [
        ("rules", "A verse\n\n  I vote FOR 1."),
        ("mapping", "(1,2) = 1"),
    ]
    assert attempt.unclear == ()


def test_the_rest_of_a_judges_letter_is_the_analysis():
    (move,) = read("Hats are worn.\n\nI judge CFJ 1 TRUE. So are boots.").moves
    assert move.analysis.split() == ["Hats", "are", "worn.", "So", "are", "boots."]


def test_a_move_carries_the_senders_own_words():
    assert read("Hello.\nI vote FOR\nproposal 12.").moves[0].source == "I vote FOR proposal 12"


@pytest.mark.parametrize(
    "text",
    [
        "I vote FOR 1-999999999999",
        "I vote FOR 1.\n" * 501,
        "I vote FOR 1-200, 201-400, 401-600",
        "x" * 200_001,
    ],
    ids=["range", "moves", "list", "size"],
)
def test_a_letter_past_a_limit_is_refused_whole(text):
    attempt = read(text)
    assert attempt.moves == () and "more than" in attempt.refused


def test_old_mail_past_a_limit_does_not_spoil_a_new_vote():
    attempt = read("I vote FOR 1.\n? I vote FOR 1-99999\n" + "? old mail\n" * 30_000)
    assert attempt.moves == (Vote(proposal=1, choice="for"),)


def test_tangled_text_is_refused_once_its_steps_are_spent(monkeypatch):
    monkeypatch.setattr("nomicbot.reading.engine.page.MOST_STEPS", 5_000)
    assert "tangled" in read("I vote " * 1000).refused

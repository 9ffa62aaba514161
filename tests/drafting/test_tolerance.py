"""What a rule may say besides its mechanic, and what must never be taken for such words."""

import inspect

import pytest

from nomicbot.drafting import Known, draft
from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.tokens import base_of
from nomicbot.english.nouns import plural, singular

KNOWN = Known(players=("Alice", "Bob"))


def clause_of(prose, known=KNOWN):
    made = draft(prose, known)
    assert not made.unenforced
    return " ".join(made.clause.split())


ON_PASSING = "When a proposal passes, its author gains 3 figs."
ON_FRIDAYS = "Every Friday at noon, each player gains 2 figs."
A_GIFT = "A player may give figs to another player."
ALIKE = [
    (ON_PASSING, "When a proposal passes, the bells ring out and its author finds 3 figs down the well."),
    (ON_PASSING, "Each adopted proposal earns its author 3 figs, no matter how close it was."),
    (ON_PASSING, "Upon the adoption of a proposal, the orchard blooms. Its author gains 3 figs."),
    (ON_PASSING, f"{ON_PASSING} Nothing is gained for a proposal that fails."),
    (ON_FRIDAYS, "At 12:00 UTC on Fridays, every Gardener is paid 2 figs."),
    (ON_FRIDAYS, "Each player, every week at noon on Friday, receives 2 figs."),
    (ON_FRIDAYS, "The cart comes every Friday at noon. Each player gets 2 figs."),
    (A_GIFT, "Any Grocer may give figs to another Grocer. All players are Grocers."),
    (A_GIFT, f"{A_GIFT} Try to give more than you have and the whole thing is off."),
    ("A player may swap 2 figs for a Pie.", "2 figs may be swapped for a Pie."),
]


@pytest.mark.parametrize(("plain", "other"), ALIKE)
def test_another_way_to_say_it_gets_the_same_clause(plain, other):
    assert clause_of(other) == clause_of(plain)


DRAFTS = {
    "Whenever someone votes for your proposal, you gain 1 fig.": "1 fig to the proponent",
    "A player may steal 2 figs from another player unless they have a Dog.": "of target in Dogs",
    "A player may sell 2 Fish for 5 figs each.": "award (5 times 2) figs",
    "A player may hug another player, and both gain 1 Joy.": "[the player, target]",
    "A player may buy a Hat for 5 figs. The"
    " figs go to the Bank.": 'transfer 5 figs from the player to "Bank"',
    "Each Friday, every player earns 1 point of Interest.": "award 1 points to p",
    "A player may build a Raft for 2 figs, which"
    " gives them one Raft.": "2 figs to the player. deliver 1 Rafts to the",
    "You can sell Fish to the cannery for 3 Shells each.": "award (3 times amount) Shells",
    "A player may buy 1 point for 3 figs.": '"I buy <amount:number> points"',
    "Whoever holds the Cup may hand it to another player, and gains 2"
    " points for doing so.": "target. award 2",
    "On 3 May 2030 the player with the most figs wins. On a tie, the game goes on.": ") is 1",
    "On the last day of each month, everyone gains a fig.": "if the day of (now plus 1 days) is 1:",
    "At the end of each Sunday, everyone gains a fig.": "every Monday at 00:00",
    "A judge who rules within 2 days of being assigned gains 1 fig.": "when a judge is assigned: set",
    "Players may send figs to each other. A fifth of each transfer,"
    " rounded down, is lost.": "transfer (amount minus",
    "A player may trade 4 figs for a Pie.": "deliver (amount divided by 4) Pies",
    "If every player has at least 5 figs, all players win.": "is the count of players",
    "If your proposal passes, everyone gains 1 fig.": "for each p in",
    "Players gain 1 fig for making a proposal and 2 more if it passes.": "2 fig to the proponent",
    "When a player leaves, all of their figs are transferred to the Bank.": "figs from the player",
    "Everyone starts with 7 figs. Latecomers start with 3.": "once: for each p in players: award 7",
    "When a CFJ is judged FALSE, its caller loses 2 figs. If it is judged TRUE, that player gains 3.": (
        "3 figs to the plaintiff"
    ),
    "When a proposal passes, its author gains 1 fig. Either way, each voter gains 1 point.": "is decided",
    "When a player votes, they gain 1 fig and 2 more figs if it is Sunday.": "player. if the weekday",
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_a_loose_reading_is_still_exact(prose):
    assert DRAFTS[prose] in clause_of(prose)


@pytest.mark.parametrize(
    "prose",
    [
        "A player may give figs to another player, so long as the gift is not made in exchange for a vote.",
        "Every Monday, each player gains 1 point for tidying their room.",
        "A player may gain 1 point at the gym.",
        "When a proposal passes, rain permitting, its author gains 3 figs.",
        "When a proposal passes, its author pays 3 figs to the Speaker.",
        "It costs 2 figs to propose. A player who lacks manners may not propose.",
        "A player may send figs to another player. Each parcel costs the sender a little dignity.",
        "Each Monday, everyone gains a fig. Not at sea.",
        "Each Vegetarian gains 1 point every day.",
        "Figs go stale.",
        "When a player leaves, half of their figs go to each remaining player.",
        "A player may buy Arrows at 3 for 2 figs.",
        "Whenever someone joins, you gain 1 fig.",
        "A player may give figs to another player. They can't give them back.",
        "Each Monday the leader gains 6 points. Ties are broken by seniority.",
        "No player may have more than 10 figs. A player who goes over loses them all.",
        "Whenever a player finds a loophole, they gain 5 points.",
        "A judge who delivers judgement promptly gains 4 figs.",
        "Each Monday every player gains 3 figs, as the Treasurer sees fit.",
        "Points can be exchanged for figs one for one, in either direction.",
    ],
)
def test_a_condition_is_never_taken_for_colour(prose):
    assert draft(prose, KNOWN).clause is None


def test_a_word_that_another_rule_gives_to_some_players_is_not_everyone():
    prose = "Every day, each Knight gains 1 point."
    assert draft(prose, Known(prose=("The Queen may dub a player a Knight.",))).clause is None
    assert clause_of(prose, Known(prose=("Players are known as Knights.",))) == clause_of(prose)


def test_a_figure_of_speech_is_no_currency():
    assert "bubble" not in clause_of("When a player has 9 figs, their bubble bursts: they lose 9 figs.")


def test_a_move_is_tested_before_it_is_paid_for_and_two_words_can_name_a_currency(club):
    club.adopt("A player may spend one Wet Sponge to gain 2 figs. A player with no Wet Sponge may not do so.")
    club.order("AWARD 1 Wet Sponge TO Bob")
    club.post("Bob", "I spend one Wet Sponge to gain 2 figs.")
    assert club.state()["holdings"]["Bob"]["figs"] == 2


def test_a_judge_is_timed_from_being_assigned(club):
    club.adopt("A judge who delivers judgement within 2 days of being assigned gains a Wig.")
    club.post("Alice", "I call for judgement: { A crown is a hat. }")
    club.wait(days=3)
    club.order("ASSIGN CFJ 1 TO Carol")
    club.post("Carol", "I judge CFJ 1 TRUE.")
    assert club.state()["holdings"]["Carol"]["wigs"] == 1


def test_the_forms_of_words():
    participles = ("sold", "traded", "stacked", "swapped", "carried", "exchanged", "deposited")
    assert [*map(base_of, participles)] == ["sell", "trade", "stack", "swap", "carry", "exchange", "deposit"]
    assert (singular("Doves"), singular("wolves"), plural("Cow")) == ("Dove", "wolf", "Cows")


def test_every_builder_takes_the_parts_of_its_pattern():
    rows = [row for table in (GRAMMAR.openers, GRAMMAR.extenders) for each in table.values() for row in each]
    assert all(inspect.signature(row.build).bind(*[0] * row.parts) for row in rows if callable(row.build))

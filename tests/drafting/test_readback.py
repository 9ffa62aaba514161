"""Any clause can be said in English, and what is said is what the clause does."""

import re
from pathlib import Path

import pytest

from nomicbot.drafting import Known, draft
from nomicbot.drafting.readback import is_plain, outline, read_back
from nomicbot.game.assembly import MECHANICS

RELEASED_NAMES = {"taketurn", "noteturn", "steerable"}  # Other rules may use them.
ROOT = Path(__file__).parents[2]


def english(source):
    return outline(read_back(MECHANICS.parse(source)))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "when a vote is cast: award 10 times 3 points to the player.",
            "When a vote is cast, the voter gains 30 points.",
        ),
        (
            'figure goal is "sixty". to decide who has won: '
            "answer each p in players where the score of p is at least goal.",
            "The game is won by each player who has at least 60 points.",
        ),
        (
            "when a proposal is adopted: for each p in opponents: take 1 points from p. end for.",
            "When a proposal is adopted, each player who voted AGAINST loses 1 point.",
        ),
        (
            'currency "coins" starting at 10 never below 0.',
            "Each player starts with 10 coins, and so does each newcomer.\n"
            "- No player ever has fewer than 0 coins.",
        ),
        (
            'move "I (give|hand) <n:number> (coins|coin) to <p:player> [please]": '
            "transfer n coins from the player to p.",
            'When a player writes something like "I give 2 coins to Bob please", '
            "the player gives the stated number of coins to the named player, and is refused if unable to.",
        ),
        (
            'move "I set <a:player> on <b:player>": take 1 points from b.',
            'When a player writes something like "I set Bob on Carol", the 2nd named player loses 1 point.',
        ),
        (
            'move "I tip <p:player> <n:number>": require p is in players and p is not the player else "No.". '
            'require n is whole and n is more than 0 else "No.".',
            'When a player writes something like "I tip Bob 2", it is refused unless all of these hold:\n'
            "  - The named player is another player.\n  - The stated number is a whole number above 0.",
        ),
        ("once: take 1 kudos from the game.", "Once, on taking effect, the game loses 1 kudos."),
        (
            'figure rate is "1". when a proposal is decided: '
            "award (rate times the votes for) points to the game.",
            "When a proposal is decided, the game gains as many points as the count of FOR votes.",
        ),
        (
            'once: for each c in ["red", "blue"]: award 2 c to the game. end for.',
            'Once, on taking effect, for each one among ("red" and "blue"), the game gains 2 of that one.',
        ),
        (
            'figure goal is the text "Bank". once: let known be the place named goal. '
            "to decide who has won: answer each p in players "
            "where the whereabouts of p is the place named goal.",
            "Once, on taking effect, the bot checks that it can find Bank.\n"
            "- The game is won by each player whose piece is at Bank.",
        ),
        (
            "to decide whether a vote may change: answer (if now is now then 1 else 2) is 2.",
            "A vote may change if (1 if the present time is the present time, and otherwise 2) is 2, "
            "and not otherwise.",
        ),
        ("to decide whether a vote may change: answer no.", "A vote may not change."),
        (
            "once: award (1 plus the count of players) times 2 points to the game.",
            "Once, on taking effect, "
            "the game gains as many points as (1 plus the number of players) times 2.",
        ),
    ],
)
def test_a_clause_in_english(source, said):
    assert english(source) == f"- {said}"


def test_a_name_is_not_read_as_its_expression_once_that_has_changed():
    said = english(
        "when a player joins: let purse be the score of the player. "
        "take purse points from the player. award purse points to the game."
    )
    assert 'The "purse" is the player\'s score' in said and "game gains as many points as the purse" in said


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "define rich of p: answer the score of p is at least 9.",
            'X counts as "rich" when X has at least 9 points.',
        ),
        (
            "define tax of p: answer the score of p divided by 2.",
            'The "tax" of X is X\'s score divided by 2.',
        ),
        ("define payday: award 1 points to the game.", 'To carry out the "payday", the game gains 1 point.'),
        (
            "once: let chosen be each p in players where the score of p is more than 3. "
            "let chosen2 be the largest of (the score of p for each p in players). "
            "for each p in chosen: take chosen2 points from p. end for.",
            "Each of those players loses that many points.",
        ),
    ],
)
def test_definitions_and_working_values_are_said_without_made_up_names(source, said):
    assert english(source).endswith(said) and "chosen" not in english(source)


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ('move "I wave": award 1 points to the player.', True),
        ("define payday: award 1 points to the game.", False),
        ('once: say "There are {the count of players}.".', False),
        ("once: " + "award 1 points to the game. " * 40, False),
    ],
)
def test_a_clause_is_plain_if_it_is_short_and_shows_no_workings(source, plain):
    assert is_plain(read_back(MECHANICS.parse(source))) is plain


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        (
            "A week after a proposal fails, its author gains 3 figs.",
            "1 week later, if the proposal's author is still a player, the proposal's author gains 3 figs.",
        ),
        (
            "All gains of figs are tripled.",
            "When a player gains figs, the gain is changed to 3 times the gain.",
        ),
        (
            "Losses of figs are reduced by 2.",
            "the loss is changed to the larger of 0 and (the loss minus 2).",
        ),
        (
            "A player may send any number of figs to another player. The figs arrive after 3 days.",
            "3 days later, the named player gains the stated number of figs.",
        ),
        (
            "When a player reaches 50 points, they gain 2 figs.",
            "at least 50 points, and that was not so before",
        ),
        ("The first time a player votes, they gain 2 figs.", "at most once in the whole game for the voter"),
        ("A judge who does not rule within 2 days loses 4 points.", "if by then the case's status is"),
        ("Everyone starts with 7 figs. Latecomers start with 3.", "has not yet had the starting fig grant"),
        (
            "Every Sunday, the figs in the pot are shared equally among all players, rounded down.",
            "gains an equal share of Pot's balance of figs, rounded down, which is taken from Pot.",
        ),
        (
            "When a proposal is adopted, 12 figs are split evenly among those who voted for it.",
            "each player who voted FOR gains an equal share of 12 figs.",
        ),
        ("Nobody may submit consecutive proposals.", "refused if the game's last proposer is the proposer."),
        ("A player wins if two of their proposals in a row pass.", "adopted in a row goes back to 0."),
    ],
)
def test_a_draft_is_said_without_its_bookkeeping(prose, said):
    whole = english(draft(prose, Known(players=("Alice",))).clause)
    assert said in whole
    assert not re.search(r'timer|delays|correction|parcel|portion|reached 1|noted|called "|of "', whole)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('move "I rest": cancel the timer "egg" for the player.', "a timer called"),
        ("when a timer ends: finish the game.", "the game ends"),
        ('when a timer ends where timer is "ham": finish the game.', "the game ends"),
        ("define ping: do pong. define pong: do ping.", 'the "ping"'),
    ],
)
def test_nothing_is_left_out_unless_it_is_said_elsewhere(source, said):
    egg = (
        'move "I boil": start the timer "egg" for the player lasting 3 hours. '
        'when a timer ends where timer is "egg": award 7 points to holder. '
    )
    assert said in english(egg + source) and "gains 7 points" in english(egg + source)


@pytest.mark.parametrize(
    ("heads", "more"), [("supporters", ""), ("players", "award portion points to the game.")]
)
def test_a_division_is_called_an_equal_share_only_if_that_is_all_it_is(heads, more):
    assert "equal share" not in english(
        "when a proposal is adopted: let portion be the score of the game. "
        f"let portion2 be the largest of [1, the count of {heads}]. "
        f"for each p in players: award (portion divided by portion2) points to p. end for. {more}"
    )


def test_a_second_name_for_a_definition_is_not_said():
    source = "define pay-day of p: award 1 points to p. define payd of p: do pay-day of p."
    assert english(source) == '- To carry out the "pay day" for X, X gains 1 point.'


def test_what_follows_an_answer_happens_only_otherwise():
    said = english(
        "to decide the weight of a vote: if the score of the player is 0: answer 2. end if. answer 1."
    )
    assert said.endswith("a vote counts as 2.\n  - Otherwise, a vote counts as 1.")


def test_every_part_of_every_bundled_clause_is_said_without_its_notation():
    files = [*ROOT.glob("nomicbot/packs/*/rules.txt"), *ROOT.glob("nomicbot/packs/ready_made/*.toml")]
    marks = r"""(?s)(?:\nClause:|\nclause = (?:'''|\"\"\"))(.*?)(?:End clause\.|'''|\"\"\")"""
    sources = [source for file in files for source in re.findall(marks, file.read_text())]
    assert len(sources) > 80
    for source in sources:
        clause = MECHANICS.parse(source)
        bullets = read_back(clause)
        unsaid = len(clause.terms) + len(clause.currencies) + len(clause.definitions.keys() & RELEASED_NAMES)
        assert len(bullets) >= len(clause.blocks) - unsaid
        assert not re.search(r"taketurn|steerable|<\w+:|\||\bend (if|for)\b|SyntaxNode", outline(bullets)), (
            source
        )


@pytest.mark.parametrize(
    "body",
    [
        "say " + "the friend of " * 40 + "the game.",
        "let n0 be 1. " + "".join(f"let n{n + 1} be n{n} plus n{n}. " for n in range(400)) + "say n400.",
        "let n0 be now. " + "".join(f"let n{n + 1} be [[n{n}]]. " for n in range(400)) + "say n400.",
        "if now is now: stop. end if. say 1. " * 400,
    ],
    ids=["nested", "doubling", "chained", "forking"],
)
def test_a_contorted_clause_is_said_in_proportion(body):
    assert len(english(f"once: {body}")) < 5 * len(body)


def test_every_expression_in_the_manual_can_be_said():
    rows = re.findall(
        r"(?m)^\| `([^`]*)` \|", (ROOT / "docs/clauses.md").read_text().partition("### Numbers")[2]
    )
    expressions = rows[: rows.index("every Monday at 00:00")]
    assert len(expressions) > 50
    for expression in expressions:
        assert re.fullmatch(
            r"(?s)- Once, on taking effect\W+[Tt]he bot says \S.*", english(f"once: say {expression}.")
        )

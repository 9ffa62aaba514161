import json
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from nomicbot.clauses import ClauseError, Meter, Refusal, Thing, Vocabulary, from_json, parse, run, to_json
from tests.clauses import samples
from tests.clauses.toy import ADOPTED, ALICE, BOB, CAROL, CAST, CLOSE, CREATED, GAME, Toy, shown, value_of


def test_a_question_is_answered_exactly_and_with_its_reason():
    toy = Toy(samples.ADOPTION)
    result = toy.ask(ADOPTED, proposal=Thing("proposal", 2), votes_for=2, voters=toy.players)
    assert (result.answered, result.value, result.because) == (True, True, "it needs 2/3 of all 3 players")


def test_a_block_whose_condition_fails_does_not_match():
    result = Toy(samples.ADOPTION).ask(ADOPTED, proposal=Thing("proposal", 1), votes_for=2, voters=[])
    assert not result.matched
    assert not result.answered


def test_a_vote_started_on_tuesday_closes_at_the_end_of_friday():
    assert Toy(samples.CLOSING).ask(CLOSE).value == datetime(2024, 1, 6, tzinfo=UTC)


def test_days_end_in_the_zone_of_the_game():
    toy = Toy(samples.CLOSING)
    toy.zone = ZoneInfo("Asia/Tokyo")
    assert toy.ask(CLOSE).value == datetime(2024, 1, 6, 15, tzinfo=UTC)


def test_a_schedule_keeps_local_time_when_the_clocks_change():
    schedule = Toy("every day at 12:00: stop.").clauses[0].schedules[0]
    due = schedule.next_after(datetime(2024, 3, 30, 12, tzinfo=UTC), ZoneInfo("Europe/London"))
    assert due == datetime(2024, 3, 31, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (samples.WEEKLY, "every Monday at 00:00"),
        ('figure days is "three". every days days: stop.', "every 3 days"),
        ('every limit: stop. figure limit is "one week".', "every week"),
        ('figure lunch is "noon". every day at lunch: stop.', "every day at 12:00"),
        ('figure ending is "June 1, 2001". on ending: stop.', "on 1 June 2001 at 00:00"),
        ("on 2001-06-01: stop.", "on 1 June 2001 at 00:00"),
        ("every three months: stop.", "every three months"),
    ],
)
def test_a_schedule_describes_itself(source, words):
    assert Toy(source).clauses[0].schedules[0].describe() == words


def test_a_date_falls_due_once():
    schedule = Toy("on 1 June 2001: stop.").clauses[0].schedules[0]
    assert schedule.next_after(datetime(2001, 6, 1, tzinfo=UTC), UTC) is None


def test_a_new_move_has_conditions_and_effects():
    toy = Toy(samples.SHOP)
    clause, (move,) = toy.clauses[0], toy.clauses[0].moves
    assert (move.who, move.help) == ("anyone", "Buys tokens.")
    assert move.slots == {"amount": "number", "colour": "word"}
    assert toy.run(move.block, player=BOB, amount=4, colour="red").said == ["4 red tokens"]
    assert (toy.ledger[BOB, "red"], toy.log) == (4, ["a purchase"])
    assert toy.run(clause.reports[0].block).said == ["Alice: 3", "Bob: 2", "Carol: 3"]
    assert toy.run(clause.currencies[0]).value == ("Black", "Red", "Gold")
    with pytest.raises(Refusal, match=r"^There is no pink\.$"):
        toy.run(move.block, player=BOB, amount=4, colour="pink")


def test_a_guard_refuses_only_where_its_condition_holds():
    toy = Toy(samples.LEADERS)
    toy.fire(CAST, voter=ALICE, place="official")
    with pytest.raises(Refusal, match="Only an official list counts"):
        toy.fire(CAST, voter=ALICE, place="Unofficial")


def test_a_generation_on_a_sixteen_square_grid_fits_the_budget_several_times():
    toy = Toy(samples.LIFE)
    toy.fire(CREATED, rule=Thing("rule", 10))
    assert toy.values[GAME, "live"] == {(2, 1), (2, 2), (2, 3)}
    assert toy.meter.spent * 4 < toy.meter.steps


def test_definitions_are_shared_and_use_their_own_figures():
    toy = Toy(
        'figure goal is "1". once: do pay of Bob and 100. say leaders. '
        "say the gap of (9, 2). say Bob is rich.",
        samples.LEADERS,
        "define pay of p and n: award n points to p. define Bob: answer item 2 of players.",
        "define gap of a and b: answer a minus b. define rich of p: answer its score is more than 9.",
    )
    assert toy.once().said == ["Bob", "7", "yes"]


@pytest.mark.parametrize(
    "name", ["days", "share", "number", "first", "place", "limit", "count", "end", "set", "move", "players",
             "item", "sorted", "now", "answer", "every", "to", "one", "award", "note", "times", "new"]
)  # fmt: skip
def test_an_ordinary_word_can_be_a_name(name):
    toy = Toy(f"once: let {name} be 2. set {name} to {name} plus 1. award {name} gold to 1. say [{name}, 0].")
    assert toy.once().said == ["3 and 0"]
    assert toy.ledger[1, "gold"] == 3
    assert value_of(f"{name} times 2", f'figure {name} is "two".') == 4


def test_words_of_a_later_release_do_not_change_a_stored_clause():
    later = Vocabulary()
    later.fact("bonus")(lambda host: 99)
    later.fact("bonus plus <n>")(lambda host, n: 99)
    later.fact("the strength of <who>")(lambda host, who: 99)
    later.property("player", "strength")(lambda host, who: 99)
    later.property("any", "double")(lambda host, n: 99)
    later.effect("set <what> to <value>")(lambda host, what, value: None)
    source = """figure bonus is "2". attribute strength of a player starting at 3.
        define double of n: answer n times 2.
        move "Go": let x be 0. set x to bonus plus the double of the strength of player. say x."""
    toy = Toy(source)
    assert run(parse(source, later).moves[0].block, toy, {"player": ALICE}, Meter()).said == ["8"]


def test_effects_may_begin_with_words_of_the_language():
    toy = Toy('once: move "pawn" to "Bank". set cell 1, 2 to 1. end the game. move "I rest": stop.')
    toy.once()
    assert toy.log == [("pawn", "Bank"), (1, 2, 1), "over"]
    assert toy.clauses[0].moves[0].pattern == "I rest"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("each p in the open proposals where p is in debate", "Proposal 1"),
        ("each p in the open proposals where p is not in debate", "Proposal 2"),
        ("the number of votes of the first of the open proposals", "4"),
        ("each p in players where p sits next to the first of players", "Bob"),
        ("the holding of the first of players in gold plus 1", "1"),
        ('players without "bob"', "Alice and Carol"),
        ('"carol" is in players', "yes"),
        ("the count of each p in players where p is not the last of players", "2"),
        ("no p in players has the score of p is 1", "yes"),
        ("1 is yes or nothing is not nothing", "no"),
        ("the sum of [1 day, 12 hours]", "1 day and 12 hours"),
        ("(p for each p in [1, 2]) plus [3]", "1, 2 and 3"),
        ("-2.5 rounded", "-2"),
        ("2 + 3 * 4 - 6 / 4", "25/2"),
    ],
)
def test_phrases_and_operators_combine(expression, value):
    assert shown(expression) == value


def test_an_attribute_may_share_its_name_with_a_built_in_word():
    source = 'attribute words of the game starting at the set of ["a"]. attribute position of a player.'
    assert shown('the words of the game union the words of "b c"', source) == "a, b and c"
    assert value_of("the position of the first of players is in [nothing]", source) is True


def test_a_loop_hides_a_name_only_while_it_lasts():
    assert Toy("once: let x be 1. for each x in [5]: say x. end for. say x.").once().said == ["5", "1"]


def test_a_whole_result_is_an_int():
    assert type(value_of("two thirds times 3")) is int


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ("1 divided by 0", "divided by zero"),
        ("1 mod 0", "divided by zero"),
        ('1 plus "x"', 'the number 1 plus the text "x"'),
        ("item 4 of players", "no item 4 in a list of 3"),
        ("the count of 5", '"count" needs a list, but this is the number 5'),
        ("the numbers from 1 to 2.5", "must be a whole number"),
        ("if 1 then 2 else 3", "Expected yes or no, but this is the number 1"),
        ("the colour of the first of []", "the colour of nothing"),
        ("playrs", 'Did you mean "players"'),
        ("now is at least 3", "cannot tell whether"),
        ('a roll from 1 to 6 for "fun"', "A question may not change the game or roll dice"),
        ('Thing sits next to "x"', 'No rule in force defines "thing"'),
    ],
)
def test_a_failure_names_its_place_and_cause(expression, complaint):
    with pytest.raises(ClauseError, match=f"^Line 1, at .*{complaint}"):
        value_of(expression)


def test_an_answer_of_the_wrong_type_fails():
    with pytest.raises(ClauseError, match="must be a time, but it is the number 3"):
        Toy("to decide the close of a vote: answer 3.").ask(CLOSE)


def test_a_question_cannot_act_through_another_clause():
    toy = Toy("to decide the close of a vote: do cheat. answer now.", "define cheat: end the game.")
    with pytest.raises(ClauseError, match="A question may not change the game"):
        toy.ask(CLOSE)
    assert toy.log == []


def test_a_host_function_that_trips_fails_the_clause():
    toy = Toy('move "Sit": say player sits next to player.')
    with pytest.raises(ClauseError, match="could not be done"):
        toy.run(toy.clauses[0].moves[0].block, player=Thing("player", "Gone"))


def test_every_kind_of_value_survives_json():
    value = (
        None,
        True,
        1,
        Fraction(2, 3),
        "é",
        Toy.now,
        timedelta(days=-1, microseconds=1),
        Thing("rule", 1),
    )
    value += (frozenset({CAROL, 1, "a", (1, 2)}), ())
    again = from_json(json.loads(json.dumps(to_json(value))))
    assert again == value
    assert list(map(type, again)) == list(map(type, value))

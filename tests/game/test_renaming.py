"""A player's change of name."""

from dataclasses import fields

from nomicbot.game.assembly import MECHANICS
from nomicbot.game.core import PlayerName, State, record
from nomicbot.game.core.records.names import naming_fields
from nomicbot.game.core.records.people import PlayerJoined
from nomicbot.game.renaming.records import PlayerRenamed
from tests.club import HATS, LIST, MONDAY, TRIO


def test_a_renamed_player_keeps_points_votes_proposals_and_address(club):
    award = club.order("AWARD 5 points TO Alice")
    club.put_to_vote(HATS, "Alice")
    assert "now called Ali" in club.post("Alice", "I change my name to Ali.")
    assert club.scores() == {"Ali": 5, "Bob": 0, "Carol": 0}
    assert (club.proposal(1)["author"], club.proposal(1)["votes"]) == ("Ali", {"Ali": "for"})
    assert any("Alice is now called Ali" in sent for sent in club.sent_to(LIST))
    club.order(f"VOID MESSAGE {award.body.split('This was message ')[1].split('.')[0]}")
    club.order("AWARD 2 points TO Alice")
    assert club.scores() == {"Ali": 2, "Bob": 0, "Carol": 0}
    club.post("Bob", "I vote FOR proposal 1.")
    club.wait(days=4)
    club.post("Carol", "I change my name to Cat.")
    assert "NOT RECORDED" not in club.order("RETALLY 1") and club.proposal(1)["status"] == "adopted"
    club.post("Carol", "I change my name to Carol.")
    assert "is taken" in club.post("Bob", "I change my name to alice.")
    assert "is taken" in club.post("Dave", "I join the game as Alice.")
    club.reply("Alice", club.tell("Alice", "Please call me Alice from now on"), "yes")
    assert sorted(club.scores()) == list(TRIO)


def test_a_clause_that_holds_a_player_follows_the_name(found):
    club = found("suber")
    club.join(*TRIO)
    club.put_to_vote(HATS, *TRIO)
    club.tell("Bob", "Could you rename me Zed?")
    assert "It is Zed's turn" in club.tell("Carol", "STATUS")
    club.put_to_vote("Players sing.", "Alice", "Bob", "Carol", by="Bob")
    assert club.tell("Alice", "Whose turn is it?").body.strip() == "It is Carol's turn, in circuit 1."
    assert "The judge is Zed" in club.post("Alice", "I call for judgement: { A crown is a hat. }")


def test_a_rule_that_goes_by_the_alphabet_keeps_a_player_in_place_and_tells_of_turns(club):
    club.order(
        "ATTACH TO RULE 29 { every Friday: let next be the first of (each p in players where the name of p"
        """ is after "Alice"). announce "It is {next}'s turn to sing.". }"""
    )
    assert "comes before Carol" in club.post("Bob", "I change my name to Zed.")
    assert "now called Bobby" in club.post("Bob", "I change my name to Bobby.")
    (told,) = (sent for sent in club.wait(days=4) if "your turn" in sent)
    assert (told.subject, told.recipients) == ("[Reminder] It is your turn to sing", ("bob@example.org",))


def test_a_field_that_is_called_after_a_player_says_that_it_holds_one():
    roles = {"player", "holder", "author", "voter", "plaintiff", "defendant", "judge", "winners"}
    unmarked = {
        kind.__name__
        for kind in (*MECHANICS.shapes, *MECHANICS.events.values())
        if roles & ({field.name for field in fields(kind)} - naming_fields(kind).keys())
    }
    assert unmarked == {"Suggestion", "SuggestionApplied"}


def test_a_new_table_follows_a_change_of_name_by_its_types_alone():
    @record("cheers")
    class Cheer:
        giver: PlayerName
        takers: tuple[PlayerName, ...] | None
        words: str

    state = State()
    state.apply(PlayerJoined("Alice", MONDAY), MONDAY)
    state[Cheer].put(Cheer("Alice", ("Bob", "Alice"), "Alice"))
    state.apply(PlayerRenamed("Alice", "Ali"), MONDAY)
    assert state[Cheer].all() == [Cheer("Ali", ("Bob", "Ali"), "Alice")]

"""Starts, floors, caps, transfers, rations, further wins, posts and timers."""


def enact(club, clause):
    club.change(f'Enact a new rule: "So it goes." Clause: {clause} End clause.')


def held(club, currency):
    return {name: holds[currency] for name, holds in club.state()["holdings"].items() if currency in holds}


def test_a_start_is_paid_once_to_each_player(club):
    enact(club, 'currency "figs" starting at 4.')
    club.post("Bob", "I leave the game.")
    club.join("Bob", "Dave")
    club.order('ATTACH TO RULE 30 { currency "figs" starting at 9. currency "nuts" starting at 1. }')
    assert held(club, "figs") == dict.fromkeys(["Alice", "Bob", "Carol", "Dave"], 4)
    assert held(club, "nuts") == dict.fromkeys(["Alice", "Bob", "Carol", "Dave"], 1)


def test_an_award_stops_at_the_floor_and_the_cap(club):
    club.order("AWARD -5 points TO Carol")
    enact(club, 'currency "points" never below -2 never above 50.')
    club.order("AWARD 500 points TO Alice\nAWARD -9 points TO Bob")
    assert club.scores() == {"Alice": 50, "Bob": -2, "Carol": -2}
    assert club.state()["game"]["winners"] == []


def test_a_rationed_transfer_refuses_what_is_negative_unaffordable_or_too_often(club):
    enact(
        club,
        'currency "figs" starting at 4. move "I lend <n:number> to <other:player>":'
        ' ration the player to 1 "loan" since the start of the day of now.'
        " transfer n figs from the player to other.",
    )
    assert "negative" in club.post("Alice", "I lend -1 to Bob.")
    assert "cannot spare 5 figs" in club.post("Alice", "I lend 5 to Bob.")
    club.post("Alice", "I lend 1 to Bob.")
    assert 'The limit for "loan" is 1' in club.post("Alice", "I lend 1 to Bob.")
    club.wait(days=1)
    club.post("Alice", "I lend 2 to Bob.")
    assert held(club, "figs") == {"Alice": 1, "Bob": 7, "Carol": 4}


def test_a_tally_keeps_its_total_when_it_forgets_the_times(club):
    enact(
        club,
        'move "I knock": count 2 "knocks" for the player.'
        ' say "{the tally of "knocks" for the player since the start of the game} in all,'
        ' {the tally of "knocks" for the player since (now minus 1 week)} lately".',
    )
    club.post("Bob", "I knock.")
    club.wait(days=71)
    assert "4 in all, 2 lately" in club.post("Bob", "I knock.")


def test_a_further_way_to_win_clashes_with_no_other_and_can_be_barred(club):
    enact(
        club,
        "to decide who also wins: answer each p in players where the score of p is 7."
        ' to decide who cannot win: answer ["Alice"].',
    )
    club.order("AWARD 100 points TO Alice")
    club.order("AWARD 7 points TO Bob")
    assert club.state()["game"]["winners"] == ["Bob"] and not club.queue()


def test_a_timer_posts_to_the_list_unless_it_is_cancelled(club):
    enact(
        club,
        'move "I boil an egg": start the timer "egg" for the player lasting 3 hours.'
        ' move "I give up": cancel the timer "egg" for the player.'
        ' when a timer ends: award 1 points to the holder. post "{holder} may eat." under the subject "Egg".',
    )
    club.post("Alice", "I boil an egg.")
    club.post("Bob", "I boil an egg.")
    club.post("Bob", "I give up.")
    assert club.wait(hours=2) == []
    (sent,) = club.wait(hours=2)
    assert "[Notice] Egg" in sent and "Alice may eat." in sent and "Alice gains 1 point" in sent
    assert club.scores()["Bob"] == 0

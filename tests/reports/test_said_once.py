"""Mail says a thing once, and without a clause's workings."""

from tests.club import TRIO


def test_a_move_that_fails_is_answered_however_its_clause_or_its_maker_words_it(club):
    club.order(
        'ATTACH TO RULE 29 { currency "swords". move "I duel": refuse "". '
        'move "I sell <n:number> swords": charge n swords to the player. }'
    )
    assert "NOT RECORDED. The rules do not allow it. (Rule 29)" in club.post("Bob", "I duel.")
    assert 'Under rule 29, write something like "I sell' in club.post("Bob", "I sell my old sword.")
    assert club.post("Bob", "I sell insurance.") is None


def test_like_awards_are_told_as_one(club):
    club.order(
        'ATTACH TO RULE 29 { move "I treat": for each p in players: '
        "take 2 points from the game. award 2 points to p. end for. }"
    )
    body = club.post("Bob", "I treat.").body
    assert (body.count("loses"), body.count("gains 2 points")) == (1, 3) and "loses 6 points" in body


def test_an_example_in_which_nothing_changes_is_not_given(club):
    preview = club.tell(
        "Bob", "PREVIEW { Every Monday the richest player gives 2 figs to the poorest player. }"
    )
    assert "pays 2 figs, split equally" in preview and "each have 0 figs. The time" not in preview


def test_a_turn_and_a_new_figure_in_an_intricate_rule(found):
    club = found("suber")
    club.join(*TRIO)
    assert club.last("It is your turn").body.startswith("Make your move")
    preview = club.tell("Alice", 'PREVIEW { Amend rule 201 by replacing "ten days" with "five days". }')
    assert 'as before, with "five days" in place of "ten days".' in preview and "motion" not in preview


def test_one_person_with_two_offices_is_briefed_once(found):
    (briefing,) = found("curvature").sent_to("admin@example.org")
    assert "You are the administrator and scribe" in briefing and "DIGEST" in briefing

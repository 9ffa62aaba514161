"""Trades and bids in the words of people who read no manual."""

import pytest


@pytest.fixture
def market(club):
    club.adopt("Everyone starts with 50 coins and 9 biscuits. Players can give coins to each other.")
    club.change('Enact the ready-made rule "trades".\nEnact the ready-made rule "sealed auction".')
    return club


def test_an_offer_in_other_words_is_asked_about_and_is_never_a_gift(market):
    for written in (
        "Carol, I'll give you 3 coins for a biscuit",
        "I'll give Carol three coins for one of her biscuits.",
        "I give Carol 3 coins for a biscuit",
        "I offer Carol 3 coins for her biscuit",
        "Hi Carol,\nwant to swap 3 coins for a biscuit?\n\nBob",
        "How about 3 coins for your biscuit, Carol?",
        "Carol, will you sell me a biscuit for 3 coins?",
    ):
        receipt = market.post("Bob", written)
        assert "Did you mean this? I offer Carol 3 coins for 1 biscuit" in (receipt or ""), written
        assert "loses" not in receipt
    assert "Bob offers Carol" in market.reply("Bob", receipt, "yes")
    for talk in (
        "Carol, I'll give you a lift for a fiver",
        "Carol, I'd never give 3 coins for a biscuit",
        "Deal!",
    ):
        assert market.post("Bob", talk) is None, talk
    refusal = market.tell("Bob", "I bid 2")
    assert "You have only 0 points" in refusal and "The list is" not in refusal
    market.order("AWARD 5 points TO Bob")
    assert "Did you mean this? I bid 1 point." in market.tell("Bob", "my bid is 1 point")
    assert "I give 2 coins to Carol" in market.post("Bob", "Here Carol, have 2 coins")


def test_a_word_answers_the_offer_above_it(market):
    def offer(terms):
        market.post("Bob", f"I offer Carol {terms}.")
        return market.last("[Notice] Bob offers")

    for answer in ("Deal!", "I accept", "Deal, Bob\n\nCarol"):
        notice = offer("3 coins for 1 biscuit")
        assert "Did you mean this? I accept" in market.reply("Carol", notice, "yes please", public=True)
        assert market.reply("Alice", notice, answer, public=True) is None
        assert "Carol gains 3 coins" in market.reply("Carol", notice, answer, public=True), answer
    assert "Bob has no offer open to you" in market.reply("Carol", notice, "Deal", public=True)
    offer("1 coin for 2 biscuits")
    assert market.reply("Carol", notice, "Deal, if you add a hat", public=True) is None
    assert "Did you mean this? I accept Bob's offer." in market.reply("Carol", notice, "Deal", public=True)
    assert "Did you mean this? I decline Bob's offer." in market.reply(
        "Carol", notice, "no thanks", public=True
    )


def test_a_ready_made_rule_is_proposed_by_its_name(club):
    for written in (
        'Enact the ready-made rule "trades".',
        "Let's use the ready-made trades rule",
        'I propose we enact the ready-made rule "trades"',
    ):
        assert 'I propose: { Enact the ready-made rule "trades". }' in club.post("Bob", written), written
    assert club.post("Bob", "Let's use the ready-made pastry") is None

"""The service with a real game behind it."""

from datetime import UTC, datetime, timedelta

import pytest

from nomicbot.game.proposals.records import Proposal
from nomicbot.service.running.runner import READING
from tests.servers.loopback import free_port, wait_for
from tests.service.bot import BOT, LIST, ago, letter

VOTES = [letter(name, "I vote FOR proposal 1.") for name in ("Alice", "Bob")]


def proposal(bot):
    with bot.store() as store:
        return store.state[Proposal].need(1)


@pytest.fixture
def voting(bot, account):
    """A vote opened five days ago, and the bot has not run since."""
    moves = ['I propose "Peace": { Repeal rule 29. }', "I call for a vote on proposal 1."]
    for raw in letter("Alice"), letter("Bob"), *(letter("Alice", move) for move in moves):
        account.deliver(raw, ago(days=5))
    bot.ahead = timedelta(days=-5, minutes=1)
    assert not bot.configure(imap=account.settings).once()
    assert proposal(bot).status == "voting"
    bot.ahead = timedelta()
    return bot


def test_votes_that_wait_out_an_outage_count_though_a_later_move_was_played_first(voting, account):
    for raw in VOTES:
        account.deliver(raw, proposal(voting).closes - timedelta(seconds=1))
    with voting.configure(imap={"port": free_port()}).running() as service:
        voting.do(service.submit(letter("Carol"), "shell", vouched=True))
        voting.rest()
    assert proposal(voting).status == "voting"
    voting.configure(imap=account.settings).once()
    assert proposal(voting).status == "adopted"


def test_the_bot_wakes_for_a_deadline_with_no_mail_and_no_poll(voting, account):
    for raw in VOTES:
        account.deliver(raw, ago(days=4, hours=23))
    closes = proposal(voting).closes
    voting.ahead = closes - datetime.now(UTC) - timedelta(hours=1)
    with voting.configure(imap={"idle": False, "poll_seconds": 3600}).running():
        voting.rest()
        assert proposal(voting).status == "voting"
        voting.ahead = closes - datetime.now(UTC) - timedelta(seconds=0.5)
        wait_for(lambda: proposal(voting).status == "adopted")


def test_run_once_relays_a_post_from_one_mailbox_and_fails_when_it_cannot_read(
    bot, account, sink, monkeypatch
):
    monkeypatch.setattr("nomicbot.cli.run.start_logging", lambda level: None)
    bot.configure(imap=account.settings, smtp=sink.settings, list={"mode": "builtin"})
    posts = [letter(name, to=f"Game <{LIST}>") for name in ("Alice", "Bob")]
    for raw in *posts, letter("Bob", "Nice hat.", to=f"Game <{LIST}>"), letter("Bob", "Psst.", to=BOT):
        account.deliver(raw)
    assert bot.command("run", "--once") == (0, "")
    read = "".join(message.as_string() for message in sink.to("alice@example.org"))
    assert ("Nice hat." in read, "Psst." in read) == (True, False)
    code, text = bot.configure(imap={"port": free_port()}).command("run", "--once")
    assert (code, text.startswith(READING)) == (1, True)


def test_send_says_how_to_make_a_changed_list_address_count(bot):
    bot.configure(list={"address": "new@lists.example.org"})
    advice = "MAKE LIST new@lists.example.org OFFICIAL"
    assert advice in bot.command("send", "--as", "Bob", "I join the game.")[1]
    bot.command("command", advice)
    assert "You are now a player" in bot.command("send", "--as", "Bob", "I join the game.")[1]

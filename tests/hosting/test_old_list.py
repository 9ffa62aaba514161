"""A running game on a real Mailman 3 list, read through a real Dovecot."""

import gzip
from datetime import UTC, datetime, timedelta

import pytest

from nomicbot.game.core.records.game import Game
from nomicbot.service.game_folder import opened
from tests.hosting.town import Town, address_of, export, nomicbot, pipermail
from tests.servers.loopback import wait_for
from tests.servers.mailman import run_mailman

BOT, LIST, ADMIN = "bot@example.org", "game@lists.example.org", "admin@example.org"
PLAYERS = ("Alice", "Bob", "Carol")


@pytest.fixture
def town(tmp_path, dovecot, sink):
    town = Town(tmp_path / "game", sink, dovecot.account(), own={BOT})
    with run_mailman(LIST, [BOT, *map(address_of, PLAYERS)], sink.port) as town.mailman:
        yield town


def settle(town):
    """Runs the bot until it has read all that was posted, its own posts included."""

    def delivered():
        return len(town.mail_to(LIST)) == sum(b"X-Mailman-Version" in sent.raw for sent in town.mail_to(BOT))

    while True:
        wait_for(delivered, "the list", 60)
        if not town.run_once():
            return


def test_a_running_game_is_imported_replayed_shadowed_and_taken_over(town, tmp_path, monkeypatch):
    folder, start = town.folder, datetime.now(UTC).replace(microsecond=0) - timedelta(days=1)
    (players := tmp_path / "players.csv").write_text(
        "Standings;;\n\nPLAYER;E-Mail;Points\nAlice;alice@example.org;40\nBob;bob@example.org;7\n"
        "Carol;carol@example.org;0\n",
        encoding="utf-16",
    )
    closes = start + timedelta(days=2)
    (proposals := tmp_path / "proposals.csv").write_text(
        f"No,Author,Text,Deadline,For\n411,Alice,Repeal rule 29.,{closes:%Y-%m-%d %H:%M},Alice\n"
    )
    addresses = ["--list", LIST, "--bot", BOT, "--admin", ADMIN, "--start", start.isoformat()]
    nomicbot("init", folder, *addresses, "--players", players, "--proposals", proposals, "--last-cfj", 56)

    later = start + timedelta(hours=1)
    month = pipermail("Bob", later, "I vote FOR proposal 411.") + pipermail("Carol", later, "I vote FOR 999.")
    (archive := tmp_path / "month.txt.gz").write_bytes(gzip.compress(month.encode()))
    summary = nomicbot("-C", folder, "ingest", "--public", archive)
    assert "FOR 2: Alice and Bob" in summary
    assert "There is no proposal 999" in summary

    # Shadow mode is turned on late, with the opening still waiting to go to the list.
    for table, keys in (
        ("IMAP", town.account.settings),
        ("SMTP", town.sink.settings),
        ("LIST", {"shadow": True}),
    ):
        for key, value in keys.items():
            monkeypatch.setenv(f"NOMICBOT_{table}__{key.upper()}", str(value))
    town.write("Carol", LIST, "I vote AGAINST proposal 411.")
    town.write("Bob", LIST, "I withdraw proposal 411.")
    town.write("Bob", BOT, "RECEIPTS OFF")
    settle(town)
    copy = town.mail_to(BOT)[-1]
    assert copy.subject == "[Game] Nomic"
    assert copy.message["From"].addresses[0].addr_spec == LIST
    assert "To unsubscribe send an email to game-leave@" in copy
    town.ahead = timedelta(days=1, minutes=5)
    settle(town)
    assert export(folder)["proposals"][0]["votes"] == {"Alice": "for", "Bob": "for", "Carol": "against"}
    assert town.newest("Admin", "[Shadow] [Result] Proposal 411 adopted")
    assert "Only its proponent" in town.newest("Admin", "[Shadow] For bob@example.org")
    written = [each for each in town.sink.received if "X-Nomicbot-Loop" in each.message]
    assert {address for each in written for address in each.recipients} == {ADMIN}

    # Taking over publishes the commitment of the dice, and then the bot plays aloud.
    monkeypatch.setenv("NOMICBOT_LIST__SHADOW", "false")
    settle(town)
    with opened(folder) as (_, store):
        commitment = store.state[Game].need(1).commitment
    assert commitment in town.newest("Carol", "The bot now keeps the record")
    assert town.readers_of("has begun") <= {"admin"}
    town.write("Bob", LIST, 'I propose "Hats": { Players wear hats. }\n\nI call for a vote on proposal 412.')
    town.write("Alice", LIST, "I call for judgement: { A crown is a hat. }")
    settle(town)
    town.reply("Alice", "[Ballot]", "FOR", to=LIST)
    town.reply("Bob", "[Ballot]", "FOR", to=LIST)
    town.reply("Carol", "[Ballot]", "AGAINST", to=BOT)
    settle(town)
    town.reply("Carol", "[key-", "CONFIRM")
    settle(town)
    town.ahead += timedelta(days=4)
    settle(town)
    state = export(folder)
    assert state["proposals"][1]["votes"] == {"Alice": "for", "Bob": "for", "Carol": "against"}
    assert state["rules"][-1]["text"] == "Players wear hats."
    assert [case["number"] for case in state["cfjs"]] == [57]
    assert town.readers_of("[Game] [Result] Proposal 412 adopted") == {"alice", "bob", "carol"}
    assert sum("now keeps the record" in sent.subject for sent in town.inbox("Alice")) == 1
    nomicbot("-C", folder, "verify")

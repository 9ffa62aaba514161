"""Five friends, one Dovecot mailbox and no server of their own."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from tests.hosting.town import Town, export, nomicbot
from tests.servers.imap import PASSWORD
from tests.servers.loopback import HOST
from tests.servers.smtp import Sink

BOT, LIST = "nomic@example.org", "nomic+list@example.org"
FRIENDS = {"ann", "ben", "cat", "dan", "eve"}


def test_five_friends_go_from_the_questions_of_init_to_a_result(tmp_path, dovecot, monkeypatch):
    folder, account = tmp_path / "nomic", dovecot.account()
    monkeypatch.setenv("NOMICBOT_SMTP__PER_MINUTE", "0")
    monkeypatch.setenv("NOMICBOT_IMAP__JUNK_FOLDER", account.junk)
    with Sink(password=PASSWORD) as sink:
        town = Town(folder, sink, account, own={BOT, LIST})
        answers = [folder, "", "Friday Nomic", "ann@example.org", "", BOT, "other", "n"]
        answers += [HOST, "none", account.port, HOST, "none", sink.port, account.user, PASSWORD]
        assert "INVITE" in nomicbot("init", typed="".join(f"{answer}\n" for answer in answers))
        town.run_once()

        # One reply invites everyone, and one reply joins.
        guests = "ben@example.org, cat@example.org, dan@example.org and fay@example.org"
        town.reply("Ann", "You are the administrator", f"INVITE {guests}\nINVITE eve@example.org AS Evie")
        town.write("Ann", LIST, "I join the game as Ann.")
        town.run_once()
        town.reply("Ben", "[Invitation]", "I join the game as Ben.")
        town.reply("Cat", "[Invitation]", "Yes please!")
        town.reply("Dan", "[Invitation]", "I join the game as Dan.\n\nStrictly between us.", to=BOT)
        town.reply("Eve", "[Invitation]", "YES")
        town.run_once()
        assert {player["name"] for player in export(folder)["players"]} == {
            "Ann",
            "Ben",
            "Cat",
            "Dan",
            "Evie",
        }
        assert town.readers_of("Strictly between us") == set()

        # A member's post reaches the members, by Bcc and from the junk folder too. A stranger's does not.
        town.write(
            "Ben", LIST, 'I propose "Hats": { Players wear hats. }\n\nI call for a vote on proposal 1.'
        )
        town.write("Cat", LIST, "A blind copy.", blind=True)
        junk = f"From: dan@example.org\r\nTo: {LIST}\r\nSubject: Hello\r\n\r\nTaken for spam.\r\n"
        account.deliver(junk.encode(), folder=account.junk)
        town.write("Mallory", LIST, "Cheap watches.")
        town.run_once()
        assert town.readers_of("A blind copy") == town.readers_of("Taken for spam") == FRIENDS
        assert town.newest("Ann", "Hello").message["Date"]
        assert town.readers_of("Cheap watches") == set()
        assert town.inbox("Mallory") == []

        # A private vote, its confirmation and a private reply to a post reach nobody else.
        town.reply("Ann", "[Ballot]", "FOR")
        town.reply("Ben", "[Ballot]", "FOR")
        town.reply("Dan", "[Ballot]", "FOR")
        town.reply("Cat", "[Ballot]", "AGAINST\n\nHats are dreadful.", to=BOT)
        town.reply("Eve", "Hello", "Shall we gang up on Ben?", to=BOT)
        town.run_once()
        seen = len(town.inbox("Ben"))
        town.reply("Cat", "[key-", "CONFIRM")
        town.run_once()
        assert export(folder)["proposals"][0]["votes"] == {
            "Ann": "for",
            "Ben": "for",
            "Dan": "for",
            "Cat": "against",
        }
        assert town.readers_of("Hats are dreadful") == town.readers_of("gang up") == set()
        assert len(town.inbox("Ben")) == seen
        assert "came to the bot alone" in town.newest("Eve", "Re: Hello")

        # Nothing loops, though every message that the bot has sent comes back to both of its addresses.
        for sent in town.inbox("Ann"):
            for address in (BOT, LIST):
                account.deliver(f"Delivered-To: {address}\r\n".encode() + sent.raw)
        assert town.run_once() == 0

        # One click leaves.
        button = urlsplit(str(town.newest("Eve", "[Ballot]").message["List-Unsubscribe"]).strip("<>"))
        town.write(
            "Eve", button.path, "Sent by a mail program.", subject=parse_qs(button.query)["subject"][0]
        )
        town.run_once()
        town.ahead = timedelta(days=5)
        town.run_once()
        assert town.readers_of("[Result] Proposal 1 adopted") == FRIENDS - {"eve"}
        assert [sent.subject for sent in town.inbox("Fay")] == ["[Invitation] Come and play Friday Nomic"]
        assert town.run_once() == 0
    nomicbot("-C", folder, "verify")

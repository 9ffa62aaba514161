"""What providers are reported to do, imitated on loopback."""

import time
from datetime import timedelta

import pytest
from imapclient import IMAPClient

from nomicbot.mail.transport import oauth
from nomicbot.mail.transport.connection import ServerTrouble, password
from nomicbot.mail.transport.providers import PROVIDERS, provider_of
from nomicbot.service.running import sending, timekeeper
from nomicbot.settings import Imap
from nomicbot.store import Priority
from tests.service.bot import ADMIN, BOT, LIST, letter

A, B = "a@example.org", "b@example.org"
DAEMON = f"From: <mailer-daemon@example.org>\nTo: {BOT}\nIn-Reply-To: <Ballot@example.org>\n"
LIMIT = f"{DAEMON}\nYou have reached a limit for sending mail. Your message was not sent.\n"
BLOCKED = (
    f"{DAEMON}\nFinal-Recipient: rfc822; {B}\nAction: failed\nStatus: 5.0.0\n"
    "Diagnostic-Code: smtp; Message\n rejected\n"
)


@pytest.fixture
def hosted(bot, account, sink):
    return bot.configure(imap=account.settings, smtp=sink.settings)


def ballots(sink):
    return [each.recipients for each in sink.received if each.message["Subject"] == "Ballot"]


@pytest.mark.parametrize(
    "answer",
    [
        "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; verdict is RefuseQuota",
        "554 6.6.0 Error sending message for delivery",
        "550 Requested action not taken: mailbox unavailable. Try again later",
    ],
)
def test_official_mail_outlasts_any_refusal_after_data(bot, sink, monkeypatch, answer):
    monkeypatch.setattr(sending, "_MOST_TRIES", 1)
    sink.refusals = {"DATA": answer}
    bot.configure(smtp=sink.settings).queue(("Ballot", [A], Priority.OFFICIAL))
    for _ in range(3):
        assert any(answer in trouble.text for trouble in bot.once().values())
    sink.refusals = {}
    assert not bot.once()
    assert (ballots(sink), bot.called("refused_for_good")) == ([[A]], [])


@pytest.mark.parametrize(
    ("notice", "again", "words"),
    [(LIMIT, [A, B], "reached a limit"), (BLOCKED, [B], "5.0.0 Message rejected")],
)
def test_mail_that_gmail_takes_and_sends_back_goes_again(hosted, account, sink, notice, again, words):
    hosted.queue(("Ballot", [A, B], Priority.OFFICIAL))
    hosted.once()
    account.deliver(notice.encode())
    hosted.once()
    assert ballots(sink) == [[A, B], again]
    account.deliver(f"Message-ID: <second@example.org>\n{notice}".encode())
    hosted.once()
    assert len(ballots(sink)) == 2
    assert words in hosted.command("show", "queue")[1]
    hosted.ahead = timedelta(minutes=16)
    hosted.once()
    assert ballots(sink)[2:] == [again]


def test_a_reply_finds_its_thread_though_microsoft_replaces_the_message_id(hosted, account, sink):
    sink.accepting = lambda: f"250 2.0.0 OK <AM{len(sink.received)}@outlook.example> [Hostname=AM.example]"
    hosted.command("command", "INVITE dana@example.org")
    hosted.once()
    (number,) = [n for n, each in enumerate(sink.received, 1) if each.recipients == ["dana@example.org"]]
    account.deliver(letter("Dana", "YES", headers=f"In-Reply-To: <AM{number}@outlook.example>\n"))
    hosted.once()
    assert '"Dana"' in hosted.command("export")[1]


def test_an_empty_folder_is_not_searched_since_proton_bridge_would_refuse(hosted, monkeypatch):
    monkeypatch.setattr(IMAPClient, "search", lambda *_: pytest.fail("NO no such message"))
    assert not hosted.once()


def test_check_looks_past_iclouds_topmost_results(hosted, account):
    results = ["bimi.icloud.com; bimi=skipped", "dmarc.icloud.com; dmarc=pass", "mx.evil.test; dmarc=pass"]
    account.deliver(letter("Al", headers="".join(f"Authentication-Results: {each}\n" for each in results)))
    assert 'set proof.server = "dmarc.icloud.com"' in hosted.command("check")[1]


def test_check_warns_of_sympa_and_of_a_changed_list_address(hosted, account):
    account.deliver(letter("Al", headers="List-Help: <mailto:sympa@lists.example.org?subject=help>\n"))
    assert "list.auto_submitted = false" in hosted.command("check")[1]
    code, text = hosted.configure(list={"address": "new@lists.example.org"}).command("check")
    assert (code, f"the game is played on {LIST}" in text) == (1, True)
    hosted.command("command", "MAKE new@lists.example.org OFFICIAL")
    assert hosted.command("check")[0] == 0


def through_the_list(raw):
    return b"List-Id: <game.lists.example.org>\r\n" + raw


@pytest.mark.parametrize(
    ("route", "code", "words"),
    [
        (through_the_list, 0, "ok The probe came back"),
        (lambda raw: through_the_list(raw).replace(b".probe@", b"@"), 0, "Message-ID was replaced without"),
        (lambda raw: raw, 1, "Its List-Id is not"),
        (lambda raw: LIMIT.encode() + b"-----\n" + raw, 1, "reached a limit"),
        (lambda raw: letter("Al"), 1, "did not come back"),
    ],
)
def test_a_probe_says_what_came_back(hosted, account, sink, route, code, words):
    sink.forward = lambda received: account.deliver(route(received.raw))
    found, text = hosted.command("check", "--send", "--wait", "0")
    assert (found, words in text) == (code, True), text
    assert [each.recipients for each in sink.received] == [[LIST]]


def test_a_refused_probe_gives_the_servers_words(hosted, sink):
    sink.refusals = {"DATA": "554 6.6.0 Not today"}
    code, text = hosted.command("check", "--send")
    assert (code, "554 6.6.0 Not today" in text) == (1, True)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (("send", "--as", "Ann", "I join the game as Ann."), 0),
        (("send", "--as", "Ann", "I join the game as Ann. I vote FOR proposal 9."), 1),
        (("send", "--as", "Ann", "Nice weather."), 1),
        (("command", "QUEUE"), 0),
        (("command", "AWARD 5 points TO Nobody"), 1),
        (("command", "PAUSE THE GAME. Frob the rest"), 1),
    ],
)
def test_strict_makes_a_refusal_an_exit_code(bot, words, code):
    assert bot.command(*words, "--strict")[0] == code
    assert bot.command(*words)[0] == 0


@pytest.mark.parametrize(
    ("domain", "key"),
    [
        ("hotmail.co.uk", "outlook"),
        ("yahoo.com.br", "yahoo"),
        ("gmx.de", "gmx"),
        ("live.example.org", "other"),
    ],
)
def test_a_providers_national_domains_are_known(domain, key):
    assert provider_of(f"nomic@{domain}") == key


def test_only_googles_app_passwords_lose_their_spaces():
    pasted = "abcd efgh\xa0ijkl mnop"
    assert password(Imap(user="nomic@gmail.com", password=pasted)) == "abcdefghijklmnop"
    assert password(Imap(user=ADMIN, password=pasted)) == pasted


def test_a_dead_google_token_is_explained(bot, monkeypatch):
    def deny(*_, **__):
        raise oauth.Denied("invalid_grant", "Token has been expired or revoked.")

    monkeypatch.setattr(oauth, "ask_server", deny)
    tokens = oauth.Tokens(bot.configure(oauth={"scope": PROVIDERS["gmail"].oauth["scope"]}).settings)
    tokens.keep(oauth.Grant("old", "refresh", 0))
    with pytest.raises(ServerTrouble, match="seven days"):
        tokens.access_token()


def test_a_sleeping_mac_is_timed_by_the_clock_that_goes_on(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        patch.delattr(time, "CLOCK_BOOTTIME", raising=False)
        patch.setattr(time, "clock_gettime", {time.CLOCK_MONOTONIC: 86_400.0}.get)
        assert timekeeper.uptime() == 86_400

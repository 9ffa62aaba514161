import errno
import smtplib
import socket
from datetime import timedelta

import pytest

from nomicbot.errors import Mistake
from nomicbot.mail.transport.maildir import maildir_of
from nomicbot.service.running import health, spool
from nomicbot.service.running.health import Health, Trouble, read_health, write_health
from nomicbot.service.running.runner import READING
from nomicbot.store import Busy, Store, StoreTrouble
from tests.servers.loopback import HOST, free_port, wait_for
from tests.service.bot import BOT, LIST, ago, letter

ALICE = "alice@example.org"


def connect(service, kind=smtplib.SMTP):
    return kind(HOST, service.listener_port, local_hostname="test")


def test_the_listener_has_committed_a_message_when_it_accepts_it(bot):
    with bot.running() as service, connect(service) as smtp:
        refused = smtp.sendmail(ALICE, [LIST.upper(), "else@example.org"], letter("Alice"))
        assert bot.senders() == ["alice"]
        assert refused["else@example.org"][0] == 550
        assert bot.called("receive")[0][-1]["envelope_to"] == (LIST,)
        wait_for(lambda: list(maildir_of(bot.folder, ALICE).glob("new/*")), "a receipt")


def test_the_listener_takes_long_lines_and_marks_a_null_sender(bot):
    with bot.running() as service, connect(service) as smtp:
        smtp.sendmail("", [BOT], letter("Alice", "word " * 2000))
    assert bot.called("receive")[0][0].startswith(b"Return-Path: <>\r\n")


def test_lmtp_takes_one_recipient_at_a_time(bot):
    with (
        bot.configure(listener={"protocol": "lmtp"}).running() as service,
        connect(service, smtplib.LMTP) as lmtp,
    ):
        assert lmtp.sendmail(ALICE, [LIST, BOT], letter("Alice"))[BOT][0] == 452
    assert bot.senders() == ["alice"]


def test_on_a_full_disk_the_sender_is_told_to_try_again(bot, monkeypatch):
    def full(store):
        raise StoreTrouble("A private path is full.")

    with bot.running() as service, connect(service) as smtp:
        raw = letter("Alice")
        with monkeypatch.context() as patch, pytest.raises(smtplib.SMTPDataError) as raised:
            patch.setattr(Store, "commit", full)
            smtp.sendmail(ALICE, [LIST], raw)
        assert raised.value.smtp_code == 451
        assert b"private" not in raised.value.smtp_error
        smtp.sendmail(ALICE, [LIST], raw)
    assert bot.senders() == ["alice"]


def test_a_port_in_use_and_a_second_bot_are_plain_mistakes(bot):
    with bot.running(), pytest.raises(Busy):
        bot.once()
    with socket.create_server((HOST, 0)) as taken:
        bot.configure(listener={"port": taken.getsockname()[1]})
        with pytest.raises(Mistake, match=r"Check listener\.port"), bot.running():
            pass


def test_a_message_from_the_shell_is_vouched_for_whether_or_not_the_bot_runs(bot):
    spool.submit(bot.folder, letter("Alice"))
    spool.submit(bot.folder, letter("Bob"))
    bot.once()
    with bot.running():
        path = spool.submit(bot.folder, letter("Carol"))
        wait_for(lambda: not path.exists())
        assert bot.senders() == ["alice", "bob", "carol"]
    assert {(call[-1]["via"], call[-1]["vouched"]) for call in bot.called("receive")} == {("shell", True)}


def test_a_failing_callback_stops_neither_the_next_nor_the_bot(bot):
    seen = []
    with bot.running() as service:
        service.after_commit += [lambda: 1 / 0, lambda: seen.append(bot.senders())]
        bot.do(service.submit(letter("Alice"), "web"))
        wait_for(lambda: ["alice"] in seen)


def test_a_step_of_the_clock_starts_a_round(bot):
    with bot.configure(imap={"poll_seconds": 3600}).running():
        bot.rest()
        bot.ahead = timedelta(days=2)
        wait_for(lambda: bot.called("tick")[-1][0] > ago(days=-1))


def test_health_follows_the_bot_from_start_to_stop(bot):
    assert bot.command("health") == (1, f"The bot has not run in {bot.folder}.")
    with bot.running():
        wait_for(lambda: read_health(bot.folder))
        assert bot.command("health")[0] == 0
    assert "was stopped" in bot.command("health")[1]


def test_a_stale_heartbeat_and_lasting_trouble_are_unhealthy_but_a_hiccup_is_not(bot):
    write_health(
        bot.folder, Health("finished", ago(minutes=5), 1, {"Hiccup": Trouble("Brief.", ago(minutes=6))})
    )
    assert "no sign of life" in bot.command("health")[1]
    assert bot.command("health", "--stale-after", "900")[0] == 0
    write_health(bot.folder, Health("running", ago(), 1, {"Outage": Trouble("Long.", ago(hours=1))}))
    code, text = bot.command("health")
    assert (code, text.split()[0]) == (1, "Outage")
    (bot.folder / health.HEALTH_FILE).write_text("[1]")
    assert read_health(bot.folder) is None


def test_on_a_full_disk_trouble_is_written_over_the_old_health_file(bot, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_health(bot.folder, Health("running", ago(), 1))
    monkeypatch.setattr(health, "write_atomically", full)
    write_health(bot.folder, Health("running", ago(), 1, {"Full": Trouble("No room.", ago(hours=1))}))
    assert "No room." in bot.command("health")[1]


def test_trouble_that_lasts_across_runs_is_reported_once_and_then_cleared(bot, account, monkeypatch):
    since = bot.configure(imap=account.settings | {"port": free_port()}).once()[READING].since
    assert bot.called("report_trouble") == []
    monkeypatch.setattr(health, "LASTING", timedelta())
    assert bot.once()[READING].since == bot.once()[READING].since == since
    assert [call[0] for call in bot.called("report_trouble")] == [READING]
    assert not bot.configure(imap=account.settings).once()
    assert [call[0] for call in bot.called("clear_trouble")] == [READING]

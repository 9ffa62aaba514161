import asyncio
import mailbox
from datetime import timedelta

import pytest

from nomicbot.mail.transport.maildir import MaildirCourier, maildir_of
from nomicbot.service.running import sending
from nomicbot.service.running.runner import SENDING
from nomicbot.store import Priority, StoreTrouble
from nomicbot.store.outbox import Outbox
from tests.servers.loopback import wait_for
from tests.servers.smtp import Sink

A, B, C, D, E = PEOPLE = [f"{name}@example.org" for name in "abcde"]


def sent(sink):
    """The test's own mail, whose subjects are one word."""
    return [
        (each.message["Subject"], each.recipients)
        for each in sink.received
        if " " not in each.message["Subject"]
    ]


def test_without_a_server_mail_goes_to_maildirs_inside_the_folder(bot):
    odd = ["../../x@example.org", ".@example.org", "a/b@example.org", "x" * 300 + "@example.org"]
    bot.queue(("Hello", [A, *odd]))
    assert not bot.once()
    assert maildir_of(bot.folder, A) == bot.folder / "mail" / A
    for address in A, *odd:
        path = maildir_of(bot.folder, address)
        assert path.resolve().parent == bot.folder / "mail"
        assert [each["Subject"] for each in mailbox.Maildir(path, create=False)] == ["Hello"]


def test_a_coarse_clock_loses_no_mail_from_a_maildir(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    for raw in b"First", b"Second":
        asyncio.run(MaildirCourier(tmp_path).deliver([A], raw))
    assert [file.read_bytes() for file in sorted(tmp_path.glob("mail/*/new/*"))] == [b"First", b"Second"]


def test_a_partly_refused_message_is_retried_only_for_those_put_off(bot, sink):
    sink.refusals = {A: "451 4.7.1 Greylisted", B: "550 5.1.1 No such user"}
    bot.configure(smtp=sink.settings | {"per_message": 2}).queue(("Ballot", PEOPLE))
    bot.once()
    assert sent(sink) == [("Ballot", [C, D]), ("Ballot", [E])]
    assert [call[:2] for call in bot.called("refused_for_good")] == [(B, "550 5.1.1 No such user")]
    sink.refusals, bot.ahead = {}, timedelta(minutes=1)
    assert not bot.once()
    assert sent(sink)[2:] == [("Ballot", [A])]
    assert sink.offered.count(B) == 1


@pytest.mark.parametrize(
    "refusals",
    [
        {A: "554 5.7.1 Relay access denied"},
        {A: "550 relay not permitted"},
        {A: "552 5.2.2 Mailbox full"},
        {A: "421 4.3.2 Shutting down"},
        {"DATA": "550 5.4.5 Daily user sending limit exceeded"},
        {"DATA": "554 5.2.252 SendAsDenied"},
        {"DATA": "451 4.3.0 Try again"},
    ],
)
def test_a_refusal_that_is_not_the_addresss_fault_loses_nothing(bot, sink, refusals):
    sink.refusals = refusals
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    assert bot.once()
    sink.refusals, bot.ahead = {}, timedelta(minutes=1)
    assert not bot.once()
    assert (sent(sink), bot.called("refused_for_good")) == ([("Result", [A])], [])


def test_a_message_cut_off_after_data_goes_again_with_the_same_bytes(bot, sink):
    sink.refusals = {"DATA": "drop"}
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    bot.once()
    sink.refusals, bot.ahead = {}, timedelta(minutes=1)
    bot.once()
    first, second = (each.raw for each in sink.received if each.recipients == [A])
    assert first == second
    assert first.endswith(b"\r\n.Text\r\n")


def test_mail_put_off_while_the_clock_was_years_ahead_does_not_wait_for_that_date(bot, sink):
    sink.refusals, bot.ahead = {A: "451 4.7.1 Greylisted"}, timedelta(days=1000)
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    with bot.store(write=True) as store:
        (mail,) = store.outbox.due(bot.clock(), 1)
        store.outbox.record(mail.id, bot.clock(), deferred=sink.refusals, retry_at=bot.clock())
    sink.refusals, bot.ahead = {}, timedelta()
    bot.once()
    assert ("Result", [A]) in sent(sink)


def test_a_rejected_message_is_reported_and_blames_no_address(bot, sink):
    sink.refusals = {"DATA": "554 5.6.0 Looks like spam"}
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    bot.once()
    assert f'"Result" did not reach {A}: 554 5.6.0 Looks like spam' in bot.called("report_trouble")[0][1]
    assert bot.called("refused_for_good") == []


def test_mail_that_is_put_off_for_days_is_given_up_and_reported(bot, sink, monkeypatch):
    monkeypatch.setattr(sending, "_MOST_TRIES", 2)
    sink.refusals = {A: "452 4.2.2 Mailbox full"}
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    for _ in range(4):
        bot.ahead += timedelta(hours=1)
        bot.once()
    assert sink.offered.count(A) == 3
    assert "Mailbox full" in bot.called("report_trouble")[0][1]


def test_an_address_that_smtp_cannot_carry_holds_up_nobody_else(bot, sink):
    bot.configure(smtp=sink.settings).queue(("Result", ["x@example.org>\r\nRSET", A]))
    bot.once()
    assert sent(sink) == [("Result", [A])]


def test_each_minute_takes_so_many_recipients_and_official_mail_goes_first(bot, sink):
    bot.configure(smtp=sink.settings | {"per_minute": 3})
    bot.queue(("Receipt", [A]), ("Ballot", PEOPLE, Priority.OFFICIAL))
    with bot.running():
        bot.rest()
        assert sent(sink) == [("Ballot", [A, B, C])]
        bot.ahead = timedelta(seconds=61)
        bot.rest()
        assert sent(sink)[1:] == [("Ballot", [D, E]), ("Receipt", [A])]


def test_the_end_of_the_days_quota_is_kept_for_official_mail(bot, sink):
    bot.configure(smtp=sink.settings | {"per_day": 5}).queue(("Post", PEOPLE, Priority.POST))
    assert not bot.once()
    bot.queue(("Result", [A, B], Priority.OFFICIAL))
    assert sending.OVER_QUOTA in bot.once()
    assert sent(sink) == [("Post", [A, B, C, D]), ("Result", [A])]
    bot.ahead = timedelta(hours=24, minutes=1)
    bot.once()
    assert sent(sink)[2:] == [("Result", [B]), ("Post", [E])]


def test_a_full_disk_does_not_send_the_same_mail_again(bot, sink, monkeypatch):
    tries = []

    def full(*arguments, **options):
        tries.append(1)
        raise StoreTrouble("The disk is full.")

    bot.configure(smtp=sink.settings).queue(("First", [A]), ("Second", [A]))
    monkeypatch.setattr(Outbox, "record", full)
    with bot.running():
        wait_for(lambda: len(tries) > 1)
        monkeypatch.undo()
        wait_for(lambda: len(sent(sink)) > 1)
    assert sent(sink) == [("First", [A]), ("Second", [A])]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_the_certificate_and_the_password_must_both_be_right(bot, certificate, security, caplog):
    with Sink(password="sécret", certificate=certificate, security=security) as sink:
        bot.configure(smtp=sink.settings | {"password": "hunter2"}).queue(("Result", [A]))
        assert "certificate that cannot be trusted" in bot.once()[SENDING].text
        assert "refused the login" in bot.configure(smtp={"ca_file": certificate.cert}).once()[SENDING].text
        assert not bot.configure(smtp={"password": "sécret"}).once()
        assert sent(sink) == [("Result", [A])]
    assert "hunter2" not in caplog.text


def test_a_server_without_starttls_never_gets_the_password(bot):
    with Sink(password="secret") as sink:
        bot.configure(smtp=sink.settings | {"security": "starttls", "password": "secret"}).queue(
            ("Result", [A])
        )
        assert "STARTTLS" in bot.once()[SENDING].text
        assert sink.offered == []


def test_the_operators_commands_show_whom_mail_has_not_reached(bot, sink):
    sink.refusals = {"b@example.org": "452 4.2.2 Over quota", "c@example.org": "550 5.1.1 No such user"}
    bot.configure(smtp=sink.settings).queue(("News", ["a@example.org", "b@example.org", "c@example.org"]))
    bot.once()
    assert (
        "News [given up for c@example.org: 550 5.1.1 No such user] "
        "[yet to reach b@example.org: 452 4.2.2 Over quota]"
    ) in bot.command("outbox")[1]
    assert "the bot said: Mail is delayed" in bot.command("check")[1]
    status = bot.command("status")[1]
    assert "Next duty: do what rule 25 has scheduled" in status and "0 proposals" in status


def test_no_server_is_offered_an_address_that_can_reach_nobody(bot, sink):
    bot.configure(smtp=sink.settings).queue(("Result", ["typo@example.invalid", A]))
    assert not bot.once()
    assert sent(sink) == [("Result", [A])] and "typo@example.invalid" not in sink.offered


def test_a_quota_that_is_blamed_on_each_recipient_gets_advice_and_check_does_not_hide_it(bot, sink):
    sink.refusals = {A: "550 5.1.90 You've reached your daily limit for message recipients"}
    bot.configure(smtp=sink.settings).queue(("Result", [A]))
    assert "Lower smtp.per_minute or smtp.per_day" in bot.once()[sending.DELAYED].text
    assert "the bot has had trouble" in bot.command("check")[1]

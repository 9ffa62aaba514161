from datetime import timedelta

import pytest

from nomicbot.mail import limits
from nomicbot.mail.transport.imap import Mailbox
from nomicbot.service.running import inbox
from nomicbot.service.running.runner import READING
from nomicbot.store import Store, StoreTrouble
from tests.servers.loopback import free_port, wait_for
from tests.service.bot import BOT, ago, id_of, letter


def test_a_move_in_the_mailbox_gets_its_receipt_without_waiting_for_a_poll(bot, each_account, sink):
    with bot.configure(imap=each_account.settings | {"poll_seconds": 3600}, smtp=sink.settings).running():
        for name in "Alice", "Bob":
            each_account.deliver(raw := letter(name))
            receipts = wait_for(lambda raw=raw: sink.replies_to(id_of(raw)), "a receipt")
            assert receipts[0].recipients == [f"{name.lower()}@example.org"]
    with each_account.client() as client:
        client.select_folder(each_account.inbox)
        assert len(client.search("UNSEEN")) == 2


def test_without_idle_the_mailbox_is_polled(bot, account):
    with bot.configure(imap=account.settings | {"idle": False, "poll_seconds": 0.05}).running():
        bot.rest()
        account.deliver(letter("Alice"))
        assert wait_for(bot.senders) == ["alice"]


def test_mail_since_the_start_is_played_in_order_of_arrival_across_inbox_and_junk(bot, each_account):
    account = each_account
    account.deliver(letter("Ancient"), bot.started - timedelta(days=400))
    account.deliver(letter("Carol"), ago(hours=1))
    account.deliver(letter("Early"), bot.started - timedelta(seconds=1))
    account.deliver(letter("Alice"), bot.started)
    account.deliver(letter("Bob"), second := ago(hours=2), account.junk)
    assert not bot.configure(imap=account.settings, list={"mode": "builtin"}).once()
    assert bot.senders() == ["alice", "bob", "carol"]
    assert bot.messages()[1].arrived == second
    bot.once()
    assert len(bot.called("receive")) == 3


def test_beside_a_list_the_junk_folder_is_left_alone(bot, account):
    account.deliver(letter("Bob"), folder=account.junk)
    assert not bot.configure(imap=account.settings).once()
    assert bot.senders() == []


def test_a_junk_folder_under_another_name_is_found(bot, dovecot):
    account = dovecot.account()
    account.deliver(letter("Bob"), folder="Junk")
    bot.configure(imap=account.settings | {"junk_folder": "[Mail]/Spam"}, list={"mode": "builtin"}).once()
    assert bot.senders() == ["bob"]


def test_a_date_in_the_future_counts_as_now(bot, account):
    account.deliver(letter("Alice"), ago(days=-30))
    bot.configure(imap=account.settings).once()
    assert bot.messages()[0].arrived <= bot.clock()


def test_a_renumbered_mailbox_is_read_again_and_nothing_counts_twice(bot, dovecot):
    account, first = dovecot.account().create("Game"), letter("Alice")
    account.deliver(first, folder="Game")
    bot.configure(imap=account.settings | {"folder": "Game"}).once()
    with account.client() as client:
        client.delete_folder("Game")
    account.create("Game").deliver(letter("Bob"), folder="Game")
    account.deliver(first, folder="Game")
    bot.once()
    assert bot.senders() == ["alice", "bob"]


def test_an_oversized_message_is_refused_without_being_fetched_whole(bot, account, cable, monkeypatch):
    for module in limits, inbox:
        monkeypatch.setattr(module, "MESSAGE_BYTES", 5000)
    account.deliver(letter("Alice", "I join the game as Alice.\n" + "padding\n" * 20_000))
    account.deliver(letter("Bob"))
    bot.configure(imap=account.settings | {"port": cable.port}).once()
    assert [entry.status for entry in bot.messages()] == ["refused", "played"]
    assert cable.carried < 20_000


def test_mail_rescued_from_junk_while_it_is_read_is_played_before_the_tick(bot, dovecot, monkeypatch):
    account, fetch = dovecot.account(), Mailbox.fetch
    account.deliver(letter("Alice"), folder="Junk")

    def rescue_then_fetch(mailbox, batch, most):
        with account.client() as client:
            client.select_folder("Junk")
            if found := client.search("ALL"):
                client.move(found, "INBOX")
        return fetch(mailbox, batch, most)

    monkeypatch.setattr(Mailbox, "fetch", rescue_then_fetch)
    assert not bot.configure(imap=account.settings, list={"mode": "builtin"}).once()
    assert [name for name, _ in bot.calls] == ["receive", "tick"]


def test_a_failed_commit_loses_no_message_and_settles_nothing(bot, account, monkeypatch):
    for name, hours in ("Carol", 1), ("Alice", 3), ("Bob", 2):
        account.deliver(letter(name), ago(hours=hours))
    commit = Store.commit

    def full_after_one(store):
        if len(bot.called("receive")) > 1:
            store.discard()
            raise StoreTrouble("The disk is full.")
        commit(store)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", full_after_one)
        assert bot.configure(imap=account.settings).once()[READING].text == "The disk is full."
    assert (bot.senders(), bot.called("tick")) == (["alice"], [])
    assert not bot.once()
    assert bot.senders() == ["alice", "bob", "carol"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"port": None}, "refused the connection"),
        ({"password": "hunter2"}, "refused the login"),
        ({"password": "hünter2"}, "refused the login"),
        ({"password": ""}, "There is no password"),
        ({"folder": "IMBOX"}, 'Did you mean "INBOX"?'),
        ({"security": "tls"}, "does not speak TLS"),
        ({"security": "starttls"}, "does not offer STARTTLS"),
    ],
)
def test_no_deadline_is_settled_while_the_mailbox_cannot_be_read(bot, account, caplog, change, message):
    change = {key: free_port() if value is None else value for key, value in change.items()}
    assert message in bot.configure(imap=account.settings | change).once()[READING].text
    assert bot.called("tick") == []
    assert "nter2" not in caplog.text


def test_a_frozen_server_holds_up_neither_the_move_box_nor_the_stop(bot, account, cable):
    cable.frozen = True
    with bot.configure(
        imap=account.settings | {"port": cable.port, "timeout_seconds": 3600}
    ).running() as service:
        bot.do(service.submit(letter("Alice", to=BOT), "web"))
        assert [entry.via for entry in bot.messages()] == ["web"]
    assert bot.called("tick") == []


def test_mail_that_is_waiting_goes_before_a_move_from_the_move_box(bot, account, monkeypatch):
    monkeypatch.setattr("nomicbot.service.running.runner._PATIENCE", 20)
    with bot.configure(imap=account.settings | {"idle": False}).running() as service:
        bot.rest()
        account.deliver(letter("Alice"))
        bot.do(service.submit(letter("Bob"), "web"))
        assert bot.senders() == ["alice", "bob"]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_the_mailboxs_certificate_is_verified(bot, dovecot, certificate, security):
    account = dovecot.account()
    port = dovecot.tls_port if security == "tls" else dovecot.port
    troubles = bot.configure(imap=account.settings | {"security": security, "port": port}).once()
    assert "certificate that cannot be trusted" in troubles[READING].text
    account.deliver(letter("Alice"))
    assert not bot.configure(imap={"ca_file": certificate.cert}).once()
    assert bot.senders() == ["alice"]

import shutil
from datetime import date, timedelta

import pytest

from nomicbot.game.core.keys import KEY
from nomicbot.game.referee import Seal, next_duty
from nomicbot.service.running.backups import keep_backups
from nomicbot.service.running.runner import SAVING
from tests.service.bot import ADMIN, BOT, letter

DANCING = 'Enact a new rule: { Dance.\nClause:\nmove "I dance": award 7 points to the player.\nEnd clause. }'


@pytest.fixture
def write(bot, account):
    """Delivers a letter, which the bot reads some seconds later."""
    bot.configure(imap=account.settings, list={"mode": "external"}, store={"backups": 0})

    def write(name, text=None, subject="Nomic", **options):
        raw = letter(name, text, **options).replace(b"Subject: Nomic", f"Subject: {subject}".encode())
        account.deliver(raw, bot.clock())
        bot.ahead += timedelta(seconds=7)
        assert not bot.once()

    return write


def run_on(bot, **span):
    """As a bot does that is never down, and wakes a moment after each deadline."""
    end = bot.clock() + timedelta(**span)
    while True:
        with bot.store() as store:
            due = next_duty(store.state).due
        bot.ahead += max(min(due, end) - bot.clock(), timedelta()) + timedelta(seconds=3)
        bot.once()
        if due > end:
            return


def mail(bot):
    with bot.store() as store:
        return list(store.outbox.all())


def restore(bot, archive):
    shutil.rmtree(bot.folder)
    assert bot.command("restore", str(archive))[0] == 0


def test_a_restored_game_comes_to_the_same_hash_keys_and_mail(bot, write, tmp_path):
    write("Alice")
    bot.command("backup", str(tmp_path / "backup.zip"))
    write("Bob")
    write("Alice", f'I propose "Dance": {{ {DANCING} }}\n\nI call for a vote on proposal 1. I vote FOR 1.')
    write("Bob", "I vote FOR proposal 1.", to=BOT)
    write("Bob", "CONFIRM", f"Re: {mail(bot)[-1].subject}", to=BOT)
    run_on(bot, days=4)
    write("Bob", "I dance.")
    before, record = mail(bot), bot.command("record")[1]
    assert record.count('\\"amount\\":\\"7\\"') == 1

    restore(bot, tmp_path / "backup.zip")
    bot.once()
    *again, notice = mail(bot)
    assert bot.command("record")[1] == record
    assert [each.raw for each in again] == [each.raw for each in before]
    assert "restored from a backup" in notice.subject and b"read 5 later messages" in notice.raw
    assert "shell" in bot.command("show", "queue")[1]
    bot.once()
    assert len(mail(bot)) == len(before) + 1


def test_a_key_of_the_lost_game_confirms_nothing_else(bot, write, account, tmp_path):
    write("Bob")
    bot.command("backup", str(tmp_path / "backup.zip"))
    bot.command("command", "AWARD 1 point TO Bob")  # It is lost, so later messages get other numbers.
    write("Bob", "RECEIPTS OFF", to=BOT)
    bobs = mail(bot)[-1].subject

    restore(bot, tmp_path / "backup.zip")
    write("Admin", "AWARD 50 points TO Bob", to=BOT)
    keys = {each.recipients: KEY.findall(each.subject) for each in mail(bot) if "Re: " in each.subject}
    assert keys["bob@example.org",] == KEY.findall(bobs) != keys[ADMIN,]
    write("Admin", "CONFIRM", f"Re: {bobs}", to=BOT)
    assert "Awarded" not in bot.command("record")[1]


def test_the_officers_are_asked_to_check_a_voiding_whose_number_may_have_moved(bot, write, tmp_path):
    bot.command("backup", str(tmp_path / "backup.zip"))
    write("Admin", "VOID MESSAGE 2", to=BOT)
    restore(bot, tmp_path / "backup.zip")
    bot.once()
    assert "check the VOID MESSAGE in message" in bot.command("show", "queue")[1]


def test_the_bot_keeps_a_backup_of_each_of_the_last_days(bot):
    bot.configure(store={"backups": 2})
    folder = bot.folder / "backups"
    for day in date(2999, 1, 1), date(2024, 1, 1), date(2024, 1, 2):
        keep_backups(bot.settings, day)
    (folder / "mine.zip").touch()
    assert not bot.once()
    kept = sorted(path.name.removeprefix("game-lists.example.org-") for path in folder.iterdir())
    assert kept == ["2024-01-02.zip", f"{bot.clock().date()}.zip", "mine.zip"]
    archive = shutil.move(max(folder.glob("game-*")), bot.folder.parent)
    restore(bot, archive)
    with bot.store() as store:
        assert store.state[Seal].need(1).facts


def test_a_backup_that_cannot_be_written_is_trouble(bot):
    bot.configure(store={"backup_folder": "config.toml"})
    assert "config.toml" in bot.once()[SAVING].text


def test_a_command_after_a_restore_waits_for_the_published_messages(bot, write, account, tmp_path):
    bot.command("backup", str(tmp_path / "backup.zip"))
    write("Alice")
    restore(bot, tmp_path / "backup.zip")
    code, said = bot.command("command", "AWARD 5 points TO Alice")
    assert code == 0 and "later messages come first" in said and "Restored:" in bot.command("status")[1]
    bot.configure(imap={"password": "wrong"}).once()
    assert bot.senders() == []
    assert not bot.configure(imap=account.settings).once()
    assert bot.senders() == ["alice", "admin"] and "Alice 5" in bot.command("show", "scores")[1]


def test_the_newest_backup_holds_the_order_of_play_after_an_outage(bot, write, account):
    bot.configure(imap=account.settings, list={"mode": "external"}, store={"backups": 2})
    write("Alice")
    bot.ahead += timedelta(days=8)
    keep_backups(bot.settings, bot.clock().date())
    write("Alice", "I roll 1d20.")  # It takes its die before last Monday's scoring does.
    record = bot.command("record")[1]
    restore(bot, shutil.move(max((bot.folder / "backups").glob("*.zip")), bot.folder.parent))
    bot.once()
    assert bot.command("record")[1] == record


def test_a_restore_sends_no_reminder_of_a_vote_that_is_over(bot, write, tmp_path):
    bot.command("backup", str(tmp_path / "backup.zip"))
    write("Alice")
    write("Alice", "I propose { Players dance. }\n\nI call for a vote on proposal 1.")
    bot.ahead += timedelta(days=6)
    restore(bot, tmp_path / "backup.zip")
    bot.once()
    assert [each.send for each in mail(bot) if "[Reminder]" in each.subject] == [False]

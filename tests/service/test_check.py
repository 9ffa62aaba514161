import pytest
import typer
from typer.testing import CliRunner

from nomicbot.cli.init_questions import ask
from nomicbot.settings import load_settings, write_config
from tests.servers.imap import PASSWORD
from tests.servers.loopback import HOST, free_port
from tests.servers.smtp import Sink
from tests.service.bot import BOT, LIST, letter

STAMP = "Authentication-Results: mx.example.org; dmarc=pass header.from=example.org\n"


@pytest.fixture
def hosted(bot, account, sink):
    return bot.configure(imap=account.settings, smtp=sink.settings)


def test_a_game_with_nothing_configured_needs_no_fixing(bot):
    code, text = bot.command("check")
    assert (code, "Maildirs" in text) == (0, True)


def test_a_sound_set_up_passes_and_nothing_is_sent(hosted, account, sink):
    account.deliver(letter("Alice", headers=STAMP))
    code, text = hosted.configure(proof={"server": "MX.example.org"}).command("check")
    assert "The list's mail reaches the mailbox" in text
    assert "proof.server matches" in text
    assert (code, sink.received) == (0, [])


def test_both_failed_logins_are_named(bot, account):
    with Sink(password="other") as sink:
        bot.configure(imap=account.settings | {"password": "hunter2"}, smtp=sink.settings)
        code, text = bot.command("check")
    assert code == 1
    assert "refused the login of bot" in text
    assert "Authentication required. Check smtp.user" in text
    assert text.endswith("There are 2 things to fix.")
    assert "hunter2" not in text


@pytest.mark.parametrize(
    ("raw", "in_junk", "code", "advice"),
    [
        (letter("Al", to=BOT), False, 0, f"Subscribe {BOT}"),
        (letter("Al"), True, 1, "lands in the junk folder"),
        (letter("Al").replace(b"<game.", b"<other."), False, 1, 'Set list.id = "other.lists.example.org"'),
        (letter("Al", to=f"Game <{LIST}>"), False, 1, "without a List-Id"),
    ],
    ids=["unsubscribed", "junk", "another id", "no id"],
)
def test_check_says_why_the_lists_mail_does_not_count(hosted, account, raw, in_junk, code, advice):
    account.deliver(raw, folder=account.junk if in_junk else None)
    found, text = hosted.command("check")
    assert advice in text
    assert found == code


@pytest.mark.parametrize(
    ("server", "headers", "code", "advice"),
    [
        (None, STAMP, 0, 'set proof.server = "mx.example.org"'),
        ("in.example.org", STAMP + STAMP.replace("mx.", "in."), 1, 'set proof.server = "mx.example.org"'),
        ("mx.example.org", "Authentication-Results: spf=pass (x; y)\n", 1, 'set proof.server = "*"'),
        ("mx.example.org", "", 1, "remove proof.server"),
    ],
    ids=["unset", "not topmost", "nameless", "absent"],
)
def test_check_holds_the_proof_server_against_the_mail(hosted, account, server, headers, code, advice):
    account.deliver(letter("Alice", headers=headers))
    found, text = hosted.configure(proof={"server": server}).command("check")
    assert advice in text
    assert found == code


def test_a_list_for_which_the_proof_server_does_not_vouch_is_caught(hosted, account):
    account.deliver(letter("Alice", headers=STAMP.replace("from=example.org", "from=example.net")))
    code, text = hosted.configure(proof={"server": "mx.example.org"}).command("check")
    assert (code, "no post counts as public" in text) == (1, True)


def test_a_plus_address_without_builtin_mode_is_caught(hosted):
    code, text = hosted.configure(list={"address": "bot+list@example.org"}).command("check")
    assert (code, 'Set list.mode = "builtin"' in text) == (1, True)


def interview(*lines):
    app, answers = typer.Typer(), []
    app.command()(lambda: answers.append(ask(["plain", "fancy"], "plain")))
    result = CliRunner().invoke(app, input="".join(f"{line}\n" for line in lines), catch_exceptions=False)
    return answers[0], result.output


def test_five_friends_answer_a_few_questions_and_mend_a_wrong_password(tmp_path, dovecot):
    with Sink(password=PASSWORD) as sink:
        game = [tmp_path / "new", "fansy", "fancy", "Friday Nomic", "ann", "ann@example.org", ""]
        mailbox = ["ann@example.org", "nomic@example.org", "other", "n"]
        servers = [HOST, "none", dovecot.port, HOST, "none", "many", sink.port, ""]
        answers, shown = interview(*game, *mailbox, *servers, "hunter2", "y", *[""] * 7, PASSWORD)
    assert 'Did you mean "fancy"?' in shown
    assert shown.count("refused the login") == 2
    assert "hunter2" not in shown
    assert (answers.game, answers.name, answers.admin) == ("fancy", "Friday Nomic", "ann@example.org")
    write_config(answers.folder, answers.values)
    settings = load_settings(answers.folder)
    assert (settings.list.address, settings.mode) == ("nomic+list@example.org", "builtin")
    assert (settings.smtp.port, settings.smtp.secret()) == (sink.port, PASSWORD)


def test_a_group_with_a_list_may_go_on_while_its_servers_are_down(bot, tmp_path):
    game = [bot.folder, tmp_path / "new", "", "", "ann@example.org", "sue@example.org"]
    servers = [HOST, "none", free_port()] * 2
    answers, shown = interview(*game, "nomic@example.org", "other", "y", LIST, *servers, "", "word", "n")
    assert "already holds a game" in shown
    assert (answers.scribe, answers.values["list"]) == (
        "sue@example.org",
        {"address": LIST, "mode": "external"},
    )

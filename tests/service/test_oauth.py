from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from nomicbot.errors import Mistake
from nomicbot.mail.transport.oauth import TOKEN_FILE, Tokens
from nomicbot.mail.transport.oauth_login import by_browser
from nomicbot.service.running.runner import READING
from tests.servers.loopback import HOST, free_port
from tests.servers.smtp import Sink
from tests.service.bot import id_of, letter


def visit(page):
    build_opener(ProxyHandler({})).open(page, timeout=20).close()


@pytest.fixture
def bot(bot, token_server):
    return bot.configure(oauth=token_server.settings, imap={"auth": "oauth"}, smtp={"auth": "oauth"})


def test_a_browser_logs_in_with_pkce_and_a_stray_request_is_ignored(bot, token_server):
    def browser(page):
        landing = parse_qs(urlsplit(page).query)["redirect_uri"][0]
        with pytest.raises(HTTPError, match="404"):
            visit(f"{landing}?code=other&state=wrong")
        visit(page)

    assert by_browser(bot.settings.oauth, "bot", browser).access_token in token_server.valid


def test_a_refusal_or_silence_in_the_browser_is_a_plain_mistake(bot, token_server):
    token_server.consents = False
    with pytest.raises(Mistake, match="access_denied"):
        by_browser(bot.settings.oauth, "bot", visit)
    with pytest.raises(Mistake, match="time ran out"):
        by_browser(bot.settings.oauth, "bot", len, patience=0.01)


def test_a_device_login_keeps_its_tokens_private(bot, token_server):
    code, text = bot.command("login", "--device")
    assert (code, "enter the code WXYZ" in text, "access-" in text) == (0, True, False)
    assert (bot.folder / TOKEN_FILE).stat().st_mode & 0o777 == 0o600
    assert Tokens(bot.settings).access_token() in token_server.valid
    assert token_server.refreshes == 0


def test_a_token_near_its_end_is_renewed_and_the_new_refresh_token_kept(bot, token_server):
    token_server.lifetime = 60
    bot.command("login", "--device")
    assert Tokens(bot.settings).access_token() != Tokens(bot.settings).access_token()
    assert token_server.refreshes == 2


def test_a_withdrawn_consent_asks_for_a_login_which_a_running_bot_picks_up(bot, token_server):
    tokens = Tokens(bot.settings)
    with pytest.raises(Mistake, match="no OAuth2 token"):
        tokens.access_token()
    bot.command("login", "--device")
    tokens.refused(tokens.access_token())
    token_server.refreshable.clear()
    with pytest.raises(Mistake, match=r"invalid_grant\. Run `nomicbot login`"):
        tokens.access_token()
    bot.command("login", "--device")
    assert tokens.access_token() in token_server.valid


def test_a_wrong_address_for_the_token_server_is_named(bot, token_server):
    bot.configure(oauth={"device_url": f"{token_server.url}/wrong"})
    assert "did not answer as a token server does (HTTP 404)" in bot.command("login", "--device")[1]
    bot.configure(oauth={"device_url": f"http://{HOST}:{free_port()}/"})
    assert "Cannot reach" in bot.command("login", "--device")[1]


def test_both_servers_take_the_token_and_a_revoked_one_is_replaced(bot, token_server, dovecot, caplog):
    account = dovecot.account()
    token_server.user = account.user
    with Sink(token_server=token_server) as sink:
        bot.configure(imap=account.settings | {"password": None}, smtp=sink.settings)
        bot.command("login", "--device")
        token_server.valid.clear()
        account.deliver(raw := letter("Alice"))
        assert "refused the login" in bot.once()[READING].text
        assert not bot.once()
        assert sink.replies_to(id_of(raw))
    assert token_server.refreshes == 1
    assert "access-" not in caplog.text

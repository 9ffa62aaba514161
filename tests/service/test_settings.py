import re
import tomllib

import pytest

from nomicbot.errors import Mistake
from nomicbot.mail.transport.providers import PROVIDERS, provider_of
from nomicbot.resources import shipped
from nomicbot.settings import Settings, load_settings, make_settings, write_config

LEAST = {"bot": {"address": "Bot@Example.org"}, "list": {"address": "game@lists.example.org"}}


def load(folder, text=""):
    head = '[bot]\naddress = "bot@example.org"\n[list]\naddress = "game@lists.example.org"\n'
    (folder / "config.toml").write_text(head + text)
    return load_settings(folder)


def test_two_addresses_make_a_list_of_its_own_on_sqlite(tmp_path):
    settings = make_settings(tmp_path, LEAST)
    assert (settings.bot.address, settings.mode) == ("bot@example.org", "builtin")
    assert settings.list_id == "game.lists.example.org"
    assert settings.database_url == f"sqlite:///{tmp_path}/game.db"


def test_the_environment_overrides_one_key_and_leaves_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMICBOT_IMAP__PORT", "1143")
    settings = load(tmp_path, '[imap]\nhost = "imap.example.org"\nport = 993')
    assert (settings.imap.host, settings.imap.port, settings.mode) == ("imap.example.org", 1143, "external")


@pytest.mark.parametrize(
    ("text", "port", "security"),
    [("", 465, "tls"), ("port = 587", 587, "starttls"), ('security = "none"', 25, "none")],
)
def test_port_and_security_follow_each_other_but_never_to_plain_text(tmp_path, text, port, security):
    smtp = load(tmp_path, f"[smtp]\n{text}").smtp
    assert (smtp.port, smtp.security) == (port, security)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[imap]\npasword = "hunter2"', 'no key imap.pasword. Did you mean "password"?'),
        ("[smpt]\n", 'no table [smpt]. Did you mean "smtp"?'),
        ("per_day = 5", "no key list.per_day. It belongs under [smtp]."),
        ("[imap]\nport = 99999", "imap.port should be less than"),
        ('[imap]\nsecurity = "ssl"', "imap.security should be 'tls', 'starttls' or 'none'"),
        ('[imap]\nhost = "imaps://example.org"', "imap.host should be a host's name"),
        ('[imap]\nhost = "example.org:993"', "imap.host should be a host's name"),
        ('[imap]\npassword = ["hunter2"]', "imap.password should be"),
        ("[imap]\npassword = hunter2", "not valid TOML: Invalid value (at line 6"),
        ('[smtp]\npassword = "hunter2"\npassword_file = "x"', "smtp has both password and password_file"),
        ('[smtp]\nauth = "oauth"', "oauth.client_id is missing"),
        ('[oauth]\ntoken_url = "http://example.org/"', "oauth.token_url should start with https://"),
        ('[listener]\nhost = ""', "listener.host should"),
    ],
)
def test_a_mistake_names_its_key_and_no_password(tmp_path, text, message):
    with pytest.raises(Mistake, match=re.escape(message)) as raised:
        load(tmp_path, text)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(("name", "message"), [("PORT", "imap.port should be"), ("HOTS", 'mean "host"')])
def test_a_mistake_in_the_environment_names_its_variable(tmp_path, monkeypatch, name, message):
    monkeypatch.setenv(f"NOMICBOT_IMAP__{name}", "x")
    with pytest.raises(Mistake, match=f"^NOMICBOT_IMAP__{name}: .*{message}"):
        load(tmp_path)


def test_a_folder_without_a_game_says_so(tmp_path):
    with pytest.raises(Mistake, match="There is no game in"):
        load_settings(tmp_path)


def test_the_list_cannot_have_the_private_address(tmp_path):
    with pytest.raises(Mistake, match=r"use bot\+list@example.org"):
        make_settings(tmp_path, LEAST | {"list": LEAST["bot"]})


def test_a_password_comes_from_its_file_unless_the_environment_has_one(tmp_path, monkeypatch):
    settings = load(tmp_path, '[imap]\npassword_file = "word"')
    with pytest.raises(Mistake, match=r"imap\.password_file: cannot read"):
        settings.imap.secret()
    (tmp_path / "word").write_text("from file\n")
    assert settings.imap.secret() == "from file"
    monkeypatch.setenv("NOMICBOT_IMAP__PASSWORD", "0123")
    settings = load_settings(tmp_path)
    assert settings.imap.secret() == "0123"
    assert "0123" not in repr(settings)


def test_a_written_config_is_private_commented_and_reads_back(tmp_path):
    awkward = 'a"b\\c\n[smtp]\x7f é 🎲'
    path = write_config(tmp_path, LEAST | {"imap": {"password": awkward, "idle": False, "port": None}})
    settings = load_settings(tmp_path)
    assert (settings.imap.secret(), settings.imap.idle, settings.smtp.password) == (awkward, False, None)
    assert path.stat().st_mode & 0o777 == 0o600
    assert "# per_minute = 30" in path.read_text()


def test_the_example_shows_every_key():
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", shipped("config.example.toml").read_text())
    shown = {table: set(keys) for table, keys in tomllib.loads(text).items()}
    assert shown == {
        name: set(field.annotation.model_fields) for name, field in Settings.model_fields.items()
    }


@pytest.mark.parametrize("key", [key for key in PROVIDERS if key != "other"])
def test_each_preset_is_valid_encrypted_paced_and_found_by_its_domain(tmp_path, key):
    provider = PROVIDERS[key]
    settings = make_settings(
        tmp_path, LEAST | {name: getattr(provider, name) for name in ("imap", "smtp", "oauth")}
    )
    assert "none" not in (settings.imap.security, settings.smtp.security)
    assert settings.smtp.per_day
    assert provider_of(f"x@{provider.domains[0]}") == key
    assert provider_of(f"x@not{provider.domains[0]}") == "other"

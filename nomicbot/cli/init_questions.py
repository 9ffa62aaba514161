"""The questions of `nomicbot init` with no options, for a few friends with one mailbox."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import typer

from nomicbot.cli.check import show
from nomicbot.cli.login import log_in
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed
from nomicbot.errors import Mistake
from nomicbot.mail.transport.providers import OTHER, PROVIDERS, Provider, provider_of
from nomicbot.service.running.setup_checks import check_mailbox, check_sending
from nomicbot.settings import CONFIG, Imap, Server, Smtp, make_settings, plain_address

T = TypeVar("T")
Tables = dict[str, dict[str, object]]


@dataclass(frozen=True)
class Answers:
    folder: Path
    game: str  # A bundled pack's name, or a pack's folder.
    name: str
    admin: str
    scribe: str | None
    values: Tables  # For write_config.


def ask(games: Collection[str], default_game: str | None = None, folder: Path | None = None) -> Answers:
    """Writes nothing but OAuth2 tokens. `games` are the packs to offer."""
    typer.echo("A few questions set up the game. Enter takes the answer in [brackets].\n")
    folder = _prompt("Folder for the game", _new_folder, str(folder or "nomic"))
    choices = listed([*games, "a pack's folder"], "or")
    game = _prompt(f"Game ({choices})", lambda text: _game(text, games), default_game)
    name = _prompt("Name of the game", str, "Nomic")
    admin = _prompt("Your own address, as administrator", plain_address)
    scribe = _prompt("The scribe's address, if someone else keeps the rules", _optional_address, "")
    typer.echo("\nThe bot needs a mailbox that nobody else uses: it answers the mail that arrives there.")
    bot = _prompt("The bot's address", lambda text: _other_than(text, admin, scribe))
    key = _prompt(
        f"Provider ({listed(PROVIDERS, 'or')})", lambda text: _one_of(text, PROVIDERS), provider_of(bot)
    )
    provider = PROVIDERS[key]
    values = preset(provider, bot) | {"list": _ask_list(provider, bot)}
    typer.echo(f"\n{provider.advice}")
    while True:
        if provider is OTHER:
            values["imap"] |= _ask_server(Imap, values["imap"], bot)
            values["smtp"] |= _ask_server(Smtp, values["smtp"], bot)
            user = _prompt("User name", str, str(values["imap"]["user"]))
            values["imap"]["user"] = values["smtp"]["user"] = user
        _ask_login(provider, values)
        if _logins_work(folder, values):
            break
        if not typer.confirm("Try again?", default=True):
            typer.echo(f"Mend {folder / CONFIG} later, and test it with `nomicbot check`.")
            make_settings(folder, values)  # A game is never made from settings that cannot be read.
            break
    return Answers(folder, game, name, admin, scribe, values)


def preset(provider: Provider, bot: str) -> Tables:
    return {
        "bot": {"address": bot},
        "imap": provider.imap | {"user": bot},
        "smtp": provider.smtp | {"user": bot},
        "proof": {"server": provider.proof_server},
        "oauth": dict(provider.oauth),
    }


def _ask_list(provider: Provider, bot: str) -> dict[str, object]:
    if typer.confirm("Does the group already have a mailing list?", default=False):
        address = _prompt("The list's address", lambda text: _other_than(text, bot))
        typer.echo(f"Subscribe {bot} to it, without digests.")
        return {"address": address, "mode": "external"}
    if provider.plus_addresses:
        address = bot.replace("@", "+list@")
    else:
        typer.echo(f"{provider.name} has no +list addresses. Add a second address to the same mailbox.")
        address = _prompt("That second address", lambda text: _other_than(text, bot))
    typer.echo(f"Players will post to {address}, and write privately to {bot}.")
    return {"address": address, "mode": "builtin"}


def _ask_server(kind: type[Server], earlier: dict[str, object], bot: str) -> dict[str, object]:
    label, guess = kind.TABLE.upper(), f"{kind.TABLE}.{bot.rpartition('@')[2]}"
    host = _prompt(f"{label} host", str, str(earlier.get("host", guess)))
    security = _prompt(
        f"{label} security (tls, starttls or none)",
        lambda text: _one_of(text, kind.PORTS),
        str(earlier.get("security", "tls")),
    )
    usual = next(port for name, port in kind.PORTS.items() if name == security)
    default = earlier["port"] if earlier.get("security") == security else usual
    return {"host": host, "security": security, "port": _prompt(f"{label} port", _port, str(default))}


def _ask_login(provider: Provider, values: Tables) -> None:
    login: dict[str, object]
    if provider.passwords:
        login = {"password": typer.prompt("Password (kept in config.toml, not shown)", hide_input=True)}
    else:
        login = {"auth": "oauth"}
        values["oauth"]["client_id"] = _prompt("Client ID", str)
    values["imap"] |= login
    values["smtp"] |= login


def _logins_work(folder: Path, values: Tables) -> bool:
    try:
        settings = make_settings(folder, values)
        if settings.imap.auth == "oauth":
            log_in(settings)
    except Mistake as mistake:
        typer.echo(str(mistake).replace(f"{CONFIG}: ", ""))
        return False
    typer.echo("Testing the logins...")
    return not show(check_mailbox(settings, login_only=True)) + show([check_sending(settings)])


def _prompt(question: str, read: Callable[[str], T], default: str | None = None) -> T:
    while True:
        text = str(typer.prompt(question, default=default, show_default=bool(default))).strip()
        try:
            if not text and default != "":
                raise ValueError("cannot be empty")
            return read(text)
        except (ValueError, OSError, RuntimeError) as error:
            why = f"cannot be used: {error.strerror}" if isinstance(error, OSError) else str(error)
            typer.echo(f"That {why}{'' if why.endswith('?') else '.'}")


def _new_folder(text: str) -> Path:
    folder = Path(text).expanduser()
    if (folder / CONFIG).exists():
        raise ValueError("folder already holds a game")
    if folder.exists() and not folder.is_dir():
        raise ValueError("is a file, not a folder")
    return folder


def _game(text: str, games: Collection[str]) -> str:
    if text.lower() not in games and Path(text).expanduser().is_dir():
        return str(Path(text).expanduser())
    return _one_of(text, games)


def _one_of(text: str, known: Collection[str]) -> str:
    if text.lower() not in known:
        raise ValueError(f"is not one of the choices.{did_you_mean(text, known)}".rstrip("."))
    return text.lower()


def _optional_address(text: str) -> str | None:
    return plain_address(text) if text else None


def _other_than(text: str, *taken: str | None) -> str:
    if (address := plain_address(text)) in taken:
        raise ValueError("address has another job already. This one needs its own")
    return address


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise ValueError("should be a number from 1 to 65535")
    return int(text)

"""`nomicbot login`: the first OAuth2 login."""

from typing import TYPE_CHECKING, Annotated

import typer

from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.settings import Settings


def login(
    context: typer.Context,
    device: Annotated[bool, typer.Option("--device", help="Type a code on another device.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The loopback port to which the browser returns.")
    ] = 0,
) -> None:
    """Let the bot use its mailbox through OAuth2. It renews its tokens from then on."""
    from nomicbot.settings import load_settings

    settings = load_settings(context.obj)
    if "oauth" not in (settings.imap.auth, settings.smtp.auth):
        raise Mistake(
            'This game logs in with a password. For OAuth2, set imap.auth and smtp.auth to "oauth".'
        )
    log_in(settings, device=device, port=port)
    typer.echo("Test the logins with `nomicbot check`.")


def log_in(settings: "Settings", *, device: bool = False, port: int = 0) -> None:
    from nomicbot.mail.transport.oauth import TOKEN_FILE, Tokens
    from nomicbot.mail.transport.oauth_login import by_browser, by_device

    oauth, user = settings.oauth, settings.imap.user or settings.bot.address
    if not oauth.authorize_url and not oauth.device_url:
        raise Mistake("Logging in needs oauth.authorize_url or oauth.device_url.")
    if device or not oauth.authorize_url:
        grant = by_device(
            oauth, lambda page, code: typer.echo(f"Open {page}, enter the code {code} and log in as {user}.")
        )
    else:
        invitation = f"Open this page in a browser on this machine, and log in as {user}:"
        grant = by_browser(oauth, user, lambda page: typer.echo(f"{invitation}\n\n{page}\n"), port=port)
    Tokens(settings).keep(grant)
    typer.echo(f"Logged in. The tokens are in {settings.folder / TOKEN_FILE}.")
    if not grant.refresh_token:
        typer.echo("The server gave no refresh token, so this login will soon expire. Check oauth.scope.")

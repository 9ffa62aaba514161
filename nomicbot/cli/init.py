"""`nomicbot init`: creates a game."""

import shlex
import textwrap
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli import import_tables
from nomicbot.cli.encoding import Encoding, read_and_tell
from nomicbot.cli.preview import ProseOption
from nomicbot.english.text import listed
from nomicbot.errors import Mistake


def init(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="The game's new folder.")] = None,
    game: Annotated[
        str | None, typer.Option(metavar="PACK", help="A bundled pack, or the folder of your own.")
    ] = None,
    list_address: Annotated[
        str | None, typer.Option("--list", metavar="ADDR", help="The list's address.")
    ] = None,
    bot: Annotated[str | None, typer.Option(metavar="ADDR", help="The bot's own address.")] = None,
    admin: Annotated[str | None, typer.Option(metavar="ADDR", help="The administrator's address.")] = None,
    scribe: Annotated[
        str | None, typer.Option(metavar="ADDR", help="The scribe's, in a game that has one.")
    ] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own ruleset.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="When the game begins. Default: now.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The game's name in mail.")] = None,
    shadow: Annotated[
        bool, typer.Option("--shadow", help="Follow an existing list, and mail only the administrator.")
    ] = False,
    prose: ProseOption = None,
    commands: import_tables.OfficersCommands = None,
    players: import_tables.Players = None,
    scores: import_tables.Scores = None,
    proposals: import_tables.Proposals = None,
    votes: import_tables.Votes = None,
    cases: import_tables.Cases = None,
    last_proposal: import_tables.LastProposal = None,
    last_cfj: import_tables.LastCase = None,
    last_rule: import_tables.LastRule = None,
    encoding: Encoding = None,
) -> None:
    """Create a game. With no addresses given, it asks a few questions and tests the logins."""
    from nomicbot import packs
    from nomicbot.game.referee import Rule, fixed_figures, read_time
    from nomicbot.reading.imports.rulesets import read_ruleset
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.opening import bring_in, give_command, open_game
    from nomicbot.settings import Values

    # Files are read first, so that a mistake in one does not waste the answers to the questions.
    text = read_and_tell(rules, encoding) if rules else None
    try:
        imported = None if text is None else read_ruleset(text)
    except Mistake as mistake:
        raise Mistake(f"{rules}: {mistake}") from None
    begins = read_time(start) if start else datetime.now(UTC).replace(microsecond=0)
    standings = import_tables.read_standings(
        {"players": players, "scores": scores, "proposals": proposals, "votes": votes, "cases": cases},
        {"proposal": last_proposal, "cfj": last_cfj, "rule": last_rule},
        encoding,
    )
    values: Values = {"bot": {"address": bot}, "list": {"address": list_address}}
    if not (list_address or bot or admin):
        from nomicbot.cli.init_questions import ask

        answers = ask(packs.bundled(), game or packs.default_pack(), folder)
        folder, game, admin, values = answers.folder, answers.game, answers.admin, answers.values
        scribe, name = scribe or answers.scribe, name or answers.name
    given = {
        "DIR": folder,
        "--list": values["list"]["address"],
        "--bot": values["bot"]["address"],
        "--admin": admin,
    }
    if missing := [option for option, value in given.items() if not value]:
        raise Mistake(f"Give {listed(missing)} too, or give no options and answer the questions.")
    assert folder and admin
    if shadow:
        values = {**values, "list": {**values["list"], "shadow": True, "mode": "external"}}
    reports: list[str] = []
    in_force: set[int] = set()

    def continue_from_before(clerk: Clerk) -> None:
        for command in commands or ():
            give_command(clerk, command)
        if standings:
            reports.append(bring_in(clerk, standings, begins))
        in_force.update(rule.id for rule in clerk.store.state[Rule].all() if rule.in_force)

    initial = open_game(
        folder,
        game=game or packs.default_pack(),
        values=values,
        admin=admin,
        scribe=scribe,
        name=name,
        rules=imported,
        start=begins,
        then=continue_from_before,
        customs=["prose effects"] if prose == "effects" else [],
        new=not (shadow or standings),
    )
    typer.echo(f"Created a game of {sum(rule.number is not None for rule in initial)} rules in {folder}.")
    for skipped in imported.skipped if imported else ():
        typer.echo(f"Skipped in {rules}: {skipped}")
    if fixed := fixed_figures(initial):
        typer.echo("These figures are not in the rules' wording. To change one, amend the clause:")
        for line in fixed:
            typer.echo(f"  {line}")
    if stale := [rule.number for rule in initial if rule.stale]:
        typer.echo(
            f"The clauses of rule {listed(stale)} did not find all their figures in your wording, "
            "and keep the pack's. The administrator is asked to confirm or mend them."
        )
    if customs := [rule for rule in initial if rule.number is None and rule.id in in_force]:
        typer.echo("The bot plays by these house customs from the pack, whatever your rules' prose says:")
        for custom in customs:
            line = " ".join(f"{custom.title}: {custom.text}".split())
            typer.echo(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="      "))
        typer.echo('An officer can write ATTACH CUSTOM "title" TO RULE 12, or DROP CUSTOM "title".')
    for report in reports:
        typer.echo(f"{report}\n")
    typer.echo(f"Start the bot with: nomicbot -C {shlex.quote(str(folder))} run")
    if shadow:
        typer.echo(f"It mails only {admin}. To take over, set shadow = false in config.toml and restart it.")
    elif values["list"].get("mode") == "builtin":
        typer.echo(f'It writes to {admin}. Reply with "INVITE friend@example.org", a line for each friend.')

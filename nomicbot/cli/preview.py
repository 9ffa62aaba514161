"""`nomicbot preview`: what a proposal's text would do to a ruleset."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from nomicbot.cli.encoding import Encoding

ProseOption = Annotated[
    Literal["rules", "effects"] | None,
    typer.Option(help="Whether a proposal's prose is a new rule, as usual, or an effect for the officers."),
]


def preview(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Each holds one proposal's text.")],
    rules: Annotated[
        Path | None,
        typer.Option(
            metavar="RULESET", help="A ruleset as text, or JSON from `export`. Default: the game's."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a file.")] = False,
    prose: ProseOption = None,
    encoding: Encoding = None,
) -> None:
    """Show what each proposal would do to the rules, without proposing it."""
    from nomicbot.cli.preview_report import load_rulebook, show_previews

    if rules:
        show_previews(files, load_rulebook(rules, encoding), as_json, encoding, effects=prose == "effects")
        return
    from nomicbot.game.referee import StoredRules, prose_acts, status_of
    from nomicbot.service.game_folder import looking_at, opened

    with opened(context.obj) as (settings, store):
        play = looking_at(settings, store)
        effects = prose == "effects" if prose else prose_acts(play)
        statuses = partial(status_of, play, None)
        show_previews(files, StoredRules(store.state), as_json, encoding, effects=effects, statuses=statuses)

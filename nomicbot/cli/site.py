"""`nomicbot site`: the game's record as a static site."""

from pathlib import Path
from typing import Annotated

import typer

from nomicbot.errors import Mistake


def site(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where to write it. By default, web.site.")
    ] = None,
) -> None:
    """Write the public record as a static site that any host can serve."""
    from nomicbot.service.running.website import site_in, write_site
    from nomicbot.settings import load_settings

    settings = load_settings(context.obj)
    path = folder or settings.web.site
    if path is None:
        raise Mistake("Say where to write the site, as in `nomicbot site public`, or set web.site.")
    kept_by_bot = settings.web.site is not None and path.resolve() == settings.web.site.resolve()
    made = site_in(path, settings, served=kept_by_bot and settings.web.serve)
    write_site(made, settings, whole=True)
    files = made.folder
    removed = f", {files.removed} removed" if files.removed else ""
    typer.echo(f"{path / 'index.html'}: {files.written} files written, {files.kept} unchanged{removed}.")

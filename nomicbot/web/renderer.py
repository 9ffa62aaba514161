"""Renders the site's templates. Every value that reaches a page is scrubbed and escaped on its way."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from markupsafe import Markup

from nomicbot.english import signposts
from nomicbot.english.nouns import counted, plural
from nomicbot.english.numbers import in_figures
from nomicbot.english.text import listed
from nomicbot.errors import Mistake
from nomicbot.reports.export import instant
from nomicbot.resources import shipped
from nomicbot.web import box, markup
from nomicbot.web.inputs import Setup
from nomicbot.web.page import mailto
from nomicbot.web.privacy import scrub
from nomicbot.web.sheets import repeats, sheets_in


class PageFrame(NamedTuple):
    """What every page shows around its own matter. When it changes, they are all written again."""

    name: str
    sections: tuple[str, ...]
    targets: tuple[str, ...]  # Of the move box.
    has_map: bool
    official_list: str
    zone: str
    status: str = "playing"
    books: tuple[str, ...] = ()  # The folders of entries and of intents, once there are any.
    words: tuple[tuple[str, str], ...] = ()  # The rules' own for choices, such as "pass" for "present".
    renamings: int = 0  # A new name may belong on any page.


def policy(setup: Setup, page: str = "") -> str:
    """The Content-Security-Policy: nothing from elsewhere, and no script but the search page's."""
    box = urlsplit(setup.box or "")
    forms = f"'self' {box.scheme}://{box.netloc}" if box.netloc else "'self'"
    scripts = " script-src 'self';" if page == "search.html" else ""
    return (
        f"default-src 'none';{scripts} style-src 'self'; img-src 'self'; base-uri 'none'; form-action {forms}"
    )


def _scrubbed(value: object) -> object:
    if isinstance(value, Fraction):
        return in_figures(value)
    return value if isinstance(value, Markup | int) else scrub(str(value))


@lru_cache(maxsize=4)
def _environment(folders: tuple[Path, ...], version: str) -> Environment:
    """Compiled once for each `version` of the templates."""
    environment = Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        finalize=_scrubbed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.update(
        mailto=mailto,
        signposts=signposts,
        diff=markup.diff,
        reading=markup.reading,
        box=box,
        sheets_in=sheets_in,
        counted=counted,
        repeats=repeats,
    )
    environment.filters.update(brief=markup.brief, listed=listed, plural=plural, instant=instant)
    return environment


class Renderer:
    def __init__(self, setup: Setup) -> None:
        own = [setup.templates / "web"] if setup.templates else []
        self._folders = tuple(folder for folder in (*own, shipped("templates") / "web") if folder.is_dir())
        version = sha256()
        for folder in (*self._folders, Path(__file__).parent):
            for path in sorted(filter(Path.is_file, folder.iterdir())):
                version.update(path.read_bytes())
        self._environment = _environment(self._folders, version.hexdigest())
        self._names = {"setup": setup, "policy": policy(setup)}
        # Changes with anything outside the game that could change a page.
        self.stamp = f"{version.hexdigest()} {setup.bot} {setup.url} {setup.box}"

    def render(self, template: str, names: Mapping[str, Any]) -> bytes:
        try:
            return self._environment.get_template(template).render(self._names, **names).encode()
        except TemplateError as error:
            raise Mistake(f"The site's template {template} failed: {error}") from None

    def file(self, name: str) -> bytes:
        return next(path for folder in self._folders if (path := folder / name).is_file()).read_bytes()

"""Opens a game's folder, and hands the game what it cannot fetch for itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.game import referee  # Registers the words and duties that a play needs.
from nomicbot.game.dice import Chance
from nomicbot.game.play import Play, Setting
from nomicbot.packs import shelf
from nomicbot.settings import Settings, load_settings
from nomicbot.store import Store

__all__ = ["SECRET", "looking_at", "opened", "referee", "setting_of"]

SECRET = "secret"


def setting_of(settings: Settings, store: Store) -> Setting:
    secret = store.note(SECRET)
    if secret is None:
        raise Mistake("The database holds no game. Create one with `nomicbot init`.")
    return Setting(
        store.state,
        Chance(secret),
        store.facts_of,
        shelf,
        settings.proof.strict,
        settings.mode == "builtin",
        settings.bot.address,
    )


@contextmanager
def opened(folder: Path, *, write: bool = False) -> Iterator[tuple[Settings, Store]]:
    settings = load_settings(folder)
    with Store.open(settings.database_url, settings.folder, write=write) as store:
        yield settings, store


def looking_at(settings: Settings, store: Store) -> Play:
    """A play that is never entered in the journal, for asking the rules about the game as it stands."""
    return Play(setting_of(settings, store), 0, store.state.time)

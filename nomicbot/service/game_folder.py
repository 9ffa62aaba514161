"""Opens a game's folder, and hands the game what it cannot fetch for itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.game.referee import Chance, Equipment, Play, equip
from nomicbot.packs import game_names, shelf, synonyms
from nomicbot.settings import Settings, load_settings
from nomicbot.store import Store

SECRET = "secret"


def equipment_of(settings: Settings, store: Store) -> Equipment:
    """What a stored game is played with."""
    secret = store.note(SECRET)
    if secret is None:
        raise Mistake("The database holds no game. Create one with `nomicbot init`.")
    return equip(
        store.state,
        Chance(secret),
        store.facts_of,
        shelf,
        settings.proof.strict,
        settings.mode == "builtin",
        settings.bot.address,
        synonyms(),
        game_names(),
        shadow=settings.list.shadow,
        journal=lambda kind: (fact for _, _, fact in store.facts(kinds=[kind])),
    )


@contextmanager
def opened(folder: Path, *, write: bool = False) -> Iterator[tuple[Settings, Store]]:
    """The settings and the store of the game in a folder."""
    settings = load_settings(folder)
    with Store.open(settings.database_url, settings.folder, write=write) as store:
        yield settings, store


def looking_at(settings: Settings, store: Store) -> Play:
    """A play that is never entered in the journal, for asking the rules about the game as it stands."""
    return Play(equipment_of(settings, store), 0, store.state.time)

"""Creates a game's folder."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.game import referee
from nomicbot.game.referee import (
    ADMINISTRATOR,
    Envelope,
    Officer,
    Pack,
    Play,
    Rule,
    initial_rules,
    play_letter,
    take_in,
)
from nomicbot.packs import load_pack, pack_folder
from nomicbot.reading.imports.rulesets import Imported
from nomicbot.reading.imports.standings import Standings
from nomicbot.reading.lines import new_lines
from nomicbot.reports.summary import printable, section, state_of_play
from nomicbot.service.clerk import Clerk
from nomicbot.service.game_folder import SECRET, looking_at
from nomicbot.service.hosting.mailroom import DOUBTFUL
from nomicbot.settings import CONFIG, Values, make_settings, plain_address, write_config
from nomicbot.store import Entry, Store


def open_game(
    folder: Path,
    *,
    game: str,
    values: Values,
    admin: str,
    start: datetime,
    scribe: str | None = None,
    name: str | None = None,
    rules: Imported | None = None,
    secret: str | None = None,
    then: Callable[[Clerk], object] | None = None,
    new: bool = True,
    customs: Sequence[str] = (),
) -> list[Rule]:
    """Returns the initial rules. `values` are the tables of config.toml; `secret` fixes the dice.

    `then` adds to the new game. If it fails, no game is left.
    """
    if (folder / CONFIG).exists() or folder.is_file():
        raise Mistake(
            f"{folder} {'is a file' if folder.is_file() else 'holds a game already'}. Choose another folder."
        )
    source = pack_folder(game)
    pack = load_pack(source)
    officers = _officers({ADMINISTRATOR: admin, "scribe": scribe}, pack)
    initial = initial_rules(pack, rules.rules if rules else None)
    settings = make_settings(folder, values)
    if {settings.bot.address, settings.list.address} & set(officers.values()):
        raise Mistake("An officer needs an address of their own, apart from the bot's and the list's.")

    def begin(play: Play) -> None:
        title, address = name or pack.title, settings.list.address
        keyed = settings.list.mode == "builtin"  # The administrator answers with the invitations.
        referee.open_game(
            play,
            pack,
            initial,
            name=title,
            officers=officers,
            list_address=address,
            list_id=settings.list_id,
            keyed=keyed,
            new=new,
            customs=customs,
        )

    there = set(folder.iterdir()) if folder.exists() else None
    try:
        write_config(folder, values)
        if (source / "templates").is_dir():
            shutil.copytree(source / "templates", folder / "templates", dirs_exist_ok=True)
        with Store.create(settings.database_url, settings.folder) as store:
            store.set_note(SECRET, secret or token_hex(32))
            clerk = Clerk(settings, store)
            clerk.enter(Entry(number=store.next_entry, via="opening", arrived=start, processed=start), begin)
            if then:
                then(clerk)
            store.commit()
    except BaseException:
        _clear_away(folder, there)
        raise
    return initial


def give_command(clerk: Clerk, text: str) -> None:
    """As the administrator, without moving the clock. Raises Mistake unless all of it is carried out."""
    store = clerk.store

    def work(play: Play) -> None:
        address = play.state[Officer].need(ADMINISTRATOR).address
        envelope = Envelope(address=address, place="private", proven=True)
        outcomes = play_letter(play, envelope, new_lines(text), ration=lambda outcomes: None).outcomes
        faults = [f"{each.text} {each.hint}".strip() for each in outcomes if each.status in DOUBTFUL]
        if faults or not outcomes:
            why = " ".join(faults) or "It is no command that the bot knows."
            raise Mistake(f"--command {shorten(text)}: {why}")

    time = store.state.time
    clerk.enter(Entry(number=store.next_entry, via="import", arrived=time, processed=time), work)


def bring_in(clerk: Clerk, standings: Standings, now: datetime) -> str:
    """Enters a running game's tables, at the time that the game has reached. Returns what to show."""
    settings, store = clerk.settings, clerk.store
    notes: list[str] = []
    entry = Entry(number=store.next_entry, via="import", arrived=store.state.time, processed=now)
    clerk.enter(entry, lambda play: notes.extend(take_in(play, standings)))
    counters = {"proposal": "proposal", "cfj": "CFJ", "rule": "rule"}
    numbers = listed(f"{noun} {last}" for name, noun in counters.items() if (last := store.state.last(name)))
    lines = [
        f"Brought in, as of {store.state.time:%Y-%m-%d %H:%M} UTC. Numbering goes on from {numbers}.",
        *state_of_play(looking_at(settings, store)),
        *section("Please check", [printable(note, 300) for note in notes]),
    ]
    return "\n".join(lines)


def _officers(given: Mapping[str, str | None], pack: Pack) -> dict[str, str]:
    # An office that the pack needs and nobody was named for falls to the administrator.
    officers = dict.fromkeys(pack.officers, given[ADMINISTRATOR]) | {k: v for k, v in given.items() if v}
    checked = {}
    for office, address in officers.items():
        try:
            checked[office] = plain_address(address or "")
        except ValueError as error:
            raise Mistake(f"The {office}'s address {error}.") from None
    return checked


def _clear_away(folder: Path, there: set[Path] | None) -> None:
    """Removes what a failed start made, and nothing else, so that it can be tried again."""
    for path in set(folder.iterdir()) - (there or set()) if folder.is_dir() else ():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    if there is None and folder.is_dir():
        folder.rmdir()

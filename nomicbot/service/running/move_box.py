"""The game's side of the move box: it reads a visitor's words as mail is read, and plays them once."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

from nomicbot.errors import Mistake
from nomicbot.game.referee import (
    WEB,
    Envelope,
    Mover,
    Play,
    Refused,
    SuggestionMade,
    Undecided,
    move_box_allowed,
    play_move,
    read_letter,
    waiting_twin,
)
from nomicbot.mail.compose import compose
from nomicbot.mail.decode import decode
from nomicbot.mail.letter import Trust
from nomicbot.reading.moves import Suggest
from nomicbot.service.game_folder import equipment_of
from nomicbot.service.running.runner import Service
from nomicbot.store import StoreTrouble
from nomicbot.web.box import DOMAIN, BoxForm, BoxReading, Turned

_UNTARGETED = re.compile(r"(?i)^I suggest the following \S+:\s*")
_EVER = datetime(1970, 1, 1, tzinfo=UTC)

log = logging.getLogger(__name__)


@contextmanager
def _turning_trouble() -> Iterator[None]:
    try:
        yield
    except Turned:
        raise
    except (Mistake, StoreTrouble) as trouble:
        log.warning("The move box could not take a suggestion: %s", trouble)
        raise Turned("The bot cannot take it just now. Try again later.", 503) from None


def _names_cells(play: Play, mover: Mover, text: str) -> bool:
    with suppress(Refused, Undecided), play.rehearsal():
        return not play_move(play, mover, Suggest(target="mapping", text=text)).data["item"].forecast.fault
    return False


class BoxDesk:
    """Takes what the move box hands in, on the service's own thread."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def read(self, form: BoxForm) -> BoxReading:
        """A visitor gets no receipt, so sees the reading or the refusal here, which troubles no officer."""
        with _turning_trouble():
            play = self._play()
            mover, move = self._move(play, form)
            try:
                # A clause that fails is left to the real move, which reports it.
                with suppress(Undecided), play.rehearsal():
                    cells = move.target == "rules" and _names_cells(play, mover, move.text)
                    told = play_move(play, mover, move).data
                    return BoxReading(move.target, move.text, names_cells=cells, **told)
            except Refused as refusal:
                raise Turned(str(refusal)) from None
            return BoxReading(move.target, move.text)

    async def hand(self, form: BoxForm) -> int:
        """Plays a suggestion as a letter, unless it has been played before, and gives its number."""
        service = self._service
        with _turning_trouble():
            store = service.office.store
            if form.ticket and store.letters_from(form.sender(), _EVER):
                return self._number_of(form.sender())
            play = self._play()
            if (form.again or not form.ticket) and (twin := waiting_twin(play, *self._move(play, form))):
                return twin
            reading, before = self.read(form), store.next_entry - 1
            meant = form._replace(target=reading.target, text=reading.text)
            letter = meant.letter(service.settings.bot.address, service.clock())
            await service.submit(compose(letter), WEB)
            return self._number_of(letter.sender, before)

    def _play(self) -> Play:
        service, store = self._service, self._service.office.store
        play = Play(equipment_of(service.settings, store), store.next_entry, service.clock())
        if play.game.status != "playing":
            raise Turned(f"The game is {play.game.status}, so it takes no suggestions.", 403)
        if not move_box_allowed(play):
            raise Turned("The game takes no suggestions from this site now.", 403)
        return play

    def _move(self, play: Play, form: BoxForm) -> tuple[Mover, Suggest]:
        """Words that open as the rules ask are read as a letter. Any others are the suggestion itself."""
        mover = Mover(Envelope(address=f"visitor@{DOMAIN}", place="private", name=form.name, via=WEB))
        letter = replace(form.letter(self._service.settings.bot.address, play.now), body=form.text)
        attempt = read_letter(play, decode(compose(letter), Trust()).lines)
        moves = [move for move in attempt.moves if isinstance(move, Suggest)]
        if len(moves) > 1:
            raise Turned(f"It holds {len(moves)} suggestions. Send them one at a time.")
        if moves:
            return mover, moves[0]
        text = _UNTARGETED.sub("", form.text)  # The form itself says what would change.
        if not text or (attempt.unclear and text.lower().startswith("i suggest the following")):
            raise Turned(attempt.unclear[0].why if text else "The suggestion has no text.")
        return mover, Suggest(target="mapping" if form.target == "mapping" else "rules", text=text)

    def _number_of(self, sender: str, after: int = 0) -> int:
        store = self._service.office.store
        for entry in store.entries(after=after):
            for fact in store.facts_of(entry.number) if entry.sender == sender else ():
                if isinstance(made := fact.event(), SuggestionMade):
                    return made.number
        raise Turned("The bot could not enter it as a suggestion. Try another name, or send it by mail.")

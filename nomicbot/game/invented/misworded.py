"""A deed with the verb or the goods of a move that a clause defines, in words that do not make it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from nomicbot.clauses import ClauseError
from nomicbot.clauses import Move as ClauseMove
from nomicbot.english.nouns import plural, singular
from nomicbot.english.text import listed
from nomicbot.game.core import Mover, Play, Refused, Undecided, player_meant
from nomicbot.game.entries.entering import check_not_offered
from nomicbot.game.entries.offered import (
    MISWORDED,
    goods_in,
    goods_of,
    has_verb,
    offers_for,
    why_misworded,
    wordings,
    words_of,
)
from nomicbot.game.entries.warrants import rules_naming
from nomicbot.game.invented.moves import make_move
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import POINTS, held
from nomicbot.reading.engine.notation import filled_in
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Attempt, MakeEntry, Said, Unclear
from nomicbot.reading.moves.by_hand.entries import INCOMPLETE
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.in_game.rewordings import Rewording, rewordings
from nomicbot.reading.moves.requests.sentences import Sentence, meant_in, sentences_of

Read = Callable[[Sequence[Line]], Attempt]
BRIEF = 300  # Characters. A longer letter is debate.
_CURT = 5  # Words.
_DEALINGS = ("buy", "sell", "trade", "swap", "exchange", "convert", "steal", "eat", "drink", "use", "build")


def with_rewordings(play: Play, mover: Mover, lines: Sequence[Line], attempt: Attempt, read: Read) -> Attempt:
    """Makes the move that a sentence surely means, asks about a likely one, or else shows its wording."""
    if not mover.player or mover.place == "unofficial" or not play.law.moves:
        return attempt
    player = mover.player.name
    brief = sum(len(line.text) for line in lines if line.mark is Mark.NEW) <= BRIEF
    own = [each for each in sentences_of(lines, attempt, player) if not each.courtesy] if brief else []
    for sentence in own:
        text = sentence.text
        if _is_open(play, player, sentence) and (
            meant := reworded(play, mover, text, text, len(own) == 1, read)
        ):
            moves = [move for move in attempt.moves if move not in sentence.moves]
            unclear = [item for item in attempt.unclear if item not in sentence.unclear]
            attempt = replace(attempt, moves=(*moves, *meant.moves), unclear=(*unclear, *meant.unclear))
    return replace(attempt, unclear=tuple(_redirected(play, item, player) for item in attempt.unclear))


def _kept_by_hand(play: Play, text: str) -> bool:
    goods = goods_in(play, text)
    return bool(goods) and all(rules_naming(play, thing) for thing in goods)


def _is_open(play: Play, player: str, sentence: Sentence) -> bool:
    """It makes no move, unless an entry that no rule allows."""
    read = meant_in(sentence)
    if sentence.taken or any(item.refer for item in sentence.unclear):
        return False
    if not all(isinstance(move, MakeEntry) for move in read):
        return False
    entries = [move for move in read if isinstance(move, MakeEntry) and not _is_offered(play, player, move)]
    bookings = [booking for entry in entries for booking in entry.bookings]
    return not any(booking.how != "give" and rules_naming(play, booking.thing) for booking in bookings)


def _is_offered(play: Play, player: str, entry: MakeEntry) -> bool:
    try:
        check_not_offered(play, player, entry)
    except Refused:
        return True
    return False


def _holding(play: Play, player: str, thing: str) -> Fraction | None:
    named = (name for name in currencies(play) if singular(name) == singular(thing))
    return next((held(play.state, player, name) for name in named), None)


def reworded(play: Play, mover: Mover, text: str, meant: str, alone: bool, read: Read) -> Attempt | None:
    """The move in a `text`, which is `meant` once its pronouns are filled in.

    Other sentences may qualify this one, or change what its writer has, so then it is only asked about.
    """
    ways = rewordings(meant, partial(_holding, play, mover.as_player().name))
    for way in [Rewording(meant, sure=False)] * (meant != text) + [*ways]:
        found = read([Line(way.words)])
        match meant_in(found):
            case [Said() as said] if said.clause_pattern and len(found.moves) + len(found.unclear) == 1:
                if way.thing and way.thing not in map(singular, words_of(said.clause_pattern)):
                    continue
                moves = (replace(said, source=text),) * way.times
                plain = way.sure and alone and found.moves and not said.loose
                if plain and (way.times == 1 or _all_allowed(play, mover, moves)):
                    return Attempt(moves)
                words = " ".join([in_words(said)] * way.times)
                return Attempt((), (guess(text, *moves, words=words),))
    return None


def in_words(said: Said) -> str:
    """A clause's move as a sentence that makes it."""
    return filled_in(said.clause_pattern, said.slots) + f" for {said.price}" * bool(said.price) + "."


def _all_allowed(play: Play, mover: Mover, moves: Sequence[Said]) -> bool:
    """Whoever asks for three may not want two."""
    try:
        with play.rules.aside(), play.rehearsal():
            for move in moves:
                make_move(play, mover, move)
                play.rules.react()
    except (Refused, ClauseError, Undecided):
        return False
    return True


def _redirected(play: Play, item: Unclear, player: str) -> Unclear:
    """Half an entry, of goods that are not kept by hand, is a try at a clause's move."""
    if item.why != INCOMPLETE or not goods_in(play, item.text) or _kept_by_hand(play, item.text):
        return item
    offers = offers_for(play, item.text)
    return Unclear(item.text, MISWORDED, wordings(play, offers, player)) if offers else item


def _fits_few_words(play: Play, move: ClauseMove, deed: str) -> bool:
    """It is a bare verb, or the deed names a player, as the move does: "I rob Ann"."""
    aimed = "<target:player>" in move.pattern and player_meant(play.state, deed.rstrip(".!").split()[-1])
    return bool(aimed) or len(words_of(move.pattern)) == 2


def misworded_move(play: Play, lines: Sequence[Line], player: str) -> list[Unclear]:
    """Whoever writes "I sell my sword" is shown how a sword is sold."""
    for deed in unknown_actions(lines, ()):
        # "I take your point" is debate.
        goods, words = goods_in(play, deed) - {singular(POINTS)}, words_of(deed)
        verb = " ".join(words[words.index("i") :][1:3]) if "i" in words else ""
        offers = [
            (rule, move)
            for rule, move in offers_for(play, deed)
            if has_verb(move, verb)
            if goods & goods_of(play, move) or (len(words) <= _CURT and _fits_few_words(play, move, deed))
        ]
        if offers:
            return [Unclear(deed, why_misworded(offers, deed), wordings(play, offers, player))]
        dealing = len(words) <= _CURT and words[0] == "i" and words[1] in _DEALINGS
        if dealing and goods and not _kept_by_hand(play, deed):
            why = f"No rule offers a move to {words[1]} {listed(sorted(map(plural, goods)), 'or')}."
            return [Unclear(deed, why, wordings(play, offers_for(play, deed), player))]
    return []

"""What a letter says after a move, and the move leaves out: a correction, a beneficiary, a second deed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_whole
from nomicbot.english.text import flatten, shorten, straighten
from nomicbot.game.core import Mover, Play, player_meant
from nomicbot.game.entries.books import BooksInPlay
from nomicbot.game.entries.offered import (
    MISWORDED,
    goods_in,
    goods_of,
    has_verb,
    offers_for,
    wordings,
    words_of,
)
from nomicbot.game.invented.misworded import BRIEF, Read, in_words, reworded
from nomicbot.game.ledger.records import POINTS
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, MakeEntry, Move, Said, Unclear
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.in_game.afterthoughts import correction_in, value_in, without_pronoun
from nomicbot.reading.moves.requests.sentences import Sentence, meant_in, sentences_of

_READ = "\0"  # Stands for the words of a move.
_NEAR = 2  # Sentences, as in "Oops. I meant Bob."
_ASIDE = re.compile(r"(?:[,;]| [(—–-]).*")
_FOR = re.compile(r"(?i)\b(?:for|to|towards|with)\b.*\w")
_FOR_ANOTHER = re.compile(r"(?i)for (?:you|him|her|them|every(?:one|body))")
_SUPPOSING = re.compile(r"(?i)(?:if|when|once|unless|suppose|maybe|tomorrow|later)\b")
_JOINT = re.compile(r"(?i)[,;]|\b(?:and|then)\b")
_DEED = re.compile(r"(?i)\s*(?:(?:now|next) )?(I )?(?:(?:now|also|immediately) )?(([a-z]+)\b.*)")


def with_qualifications(
    play: Play, mover: Mover, lines: Sequence[Line], attempt: Attempt, read: Read
) -> Attempt:
    """Asks about each move that the words after it alter, and about each further deed that made none."""
    if not mover.player or not any(map(_is_a_deed, meant_in(attempt))):
        return attempt
    try:
        sentences = [each for each in sentences_of(lines, attempt) if not each.taken]
    except PastLimit:
        return attempt
    moves, unclear = list(attempt.moves), list(attempt.unclear)
    for at, sentence in enumerate(sentences):
        if asked := _corrected(play, sentence, sentences[at + 1 : at + 1 + _NEAR]):
            dropped, items = sentence.moves, [asked]
            # "Scratch that" is of this move, and of no earlier entry.
            unclear = [item for item in unclear if item not in sentence.unclear and not _retracts(item)]
        elif asked := _for_another(play, mover.player.name, sentence):
            dropped, items = sentence.moves, [asked]
        else:
            dropped, items = (
                [],
                list(_further_deeds(play, mover, sentences[max(at - _NEAR, 0) : at + 1], read)),
            )
        # By identity, since the same move may be made again in another sentence.
        moves = [move for move in moves if not any(move is each for each in dropped)]
        unclear += items
    return replace(attempt, moves=tuple(moves), unclear=tuple(unclear))


def _is_a_deed(move: Move) -> bool:
    return isinstance(move, MakeEntry) or (isinstance(move, Said) and bool(move.clause_pattern))


def _retracts(item: Unclear) -> bool:
    return any(move.kind == "on_entry" for move in item.guess)


def _unread(sentence: Sentence) -> str:
    text = sentence.text
    for move in sentence.moves:
        text = text.replace(flatten(move.source), _READ, 1)
    return straighten(text)


def _corrected(play: Play, sentence: Sentence, after: Sequence[Sentence]) -> Unclear | None:
    meant = meant_in(sentence)
    if not meant or not all(map(_is_a_deed, meant)):
        return None
    # What opens a move's own sentence corrects an earlier one.
    own = _ASIDE.search(_unread(sentence).rpartition(_READ)[2] if sentence.moves else sentence.text)
    text, remarks = sentence.text, [own[0] if own else ""]
    for later in after:
        if later.under != sentence.under or not all(map(_is_a_deed, later.moves)):
            break
        remarks.append(later.text)
        if meant_in(later):
            break
    named = _players_in(play, text)

    def is_another(name: str) -> bool:
        """ "Sorry, Ann" corrects only a move that names somebody else."""
        return bool(named and _players_in(play, name) - named)

    for count, remark in enumerate(remarks):
        if (instead := correction_in(straighten(remark), is_another)) is None:
            continue
        if len(meant) == 1 and (mended := _mended(play, meant[0], value_in(instead))):
            return guess(" ".join([text, *remarks[1 : count + 1]]), mended, words=in_words(mended))
        hint = "If you want that move made, send it again as you mean it."
        return Unclear(shorten(text, 300), "The letter goes on to correct it, or take it back.", hint)
    return None


def _mended(play: Play, move: Move, value: str) -> Said | None:
    """The move with a new number or player, if it has just one."""
    if not isinstance(move, Said) or move.price or not value:
        return None
    count, _, unit = value.partition(" ")
    if (number := read_whole(count)) and singular(unit) in ("", *map(singular, words_of(in_words(move)))):
        kind, value = "number", str(number)
    elif player := player_meant(play.state, value):
        kind, value = "player", player.name
    else:
        return None
    slots = [slot for slot, holds in slot_types(move.clause_pattern).items() if holds == kind]
    return replace(move, slots={**move.slots, slots[0]: value}) if len(slots) == 1 else None


def _for_another(play: Play, sender: str, sentence: Sentence) -> Unclear | None:
    """ "For the pizza" is a reason, but "for Bob" and "for his sheep" may be part of the bargain."""
    made = [move for move in sentence.moves if isinstance(move, Said) and move.clause_pattern]
    rest = _unread(sentence).rpartition(_READ)[2]
    if not made or made != sentence.moves or not made[-1].loose or not (tail := _FOR.search(rest)):
        return None
    last, thing = made[-1], singular(words_of(tail[0])[-1])
    parties = {sender, *_players_in(play, in_words(last))}
    own = goods_in(play, in_words(last)).union(
        *(goods_of(play, move) for _, move in play.law.moves if move.pattern == last.clause_pattern)
    )
    others = _players_in(play, tail[0]) - parties or (len(parties) == 1 and _FOR_ANOTHER.fullmatch(tail[0]))
    goods = goods_in(play, tail[0]) - own or (thing not in own and BooksInPlay(play, None).is_counted(thing))
    if not (others or goods):
        return None
    asked = guess(sentence.text, *made, words=" ".join(map(in_words, made)))
    return replace(
        asked, why=f'{asked.why}\nThat leaves out "{shorten(tail[0], 100)}", which is no part of that move.\n'
    )


def _players_in(play: Play, text: str) -> set[str]:
    return {player.name for word in re.findall(r"\w{2,}", text) if (player := player_meant(play.state, word))}


def _further_deeds(play: Play, mover: Mover, passage: Sequence[Sentence], read: Read) -> Iterator[Unclear]:
    """In the last sentence of a passage that has a move, each verb of a clause's that was passed over."""
    sentence, meant = passage[-1], [move for each in passage for move in meant_in(each)]
    if not meant or not all(map(_is_a_deed, meant)) or sentence.unclear or len(sentence.text) > BRIEF:
        return
    if sentence.text.endswith("?") or _SUPPOSING.match(sentence.text):
        return
    told = straighten(" ".join(each.text for each in passage))
    for clause in _JOINT.split(_unread(sentence).replace("I then ", "I ")):
        if _READ in clause or not (found := _DEED.match(clause)) or not (found[1] or sentence.moves):
            continue
        if not (offers := [(rule, move) for rule, move in play.law.moves if has_verb(move, found[3])]):
            continue
        deed = f"I {found[2].strip()}"
        full = without_pronoun(deed, told.rpartition(found[2])[0], partial(goods_in, play))
        if full and (asked := reworded(play, mover, deed, full, False, read)):
            yield from asked.unclear
        elif full or goods_in(play, deed) - {singular(POINTS)}:
            closest = [offer for offer in offers_for(play, full or deed) if offer in offers]
            yield Unclear(deed, MISWORDED, wordings(play, closest or offers, mover.as_player().name))

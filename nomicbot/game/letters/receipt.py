"""What a letter leaves behind: its words in the public record, and the one receipt for its sender."""

import json
from dataclasses import replace

from nomicbot.english.text import shorten
from nomicbot.game.core import (
    WEB,
    AdviceToJoin,
    Event,
    Held,
    Notice,
    Outcome,
    Postage,
    Receipt,
    finish,
    issue_key,
    refer,
    without_secrets,
)
from nomicbot.game.core.records.attributes import AttributeSet
from nomicbot.game.core.records.game import Posted
from nomicbot.game.core.records.people import Player
from nomicbot.game.letters.context import LetterInPlay, Postscript
from nomicbot.game.letters.doubts import offer_to_take_back
from nomicbot.game.membership.addresses import player_at
from nomicbot.game.membership.joining import LEFT_NOTICE
from nomicbot.game.membership.questions import MAY_JOIN
from nomicbot.game.membership.records import Preference
from nomicbot.game.scribe.suggestions import takes_suggestions
from nomicbot.game.voting.ballots import MOST_IN_AN_ID
from nomicbot.game.voting.records import Voted
from nomicbot.game.watching import note_unknown_actions

_SUGGESTING = "I suggest the following change to the Rules: Everyone wears a hat."
_UNANSWERED = Outcome(
    "The bot has more questions than it answers for those who do not play. Ask the rest later.", "answered"
)


def publish(letter: LetterInPlay) -> None:
    play, envelope = letter.play, letter.envelope
    suspect = letter.strict and not envelope.proven
    if envelope.public and not suspect and (author := letter.mover().player or letter.sender):
        subject, text = without_secrets(envelope.subject), without_secrets(letter.new_text())
        play.record(Posted(play.entry, author.name, subject, text), quiet=True)
        known = [*(move.source for move in letter.moves), *(item.text for item in letter.unclear)]
        note_unknown_actions(play, author.name, letter.lines, known)
    if envelope.via == WEB:
        _report_from_the_box(letter)
    finish(play)


def _report_from_the_box(letter: LetterInPlay) -> None:
    """There is nobody to write back to, so the officers hear of a refusal."""
    outcome = letter.outcomes[0] if letter.outcomes else Outcome("It holds no suggestion.", "refused")
    if outcome.status == "refused":
        play, typed = letter.play, shorten("\n".join(line.text for line in letter.lines), 300)
        text = f'Message {play.entry}, from the move box, was refused. {outcome.text} It read: "{typed}"'
        refer(play, "move box", play.entry, text)


def write_receipt(letter: LetterInPlay) -> None:
    play, envelope = letter.play, letter.envelope
    # An outcome with nothing to say was answered by a message of its own.
    own = [_fitting(letter, _said_once(each)) for each in letter.outcomes if each.text or each.section]
    own += filter(None, [offer_to_take_back(letter)])
    postscript = letter.postscript(own, letter.held) if letter.postscript else Postscript()
    outcomes = (*own, *postscript.outcomes)
    letter.receipt = Receipt(envelope, outcomes)
    player = player_at(play.state, envelope.address)
    if not outcomes or envelope.via == WEB or _is_unwanted(letter, player):
        return
    if postage := letter.ration(outcomes) if letter.ration else Postage():
        key = _key_for(letter, postscript.holding)
        letter.receipt = Receipt(envelope, _within(postage, outcomes), key, postage)
        _post(letter, player)


def _key_for(letter: LetterInPlay, holding: bool) -> str | None:
    play, envelope = letter.play, letter.envelope
    if letter.held or letter.guessed or letter.loose or holding:
        held = Held(envelope, (*letter.held,), (*letter.guessed,), (*letter.loose,), play.now, play.entry)
        return issue_key(play, envelope.address, held)
    return issue_key(play, envelope.address) if letter.sat else None


def _within(postage: Postage, outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    answers = [at for at, each in enumerate(outcomes) if each.status == "answered" and each.section]
    cut = [] if postage.most_answers is None else answers[postage.most_answers :]
    return (*(each for at, each in enumerate(outcomes) if at not in cut), _UNANSWERED) if cut else outcomes


def _post(letter: LetterInPlay, player: Player | None) -> None:
    play, (envelope, outcomes, key, _) = letter.play, letter.receipt
    recorded = any(outcome.status == "recorded" for outcome in outcomes)
    disownable = bool(player and envelope.public and not envelope.proven and recorded)
    if left := letter.sender and not letter.mover().player:  # The receipt says so itself.
        play.notices[:] = [n for n in play.notices if (n.template, n.to) != (LEFT_NOTICE, envelope.address)]
    data = {"outcomes": outcomes, "envelope": envelope, "entry": play.entry, "disownable": disownable}
    disowns = play.entry if disownable or left else None
    voted = [str(outcome.data["voted on"]) for outcome in outcomes if "voted on" in outcome.data]
    about = "-".join(["votes", *voted]) if 0 < len(voted) <= MOST_IN_AN_ID else ""
    play.notices.append(
        Notice("receipt", data, envelope.address, about, key, receipt=letter.receipt, disowns=disowns)
    )


def _said_once(outcome: Outcome) -> Outcome:
    """Leaves out of a move's consequences what its own words say: the vote, or where a journey ends."""
    said = [event for event in outcome.caused if _is_said(event, outcome)][:1]
    return replace(outcome, caused=tuple(event for event in outcome.caused if event not in said))


def _is_said(event: Event, outcome: Outcome) -> bool:
    match json.loads(event.value or "null") if isinstance(event, AttributeSet) and event.words else None:
        case {"thing": "place", "key": place}:
            return outcome.text.partition("\n")[0].endswith(f" - {place}.")
    return isinstance(event, Voted) and event.proposal == outcome.data.get("voted on")


def _fitting(letter: LetterInPlay, outcome: Outcome) -> Outcome:
    """Advice to join is no use in a game that nobody can join."""
    if not isinstance(outcome.hint, AdviceToJoin) or letter.play.law.answers.get(MAY_JOIN):
        return outcome
    if takes_suggestions(letter.play):
        return replace(outcome, hint=f'Nobody joins this game. To play, write: "{_SUGGESTING}"')
    return replace(outcome, hint="Only an officer can add a player to this game.")


def _is_unwanted(letter: LetterInPlay, player: Player | None) -> bool:
    """Whether the player has turned off receipts such as this one."""
    wish = letter.play.state[Preference].get(player.name) if player else None
    if wish is None or wish.receipts or not letter.envelope.public:
        return False
    return all(outcome.status == "recorded" and not _has_news(outcome) for outcome in letter.receipt.outcomes)


def _has_news(outcome: Outcome) -> bool:
    preview = outcome.data.get("preview")
    return bool(preview and (preview.faults or preview.warnings))

"""Taking back all that a message did, and saying what must stand."""

from collections.abc import Iterator

from nomicbot.english.dates import long_time
from nomicbot.english.text import shorten
from nomicbot.game.core import (
    Commands,
    Event,
    Mover,
    Play,
    Refused,
    Slots,
    close_referrals,
    holder_name,
    whole,
)
from nomicbot.game.core.records.attributes import AttributeSet, SecretSet
from nomicbot.game.core.records.game import (
    Corrected,
    Drawn,
    GameEnded,
    GameOpened,
    GameResumed,
    Post,
    Remarked,
)
from nomicbot.game.core.records.people import PlayerJoined, PlayerLeft
from nomicbot.game.corrections.hindsight import Hindsight
from nomicbot.game.corrections.records import MessageVoided, Undone
from nomicbot.game.corrections.undoing import thing_of, undo
from nomicbot.game.entries.records import EntryClosed, EntryMade
from nomicbot.game.judgement.records import JudgeAssigned
from nomicbot.game.ledger.records import Awarded, held
from nomicbot.game.membership.records import ListMarked
from nomicbot.game.voting.casting import tell_of_voiding
from nomicbot.game.voting.records import Settled, Voted, VotedSecretly

COMMANDS = Commands[Play]()
MOST_LISTED = 30
_OTHER_WAYS = "The other corrections can mend it piece by piece, or void the later messages first."


@COMMANDS.add(
    "void_message",
    "correction",
    "VOID MESSAGE <number:number>",
    "Take back all that a message did. Receipts give its number.",
)
def void_message(play: Play, mover: Mover, slots: Slots) -> str | None:
    number = whole(slots["number"])
    past = Hindsight(play, number)
    _check_voidable(play, past, number)
    secret = [event for event in past.own if isinstance(event, VotedSecretly) and not _result(past, event)]
    public = any(
        event.public or (isinstance(event, VotedSecretly) and event not in secret) for event in past.own
    )
    if public:
        play.record(MessageVoided(number))
        if post := play.state[Post].get(number):
            play.record(Remarked(f"{post.author} posted it on {long_time(post.time, play.zone)}."))
    start = len(play.state.events)
    overtaken = _undo_all(play, past)
    steps = len(play.state.events) - start
    if overtaken and not steps:
        what = " ".join(dict.fromkeys(_told(play, event) for event in overtaken))
        raise Refused(
            f"Play has gone on from message {number}, so it cannot be undone. {what}", hint=_OTHER_WAYS
        )
    play.record(Undone(number, steps))
    standing = [event for event in past.own if event in overtaken or _stands(play, past, event, steps)]
    told = list(dict.fromkeys(_told(play, event) for event in (*standing, *_resting_on(play, past))))
    if len(told) > MOST_LISTED:
        told[MOST_LISTED:] = [f"{len(told) - MOST_LISTED} more such things."]
    for sentence in told if public else ():
        play.record(Remarked(f"Left standing: {sentence}"))
    for vote in secret:
        tell_of_voiding(play, mover, vote.proposal, vote.voter)
    close_referrals(play, "forgery", number)
    if not public:
        return f"Message {number} is void. It did nothing in public, so the list is not told."
    votes = [event for event in past.own if isinstance(event, Voted | VotedSecretly)]
    counted = dict.fromkeys(vote.proposal for vote in votes if _result(past, vote))
    return "\n".join(f"The result stands until you RETALLY {proposal}." for proposal in counted) or None


def _check_voidable(play: Play, past: Hindsight, number: int) -> None:
    if not 0 < number < play.entry:
        raise Refused(
            f"There is no earlier message {number}.", hint="A receipt ends with its message's number."
        )
    if any(isinstance(event, GameOpened) for event in past.own):
        raise Refused(f"Message {number} is the opening of the game, which cannot be voided.")
    if number in past.void:
        raise Refused(f"Message {number} is void already.")
    if any(isinstance(event, MessageVoided | Undone) for event in past.own):
        raise Refused("A voiding cannot be voided.", hint="RECORD FOR makes a player's moves again.")
    if any(isinstance(event, GameResumed) for event in past.own):
        raise Refused("Play has gone on since that message.", hint="PAUSE stops it again.")
    for event in past.own:
        if isinstance(event, EntryMade) and not event.voided(play.state):
            raise Refused(
                f"Entry {event.made.number}, which that message made, has been undone already.",
                hint=_OTHER_WAYS,
            )
        if isinstance(event, EntryClosed) and event.status == "undone":
            raise Refused(
                f"Entry {event.number} cannot be brought back.", hint="Its player can make it again."
            )
    acts = any(event.told() or thing_of(event) or _is_reversible(event) for event in past.own)
    if not acts:
        raise Refused(f"Message {number} did nothing that could be voided.")


def _is_reversible(event: Event) -> bool:
    return type(event).voided is not Event.voided


def _undo_all(play: Play, past: Hindsight) -> list[Event]:
    """Returns the events that could have been undone, but for what has happened since."""
    overtaken, undone = [], {}
    for event in reversed(past.own):
        if thing := thing_of(event):
            if thing not in undone:
                undone[thing] = undo(play, past, thing)
            done = undone[thing]
        else:
            steps = event.voided(play.state)
            for step in steps or ():
                play.record(step)
            done = steps is not None or not _is_reversible(event)
        if not done and isinstance(event, SecretSet):  # No notice could list it as standing.
            raise Refused("Play has gone on from that message, so it cannot be undone.", hint=_OTHER_WAYS)
        if not done and (event.told() or isinstance(event, AttributeSet)):
            overtaken.append(event)
    return overtaken[::-1]


def _stands(play: Play, past: Hindsight, event: Event, steps: int) -> bool:
    """Whether it is of a kind that nothing undoes, such as a rule change."""
    if thing_of(event) or _is_reversible(event) or isinstance(event, Corrected):
        return False
    if isinstance(event, Remarked):  # It only describes the events beside it.
        return not steps or any(isinstance(other, ListMarked) for other in past.own)
    return event.public and bool(event.told() or isinstance(event, Drawn))


def _result(past: Hindsight, vote: Voted | VotedSecretly) -> list[Settled]:
    return [each for each in past.later if isinstance(each, Settled) and each.number == vote.proposal][-1:]


def _resting_on(play: Play, past: Hindsight) -> Iterator[Event]:
    """What has happened since, and might have gone otherwise."""
    for event in past.own:
        if isinstance(event, Voted | VotedSecretly):
            yield from _result(past, event)
        elif isinstance(event, Awarded) and held(play.state, event.holder, event.currency) < 0 < event.amount:
            spent = (each for each in past.later if isinstance(each, Awarded) and each.amount < 0)
            yield from (
                each for each in spent if (each.holder, each.currency) == (event.holder, event.currency)
            )
        elif isinstance(event, PlayerJoined | PlayerLeft):
            told = [each for each in past.later if each.public and each.told()]
            yield from (each for each in told if event.name in vars(each).values())
            yield from (each for each in told if isinstance(each, Settled | JudgeAssigned))
            if any(isinstance(each, Awarded) for each in told):
                how = "with" if isinstance(event, PlayerJoined) else "without"
                yield Remarked(f"The awards since then, which were made {how} {event.name} in the game.")
    if play.game.status == "over":
        yield from (each for each in past.later if isinstance(each, GameEnded))


def _told(play: Play, event: Event) -> str:
    if isinstance(event, Drawn):
        return f'Draw {event.number}, for "{shorten(event.purpose)}", is spent.'
    if isinstance(event, AttributeSet):
        return f"The {event.name} of {holder_name(play.state, event.holder)}, which has been set again since."
    return event.told() or ""

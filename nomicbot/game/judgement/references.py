"""Which case a move means, when it gives no number."""

from nomicbot.english.text import listed
from nomicbot.game.core import Mover, Play, Refused, View, in_subject, topic_of, whole
from nomicbot.game.judgement.records import Case


def find_case(state: View, number: str | int) -> Case:
    if case := state[Case].get(whole(number)):
        return case
    raise Refused(f"There is no CFJ {whole(number)}.", hint="STATUS lists the open cases.")


def resolve_case(play: Play, mover: Mover, number: int | None) -> Case:
    if number is not None:
        return find_case(play.state, number)
    own = [
        case.number
        for case in play.state[Case].where("status", "open")
        if case.judge == mover.as_player().name
    ]
    topics = map(topic_of, reversed(mover.envelope.thread[-20:]))
    named = next((numbers for topic, numbers in topics if topic == "cfj"), set()) | in_subject(
        mover.envelope, "cfj"
    )
    candidates = named or set(own)
    if len(candidates) == 1:
        return find_case(play.state, candidates.pop())
    if not own:
        raise Refused("You are not the judge of any open case.")
    raise Refused(
        f"It is not clear which case you mean. You are the judge of CFJ {listed(own)}.",
        hint=f'Give its number, as in "I judge CFJ {own[0]} TRUE."',
    )

"""The scribe's deputy, whose office lasts as long as the rule that allows it."""

from nomicbot.game.core import GAME, Play, Refused, Undecided, holder_key
from nomicbot.game.core.records.attributes import Attribute, AttributeSet
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Officer, OfficerNamed
from nomicbot.game.core.records.rules import RuleChanged
from nomicbot.game.scribe.questions import MAY_DELEGATE

DEPUTY = "deputy"
# An attribute of the game. A deputy who was named by overruling has no rule to lose.
_BY_RULE = "the deputy rests on a rule"


def rest_on_a_rule(play: Play, rests: bool) -> None:
    game = holder_key(play.state, GAME)
    stored = play.state[Attribute].get(game, _BY_RULE)
    if rests != bool(stored):
        before = stored.value if stored else None
        play.record(AttributeSet(game, _BY_RULE, "true" if rests else None, before, None), quiet=True)


def end_deputy(play: Play, why: str = "") -> None:
    play.record(OfficerNamed(DEPUTY, None))
    play.record(Remarked(f"The scribe no longer has a deputy{why}."))
    rest_on_a_rule(play, False)


def review_deputy(play: Play) -> None:
    """Ends the office if this entry's rule changes have taken away the leave for it."""
    state = play.state
    if not (state[Officer].get(DEPUTY) and any(isinstance(event, RuleChanged) for event in state.events)):
        return
    try:
        with play.rules.aside():
            answer = play.rules.ask(MAY_DELEGATE)
    except (Refused, Undecided):
        return  # A clause that fails has not said no.
    if answer and answer.value:
        rest_on_a_rule(play, True)
    elif state[Attribute].get(holder_key(state, GAME), _BY_RULE):
        end_deputy(play, ", since the rules no longer allow one")

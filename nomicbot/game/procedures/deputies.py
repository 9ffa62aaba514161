"""The scribe's deputy, whose office lasts as long as the rule that allows it."""

from nomicbot.clauses import Meter
from nomicbot.game.messages import Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.questions import ask
from nomicbot.game.record.ledger import Attribute, AttributeSet
from nomicbot.game.record.people import Officer, OfficerNamed
from nomicbot.game.record.rules import RuleChanged
from nomicbot.game.record.world import Remarked
from nomicbot.game.things import GAME, holder_key

DEPUTY = "deputy"
MAY_DELEGATE = ask(
    "whether the scribe may name a deputy",
    "truth",
    doc="Unless it is yes, the scribe must overrule. A change of rules that ends the yes ends the office.",
)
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
    if not (state[Officer].get(DEPUTY) and any(fact.kind == RuleChanged.__name__ for fact in state.facts)):
        return
    try:
        with play.given(meter=Meter(), stale={}):
            answer = play.ask(MAY_DELEGATE)
    except (Refused, Undecided):
        return  # A clause that fails has not said no.
    if answer and answer.value:
        rest_on_a_rule(play, True)
    elif state[Attribute].get(holder_key(state, GAME), _BY_RULE):
        end_deputy(play, ", since the rules no longer allow one")

"""Words for suggestions. They read the public record, so no clause can publish a pending one."""

from nomicbot.clauses import Thing, Value, Vocabulary
from nomicbot.game.core import Play, lend, player_named, player_thing
from nomicbot.game.scribe.applying import suggestion_thing
from nomicbot.game.scribe.records import Suggestion, pending

WORDS = Vocabulary[Play]()

lend(
    WORDS,
    "suggestion",
    Suggestion,
    {
        "number": (lambda suggestion: suggestion.number, "From 1, in order of arrival."),
        "target": (lambda suggestion: suggestion.target, '"rules" or "mapping".'),
        "status": (lambda suggestion: suggestion.status, '"pending", "applied" or "declined".'),
        "submission time": (lambda suggestion: suggestion.submitted, "When it arrived."),
        "text": (lambda suggestion: suggestion.text, "Empty until it is being applied."),
        "negated": (lambda suggestion: suggestion.negated, "Whether the scribe applies it NEGATED."),
        "confirmed phrase": (
            lambda suggestion: suggestion.confirmed,
            "The words of it that the scribe is CONFIRMING, or an empty text.",
        ),
    },
)


@WORDS.property("suggestion", "suggester", "A player, or else a name. Empty until it is being applied.")
def suggester(play: Play, suggestion: Thing) -> Value:
    name = play.state[Suggestion].need(suggestion.key).author
    return player_thing(player.name) if (player := player_named(play.state, name)) else name


@WORDS.property("any", "suggested", "Whether the source of a change is a suggestion.")
def suggested(play: Play, source: Value) -> Value:
    return isinstance(source, Thing) and source.kind == "suggestion"


@WORDS.fact("pending suggestions", "Those that wait for the scribe, oldest first.", cost=20)
def pending_suggestions(play: Play) -> Value:
    return tuple(suggestion_thing(suggestion.number) for suggestion in pending(play.state))

"""Which words have weight: those that may say who, when, how much or what."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from nomicbot.drafting.tokens import Token, base_of, forms, tokens_of, word_set
from nomicbot.drafting.words.lexicon import CLOSED, GAME_WORDS, STORES, is_open
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_number, read_ordinal

_LIGHT = """
a an the this that these those it its they their them theirs themselves we our us i my there here be is are
was were been being have has had having do does did done doing of to from for in on at by with into onto over
under through about up down out off back away and so as much some old new whole full own something everything
game way thing things side line place list name job word words favour go right time step letter control power
roll rolls rest dissent
"""
# Verbs that change the books or a player's standing.
_VERBS = """
gain lose pay get receive earn give award win steal reset double halve triple set increase decrease reduce
raise lower cost owe spend buy sell transfer destroy forfeit fine deduct vote propose pass fail adopt reject
enact repeal amend withdraw submit judge score exceed exempt exclude waive refund apply count cap round divide
split share swap exchange convert ban suspend bar jail eliminate eject expel silence skip become appoint elect
end expire lapse cancel veto approve permit allow require need choose decide agree consent object wait leave
join
"""
# What only a person can judge, or see.
_WORLDLY = """
good bad best worst better worse funny fair unfair reasonable unreasonable genuine sincere honest dishonest
clever witty silly serious trivial proper improper adequate sufficient suitable appropriate worthy deserving
valid invalid legal illegal correct incorrect wrong polite rude original creative interesting boring elegant
relevant deliberate accidental real actual true false fit whim pleasure duel contest tie ties tied opinion
discretion approval satisfaction merit faith effort quality rhyme verse spelling grammar weather rain rainy
snow sunny fog winter summer spring autumn season holiday holidays weekend weekends weekday weekdays morning
evening night today tonight moon active inactive absent idle start beginning commencement outset close
anniversary birthday real-life
conclusion dawn dusk sunrise sunset optional void online offline private public points point cfjs leader
newcomer newcomers plaintiff defendant caller
"""
RESTRICTING = word_set(
    "if unless only except when whenever while until provided providing instead otherwise once twice"
    " who whose must may shall"
)
BINDING = RESTRICTING | word_set(
    "may can again more less fewer most least half double triple maximum minimum max min limit capped extra"
    " daily weekly monthly rounded rounding negative same random randomly than"
)
TELLING = frozenset().union(*map(forms, _VERBS.split()))
WEIGHTY = (CLOSED | GAME_WORDS | TELLING | STORES | {*_WORLDLY.split()}) - {*_LIGHT.split()}
SCENIC = word_set(_WORLDLY + " goes open opens turn turns close closes runs comes last all") - word_set(
    "points point cfjs leader newcomer newcomers plaintiff defendant caller tie ties tied void"
    " invalid inactive"
)


def is_figure(token: Token) -> bool:
    """Whether a word is a number of any kind."""
    key = token.key
    return (
        key[0].isdigit() or read_ordinal(key) is not None or not (is_open(token) or read_number(key) is None)
    )


def is_superlative(word: str) -> bool:
    """Whether a word picks out the one that is most so."""
    return word.endswith("est") and len(word) > 5 and word[-6:] not in ("arvest", "terest", "forest")


def has_weight(token: Token) -> bool:
    """Whether a word may say who, when, how much or what."""
    return token.own or token.key in WEIGHTY or is_figure(token) or is_superlative(token.key)


def may_bear(token: Token) -> bool:
    """Whether a word can tie a sentence to a mechanic. "You don't have to do anything" has none."""
    vague = (
        token.key in CLOSED
        and token.key not in BINDING
        and not is_figure(token)
        and not token.key.endswith("day")
    )
    return has_weight(token) and not vague and (token.own or token.key not in SCENIC)


def own_words(sentences: Iterable[str], currencies: Iterable[str]) -> frozenset[str]:
    """Roughly, all forms of what a rule counts and of the verbs of its moves, and the roots that recur."""
    found = {word for name in currencies for word in name.lower().split()}
    roots = Counter[str]()
    for tokens in map(tokens_of, sentences):
        roots.update(_root(token) for token in tokens if is_open(token))
        for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
            if is_open(token) and not token.paused and (is_figure(before) or before.key in ("may", "can")):
                found.add(token.key)
                if (
                    after
                    and is_open(after)
                    and not after.paused
                    and (after.named or (is_figure(before) and after.key[-1] == "s" != token.key[-1]))
                ):
                    found.add(after.key)
        found.update(a.key for a, b in pairwise(tokens) if is_open(a) and b.key in ("cost", "costs"))
    recurring = (root for root, count in roots.items() if count > 1)
    return frozenset(form for word in found for form in (*forms(word), *forms(singular(word)))).union(
        recurring
    )


def _root(token: Token) -> str:
    """What "stolen" and "steals" share, spelt as no word is."""
    return (base_of(token.key) or singular(token.key)).removesuffix("ing")[:3] + "-"


def marked(sentence: str, own: frozenset[str]) -> tuple[Token, ...]:
    """The tokens of a sentence, with the rule's own words marked."""
    return tuple(
        token._replace(own=token.key in own, recurs=_root(token) in own) for token in tokens_of(sentence)
    )

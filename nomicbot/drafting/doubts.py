"""Which sentences one that was not understood may limit, except or replace."""

import re
from collections.abc import Sequence, Set

from nomicbot.drafting.tokens import tokens_of, word_set
from nomicbot.drafting.words.lexicon import CLOSED, GAME_WORDS
from nomicbot.drafting.words.weight import TELLING, has_weight, is_figure, marked, may_bear
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_number

_LIMITING = re.compile(
    r"\b(?:not|no|never|none|nothing|neither|nor|only|except\w*|exempt\w*|exclu\w+|unless|instead|otherwise"
    r"|rather|but|however"
    r"|limit\w*|cap|capped|caps|max|maximum|minimum|most|least|once|twice|until|provided|subject|must"
    r"|ha(?:s|ve) to|needs?"
    r"|requir\w+"
    r"|doubl\w+|tripl\w+|half|halved?|waive\w*|void|immune|ignor\w+|suspend\w*|cancel\w*|refund\w*|revers\w+"
    r"|forbid\w*|prohibit\w*"
    r"|bann?\w*d|barred|expires?|lapses?|ceases?|stops?|ends?|appl(?:y|ies)|counts?|costs?|price|fee"
    r"|round\w+|ties?|tied|free"
    r"|first|further|more|less|fewer|extra|reduced|increased|may|can|veto\w*|approv\w+|consent|object\w*"
    r"|blocks?|protect\w*|means?|same|alone|uses?|used|consum\w+|fails?|ineffective|invalid|eligible"
    r"|ineligible|unique)\b"
)
_FORBIDDING = re.compile(
    r"\b(?:not|no|never|only|except|unless|instead|but|if|must|max\w*|min\w*|round\w+|once|twice|half"
    r"|double\w*|[0-9]+)\b"
)
_POINTING = re.compile(
    r"\b(?:it|its|this|that|these|those|they|them|their|theirs|such|so|the above|there|here)\b"
)
_OWN_SUBJECT = re.compile(
    r"(?:(?:if|when|whenever) )?(?:an?|any|each|every|anyone|everyone|players|whoever)\b"
    r"|the (?:best|worst|\w{3,}est)\b[\w -]{0,12} player\b"
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:players?|newcomers?|everyone|anyone|theirs|hours?|\w*days?|weeks?|months?)\b"
)
_OWN_EFFECT = re.compile(r"\b(?:gain|lose|earn|get|receive|win|incur|score)s?\b")
_DEFINING = re.compile(r"^\W*(?:an?|the) [\w ]{1,30}? (?:is|are) ")
_OF_A_MOVE = (
    r"^(?:each|every|any|an?) (?!player|person|judge|one\b)|\b(?:recipient|sender|target|victim|buyer|seller"
    r"|it|them|this|such)\b"
)
_SETTING = re.compile(
    r"\b(?:if|unless|only|except|when\w*|while|until|provided|must|may|shall|following|below|applies|means"
    r"|exempt"
    r"|\w*days?|weeks?|weekends?|months?|hours?|for (?:\w+ )?(?:players|newcomers|those))\b|^(?:in|at|on"
    r"|during|for|among)\b"
)
_FORBIDS = (
    r"(?i)(?<!this )(?<!we )\b(?:can|cannot|can't|allowed|forbidden|banned|barred|limited|costs?"
    r"|needs?|requires?)\b"
)
_EXHORTING = re.compile(
    r"(?:even(?! if| when| so)|takes?|get|go|read|make|sit|finish|call it|be|try|enjoy|think|choose|plan|slow"
    r"|give (?:us|the rest|everyone else)|eat|keeps|learn|have|relax|deal|live"
    r"|better|good|no (?:pressure|hard|offence))\b"
)
_SCOPING = re.compile(
    r"^(?:(?:spend|pay|use|burn) an?\b"
    r"|in|at|on|for|from|with|without|among|under|over|after|before|as|where|to (?!stop|prevent"
    r"|keep|help))\b"
    r"|\b(?:if|unless|only(?! \w+s \w+$)|except|when\w*|while|during|until|provided|must|may|can"
    r"|shall|following|each|every|once"
    r"|\w*days?|weeks?|\w+ly|weekends?|months?|players|newcomers|optional|example|suggest\w*|idea|maybe|joke|void)\b"
)
_REMARK = re.compile(r"(?:they|it|that|we|i|my|our|the \w+ ?(?:'s|is|are)|no \w+ing|too bad)\b")
_PARTING = re.compile(
    r"me hearties|partner|capisce \?|plain and simple|(?:too )?easy|bless \w+|no funny business"
    r"|fair (?:is|'s) fair"
    r"|end of(?: story)?|simple as(?: that)?|no more and no less|(?:[\w-]+ ){0,2}(?:people|guys|lads"
    r"|dear|friends)"
)
# An author's own voice, which binds nobody.
_MUSING = re.compile(
    r"(?:the (?:idea|point|aim|goal|purpose|hope|intent\w*) (?:here |of this )?is|hopefully"
    r"|silence is consent|they snooze|this can only|it only takes a (?:minute|moment)|lets see|call it the"
    r"|use it or lose it|some of us|we do not make the|come on\b.*|stop \w+ing"
    r"|(?:\w+ ){1,2}should \w+(?: something)?$|.*\bhas a life\b|.*\bdeserves?\b|.*\btakes guts$"
    r"|.*\bshould not be an? (?:strategy|tactic)|im"
    r"|i|let 's|we (?:can|will) (?:work|figure|sort|decide)|this (?:should|ought to) (?:give|help"
    r"|keep|stop|make))\b"
    r"(?!.*\b(?:if|unless|only|except|[0-9]+)\b)"
)
_COMPLAINT = re.compile(
    r"\S+ (?:\w+ )?(?:is|are) (?:going to take|(?:way |far |much )?too |an eternity|on |unlucky)"
)
_HARMLESS = word_set(
    "first second day people count need needs real bad good best worst better next later rule ruleset again"
    " what luck rest chance players"
)
_IN_BANTER = word_set("one more less job jobs post top everyone can get gets give")
_BEARING = re.compile(
    r"^(?:it|this|that|they|not?|never|one|first|\w+ing)\b|\b(?:not|each|every|per|needs?|players?)\b"
)
_EVERYWHERE = {"player", "game", "rule", "person", "people"}
_STARTING = {"start", "begin", "join", "new", "newcomer", "initial", "default", "adopted"}


def _words(sentence: str) -> list[str]:
    return [token.key for token in tokens_of(sentence)]


def _topics(words: Sequence[str]) -> set[str]:
    """Roughly, the stems of the words that say what a sentence is about."""
    named = (singular(word) for word in words if word.isalpha() and word not in CLOSED)
    return {re.sub(r"(?:ing|ed|e|al|er)$", "", word)[:6] for word in named if word not in _EVERYWHERE}


def classifies(sentence: str, others: Sequence[str]) -> bool:
    """ "Coins are a liquid asset" says what other sentences mean by "liquid assets"."""
    kinds = re.findall(r"\b(?:is|are) an? (\w+ \w{3,})", sentence.lower())
    return any(kind in other.lower() for kind in kinds for other in others)


def denies(sentence: str, counted: Set[str]) -> bool:
    """Whether it says "not" of what the rule counts: "It does not come out of your own cookies"."""
    words = _words(sentence)
    return "not" in words and not counted.isdisjoint(map(singular, words[1:]))


def is_preamble(sentence: str, later: Sequence[str] = ()) -> bool:
    """Whether words that come before a rule's mechanics can only be its motive: "Nobody likes to lose"."""
    tokens = tokens_of(sentence)
    if tokens and is_figure(tokens[0]) and _COMPLAINT.match(" ".join(_words(sentence)) + " "):
        return True
    if re.fullmatch(r"(?:\w+ ){1,2}needs? a (?:day off|break|rest)", " ".join(_words(sentence))):
        return True
    echoed = {word for each in later for word in _words(each)}
    figures = any(is_figure(token) and token.key not in echoed for token in tokens)
    plain = not figures and not _SETTING.search(" ".join(token.key for token in tokens))
    plain = plain and not (
        tokens
        and tokens[0].key in TELLING
        and not tokens[0].key.endswith(("ing", "s"))
        and "and" in sentence.split()
    )
    return plain and not sentence.rstrip("- ").endswith(":") and not re.search(_FORBIDS, sentence)


def is_heading(words: str, rest: str) -> bool:
    """Whether words before a colon only announce the rest: "No double posting", "Hens need feeding"."""
    said, later = _words(words), _words(rest)
    if re.fullmatch(r"no (?:\w+ )?\w+ing(?: \w+)?|\w+ \w+day", " ".join(said)):
        return not said[-1].endswith("day") or said[-1] in later
    return bool(said) and not _SCOPING.search(" ".join(said)) and not any(map(is_figure, tokens_of(words)))


def is_remark(words: str) -> bool:
    """Whether words are a clause of their own, and so cannot be a phrase such as "in haste"."""
    said = " ".join(_words(words))
    return bool(_REMARK.match(said) or (words.islower() and _PARTING.fullmatch(said)))


def is_quip(sentence: str, before: str, own: frozenset[str]) -> bool:
    """Whether a sentence only teases or exhorts: "Make them count", "Even the Emperor needs a rest"."""
    tokens = marked(sentence, own)
    words = [token.key for token in tokens]
    # After a ban, "read the rules first" is its reason. After a permission, it is a condition.
    conditional = "first" in words and not {"not", "no", "wait"}.intersection(_words(before))
    telling = (
        token.own or has_weight(token) or (token.named and words[0] != "even")
        for token in tokens[1:]
        if token.key not in _HARMLESS
    )
    if not _BEARING.search(" ".join(words)) and all(
        t.key in _HARMLESS | _IN_BANTER or not may_bear(t) for t in tokens
    ):
        return not conditional and len(words) > 2
    if _MUSING.match(" ".join(words)) and not any(token.own for token in tokens):
        return True
    return bool(_EXHORTING.match(" ".join(words))) and not conditional and not any(telling)


def put_in_doubt(sentences: Sequence[str], unread: int, read: Set[int], declaring: Set[int]) -> set[int]:
    """Of the sentences that were read, those that cannot be enforced without this one.

    Those `declaring` only say that something exists or what it starts at, which little can put in doubt.
    """
    sentence = sentences[unread]
    words = _words(sentence)
    text, topics = " ".join(words), _topics(words)
    if sentence.startswith("[") and sentence.endswith("]"):
        return set()
    if sentence.startswith("(") and sentence.rstrip(".").endswith(")") and not _FORBIDDING.search(text):
        return set()
    if (
        len(words) < 5
        and not _FORBIDDING.search(text)
        and not any(word in CLOSED or word in GAME_WORDS - {"rule", "time"} for word in words)
    ):
        return set()  # A title, or an exclamation.
    concrete = any(word in GAME_WORDS or read_number(word) is not None for word in words)
    limiting = bool(_LIMITING.search(text) or re.search(r"(?i)\b(?:however|but|just)\b", sentence))
    pointing = bool(_POINTING.search(text)) and (concrete or limiting or len(words) > 6)
    # It speaks of players or of times, and yet gives and takes nothing of its own.
    limiting = limiting or bool(_CIRCUMSTANCE.search(text) and not _OWN_EFFECT.search(text))
    sharing = {n for n in read if topics & _topics(_words(sentences[n]))}
    # "Brewing uses them up" says more of a move, in whatever words.
    of_a_move = bool(re.match(r"\w{3,}ing\b", text)) or (
        bool(_POINTING.search(text)) and not _OWN_SUBJECT.match(text)
    )
    # Only a sentence with a subject and an effect of its own can stand apart from others on its topic.
    apart = _OWN_SUBJECT.match(text) and _OWN_EFFECT.search(text) and not re.search(_OF_A_MOVE, text)
    acts = concrete or any(word in TELLING for word in words) or _DEFINING.match(text)
    doubted = set(sharing) if limiting or of_a_move or (acts and not apart) else set()
    # A sentence with a subject of its own uses "they" for that subject.
    leans = pointing and not _OWN_SUBJECT.match(text)
    if (
        leans
        or ((limiting or (acts and not apart)) and not sharing)
        or (pointing and re.search(r"\b(?:this|such|so|above)\b", text))
    ):
        before = max((n for n in read if n < unread), default=None)
        doubted |= (
            {before}
            if before is not None and not re.search(r"\b(?:rule|above|of this|these)\b", text)
            else set(read)
        )
    if sentence.rstrip("- ").endswith(":"):
        doubted |= {n for n in read if n > unread}
    doubted |= {n for n in read if classifies(sentence, [sentences[n]])}
    if not (topics & _topics(list(_STARTING)) or (leans and unread - 1 in declaring)):
        doubted -= declaring
    return doubted

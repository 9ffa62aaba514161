"""Questions in plain words, and the command that answers each.

Asking changes nothing, so in a letter to the bot a topic is enough. On a list only the plain form counts.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.reading.moves.requests.sentences import point_of


class AskedAbout(NamedTuple):
    """`command` is filled in from the groups of whichever expression matches."""

    command: str
    plain: str  # The whole question, or the thing asked for.
    cue: str = ""  # Words anywhere in a question that show its topic.


class GameWords(NamedTuple):
    """The game's own words, by which a question may show its topic."""

    titles: Sequence[tuple[int, str]] = ()  # Of open proposals.
    things: Sequence[str] = ("points",)  # That players hold or are.
    players: Sequence[str] = ()
    account: Callable[[str], str | None] = lambda words: None  # Its name, if the game has such a one.


_NOTHING_KNOWN = GameWords()
_N = rf"(?:number |no\.? ?)?#?(?P<n>[0-9]{{1,9}}|{NUMBER_WORD})"
_RULES = r"(?:rules|rule ?set|rule ?book|rule list|constitution)"
_SCORES = (
    r"(?:scores?|score ?board|leader ?board|standings|rankings?|league table|points(?: table| totals?)?)"
)
_MOTIONS = r"(?:proposals|props|motions|votes|ballots)"
_OPEN = (
    r"(?:open|pending|active|outstanding|live|up for (?:a )?(?:vote|voting|debate)|on the (?:table|ballot))"
)
_ABOUT = r"(?:about|on|regarding|for|against|covers?|mentions?|deals? with) (?:the |an? )?(?P<n>\w[\w -]*)"

# The first that fits is taken.
TOPICS = (
    AskedAbout(
        "SEARCH win",
        r"how (?:do|does|can) \w+ win(?: the game)?",
        r"\bto win\b|how .*\bwin\b|\b(?:goal|aim|object|point) of th\w+ game|win(?:ning)? condition",
    ),
    AskedAbout(
        "HELP",
        "",
        r"\bhow (?:do|can|should|would|does) (?:i|we|you|one|someone)(?! (?:see|get|read|find|check|view"
        r"|stand))"
        r"|\bhow to\b|\bsyntax\b",
    ),
    AskedAbout("CLAUSE OF RULE {n}", "", rf"\b(?:clause|source|code) (?:of|for|on|in|behind) rule {_N}"),
    AskedAbout(
        "RULE {n}",
        rf"(?:explain |the )?(?:text of )?rule {_N}|what does rule {_N} say",
        rf"\b(?:rule ?|r){_N}",
    ),
    AskedAbout(
        "PROPOSAL {n}",
        rf"(?:the )?(?:text of )?proposal {_N}|what does proposal {_N} say",
        rf"\b(?:proposal ?|prop ?|motion |p){_N}|\b(?:did|has) {_N} (?:pass|fail|go through)",
    ),
    AskedAbout("CFJ {n}", rf"(?:cfj|case) {_N}", rf"\b(?:cfj ?|case |judge?ment (?:on |of )?){_N}"),
    AskedAbout("SUGGESTION {n}", "", rf"\bsuggestion {_N}"),
    AskedAbout("SUGGESTIONS BY ME", "", r"\bmy (?:\w+ )?suggestions?\b"),
    AskedAbout("SITTING {n}", "", rf"\bsitting {_N}"),
    AskedAbout("SITTING", "", r"\b(?:the|last|latest) sitting\b"),
    AskedAbout(
        "SEARCH {n}", "", rf"\b(?:rules? say|(?:any|a|which|what) rules?(?: is| are| that)?) {_ABOUT}"
    ),
    AskedAbout(
        "WHERE CAN I GO",
        r"where (?:can|may|could) i (?:go|move|travel)(?: to)?(?: from here| next)?",
        r"\b(?:where|stations|places)\b.*\bi (?:can )?(?:go|move|travel|reach|get to)\b|\b(?:legal"
        r"|possible) moves"
        r"|where(?: am i|'s my piece| is my piece)",
    ),
    AskedAbout(
        "WHOSE TURN",
        r"who(?:se| is|s) (?:turn|go|move)(?: is it)?|is it my (?:turn|go)|who is (?:next|up)",
        r"\b(?:who|whos|whose|my|is it)\b.*\bturn\b|\bmy go\b|\bwho (?:is|goes|plays|moves) (?:next|up)",
    ),
    AskedAbout("FULL RULES", "", rf"\b(?:annotated|history of the) {_RULES}"),
    AskedAbout("RULES", rf"(?:a copy of )?(?:all )?(?:the )?(?:\w+ )?{_RULES}", rf"\b{_RULES}\b"),
    AskedAbout(
        "SCORES",
        rf"(?:the |my )?(?:current |latest )?{_SCORES}|who is (?:winning|ahead|leading|in the lead)"
        r"|how many points (?:do i have|have i got)",
        rf"\b{_SCORES}\b|\b(?:winning|losing|ahead|leading|in (?:the lead|first|last)|on top|pts|rank)\b"
        r"|how (?:am i|is everyone|are we) doing|where do i stand",
    ),
    AskedAbout(
        "STATUS",
        "",
        r"\b(?:did|have) i (?:\w+ )?voted?\b|\bmy votes?\b|\b(?:cfjs?|cases?|judg\w+)\b"
        r"|\bi (?:have|need) to do",
    ),
    AskedAbout(
        "PROPOSALS",
        rf"(?:the )?(?:(?:open|current) )?proposals|(?:what|which)(?: {_MOTIONS})? (?:is|are) (?:still"
        rf" )?{_OPEN}"
        r"|what are we voting on",
        rf"\b{_MOTIONS}\b|\b{_OPEN}|\bvot(?:e|ed|ing)\b|\b(?:proposed|ballot|deadline)\b",
    ),
    AskedAbout("MAP", r"the map", r"\b(?:map|board)\b"),
    AskedAbout("STATUS", "", r"\b(?:pieces|positions|where (?:is|are) (?:everyone|everybody|the others))\b"),
    AskedAbout("TABLEAU", r"the (?:tableau|grid)", r"\b(?:tableau|grid|mapping)\b"),
    AskedAbout("DIGEST", "", r"\bsuggestions\b|\bthe digest\b"),
    AskedAbout("QUEUE", "", r"\bqueue\b|\bneeds? (?:doing|a person|my attention)"),
    AskedAbout(
        "HELP",
        "",
        r"\b(?:help|commands?|instructions?|manual|guide|lost|confused|options)\b|\bhow\b.*\b(?:works?"
        r"|use|play)\b"
        r"|what (?:can|do|should) (?:i|you) (?:do|say|write|send|type|understand)|what am i (?:supposed"
        r"|meant) to|what (?:\w+ ){0,3}(?:i|you) (?:can|could) (?:do|say|write|send|type|understand)"
        r"|\b(?:what|which) (?:\w+ ){0,4}(?:(?:can|could|may|do) (?:i|we|you)|(?:i|we) (?:can|could|may)"
        r"|(?:am i|are you) (?:able|allowed) to) (?:ask|tell you|(?:get|have) you|do|understand|handle)\b",
    ),
    AskedAbout(
        "STATUS",
        r"(?:the )?(?:current |game )?status|who is playing|where do things stand"
        r"|(?:did|has) \w+ (?:just )?(?:win|won)|who (?:has )?won|is the game over",
        r"\b(?:status|state|summary|recap|overview|update|latest|news?|going on|happen\w*|miss(?:ed)?|stand"
        r"|players|playing|joined|in the game|balance|holdings|changed)\b|catch (?:me )?up|fill me in|up"
        r" to speed"
        r"|where are (?:we|things)|how (?:many|much) \w+ (?:do|does|have|has)\b|how is the game",
    ),
)
_WHOSE = r"(?:\w+ |@\w+(?:'s)? )?"
_SOME = r"(?:any |an? |the |the most |most |more |the fewest |all the )?§"
_EXPLAIN = r"(?:why|how|where)(?: come)?(?: (?:do|does|did|has|have|is|am|are))?"
# In these, "§" stands for anything that players hold or are, and "@" marks a player's name.
HOLDINGS = (
    AskedAbout(
        "LEDGER",
        rf"{_EXPLAIN} (?:i|(?:all )?my)(?! (?:get|earn|gain|spend|give)\b)\b.*§.*"
        r"|(?:why|how) did i\b.*§.*|what happened to my §",
    ),
    AskedAbout("STATUS", r"where is @\w+'s piece"),
    AskedAbout("LEDGER {n}", rf"(?:{_EXPLAIN}|what happened to) (?:all )?@(?P<n>\w+).*§.*"),
    AskedAbout(
        "SCORES",
        rf"(?:how (?:many|much)|what|which) § (?:do|does|have|has|is|am|are) {_WHOSE}(?:player |all |each )?"
        r"(?:have|got|hold|own|on|in)(?: got| left)?"
        rf"|who (?:currently |now )?(?:has|is|holds|owns)(?: got| holding)? (?:{_SOME}|what)"
        rf"|(?:do|does|has|have) {_WHOSE}(?:still )?(?:have|got|hold|own) {_SOME}"
        r"|what (?:do|does|have|has) (?:i|everyone|@\w+) (?:have|got|hold|own)"
        rf"|(?:my|everyone's|@\w+'s) §(?: count| total| balance)?"
        r"|(?:the )?§ (?:counts?|totals?|balances?|tally)",
    ),
)
_ACCOUNT = r"the (?P<n>\w+(?: \w+){0,2}?)"
_CONTENTS = AskedAbout(
    "{n}",
    rf"(?:(?:what|how much|how (?:many|much) (?:§|money)) (?:is|are)(?: there)?"
    rf"|(?:is|are) there (?:anything|any §))(?: left| still| now)? in {_ACCOUNT}"
    rf"|how (?:big|full|large|much) is {_ACCOUNT}|is {_ACCOUNT} empty"
    rf"|(?:what|how much|how (?:many|much) §) (?:does|has) {_ACCOUNT} (?:have|got|hold|contain)"
    rf"|{_ACCOUNT}(?:'s)? (?:balance|total)|the (?:balance|size) of {_ACCOUNT}",
)
_SHORT_FORMS = re.compile(r"\b(what|who|how|where)'?s\b(?! (?:turn|go|move)\b)")
_ASKS = re.compile(
    r"\?|^(?:what|why|who|whos|whose|which|where|when|how|is|are|am|do|does|did|has|have|can|could|would|will"
    r"|any)\b|, (?:what|which|who|where|when|how) (?:is|are|does|do|did)\b"
    r"|\b(?:send|resend|show|tell|list|give|remind|provide|forward|mail|email|explain|help|update) (?:me"
    r"|us|the|all|over)\b"
    r"|\b(?:please|pls|plz|kindly|wondering|curious|grateful|confused|(?:am|i'?m)(?: \w+){0,2} lost)\b"
    r"|\b(?:like|want|need|love) (?:to (?:see|know|read|check|have|get)|a|an|the|some|help)\b"
    r"|catch me up|fill me in|let me know|(?:no idea|don'?t (?:know|understand)|not sure|forgot\w*)"
    r" (?:how|what|who)"
)
# With one of these, a request is for a move. To answer it as a question would hide that none was made.
_WANTS_A_MOVE = re.compile(
    r"^(?!how|what|which|who|when|where|did|have|has|do |is |are ).*"
    r"\b(?:vote (?:for|against|yes|no)|(?:put|count|mark|sign|add|take|remove) me|(?:record|change|cast) my"
    r"|(?:open|start|call)\b.*\bvot|to (?:a|the) vote|propose|withdraw|amend|repeal|join|leave|quit"
    r"|suggest|stop)\b"
)
_FETCH = (
    r"(?:wait |hang on,? )?(?:(?:please|(?:can|could|would) (?:you|someone|anyone)) )*"
    r"(?:(?:send|show|tell|give|remind)(?: me| us)?(?: of)? |what (?:is|are) |(?:can|could|may) i (?:see"
    r"|have|get) "
    r"|where (?:can|do) i (?:find|read|see) )?"
)
_IDLE = r"(?:,? (?:again|please|pls|now|right now|currently|at the moment|so far|anyway|then|thanks))*"
_FRAGMENT = 3  # Words. So few need no question mark: "leaderboard".
_LONGEST = 300


@cache
def _expression(source: str, whole: bool) -> re.Pattern[str]:
    numbered = re.sub(r"\(\?P<n>", "(", source)
    return re.compile(rf"^{_FETCH}(?:{numbered}){_IDLE}\W*$" if whole else numbered)


def _command(words: str, whole: bool, topics: Sequence[AskedAbout] = TOPICS) -> str | None:
    for topic in topics:
        source = topic.plain if whole else topic.cue
        if source and (found := _expression(source, whole).search(words)):
            return topic.command.format(n=next(filter(None, found.groups()), "").strip())
    return None


def _on_holdings(words: str, known: GameWords) -> str | None:
    for place, name in enumerate(known.players):
        first = name.lower().split()[0]
        alone = sum(other.lower().split()[0] == first for other in known.players) == 1
        words = re.sub(
            rf"\b(?:{re.escape(name.lower())}|{re.escape(first if alone else name)})\b", f"@{place}", words
        )
    things = {form for thing in known.things for form in (singular(thing), plural(thing))} | {"score"}
    words = re.sub(rf"\b(?:{'|'.join(map(re.escape, sorted(things, key=len, reverse=True)))})\b", "§", words)
    if "the " in words and (said := _command(words, True, [_CONTENTS])) and (account := known.account(said)):
        return f"LEDGER {account}"
    command, _, n = (_command(words, True, HOLDINGS) or "").partition(" ")
    if n:
        return f"{command} {known.players[int(n)]}" if n in map(str, range(len(known.players))) else None
    return command or None


def question_in(
    sentence: str, to_the_bot: bool, alone: bool = True, known: GameWords = _NOTHING_KNOWN
) -> str | None:
    """The command that answers what a sentence asks, if the bot knows one."""
    page, at = point_of(sentence[:_LONGEST])
    words = _SHORT_FORMS.sub(r"\1 is", page.flat(at, page.size).lower()).replace("who's ", "whose ")
    for number, title in known.titles:
        words = re.sub(
            rf"\b(?:proposal )?{re.escape(title.lower())}\b(?: proposal)?", f"proposal {number}", words
        )
    asks = _ASKS.search(words)
    if (asks or to_the_bot) and (command := _on_holdings(words, known) or _command(words, whole=True)):
        return command
    fragment = (
        alone
        and len(words.split()) <= _FRAGMENT
        and not re.search(r"\b(?:thanks?|for|against|yes|no)\b", words)
    )
    if to_the_bot and (asks or fragment) and not _WANTS_A_MOVE.search(words):
        return _command(words, whole=False)
    return None

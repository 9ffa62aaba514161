"""Officers' orders and players' wishes in plain words, and the command that each means."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nomicbot.english.nouns import singular
from nomicbot.english.spelling import count_slips
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern, SlotReader
from nomicbot.reading.moves.in_game.names import fold
from nomicbot.reading.moves.in_game.varied_moves import amount
from nomicbot.reading.moves.requests.order_sentences import Order, read_order_sentence
from nomicbot.reading.moves.voting.choices import CHOICES

_SUM = "<n:amount> [bonus|extra] <unit> [each]"
_SOME = "<n:amount> [<unit>] [each]"
_PROPOSAL = "(proposal|prop) <n:number>"
_THE_VOTE = "[the] (vote|votes|voting|ballot) (on|for) [proposal] <n:number>"
_CASE = "(cfj|case) <n:number>"
_STRIKE = "(void|cancel|delete|remove|strike [out]|scrap|bin|kill|throw out|annul|undo)"
_AT = r"[,|\(] [at|[with|his|her|their|whose] (email|address) [address] [is]]"
_GAME = "(the game|play|everything|things)"

# A pattern, and its command. One with "?" is hard to undo, so it is always asked about first.
WORDINGS = (
    (f"(award|give|grant|credit) <who:players> [with] {_SUM}", "AWARD {n} {unit} TO {who}"),
    (f"[award|give|grant|add|credit] {_SUM} (to|for) <who:players> [each]", "AWARD {n} {unit} TO {who}"),
    (f"(award|give|add) {_SOME} to <who:players> [score|total]", "AWARD {n} {unit} TO {who}"),
    ("(award <who:players> <n:number>|<who:players> [:] <n:signed> [<unit>])", "AWARD {n} {unit} TO {who}"),
    (
        f"(move|transfer|take [away]) {_SOME} from <loser:player> [and give (them|it)] to <who:player>",
        "AWARD -{n} {unit} TO {loser}\nAWARD {n} {unit} TO {who}",
    ),
    ("<who:players> (score|total|<unit>) should be <n:number>", "SET {unit} OF {who} TO {n}"),
    (
        "[record|note] [that] <who:player> voted <vote:choice> [on] [proposal] <n:number>",
        "?RECORD FOR {who} {{ I vote {vote} on proposal {n}. }}",
    ),
    (
        f"<who:players> [each] (gets|get|gains|gain|earns|receives|should get) {_SUM}",
        "AWARD {n} {unit} TO {who}",
    ),
    (
        f"(take|deduct|remove|subtract|dock|knock) [away|off] {_SOME} [away|back] (from|off [of])"
        " <who:players>",
        "AWARD -{n} {unit} TO {who}",
    ),
    (f"{_SUM} (from|off) <who:players>", "AWARD -{n} {unit} TO {who}"),
    (f"(dock|fine|penalise|penalize) <who:players> [by] {_SUM}", "AWARD -{n} {unit} TO {who}"),
    (f"<who:players> [each] (loses|lose|forfeits|should lose) {_SUM}", "AWARD -{n} {unit} TO {who}"),
    (
        "(set|change|correct|put|reset) <who:players> [score|total|<unit>] (to|at|on) <n:number> [<unit>]",
        "SET {unit} OF {who} TO {n}",
    ),
    ("(set|change) <who:players> <what:word> to <value:word>", "SET {what} OF {who} TO {value}"),
    ("(set|change) the <what:word> of <who:players> to <value:word>", "SET {what} OF {who} TO {value}"),
    (
        f"((pause|suspend|freeze) [{_GAME}]|put {_GAME} on (hold|pause))"
        " [for now|(until|till|til|for) <until:deadline>]",
        "PAUSE{until}",
    ),
    (f"((resume|unpause|unfreeze) [{_GAME}]|(continue|carry on with) {_GAME})", "RESUME"),
    ("(end|finish|stop|close) the game", "?END THE GAME"),
    (
        "((declare|make) <who:players> [as] [the] winner|<who:players> (wins|has won|is the winner) [the"
        " game])",
        "?DECLARE {who} THE WINNER",
    ),
    (
        "(remove|kick [out]|drop|expel|deregister|take) [player] <who:players> [(out [of the game]|from"
        " the game)]",
        "?REMOVE PLAYER {who}",
    ),
    (
        f"(add|register|sign up) <name> [as a player|to the game] {_AT} <address> [\\)] "
        "[as a player|to the game]",
        "ADD PLAYER {name} {address}",
    ),
    ("(invite|send an (invite|invitation) to) <address> [to (the game|play|join)]", "INVITE {address}"),
    (
        "(invite|send an (invite|invitation) to) <name> [,|at|\\(] <address> [\\)] [to (the game|play|join)]",
        "INVITE {address} AS {name}",
    ),
    (
        "(hand [over] [it|things|the game|my office] [over] to <who:players>|<who:players> (takes|is"
        " taking) over)",
        "?HAND OVER TO {who}",
    ),
    ("(make|appoint|name) <who:players> [as] [my|the] deputy", "?NAME {who} AS DEPUTY"),
    ("(make|appoint|name) <who:players> [as] [the|our] [new] <what:word>", "?APPOINT {who} AS {what}"),
    (f"{_STRIKE} {_PROPOSAL}", "?VOID PROPOSAL {n}"),
    (f"{_STRIKE} {_CASE}", "?VOID CFJ {n}"),
    (f"({_STRIKE}|reverse|disallow) entry <n:number>", "UNDO ENTRY {n}"),
    ("((uphold|allow) entry <n:number>|[let] entry <n:number> (stand|stands))", "UPHOLD ENTRY {n}"),
    (f"{_STRIKE} message <n:number>", "?VOID MESSAGE {n}"),
    (f"{_STRIKE} the (verdict|ruling|judgement|judgment) (on|of|in) {_CASE}", "?VOID JUDGEMENT OF CFJ {n}"),
    (
        f"({_STRIKE}|discount|ignore) <who:players> vote on [proposal] <n:number>",
        "?VOID VOTE OF {who} ON {n}",
    ),
    (f"(re-count|recount|re-tally|retally) ({_PROPOSAL}|{_THE_VOTE})", "RETALLY {n}"),
    (
        f"(re-open|reopen|extend) ({_PROPOSAL}|{_THE_VOTE}) [(until|till|to) <until:deadline>]",
        "REOPEN {n}{until}",
    ),
    (
        f"((adopt|pass|approve) {_PROPOSAL}|[mark|count|treat|declare] {_PROPOSAL} [as|is] (adopted|passed))",
        "?DECLARE PROPOSAL {n} ADOPTED",
    ),
    (
        f"((reject|fail) {_PROPOSAL}|[mark|count|treat|declare] {_PROPOSAL} [as|is] (rejected|failed))",
        "?DECLARE PROPOSAL {n} REJECTED",
    ),
    (
        f"((give|assign|re-assign|reassign|hand|pass) {_CASE} to <who:players>"
        f"|(let|have|make) <who:players> [the] judge [of|for] {_CASE}|<who:players> (should|will|can)"
        f" judge {_CASE})",
        "ASSIGN CFJ {n} TO {who}",
    ),
    (
        f"((draw|pick|find|get|choose) (a new|another|a different) judge (for|on)|reassign) {_CASE}",
        "REDRAW CFJ {n}",
    ),
    ("(repeal|delete|remove|scrap|get rid of) rule <n:number>", "?CHANGE {{ Repeal rule {n}. }}"),
    ("<change:change>", "?CHANGE {{ {change} }}"),
)
_NOW_ON = "[from now on|in future|instead] [,]"
_LESS = "(stop [(sending|emailing) [me]]|don't send me|no more|(turn|switch) off) [any [more]|the|my|these]"
_MORE = "(send me|turn on|switch on|I want) [the|my]"
# What any player may ask for themselves.
WISHES = (
    (
        f"((change|update|correct) my name to|rename (me|myself) [to|as]) <name> {_NOW_ON}",
        "I change my name to {name}",
    ),
    (
        f"{_NOW_ON} [please] (call me|(be known as|be called|go by)|my name (should be|is now)|I'm"
        " changing my name to) "
        f"<name> {_NOW_ON}",
        "?I change my name to {name}",
    ),
    (f"({_LESS} reminders|stop reminding me)", "REMINDERS OFF"),
    (f"{_LESS} receipts", "RECEIPTS OFF"),
    (f"{_MORE} reminders [again]", "REMINDERS ON"),
    (f"{_MORE} receipts [again]", "RECEIPTS ON"),
)
_LONGEST_NAME = 5
_AND = Pattern("(,|[,] and|&)")
_EVERYONE = Pattern("(everyone|everybody|(each|every) player|all [the] players)")


@dataclass
class OrderReader:
    """Reads a whole sentence as orders, or not at all. Every name and currency must be the game's."""

    wordings: Sequence[tuple[str, str]]
    players: Sequence[str] = ()
    currencies: Sequence[str] = ()
    sender: str | None = None

    def read(self, sentence: str) -> list[Order] | None:
        if not (found := read_order_sentence(sentence, self._one_order)):
            return None
        orders, reason, marked, led_in = found
        named = any(fold(name) in fold(reason) for name in self.players) and not marked
        return [
            Order(command.removeprefix("?"), not command.startswith("?") and not (named or led_in), reason)
            for commands in orders
            for command in commands
        ]

    def _one_order(
        self, page: TokenPage, at: int, earlier: Sequence[list[str]]
    ) -> tuple[int, list[str]] | None:
        matches = (
            (match, command) for pattern, command in self._patterns if (match := pattern.match(page, at))
        )
        if not (best := max(matches, key=lambda found: found[0].end, default=None)):
            return None
        match, command = best
        before = earlier[-1][0].split() if earlier else []
        # "Dock Ann 2 coins and give 2 to Bob" keeps its currency. "And 2 coins for Bob" may keep its verb.
        filled = {
            "unit": " ".join(before[2 : before.index("TO")]) if before[:1] == ["AWARD"] else "points",
            **match.slots,
        }
        if before[:1] == ["AWARD"] and before[1].startswith("-") and "for" in page.words[at : match.end]:
            command = f"?{command.removeprefix('?')}"
        filled["until"] = f" UNTIL {filled['until']}" if "until" in filled else ""
        if filled.get("n", "").startswith("-") and "-{n}" in command:
            return None
        who = filled.get("who", "")
        each = (filled | {"who": name} for name in ([who] if isinstance(who, str) else who))
        return match.end, [line.format_map(values) for values in each for line in command.split("\n")]

    @cached_property
    def _patterns(self) -> list[tuple[Pattern, str]]:
        readers: dict[str, SlotReader] = {**slots.READERS, "amount": amount, "name": _new_name}
        readers |= {"unit": self._unit, "players": self._players, "signed": _signed, "change": _rule_change}
        readers["player"] = lambda page, at: filter(None, [self._player(page, at)])
        readers["choice"] = lambda page, at: [(at + 1, page.words[at].upper())] * (page.words[at] in CHOICES)
        return [(Pattern(source, readers), command) for source, command in self.wordings]

    def _unit(self, page: TokenPage, at: int) -> slots.Ways:
        for name in sorted(self.currencies, key=len, reverse=True):
            end = at + len(name.split())
            words = " ".join(page.words[at:end])
            if singular(name) == singular({"pt": "point", "pts": "point"}.get(words, words)):
                yield end, name

    def _player(self, page: TokenPage, at: int) -> tuple[int, str] | None:
        firsts = [fold(name).split()[0] for name in self.players]
        known = {
            first: name
            for first, name in zip(firsts, self.players, strict=True)
            if firsts.count(first) == 1 and first != "the"
        }
        known |= {fold(name): name for name in self.players}
        known |= dict.fromkeys(("me", "my", "myself") if self.sender else (), self.sender or "")
        for end in range(min(at + _LONGEST_NAME, page.size), at, -1):
            if page.is_word(end - 1) and (name := known.get(fold(page.flat(at, end)).removesuffix("'s"))):
                return end, _quoted(name)
        if page.words[at] in ("him", "her", "his"):
            named = [name for name in self.players if fold(name) in page.words[:at]]
            return (at + 1, _quoted(named[0])) if len(named) == 1 else None
        # The refusal of a slip will offer the right name.
        slip = page.capitalised(at) and any(count_slips(page.words[at], fold(n)) == 1 for n in self.players)
        return (at + 1, page.written(at)) if slip else None

    def _players(self, page: TokenPage, at: int) -> list[tuple[int, list[str]]]:
        if everyone := _EVERYONE.match(page, at):
            return [(everyone.end, [*map(_quoted, self.players)])]
        ways: list[tuple[int, list[str]]] = []
        while found := self._player(page, at):
            # In "5 points to Ann and Bob loses 2", Bob begins the next order.
            if ways and page.words[found[0]] in ("gets", "gains", "loses", "should"):
                break
            ways.append((found[0], [*(ways[-1][1] if ways else ()), found[1]]))
            if (at := _AND.skip(page, found[0])) == found[0]:
                break
        return ways


def _quoted(name: str) -> str:
    return name if name.isalnum() else f'"{name}"'


def _signed(page: TokenPage, at: int) -> slots.Ways:
    yield from slots.number(page, at) if page.words[at] in ("+", "-") and not page.glued(at) else ()


def _rule_change(page: TokenPage, at: int) -> slots.Ways:
    """The rest of the sentence. Whether it can be read is for the reader of rule changes to say."""
    if page.words[at] in ("amend", "change", "enact", "renumber") and "rule" in page.words[at : at + 5]:
        yield page.size, page.flat(at, page.size)


def _new_name(page: TokenPage, at: int) -> slots.Ways:
    for end in range(at + 1, at + _LONGEST_NAME):
        if not page.capitalised(end - 1) or page.words[end] == "@":
            return
        yield end, page.flat(at, end)

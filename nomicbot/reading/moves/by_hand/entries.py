"""An entry: who does which deeds, under which rule, and whether it is meant as one."""

from dataclasses import replace

from nomicbot.english.nouns import singular
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern, after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import Booking, MakeEntry, bookings_in_words
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.by_hand.deeds import AFTER_A_THING, PRONOUNS, VERBS, Deed, DeedReader, booked
from nomicbot.reading.moves.examples import Example
from nomicbot.reading.moves.forms import Context, MoveReading, near_miss
from nomicbot.reading.moves.guesses import guess

_RULE = Pattern("(rule|r) [no .|number] <rule:number>", slots.READERS)
_UNDER = Pattern(
    """[under|per|as per|by|via|using|(pursuant|according|thanks) to|in accordance with]
    rule <rule:number> [,|:|-]""",
    slots.READERS,
)
_ONESELF = vocabulary("i i'm im i'll i've")
_HELPING = Pattern("[am|is|are|will|shall|have|has|would like to] [just|now|hereby|each|both|all|also]")
_EVERYONE = Pattern("(everyone|everybody|(each|every) player|all players|we all)")
_NEXT_DEED = Pattern("(, [and] [then]|and [then]|then|to|in order to|;)")
_RUNS_ON = vocabulary("every when or but is are was were i that")  # The sentence says something else.
_RECKONS = Pattern("I (reckon|think|believe|guess|suppose|make it)")
# These are for a DeedReader to match.
_IN_RETURN = Pattern("(for|on|in (exchange|return) for) <goods:goods>")
_SCORED = Pattern("""([that's|thats|that is|that makes] <goods:goods> (to|for) <holder:player>
    |<holder:player> [:] <goods:goods>)""")
_MY_TRAIT = Pattern("my <trait:word> (is now|becomes|is [now] (called|named)) <value:value>")
_CLAIMED = Pattern("(<goods:goods> [,] please|<holder:player> , take <goods:goods>)")
_HANDED = Pattern("""((here's|heres|here is|here are|have) <goods:goods> [back] [for you] [,] <to:player>
    |<to:player> [,] (here's|heres|here is|here are) <goods:goods> [back]
    |[here [you go|you are] [,]] <to:player> , have <goods:goods>)""")
_FEW, _SHORT = 8, 60  # Words and marks.
EVERYONE = "*"
INCOMPLETE = "An entry must say all that is paid and gained."
_EXAMPLE = Example("Under rule 30, I spend 3 coins and gain 1 hat.")


def read_entry(context: Context, at: int, opens: bool, reader: DeedReader) -> MoveReading | None:
    """The entry that begins here, a question about it, or None for talk."""
    page, books = context.page, reader.books
    start = _UNDER.skip(page, at) if opens else at
    if start > at and page.words[start] in _ONESELF:
        return None  # A clause's own move may stand there, so the walk looks at it in its turn.
    # After a colon, a whole sentence is likelier the text of a proposal.
    labelled = not opens and page.words[at - 1] == ":" and page.words[at] not in _ONESELF
    deed = None if labelled else _deeds(page, start, reader) or _carried_on(context, start, reader)
    if not (deed := deed or _in_short(page, start, reader)):
        return None
    if not PRONOUNS.isdisjoint(page.words[start : deed.end]):
        deed = deed._replace(past=True)
    rule, bookings, own = _cited(context, deed.end), deed.bookings, page.words[start] in _ONESELF
    named = [_known(booking, books) for booking in bookings]
    addressed = not deed.past and any(
        b.how == "give" and b.to and page.words[deed.end - 1].endswith("s") for b in bookings
    )
    if not (rule or any(named) or addressed) or _runs_on(page, start, deed):
        return None
    if deed.unpaid or _has_more(page, deed.end):
        return near_miss(deed.end, INCOMPLETE, _EXAMPLE)
    known = tuple(name or booking for name, booking in zip(named, bookings, strict=True))
    entry = MakeEntry(rule=rule, bookings=known, said=_around(context, deed.end))
    if reckoned := _RECKONS.match(page, deed.end):
        deed = deed._replace(end=reckoned.end, past=True)
    # Points are what players most often talk about, and "Bob gets 5 points" may only be news.
    hearsay = not own and (not opens or any(singular(b.thing) == "point" for b in bookings))
    if entry.bookings != tuple(bookings) or (not rule and (deed.past or hearsay)):
        allowed = rule or all(books.is_named(booking.thing) for booking in entry.bookings)
        return MoveReading(deed.end, [guess("", entry, words=entry_in_words(entry))]) if allowed else None
    return MoveReading(deed.end, [entry])


def entry_in_words(entry: MakeEntry) -> str:
    """As the manual would have it written."""
    deeds = bookings_in_words(entry.bookings)
    return f"Under rule {entry.rule}, {deeds}." if entry.rule else f"{deeds}."


def _doers(page: TokenPage, at: int, reader: DeedReader) -> tuple[int, list[str | None]] | None:
    """ "I", "everyone", or "Ann, Bob and I", with the position of their verb."""
    doers: list[str | None] = []
    if everyone := _EVERYONE.match(page, at):
        at, doers = everyone.end, [EVERYONE]
    while doers != [EVERYONE]:
        found = (at + 1, None) if page.words[at] in _ONESELF else next(reader.player(page, at), None)
        if not found:
            return None
        at, doers = found[0], [*doers, found[1]]
        if page.words[at] not in (",", "and", "&") or after_adverbs(page, at) > at:
            break
        at += 1 + (page.words[at + 1] == "and")
    return _HELPING.skip(page, after_adverbs(page, at)), doers


def _carried_on(context: Context, at: int, reader: DeedReader) -> Deed | None:
    """ "I sing a shanty and lose a mark", where the first deed is none of the books'. It is asked about."""
    page, start = context.page, context.sentence
    before = page.words[start:at]
    if before[-1:] != ["and"] or before[0] != "i" or len(before) > _FEW or VERBS.keys() & {*before}:
        return None
    deed = _deeds(page, at, reader, carried=True)
    return deed and deed._replace(past=True)


def _deeds(page: TokenPage, at: int, reader: DeedReader, carried: bool = False) -> Deed | None:
    """All the deeds of a sentence, as one."""
    # Looking a name up costs more than looking for a verb.
    if VERBS.keys().isdisjoint(page.words[at : at + 10]):
        return None
    unspoken = (carried or page.words[at].endswith("ing")) and page.words[at] in VERBS  # "Giving Ann a coin."
    subject: tuple[int, list[str | None]] | None = (at, [None]) if unspoken else _doers(page, at, reader)
    if (
        page.words[at] in ("will", "may")
        and not page.words[at + 1].endswith("s")
        and page.words[at + 1] in VERBS
    ):
        return None  # "Will get 2 coins" is not about Will.
    whole: Deed | None = None
    while subject:
        verb, doers = subject
        each = [deed for doer in doers if (deed := reader.read(page, verb, doer))]
        if not each:
            break
        bookings = [*(whole.bookings if whole else ()), *(b for deed in each for b in deed.bookings)]
        # "I buy a hat and pay 3 coins" names its price after all.
        unpaid = (each[0].unpaid or bool(whole and whole.unpaid)) and all(b.how == "gain" for b in bookings)
        whole = _with_return(page, Deed(each[0].end, bookings, (whole or each[0]).past, unpaid), reader)
        after = _NEXT_DEED.skip(page, whole.end)
        subject = (
            (_doers(page, after, reader) or (after_adverbs(page, after), doers))
            if after > whole.end
            else None
        )
    return whole


def _with_return(page: TokenPage, deed: Deed, reader: DeedReader) -> Deed:
    """ "... for a hat" is what is got in return, but "for a good joke" is a reason."""
    last, match = deed.bookings[-1], reader.match(_IN_RETURN, page, deed.end)
    lots = match.slots["goods"] if match and last.how in ("spend", "give") else []
    if not (match and lots and all(reader.books.is_counted(lot.thing) for lot in lots)):
        return deed
    got = (
        booked("gain", last.holder, lots)
        if last.how == "spend"
        else booked("give", last.to, lots, last.holder)
    )
    return deed._replace(end=match.end, bookings=deed.bookings + got)


def _in_short(page: TokenPage, at: int, reader: DeedReader) -> Deed | None:
    """ "+2 coins for Ann", "Ann: -1 point", "My hat is now red", "Here's a coin, Ann"."""
    if trait := reader.match(_MY_TRAIT, page, at):
        called = not {"called", "named"}.isdisjoint(page.words[at : at + 5])
        whole = (called or " " not in trait.slots["value"]) and page.ends_sentence(
            after_thanks(page, trait.end)
        )
        booking = Booking("set", None, trait.slots["trait"].lower(), trait.slots["value"])
        return Deed(trait.end, [booking], past=False) if whole else None
    offers = not {"here's", "heres", "here", "have"}.isdisjoint(page.words[at : at + 4])
    if offers and (handed := reader.match(_HANDED, page, at)) and handed.slots["to"]:
        return Deed(handed.end, booked("give", None, handed.slots["goods"], handed.slots["to"]), past=True)
    if not {"please", "take"}.isdisjoint(page.words[at : at + 5]) and (
        claim := reader.match(_CLAIMED, page, at)
    ):
        return Deed(claim.end, booked("gain", claim.slots.get("holder"), claim.slots["goods"]), past=True)
    signs = [word for word in page.words[at : at + 4] if word in ("+", "-", "−")]
    counts = signs or page.words[at].isdigit() or page.words[at] in ("that's", "thats", "that")
    if not (match := counts and reader.match(_SCORED, page, at)):
        return None
    bookings = [
        replace(b, how="lose", amount=b.amount[1:]) if b.amount[0] == "-" else b
        for b in booked("gain", match.slots["holder"], match.slots["goods"])
    ]
    # With no plus it may be a gift, or a tally, or a dash.
    return Deed(match.end, bookings, past=signs[:1] != ["+"])


def _around(context: Context, end: int) -> str:
    """The entry's sentence, or all of a short letter that has made no other move."""
    page = context.page
    if page.size <= _SHORT and not context.moves and end + _SHORT // 4 >= page.size:
        return page.flat(0, page.size)
    return page.flat(max(context.sentence, end - _SHORT), min(sentence_end(page, end), end + _SHORT))


def _cited(context: Context, end: int) -> int | None:
    """The one rule that the sentence names."""
    page = context.page
    places = range(max(context.sentence, end - 60), min(sentence_end(page, end), end + 60))
    numbers = {found.slots["rule"] for at in places if (found := _RULE.match(page, at))}
    return int(number) if len(numbers) == 1 and (number := numbers.pop()).isdecimal() else None


def _known(booking: Booking, books: Books) -> Booking | None:
    """The booking if the game knows its thing, or else with the word of it that the game knows."""
    knows = books.is_named if booking.how == "set" else books.is_counted
    words = booking.thing.split()
    names = (booking.thing, words[-1], words[0])
    return next((replace(booking, thing=name) for name in dict.fromkeys(names) if knows(name)), None)


def _runs_on(page: TokenPage, start: int, deed: Deed) -> bool:
    """ "I get 2 coins every week" tells of a rule, and "I'll pay Ann a coin if ..." is an offer."""
    word, end = page.words[deed.end], deed.end
    if page.ends_sentence(end) or not page.is_word(end) or _RECKONS.match(page, end):
        return False
    promised = not {"i'll", "will", "shall", "would"}.isdisjoint(page.words[start:end])
    habit = word == "each" and page.is_word(end + 1) and page.words[end + 1] not in AFTER_A_THING
    return word in _RUNS_ON or word not in AFTER_A_THING or habit or (promised and word in ("if", "unless"))


def _has_more(page: TokenPage, end: int) -> bool:
    """A further deed begins, which could not be read. An entry is made whole or not at all."""
    after = _NEXT_DEED.skip(page, end)
    verb = after + (page.words[after] == "i")
    return after > end and page.words[after - 1] != "to" and page.words[verb] in VERBS

"""The words of an answer to a ballot: which way, and on which proposals."""

from collections.abc import Sequence

from nomicbot.english.numbers import in_words, ordinal_in_words
from nomicbot.english.spelling import one_slip_from
from nomicbot.reading.engine.courtesies import NO, YES
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves import Choice
from nomicbot.reading.moves.answering.asked import Matter
from nomicbot.reading.moves.answering.lexicon import Finder, Lexicon, Sign
from nomicbot.reading.moves.answering.remarks import bare_words

# Ballot words say how one votes. Everyday words may answer anything. Mild ones only say what one thinks.
BALLOT_WORDS: dict[str, Choice] = {"pro": "for", "con": "against", "abstain": "present"}
EVERYDAY: dict[str, Choice] = {"yes": "for", "no": "against", "present": "present"}
MILD: dict[str, Choice] = {"likes": "for", "dislikes": "against", "shrugs": "present"}
FIRM = BALLOT_WORDS | EVERYDAY
STANCES = FIRM | MILD

OPPOSITE: dict[Choice, Choice] = {"for": "against", "against": "for", "present": "present"}

_PROPOSAL = "proposal|proposals|prop|props|motion|motions|item|rule|idea|ones|number|numbers|ballot"
VOTING = Lexicon(
    "against abstain abstaining favour approve support oppose proposal for yes vote",
    pro="""for|aye|ayes|yea|pro|[count me|im|I am] in (favour|favor|support)|approve|approved|support
        |supporting|supporter|approval|approving|endorse (it|this)|adopt|accept|+ 1|back (it|this|the)
        |[you|youve] (has|have|gets|get|got) my (vote|support|backing|approval)|thumbs [firmly|way] up
        |affirmative|(I|ill|id|will) back|backing|upvote""",
    con="""against|nay|nays|noes|contra|anti|oppose|opposed|opposing|reject|rejected|veto|disapprove
        |thumbs [firmly|way] down|downvote|(vote|voting) [it|this|that|this one|them] down|negative
        |[in] opposition|rejecting|vetoing""",
    abstain="abstain|abstaining|abstention|abstains|(sit|sitting) (this|this one|it) out",
    yes=f"{YES}|y|yay|yah|yeh|ya|yas|yess|oui|ja|si|sí|da|✓|☑",
    no=f"""{NO}|n|naw|noo|non|nein|nyet|no way|hard pass|not a chance|no chance|not for me|✖
        |✗|✘|❎|🚫|⛔|(absolutely|definitely|certainly) not""",
    present="present",
    likes="""I (like|love)|(get|getting|im|am) behind|behind (it|this)|go along|the nod|yeses
        |(love|like|loving) (it|this|that|the)|love|good|great|fine|brilliant|excellent|lovely|sure
        |agree [with (this|it|the proposal)]|agreed|why not|go (for it|on|ahead)|(count me|im|I am) in
        |on board|bring (it on|on)|lets (do|go|have|pass)|pass (it|this)|do it|lgtm|(happy|ok|okay|down
        |cool) with|(works|ok|okay) (for|by) me|(a|big) fan|keen|seconded|I second|hear hear|no (objection
        |objections|opposition|complaints|problem|problems)|(dont|cant) see why not|should pass|amazing
        |fantastic|wonderful|awesome|genius|essential|overdue|ye|(is|are) (ok|okay)
        |ship it|make it so|supportive|💯|👌|🙌""",
    dislikes="""hate|dislike|terrible|awful|bad|silly|daft|dreadful|rubbish|disagree|object|boo
        |count me out|over my dead body|rather not|no vote|not (having|happening)|should fail|ridiculous
        |pointless|absurd|stupid|nonsense|worst|refuse|madness|objection|in the bin|bin (it|this|that)""",
    shrugs="pass|neutral|no (opinion|preference|view)|(dont|do not) (care|mind) [either way]|🤷",
    act="""vote|votes|voting|cast|casting|(put|putting|mark|have|stick|pop|chalk) me (down|up) [for]
        |(count|mark|record|put) me (as|among|with)|record|recorded|register|(come|coming) down|give|say
        |saying|(go|going) with|answer|choose|meant
        |should (be|have been|read)|(make|change|changing|switch|switching) (it|that|mine|to)""",
    all=f"""(all|each|every) [of] [the|them|these] [two|three|four|five|six] [{_PROPOSAL}]|everything|both
        |the [whole] lot|across the board""",
    rest=f"""[all] [of] [the] (rest|others|remainder)|[all] [the] (other|remaining) [one|two|three|four|2|3]
        [{_PROPOSAL}]|(everything|anything|all) else|otherwise""",
    filler=f"""{_PROPOSAL}|gets|get|goes|go|sounds|looks|seems|by|re|regarding|than|other than|oh no
        |(thanks|thank you|sorry) for|hell|heck|vote (is|goes)|thing|(that|this) one|way|fat|old|which
        |(can|could) (someone|somebody)|from (this end|us)|among|with the
        |in [that|this|the same|ballot] order|respectively""",
)

_LABEL = Pattern("[proposal|prop|motion|item|p] [number|no .|nr|#]")
_RANGE = vocabulary("- – to through thru")
_SPELT = {in_words(n): n for n in range(1, 11)}
_PLACES = {ordinal_in_words(n + 1): n for n in range(6)} | {"last": -1, "latter": -1, "former": 0}
_BEFORE_A_NAME = vocabulary("to on for against and of &")
_AFTER_A_NAME = vocabulary("and is gets yes no for against aye nay but")
COMMON = vocabulary("the a an of and for to in on no yes not new rule rules all vote votes more against one")


def naming(matters: Sequence[Matter], in_hand: Sequence[int], any_number: bool = False) -> Finder:
    """Finds proposals by number, title, author or place on the ballot."""
    known = {matter.number for matter in matters}
    titles = [(bare_words(matter.title or ""), matter.number) for matter in matters]
    nicknames: dict[str, set[int]] = {}
    for matter, (title, _) in zip(matters, titles, strict=True):
        for word in {*title} - COMMON:
            nicknames.setdefault(word.removesuffix("s"), set()).add(matter.number)

    def only(numbers: set[int]) -> tuple[int, ...]:
        numbers = numbers & {*in_hand} or numbers
        return (*numbers,) if len(numbers) == 1 else ()

    def numbered(page: TokenPage, at: int) -> Sign | None:
        words, start = page.words, _LABEL.skip(page, at)
        if words[at] == "no" and not (page.breaks[at] or words[at - 1] in _BEFORE_A_NAME):
            return None  # "3 no. 4 yes" has no "No. 4".
        word, end = words[start], start + 1
        number = int(word) if word.isdecimal() and len(word) < 10 else _SPELT.get(word)
        if number is None or (word == "one" and start == at):
            return None
        if word in _SPELT and start == at and words[end] not in _AFTER_A_NAME and page.is_word(end):
            return None
        last = next((n for n in known if str(n) == words[end + 1]), 0) if words[end] in _RANGE else 0
        if number in known and number < last:
            return Sign("named", at, end + 2, tuple(sorted(n for n in known if number <= n <= last)))
        fits = number in known or (
            any_number and word.isdecimal() and (start > at or number < max(known) + 3 or words[end] == ":")
        )
        return Sign("named", at, end, (number,)) if fits else None

    def placed(page: TokenPage, at: int) -> Sign | None:
        word, count = page.words[at], _SPELT.get(page.words[at + 1], 1)
        place = len(in_hand) // 2 if word == "middle" and len(in_hand) == 3 else _PLACES.get(word)
        if place is None or len(in_hand) < 2 or place >= len(in_hand) or page.words[at - 1] == "i":
            return None
        if page.words[at + 1] in ("2", "3") and page.words[at - 1] == "the":
            count = int(page.words[at + 1])
        return Sign(
            "named",
            at,
            at + 1 + (count > 1),
            (*(in_hand[-count:] if place < 0 else in_hand[place:][:count]),),
        )

    def titled(page: TokenPage, at: int) -> Sign | None:
        word = page.words[at]
        for title in sorted((title for title, _ in titles if len(title) > 1), key=len, reverse=True):
            if page.words[at : at + len(title)] == title:
                numbers = only({number for other, number in titles if other == title})
                return Sign("named", at, at + len(title), numbers) if numbers else None
        near = one_slip_from(word, nicknames) if len(word) > 5 else ()
        numbers = only(nicknames.get(word.removesuffix("s")) or nicknames.get("".join(near), set()))
        if numbers and page.words[at - 1] not in ("a", "an"):
            # "The cape ban" takes its last word from the proposal's text.
            stem, text = page.words[at + 1], next(m.text for m in matters if m.number == numbers[0]).lower()
            described = len(stem) > 2 and stem not in COMMON | _AFTER_A_NAME | {"are"} and f" {stem}" in text
            return Sign("named", at, at + 1 + (described and not page.breaks[at + 1]), numbers)
        if page.written(at).endswith("'s") and (
            by_author := {m.number for m in matters if m.author.casefold() == word[:-1]}
        ):
            # "Alice's hat proposal" is named by its title, if she has several.
            return Sign("author", at, at + 1, only(by_author))
        return None

    def find(page: TokenPage, at: int) -> Sign | None:
        if page.words[at : at + 2] == ["-", "1"] and page.glued(at + 1) and not page.glued(at):
            return Sign("con", at, at + 2)
        if page.words[at] == "anything" and page.words[at + 1] in ("but", "except"):
            return Sign("all", at, at + 1)
        if len(in_hand) > 1 and page.words[at] in ("all", "the") and page.words[at + 1] == str(len(in_hand)):
            counts = page.words[at] == "all" or page.words[at + 2] == "of"
            return Sign("all", at, at + 2) if counts else None
        return (numbered(page, at) or placed(page, at) or titled(page, at)) if known else None

    return find

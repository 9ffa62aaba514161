"""The vocabulary of one kind of answer, with the words of doubt that all kinds share."""

from collections.abc import Callable, Container, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from nomicbot.english.spelling import count_slips
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import ADVERBS, Pattern

MOODS = {
    "hedge": """might|I could|could (be|go)|I may|may (be|well|have)|maybe|perhaps|possibly|probably|lean
        |leaning|tempted|inclined|considering|nearly|almost|thinking (of|about)
        |(was|were) [all|fully] (going to|gonna|about to|planning|tempted|ready to|set to)
        |(would|id|could|should) have|wouldve
        |usually|normally|used to|one day|someday|sometimes|in theory|in principle|half a mind|wondering
        |wonder|hypothetically|toying|whether|wish I|in (favour|favor) say""",
    "soft": "would|id|I (think|guess|suppose|reckon)|methinks",
    "later": """later|tomorrow|tonight|soon|shortly|yet|next (week|month|year|time|round)|eventually
        |tmrw|tomoz|(this|the) (weekend|evening)|(will|ill) (look|read|have a)|leave it with me|remind me
        |not (sure|decided|certain)|unsure|undecided|torn|dunno|on the fence
        |tbd|tbc|(dont|do not) know|no idea|(havent|have not|cant|cannot) (decide|decided|made up)
        |sleep on|mull|mulling|(still|am|im) (thinking|deciding|reading|pondering)
        |(let me|need to|to|ill|will) think|hold (off|on)|get back to
        |(give me|need) (a|some|more|until|till) (day|time|bit|while|few|moment)|bear with""",
    "if": """if|unless|provided|providing|(as|so) long as|depends|depending|assuming|until|once|when
        |before|suppose""",
    "report": """said|says|wants|asked|suggests|suggested|told|tells|wrote|writes|reckons|thinks|claims
        |heard|apparently|bet|predict|prediction|expect|my guess|for example|e . g|imagine|he|she|hes|shes
        |whoever|who|anyone|anybody|someone|somebody|nobody|no one|means|mean""",
    "joke": """kidding|joking|jk|psych|not really|(not|isnt) (a|my|an) [actual|official|formal|real|final]
        (vote|ruling|verdict|proposal|judgement|judgment|cfj)|(dont|do not) (count|record) (this|that)
        |(not|before) (voting|ruling|proposing) yet|thinking (out loud|aloud)|testing the (water|waters)""",
    "not": """not|dont|cant|cannot|wont|never|isnt|aint|doesnt|didnt|shant|wouldnt|couldnt|nothing|neither
        |nor|unable|hardly|far from""",
    "me": "I|im|ill|ive|me|my|mine|mines|myself",
    "filler": """(hi|hello|hey|dear|thanks|thank you|sorry|cheers|morning|evening) [all|everyone|folks
        |guys|bot|clerk]|even if|if (thats|its) (ok|okay|alright|all right)|if I may|if you (please|would
        |dont mind)|why not|(would|id|should) (like|love) to|(want|wish|have|going|happy|pleased|glad
        |delighted|got|need) to|(have|ive) decided [to]|of course|after all|in the end|on (balance
        |reflection|second thought|second thoughts)|for (now|sure|the record|me)|im afraid|all the way
        |couldnt be more|thats all|100 %|as (follows|well)|go ahead and""",
}
FILLER = ADVERBS | vocabulary(
    """a an the this that it its thats these those them one is am are be will shall must gonna gotta wanna to
    of on in from with as at and or please pls plz kindly thx ta just very much really quite oh ah um hmm well
    ok okay right alright anyway actually lol haha ha here heres big firm solid strong hard huge definite easy
    resounding emphatic enthusiastic reluctant clear total definitely absolutely totally fully completely
    firmly clearly certainly unfortunately honestly final official formal ps btw oops omg nomicbot x xx tbh
    imo mate"""
)


class Sign(NamedTuple):
    """Words that mean one thing to a reader. Those that mean nothing to it are of the kind "other"."""

    kind: str
    start: int
    end: int
    numbers: tuple[int, ...] = ()  # The proposals or cases that they name.


class Signs:
    """Whatever is made of a run of signs."""

    signs: list[Sign]

    @property
    def numbers(self) -> list[int]:
        return [number for sign in self.signs for number in sign.numbers]


Finder = Callable[[TokenPage, int], Sign | None]


class Lexicon:
    """The signs that one kind of answer is made of, by kind. Of two that are as long, the first wins."""

    def __init__(self, slips: str = "", **kinds: str) -> None:
        self._sources = [*kinds.items(), *MOODS.items()]
        self._slips = slips.split()  # The words in which a slip of the finger is forgiven.
        self.spelt = lru_cache(maxsize=4096)(self._spelt)

    @cached_property
    def _index(self) -> dict[str, list[tuple[str, Pattern]]]:
        index: dict[str, list[tuple[str, Pattern]]] = {}
        for kind, source in self._sources:
            pattern = Pattern(f"({source})", slots.READERS)
            for word in pattern.openings()[0]:
                index.setdefault(word, []).append((kind, pattern))
        return index

    def _spelt(self, word: str) -> str:
        """The word that was meant. In a short one, only a swap of two letters is taken for a slip."""
        if word in self._index or not word.isalpha():
            return word
        for meant in self._slips:
            # "Supports" and "proposed" are other words.
            inflected = word.startswith(meant[:-1]) and len(word) >= len(meant)
            if count_slips(word, meant) == 1 and (
                sorted(word) == sorted(meant) or (len(word) > 5 and not inflected)
            ):
                return meant
        return word

    def signs_at(self, page: TokenPage, at: int, limit: int, only: Container[str] = ()) -> Iterator[Sign]:
        for kind, pattern in self._index.get(page.words[at], ()):
            if (not only or kind in only) and (match := pattern.match(page, at, lambda _, end: end <= limit)):
                yield Sign(kind, at, match.end)

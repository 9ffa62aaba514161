"""What to say of a letter to the bot in which nothing was found."""

from collections.abc import Sequence

from nomicbot.english.text import shorten
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Unclear
from nomicbot.reading.moves.answering.lexicon import Lexicon
from nomicbot.reading.moves.answering.remarks import Remark, Reply

_COURTEOUS = Lexicon(
    thanks="""(thanks|thank you|thankyou|thanx|thx|ty|ta|cheers|many thanks) [a lot|so much|a million
        |again] [all|bot|clerk]|much (appreciated|obliged)|appreciate|got it|noted|understood|will do
        |no (problem|worries)|ok|okay|k|great|perfect|brilliant|lovely|cool|nice|good|awesome|excellent
        |super|makes sense|I see|👍|🙏""",
    filler="work|job|stuff|bot|sounds|all|helpful|helps|regards|best|kind|x|sent from my",
)


def only_thanks(lines: Sequence[Line], players: Sequence[str] = ()) -> bool:
    """Whether a letter wants no answer: it thanks the bot, or says "got it", and asks nothing."""
    reply = Reply(lines, players=players)
    remarks = reply.remarks(_COURTEOUS)

    def is_idle(remark: Remark) -> bool:
        first, unknown = remark.signs[0], len(remark.of("other"))
        signed = remark is not remarks[0] and reply.page.capitalised(first.start) and len(remark.signs) < 3
        thanks_for = first.kind == "thanks" and reply.page.words[first.end] == "for"
        return not remark.asks and (not unknown or signed or thanks_for)

    # "Please be nice" and "not good" have a courteous word, and are no thanks.
    if reply.page.word_set & {"please", "not", "isn't", "don't", "never"}:
        return False
    return any(remark.has("thanks") for remark in remarks) and all(map(is_idle, remarks))


def missing_move(text: str, to_confirm: bool = False) -> Unclear:
    """The answer to a letter that was meant for the bot, and holds nothing that it knows."""
    source = shorten(text, 140)
    if to_confirm:
        return Unclear(source, "That is no confirmation.", 'To confirm, reply with the one word "CONFIRM".')
    return Unclear(source, "The bot finds no move or question in this.", '"HELP" lists what it understands.')


def answered_too_late(text: str) -> Unclear:
    """The answer to a YES or NO whose key no longer serves."""
    why = "That receipt takes no more answers. It takes one, within a week, sent to the bot alone."
    return Unclear(shorten(text, 140), why, "Send the move again.")

"""What to say of a letter in which nothing was found, and which should not go unanswered."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.english.text import listed, shorten
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Unclear, Vote
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.ballots import Cast, read_votes
from nomicbot.reading.moves.answering.hunches import Hunch
from nomicbot.reading.moves.answering.lexicon import Lexicon
from nomicbot.reading.moves.answering.remarks import Remark, Reply
from nomicbot.reading.moves.answering.weights import CURT, SURE, in_earnest, wavers
from nomicbot.reading.moves.guesses import guess

_COURTEOUS = Lexicon(
    thanks="""(thanks|thank you|thankyou|thanx|thx|ty|ta|cheers|many thanks) [a lot|so much|a million
        |again] [all|bot|clerk]|much (appreciated|obliged)|appreciate|got it|noted|understood|will do
        |no (problem|worries)|ok|okay|k|great|perfect|brilliant|lovely|cool|nice|good|awesome|excellent
        |super|makes sense|I see|👍|🙏""",
    filler="work|job|stuff|bot|sounds|all|helpful|helps|regards|best|kind|x|sent from my",
)


def only_thanks(lines: Sequence[Line]) -> bool:
    """Whether a letter wants no answer: it thanks the bot, or says "got it", and asks nothing."""
    reply = Reply(lines)
    return _are_thanks(reply, reply.remarks(_COURTEOUS))


def _are_thanks(reply: Reply, remarks: Sequence[Remark]) -> bool:
    def is_idle(remark: Remark) -> bool:
        first, unknown = remark.signs[0], len(remark.of("other"))
        signed = remark is not remarks[0] and reply.page.capitalised(first.start) and len(remark.signs) < 3
        thanks_for = first.kind == "thanks" and reply.page.words[first.end] == "for"
        return not remark.asks and (not unknown or signed or thanks_for)

    # "Please be nice" and "not good" have a courteous word, and are no thanks.
    if reply.page.word_set & {"please", "not", "isn't", "don't", "never"}:
        return False
    return any(remark.has("thanks") for remark in remarks) and all(map(is_idle, remarks))


def missing_answer(reply: Reply, asked: Asked) -> list[Unclear]:
    """A short reply to a ballot or an assignment, from one who owes the answer, may well be that answer.

    It is left alone if it thanks, asks, puts off, or speaks to or of another player.
    """
    ballot = [
        matter for matter in asked.open_votes if asked.under_a_ballot and matter.number in asked.in_hand
    ]
    owed = [matter.number for matter in ballot if matter.number not in asked.voted]
    judging = any(case.number == asked.case_in_hand for case in asked.cases)
    if not (asked.direct and asked.playing and (owed or judging) and reply.page.size < CURT):
        return []
    remarks = reply.remarks(_COURTEOUS)
    names = {reply.page.words[sign.start] for r in remarks if len(r.signs) > 1 for sign in r.of("name")}
    aside = names - {matter.author.casefold() for matter in ballot}
    defers = len(remarks) == 1 and len(remarks[0].words) < 4 and not wavers(remarks)  # "Whatever Ann says."
    if not remarks or aside or not (defers or all(map(in_earnest, remarks))) or _are_thanks(reply, remarks):
        return []
    text = _whole(reply)
    if owed:
        return [missing_vote(text, owed)]
    words = [f'"{verdict.upper()}"' for verdict in asked.verdicts or ("true", "false")]
    why = f"The bot reads no verdict on CFJ {asked.case_in_hand} in this."
    return [Unclear(text, why, f"To give one, write {listed(words, 'or')}.")]


def stray_votes(reply: Reply, asked: Asked) -> list[Unclear]:
    """Reads a short reply as if it stood under a ballot, and asks. The rules' refusal may be the answer.

    It may correct the vote of the receipt that it answers, or come before the ballot, or after the close.
    """
    matters = [matter for matter in asked.open_votes if matter.number in asked.receipted] or asked.not_open
    if not matters or reply.page.size >= CURT or _are_thanks(reply, reply.remarks(_COURTEOUS)):
        return []
    titles = {matter.number: matter.title for matter in matters}
    ballot = replace(asked, open_votes=matters, in_hand=[*titles], voted=(), under_a_ballot=True, direct=True)
    answer = read_votes(reply, ballot)
    meant: dict[int, Cast | Hunch] = {
        number: cast for number, cast in answer.casts.items() if cast.weight == SURE and not cast.mild
    }
    if asked.receipted:  # It was written to the bot, so it is no mere opinion.
        meant = {**answer.hunches, **answer.casts}
    votes = [Vote(proposal=n, about=titles[n], choice=meant[n].choice) for n in titles if n in meant]
    return [guess(_whole(reply), *votes)] if votes else []


def _whole(reply: Reply) -> str:
    return shorten(reply.text(range(reply.sentences[0].start, reply.sentences[-1].stop)), 140)


def missing_vote(text: str, proposals: Sequence[int]) -> Unclear:
    why = f"The bot reads no vote on proposal {listed(proposals, 'or')} in this."
    return Unclear(text, why, f'To vote, write "{proposals[0]}: FOR" or "{proposals[0]}: AGAINST".')


def missing_move(text: str, to_confirm: bool = False) -> Unclear:
    """The answer to a letter that was meant for the bot, and holds nothing that it knows."""
    source = shorten(text, 140)
    if to_confirm:
        return Unclear(source, "That is no confirmation.", 'To confirm, reply with the one word "CONFIRM".')
    if re.match(r'["“].*["”]\.?$', text, re.MULTILINE):  # An example, copied whole.
        return Unclear(source, "What is quoted is never a move.", "Leave out the outer quotation marks.")
    return Unclear(source, "The bot finds no move or question in this.", '"HELP" lists what it understands.')


def answered_too_late(text: str) -> Unclear:
    """The answer to a YES or NO whose key no longer serves."""
    why = "That receipt takes no more answers. It takes one, within a week, sent to the bot alone."
    return Unclear(shorten(text, 140), why, "Send the move again.")

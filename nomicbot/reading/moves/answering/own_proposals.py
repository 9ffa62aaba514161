"""What a proponent says of a proposal of their own: put it to the vote, withdraw it, or revise it."""

import re
from dataclasses import replace
from itertools import dropwhile, zip_longest

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves import Move, OpenVote, Revise, Withdraw
from nomicbot.reading.moves.answering.asked import Asked, Matter
from nomicbot.reading.moves.answering.lexicon import Lexicon, Sign
from nomicbot.reading.moves.answering.remarks import Remark, Reply, bare_words
from nomicbot.reading.moves.answering.stances import naming
from nomicbot.reading.moves.answering.texts import OF_A_RULE, sets_off, text_after, whole_text
from nomicbot.reading.moves.answering.weights import IDLE, SURE, UNSURE, Heard, in_earnest, wavers, weight

_IT = "it|this|that|this one|that one|mine|(my|the|this) (proposal|idea|motion)"
_OWN = Lexicon(
    "withdraw proposal voting vote revise version",
    vote="vote|votes|voting|votings|votation|ballot|ballots|poll|polls|the question|🗳",
    done="""(debate|discussion) [is] (over|closed|done)|let (the people|everyone|democracy) (decide|speak)
        |(close|closing|end|ending) [the] (debate|discussion)|good to go|go ahead
        |send it out|(its|thats|is) final""",
    act="""call|calling|open|opening|start|starting|begin|commence|put|putting|move|moving|proceed|lets
        |let us|time|ready|send|sending|take|bring|go|run|launch|kick off|trigger|initiate|request
        |requesting|get|submit""",
    unsay="(take|taking) that back",
    withdraw=f"""withdraw|withdrawing|withdrawn|retract|retracting|retracted|rescind|cancel|cancelling
        |canceling|cancelled|scrap|scrapping|scrapped|pull|pulling|drop|dropping|bin|binning|kill|killing
        |ditch|ditching|axe|delete|remove|shelve|shelving|abandon|abandoning|discard|unpropose|yank|nix
        |trash|(take|taking) [{_IT}|proposal <n:number>] (back|off the table|down)""",
    shrug=f"""never mind|nevermind|nvm|(give|giving) up|no longer (want|wish)|dropped|pulled|binned|killed
        |ditched|axed|shelved|abandoned|dead|rip|withdrawal|deleting|removing|axing|rescinding|off the table
        |(dont|do not) want to (go ahead|proceed|continue|pursue)|not (going ahead|proceeding|pursuing|bother)
        |not going to (pursue|bother)|die|get rid|(throw|take) ({_IT}) (out|away)|(back|backing) down
        |(forget|ignore|disregard|scratch|strike) [about] ({_IT}|I|the)""",
    revise="""revise|revising|revised|revision|amend|amending|amended|amendment|reword|rewording|reworded
        |rewrite|rewritten|rephrase|change|changing|changed|update|updating|updated|edit|editing|edited
        |correction|corrected|tweak|tweaking|tweaked|replace|replacing|modify|fix|fixed|make (it|that)
        |(new|better|final|second|revised|updated|amended|corrected) (version|text|wording|draft)
        |(should|to|now) (say|read|reads|be)|should have (said|read|been)|I meant|take (two|2)|v 2
        |version 2|instead|(go|going) with|(now|it now) (says|reads)|try (this|again)|how about""",
    add="add|adding|append|appending",
    filler="""proposal|motion|idea|prop|we|us|you|can|could|for|up|out|off|consider|let|debate|discussion
        |enough|thing|whole|following|text|wording|say|read|reads|again|going|then|ahead|below|small
        |slight|quick|little|by""",
)
_LEADS_ON = Pattern(
    f"""[{_IT}|[proposal] [#] <n:number>|the (text|wording)] [(of|to) ({_IT})] [slightly|a bit] [please]
    [(to|so it|so that it|it should) (read|say|reads|says|be)|to|with|as|into|is]
    [(this|the following|as follows) :]""",
    slots.READERS,
)
_PARTS = vocabulary("word words sentence line bit part clause paragraph phrase requirement")
_EXCEPTING = vocabulary("except apart bar but not")
_SWAP = re.compile(
    r"""(?ix)\b(?:change|replace|swap)\s+(?:the\s+word\s+)?["']?(?P<old>[^"'\n]+?)["']?\s+(?:to|with|for)\s+
    ["']?(?P<new>[^"'\n,.!]+?)["']?(?:\s+please)?\s*(?:[,.!]|\sin\ my|$)"""
)


def on_own_proposal(reply: Reply, asked: Asked) -> list[Heard]:
    """In the proposal's thread any wording will do. Elsewhere the letter must say which it means."""
    if not asked.own:
        return []
    remarks = reply.remarks(_OWN, naming(asked.own, ()))
    if several := _votes_on_several(remarks, asked):
        return several
    heard: list[Heard] = []
    for remark in remarks:
        settled = any(
            remark.start in h.sentence
            for h in heard
            if h.weight == SURE or (h.move.kind == "revise" and not h.hunch)
        )
        if not settled and (own := _meant(remark, asked)):
            revision = _revision(reply, remark, remarks, own, asked.direct)
            act = None if revision and not revision.hunch else _act(remark, remarks, own, asked)
            heard += filter(None, [act or revision])
    heard = [each for each in heard if not each.hunch] or heard
    heard = heard or _bare_text(reply, asked) or _vote_on_the_only_one(remarks, asked)
    best = {each.move.kind: each for each in sorted(heard, key=lambda each: each.weight)}
    if "withdraw" in best and len(best) > 1:
        withdrawal = best.pop("withdraw")  # "Scrap that, make it ..." revises.
        if "revise" not in best and withdrawal.weight >= best["open_vote"].weight:
            return [withdrawal._replace(weight=UNSURE)]
    return sorted(best.values(), key=lambda each: each.move.kind != "revise")


def _votes_on_several(letter: list[Remark], asked: Asked) -> list[Heard]:
    """A call for a vote on "all of mine", "5 and 6" or "7. Also 8". It is always asked about."""
    if any(
        remark.has("withdraw", "shrug", "unsay", "revise") or remark.says(*_EXCEPTING) for remark in letter
    ):
        return []
    for remark, following in zip_longest(letter, letter[1:]):
        if not (remark.has("vote") and (remark.has("act") or remark.words[:2] == ["can", "we"])):
            continue
        every = (remark.says("all", "both") and remark.says("mine", "my")) or (
            remark.says("mine") and not asked.own_in_hand
        )
        adds = following if following and following.says("also", "too", "and") and following.plain else None
        numbers = [*remark.numbers, *(adds.numbers if adds else ())]
        meant = [own for own in asked.own if own.number in numbers or (every and not numbers)]
        heard = [each for own in meant if (each := _act(remark, letter, own, asked))]
        if heard and (every or len(meant) > 1):
            span = range(remark.sentence.start, (adds or remark).sentence.stop)
            return [Heard(each.move, UNSURE, span) for each in heard]
    return []


def _vote_on_the_only_one(letter: list[Remark], asked: Asked) -> list[Heard]:
    """Outside any thread, the "it" of "let's vote on it" may be the sender's one proposal."""
    if len(asked.own) > 1 or asked.in_hand or asked.case_in_hand:
        return []
    calls = (r for r in letter if r.plain and r.has("vote") and r.has("act") and r.says("it", "mine"))
    heard = (_act(remark, letter, asked.own[0], asked) for remark in calls)
    return [each._replace(weight=UNSURE, hunch=True) for each in heard if each][:1]


def _meant(remark: Remark, asked: Asked) -> Matter | None:
    words = remark.page.words[remark.sentence.start : remark.sentence.stop]
    named = [matter for matter in asked.own if matter.number in remark.numbers]
    mine = asked.own if "my" in words and "proposal" in words else ()
    meant = named or [*filter(None, [asked.own_in_hand])] or mine
    return meant[0] if len(meant) == 1 else None


def _act(remark: Remark, letter: list[Remark], own: Matter, asked: Asked) -> Heard | None:
    unknown = len(remark.of("other", "name"))
    if remark.has("not") or remark.words[0] == "no" or unknown > (8 if asked.direct else 4):
        return None
    move: Move
    if remark.has("withdraw", "shrug", "unsay"):
        if remark.says('"', *_PARTS):  # "Drop the second sentence" takes out a part.
            return None
        # To another player, "drop it" may be about the argument.
        explicit = asked.direct or remark.has("me") or remark.says("proposal", "withdraw", "withdrawn")
        move, sure = (
            Withdraw(proposal=own.number),
            remark.has("withdraw") and explicit and not remark.has("vote"),
        )
    elif any(own.number == matter.number for matter in asked.open_votes):
        return None
    elif (
        remark.has("done")
        or (remark.has("vote") and remark.has("act"))
        or (remark.plain and (remark.has("vote") or remark.says("ready")))
    ):
        move, sure = OpenVote(proposal=own.number), remark.has("vote") and remark.has("act")
    elif asked.direct and remark.has("vote") and unknown < 3 and not remark.says("for", "against", "i", "my"):
        earnest = in_earnest(remark) and not wavers(letter)
        return Heard(OpenVote(proposal=own.number), UNSURE, remark.sentence, hunch=True) if earnest else None
    else:
        return None
    level = weight(
        remark, letter, request=remark.plain or remark.says("can", "could", "shall", "please", "pls")
    )
    if level <= IDLE or unknown > 4:
        own_words = asked.direct and remark.own and in_earnest(remark) and not wavers(letter)
        return Heard(move, UNSURE, remark.sentence, hunch=True) if level > IDLE or own_words else None
    sure = sure and (not remark.asks or remark.says("you", "please", "pls"))
    return Heard(move, level if sure else min(level, UNSURE), remark.sentence)


def _likeness(text: str, own: Matter) -> float:
    """The share of the old text's words that a new one keeps."""
    old = {*bare_words(own.text)}
    return len(old & {*bare_words(text)}) / max(len(old), 1)


def _begins_alike(text: str, own: Matter) -> bool:
    return bare_words(text)[:1] == bare_words(own.text)[:1]


def _bare_text(reply: Reply, asked: Asked) -> list[Heard]:
    """The new text, and nothing else."""
    own, text = asked.own_in_hand, whole_text(reply)
    if own and text and asked.direct and _likeness(text.words, own) > 0.6:
        alike = _begins_alike(text.words, own)
        return [Heard(Revise(proposal=own.number, text=text.words), UNSURE, text.span)] * alike
    return []


def _revision(reply: Reply, remark: Remark, letter: list[Remark], own: Matter, direct: bool) -> Heard | None:
    if not remark.has("revise"):
        return _addition(reply, remark, own) if direct and remark.has("add") and in_earnest(remark) else None
    page, cue, place = reply.page, remark.of("revise")[0], letter.index(remark)
    swap = _SWAP.search(page.plain[page.starts[cue.start] : page.ends[remark.sentence.stop - 1]][:200])
    if swap and len(re.findall(old := rf"(?i)\b{re.escape(swap['old'])}\b", own.text)) == 1:
        move = Revise(proposal=own.number, text=re.sub(old, lambda _: swap["new"], own.text))
        return None if remark.has("hedge", "report", "not") else Heard(move, UNSURE, remark.sentence)
    start = _text_start(remark, cue, letter[place:])
    if start is None or not (text := text_after(reply, start)):
        return None
    lead = replace(remark, signs=[sign for sign in remark.signs if sign.end <= start], asks=False)
    level, likeness = weight(lead, [*letter[:place], lead]), _likeness(text.words, own)
    introduced = text.set_off or page.words[start - 1] in ("to", "read", "say", "be", "with")
    fits = likeness >= 0.5 or (likeness and introduced) or (text.set_off and lead.plain)
    like_a_rule = lead.plain and not lead.has("soft") and OF_A_RULE & {*bare_words(text.words)}
    if level == IDLE or lead.has("not") or not (fits or (direct and (text.set_off or like_a_rule))):
        return None
    asks = "?" in page.words[text.span.stop - 1 : text.span.stop + 1] or page.words[cue.start] == "how"
    sure = (
        likeness >= 0.5
        and _begins_alike(text.words, own)
        and not asks
        and (text.set_off or (page.capitalised(start) and not _from_the_next_cue(remark, letter[place:])))
    )
    span = range(remark.sentence.start, text.span.stop)
    return Heard(
        Revise(proposal=own.number, text=text.words), level if sure else UNSURE, span, hunch=not fits
    )


def _addition(reply: Reply, remark: Remark, own: Matter) -> Heard | None:
    """Words that are set off after "add" are offered at the end of the text."""
    start = _text_start(remark, remark.of("add")[0], [remark])
    text = text_after(reply, start) if start else None
    if not (text and text.set_off) or remark.has("not"):
        return None
    span = range(remark.sentence.start, text.span.stop)
    return Heard(Revise(proposal=own.number, text=f"{own.text} {text.words}"), UNSURE, span, hunch=True)


def _from_the_next_cue(remark: Remark, rest: list[Remark]) -> list[Remark]:
    """The remarks from where a later sentence speaks of revising, less a closing word or name."""
    later = [*dropwhile(lambda other: other.sentence == remark.sentence or not other.has("revise"), rest)]
    return later[:1] + [other for other in later[1:] if len(other.signs) > 1]


def _text_start(remark: Remark, cue: Sign, rest: list[Remark]) -> int | None:
    """A lead-in runs to a colon or a quotation, if one comes soon, and else stops at its last known word."""
    page, sentence = remark.page, remark.sentence
    for at in range(cue.end, min(sentence.stop, cue.end + 14)):
        if sets_off(page, at):
            return at
    if any(other.has("other") for other in _from_the_next_cue(remark, rest)):
        return None  # A later sentence leads in, unless it is a mere "please update it".
    if all(other.plain for other in rest if other.sentence == sentence):
        return sentence.stop
    return _LEADS_ON.skip(page, cue.end)

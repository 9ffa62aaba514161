"""A withdrawal must not be made alone when the letter goes on to put a new text in its place."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.lines import Line, new_lines
from nomicbot.reading.moves import Attempt, Propose, Revise, Unclear, Withdraw, examples
from nomicbot.reading.moves.guesses import guess

IN_ITS_PLACE = re.compile(
    r"""\b(?:in\s+(?:its|their)\s+(?:place|stead)|instead|re-?(?:submit|propos|file)\w*|replac\w+|substitut\w+
    |(?:new|revised|corrected|fixed|updated|better|amended|improved)\s+(?:version|text|wording|one|proposal|draft)
    |(?:submit|propose|put|offer)\s+(?:forward\s+)?(?:this|the\s+following))\b""",
    re.IGNORECASE | re.VERBOSE,
)
# The rest of the lead-in, up to where a text is set out.
_TO_THE_TEXT = re.compile(r"[^:{\n.]{0,80}(?::|(?=\{)|\.?[ \t]*\n)")
_SET_APART = re.compile(r"\s*(?:\{|[-=~_*]{3})")
_NOT_NOW = re.compile(
    r"(?i)\b(?:will|shall|'ll|may|might|later|tomorrow|soon|next|going to|intend|plan|not|won't)\b"
)
_WHY = "It seems to withdraw a proposal and make another, but the new one cannot be read. Neither is done."


def with_resubmission(
    attempt: Attempt, page: TokenPage, read: Callable[[Sequence[Line]], Attempt]
) -> Attempt:
    """Finds the new proposal with `read`, or asks about both, or holds the withdrawal back."""
    last = attempt.moves[-1] if attempt.moves else None
    if not isinstance(last, Withdraw) or any(isinstance(move, Propose | Revise) for move in attempt.moves):
        return attempt
    earlier, alone = attempt.moves[:-1], attempt
    # What is settled here is not to be read a second time.
    attempt = replace(
        attempt, taken=(*attempt.taken, range(max((t.start for t in attempt.taken), default=0), page.size))
    )
    for item in attempt.unclear:
        others = tuple(other for other in attempt.unclear if other is not item)
        if any(isinstance(move, Propose) for move in item.guess):
            return replace(attempt, moves=earlier, unclear=(*others, guess(item.text, last, *item.guess)))
    text = page.new_text
    withdrawal = re.search(r"\s+".join(map(re.escape, last.source.split())), text)
    rest = text[withdrawal.end() :] if withdrawal else ""
    tried = [item for item in attempt.unclear if item.hint == examples.PROPOSE.hint()]
    others = tuple(item for item in attempt.unclear if item not in tried)
    for cue in IN_ITS_PLACE.finditer(rest[:500]):
        lead = _TO_THE_TEXT.match(rest, cue.end())
        sentence = re.split(r"[.!?]\s", rest[: lead.end() if lead else 0])[-1] or rest[: cue.end()]
        body = rest[lead.end() :] if lead else ""
        if not lead or not body.strip() or (_NOT_NOW.search(sentence) and not lead[0].endswith(":")):
            continue
        new = read(new_lines(f"I submit the following proposal: {body}")).moves
        if not new or not isinstance(new[0], Propose):
            tried.append(Unclear(last.source, _WHY))
        elif _SET_APART.match(body) and not tried:
            return replace(attempt, moves=(*attempt.moves, replace(new[0], source=last.source), *new[1:]))
        elif lead[0].endswith(":") or len(body.split()) > 3:
            return replace(
                attempt,
                moves=earlier,
                unclear=(*others, guess(f"{last.source}{rest[: lead.end()]}", last, *new)),
            )
        break
    if not tried:
        return alone
    hint = f"{examples.WITHDRAW.hint(str(last.proposal or ''))} {examples.PROPOSE.words}"
    return replace(attempt, moves=earlier, unclear=(*others, Unclear(tried[0].text, _WHY, hint)))

"""Which clause a rule's prose gets when no player has written one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from nomicbot.drafting import Known, draft
from nomicbot.game.core import Play, Provision
from nomicbot.game.core.records.rules import Drafts, FixedDraft, Rule
from nomicbot.game.ledger.awards import declared
from nomicbot.game.rules.ready_made_drafts import ready_made_draft

# Alone in quotation marks, it is only being spoken of.
PROSE_ONLY = re.compile(r"(?i) ?(?!(?<=[\"“])\[[^]]*\][\"”])\[\s*prose[\s-]+only\.?\s*\]")


@dataclass
class Drafting:
    """The drafts of one proposal, suggestion or order. By default only a drafted rule is drafted again."""

    fixed: Drafts = ()
    afresh: bool = False  # Any prose that has no fixed draft gets one now.
    prose_only: bool = False
    proposed: tuple[str, ...] = ()  # Currencies that open proposals would bring in.
    rewordings: dict[str, str] = field(default_factory=dict)  # For sentences that nearly fit.

    @classmethod
    def of(cls, text: str, fixed: Drafts | None = None, *, afresh: bool = False) -> "Drafting":
        return cls(fixed or (), afresh, bool(PROSE_ONLY.search(text)))

    def decline(self, prose: str) -> None:
        self.fixed = (FixedDraft(prose, None), *self.fixed)

    def draft_for(self, play: Play, prose: str, rule: Rule | None) -> FixedDraft:
        """The draft of a new rule's prose, or of an old rule's new prose."""
        if found := next((one for one in self.fixed if one.prose == prose), None):
            return found
        # Another change may have got there first, so that this prose is none that was foreseen.
        if self.prose_only or not (self.afresh or (rule and rule.drafted)):
            return FixedDraft(prose, None)
        if meant := ready_made_draft(play, prose, rule):
            self.fixed += (meant,)
            return meant
        made = draft(prose, _known(play, rule, self.proposed))
        self.fixed += (FixedDraft(prose, made.clause, made.unenforced),)
        self.rewordings |= made.rewordings
        return self.fixed[-1]


def overridden(play: Play, rule: Rule) -> Iterator[str]:
    """A warning for each fundamental rule on voting that keeps some of this rule from being enforced."""
    if (rule.clause and not rule.unenforced) or "vot" not in rule.text.lower():
        return
    known = _known(play, rule)

    def left(*settled: str) -> int:
        return len(draft(rule.text, replace(known, settled=settled, answered={})).unenforced)

    for question, number in known.answered.items():
        if "vote" in question and question in known.settled and left() < left(question):
            yield f"Rule {number} is fundamental and decides {question}, so it would override {rule.name}."


def _known(play: Play, but: Rule | None, proposed: tuple[str, ...] = ()) -> Known:
    others = [(rule, clause) for rule, clause in play.law.clauses if not but or rule.id != but.id]
    currencies = declared(play, [Provision(rule, block) for rule, one in others for block in one.currencies])
    floors = [
        Provision(rule, term.currencies) for rule, one in others for term in one.terms if term.sort == "floor"
    ]
    offices = declared(play, [Provision(rule, block) for rule, one in others for block in one.offices])
    answered = [
        (question.phrase, rule)
        for rule, clause in others
        for question, blocks in clause.answers.items()
        if any(block.condition is None for block in blocks)
    ]
    return Known(
        currencies=tuple(dict.fromkeys(name.lower() for name in (*currencies, *proposed))),
        floored=tuple(name.lower() for name in declared(play, floors)),
        attributes=tuple(dict.fromkeys(each.name for _, clause in others for each in clause.attributes)),
        players=tuple(player.name for player in play.players()),
        offices=tuple(offices),
        prose=tuple(rule.text for rule in play.law.rules if not but or rule.id != but.id),
        settled=tuple(phrase for phrase, rule in answered if rule.standing),
        answered={phrase: rule.number for phrase, rule in answered if rule.number},
    )

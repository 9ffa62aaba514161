"""Turns orders into steps, each against the rules as the earlier ones left them."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import read_numeral
from nomicbot.english.text import flatten, listed, shorten
from nomicbot.reading.changes.diffs import word_diff
from nomicbot.reading.changes.draft import Draft, DraftRule
from nomicbot.reading.changes.edits import edit
from nomicbot.reading.changes.new_text import gap_in, split_heading, split_marked_title
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart, Rules, same_title
from nomicbot.reading.changes.places import forms_left_behind, occurrences
from nomicbot.reading.changes.plain_prose import split_number, split_title
from nomicbot.reading.changes.renumbering import renumbered
from nomicbot.reading.changes.script import tidy
from nomicbot.reading.changes.steps import (
    Amend,
    Attach,
    Empower,
    Enact,
    Flag,
    LooseClause,
    ReadyMade,
    Reenact,
    Renumber,
    Repeal,
    Retitle,
    power_in,
    with_power,
)
from nomicbot.reading.changes.vocabulary import FIRST_CLAUSE, UnclearChange, regex

_MOST_WORK = 5_000_000  # Characters of rule text searched for one proposal.
# Too little to be a rule, so likely meant for a part of one.
_FRAGMENT = r"(?-i:[a-z0-9])\S*(?: \S+)?|(?:\S+ ){1,3}(?:instead of|rather than)(?: \S+){1,2}"


def is_heading(order: ChangeOrder) -> bool:
    """ "Amend rule 5 by", which only says where the next orders apply."""
    return order.verb == "amend" and not order.new and order.title is None and order.number is None


class DraftEditor:
    """Carries out orders on a draft, and remembers which rules they were last about."""

    def __init__(self, draft: Draft, clauses: list[str]) -> None:
        self.draft = draft
        self._clauses = clauses
        self._in_hand: list[int] | None = []  # The rules last spoken of. None is every rule.
        self._part: list[RulePart] = []
        self._known: dict[int, DraftRule] = {}
        self._work = 0

    def clause(self, mark: str) -> str:
        return self._clauses[ord(mark) - FIRST_CLAUSE]

    def part_clauses(self, text: str) -> tuple[str, str | None, list[LooseClause]]:
        """The prose, the clause that belongs to it, and any others."""
        if not self._clauses:
            return text, None, []
        prose, *rest = regex("(<clause>)").split(text)
        own, loose = None, []
        for mark, after in zip(rest[::2], rest[1::2], strict=True):
            source = self.clause(mark)
            if own is None and not regex(r"once\b").match(source):
                own = source
            else:
                loose.append(LooseClause(source))
            prose = prose.rstrip() + after
        return prose.strip(), own, loose

    def turn_to(self, rules: Rules | None, part: list[RulePart]) -> None:
        """Makes a rule, or a part of it, the place where later orders apply."""
        if rules and (rules.names or rules.every):
            self.let_go()
            if rules.every:
                self._in_hand = None
            else:
                self._known = {rule.id: rule for rule in map(self.draft.find, rules.names)}
                self._in_hand = list(self._known)
        if part or rules:
            self._part = part

    def let_go(self) -> None:
        self._in_hand, self._part = [], []

    def take_up(self, rule: DraftRule) -> None:
        self._in_hand, self._part, self._known = [rule.id], [], {rule.id: rule}

    def mark(self) -> tuple[Any, ...]:
        """All that an order can change, for `go_back`."""
        draft = self.draft
        return draft.steps[:], dict(draft.changed), draft.warnings[:], self._in_hand, self._part, self._known

    def go_back(self, mark: tuple[Any, ...]) -> None:
        steps, changed, warnings, self._in_hand, self._part, self._known = mark
        self.draft.steps, self.draft.changed, self.draft.warnings = steps[:], dict(changed), warnings[:]

    def rehearse(self, order: ChangeOrder, trailing: str) -> str:
        """What an order would do, in a line; or nothing, if it cannot be carried out."""
        mark, done = self.mark(), len(self.draft.steps)
        try:
            self.carry_out(order, trailing)
            told = [
                f"In {self.draft.changed[step.rule].name}: {word_diff(step.before, step.text)}"
                for step in self.draft.steps[done:]
                if isinstance(step, Amend)
            ]
            return " ".join(told) or f"It means {listed(rule.name for rule in self.rules_in_hand())}."
        except UnclearChange:
            return ""
        finally:
            self.go_back(mark)

    def rules_in_hand(self) -> list[DraftRule]:
        return [self.draft.changed.get(id) or self._known[id] for id in self._in_hand or ()]

    def has_in_hand(self, rules: Rules) -> bool:
        return not self._in_hand or all(self.draft.find(name).id in self._in_hand for name in rules.names)

    def number_in_hand(self) -> int | None:
        rule = self._known.get(self._in_hand[0]) if self._in_hand else None
        return rule.number if rule else None

    def _rules(self) -> list[DraftRule]:
        if self._in_hand is None:
            self._spend(50 * len(rules := self.draft.in_force()))
            return rules
        if not self._in_hand:
            raise UnclearChange("It does not say which rule to change.")
        rules = self.rules_in_hand()
        if gone := next((rule for rule in rules if not rule.in_force), None):
            raise UnclearChange(f"An earlier instruction repeals {gone.name}.")
        return rules

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise UnclearChange("The proposal makes too many changes to work out. Split it up.")

    def carry_out(self, order: ChangeOrder, trailing: str = "") -> None:
        """`trailing` holds the marks of the clauses that come straight after the order."""
        piece = order.object if order.verb in ADDING else order.new
        if piece and piece.unit != "break" and (not piece.quoted or piece.test != "reads" or piece.nth):
            raise UnclearChange("The new text is missing. Put it in quotation marks or braces.")
        new, clause, loose = self.part_clauses(
            (piece.quoted.text if piece and piece.quoted else "") + trailing
        )
        if order.verb == "enact":
            self._enact(order, new, clause)
        elif order.verb == "ready-made":
            self._in_hand, self._part = [self.draft.enact_ready_made(ReadyMade(order.title or "")).id], []
        elif order.gain:
            self.draft.steps.append(order.gain)
        elif order.verb == "reenact":
            self._reenact(order, new, clause)
        elif is_heading(order):
            if order.rules and order.rules.aspect in ("title", "number"):
                raise UnclearChange(f"Give the whole of the new {order.rules.aspect}.")
            self.turn_to(order.rules, [order.object, *order.within] if order.object else order.within)
        else:
            if order.rules and (order.rules.names or order.rules.every):
                self.turn_to(order.rules, [])
            self._change(order, new, clause)
        self.draft.steps += loose

    def _enact(self, order: ChangeOrder, text: str, clause: str | None) -> None:
        if (named := split_heading(f"{order.title}\n")).title and order.power is None:
            order = replace(order, title=named.title, power=named.power)
        title, power, body = split_heading(text)
        if body != text:
            retitled = title and order.title and not same_title(title, order.title)
            if retitled or len({power, order.power} - {None}) > 1:
                raise UnclearChange("The heading of the new text gives another title or power.")
            order, text = replace(order, power=power or order.power), tidy(body)
        title = order.title or title
        if title is None and order.new and order.new.quoted and order.new.quoted.form in ("bare", "block"):
            title, text = marked if (marked := split_marked_title(text))[0] else split_title(text)
        if not text:
            raise UnclearChange("The new rule has no text.")
        number, text = split_number(text) if order.number is None else (order.number, text)
        flags = tuple(flag for flag, on in order.flags if on)
        flags = flags if order.power is None else with_power(flags, order.power)
        rule = self.draft.enact(Enact(_unlabelled(text, number), title, number, flags, clause))
        self._in_hand, self._part = [rule.id], []

    def _reenact(self, order: ChangeOrder, text: str, clause: str | None) -> None:
        if not order.rules or not order.rules.names or order.object:
            raise UnclearChange("Give the number of the rule to re-enact.")
        for name in order.rules.names:
            order = replace(order, power=name.power if order.power is None else order.power)
            rule = None if name.number is None else self.draft.repealed(name.number)
            if rule is None and text and name.number is not None:
                # It was repealed before the bot came, but the proposal says all that it is to be.
                self._enact(replace(order, number=name.number, title=order.title or name.title), text, clause)
                continue
            if rule is None:
                raise UnclearChange(
                    f"There is no repealed rule {name.number or 'of that title. Give its number'}."
                )
            rule = self.draft.change(rule, Reenact(rule.id, text or rule.text))
            if order.title:
                rule = self.draft.change(rule, Retitle(rule.id, order.title))
            if order.power is not None:
                self.draft.change(rule, Empower(rule.id, order.power))
            if clause:
                self.draft.steps.append(Attach(rule.id, clause))
            self._in_hand, self._part = [rule.id], []

    def _change(self, order: ChangeOrder, new: str, clause: str | None) -> None:
        aspect = order.rules.aspect if order.rules else ""
        whole = not (order.object or order.within or order.where)
        verb = {"title": "retitle", "number": "renumber"}.get(aspect, order.verb)
        if verb == "delete" and whole and not aspect and not self._part:
            verb = "repeal"
            if order.rules == Rules() and any(rule.id in self.draft.changed for rule in self._rules()):
                raise UnclearChange(
                    "It is not clear whether the whole rule is to go. To be rid of it, repeal it."
                )
        if verb == "rename" and order.object and order.object.quoted:
            self._rename(order.object.quoted.text, new)
            return
        if verb in ("amend", "relist", "replace", "substitute", "delete", *ADDING) or (
            verb == "repeal" and not whole
        ):
            self._amend(order, new, clause)
            return
        if (
            not whole
            or order.verb in ADDING
            or (aspect in ("title", "number") and order.verb in ("delete", "repeal"))
        ):
            raise UnclearChange("That can be done only to a whole rule.")
        for rule in self._rules():
            if verb == "repeal":
                self.draft.change(rule, Repeal(rule.id))
            elif verb == "retitle" and new:
                self.draft.change(rule, Retitle(rule.id, flatten(new).removesuffix(".")))
            elif verb == "renumber" and order.number is not None:
                self.draft.change(rule, Renumber(rule.id, order.number))
            elif verb == "empower" and order.power is not None:
                self.draft.change(rule, Empower(rule.id, _new_power(rule, order, order.power)))
            elif verb == "copy":
                self.draft.enact(Enact(rule.text, order.title, order.number))
            elif verb == "attach":
                self.draft.change(rule, Attach(rule.id, order.clause and self.clause(order.clause)))
            elif verb in ("flag", "transmute"):
                flag, on = order.flags[0] if order.flags else ("immutable", "immutable" not in rule.flags)
                if (flag in rule.flags) == on:
                    self.draft.warnings.append(f"Rule {rule.number} is already {'' if on else 'not '}{flag}.")
                self.draft.change(rule, Flag(rule.id, flag, on))
            else:
                raise UnclearChange(f"It does not give the new {'title' if verb == 'retitle' else 'number'}.")
        if clause:
            self.draft.steps.append(LooseClause(clause))

    def _amend(self, order: ChangeOrder, new: str, clause: str | None) -> None:
        removing = order.verb in ("delete", "repeal")
        if order.verb in ("replace", "substitute") and not order.new:
            raise UnclearChange('It does not say what to put instead. Write: replace "..." with "...".')
        if order.in_its_place or (order.verb in ADDING and not order.object):
            raise UnclearChange("It does not say what to add, or where.")
        everywhere = self._in_hand is None
        searches = order.verb not in ADDING and order.object is not None
        if order.object and searches and (order.every or everywhere):
            order = replace(order, object=replace(order.object, every=True))
        elif order.every:
            order = replace(order, anchors=[replace(anchor, every=True) for anchor in order.anchors])
        order = replace(order, within=order.within + self._part)
        sought = order.object.quoted.text if searches and order.object and order.object.quoted else ""
        missed = 0
        # Finding parts by position takes far longer than looking for words.
        places = [p for p in (order.object if searches else None, *order.within, *order.anchors) if p]
        cost = 1 if everywhere and all(p.quoted and p.test == "reads" for p in places) else 5
        cost *= 4 if any(p.unit != "text" for p in places) else 1
        rules = self._rules()
        if len(rules) > 1 and order.new and not (order.object or order.within or order.literal):
            raise UnclearChange("That would give several rules the same text. Amend one and repeal the rest.")
        for rule in rules:
            if order.title is not None:
                rule = self.draft.change(rule, Retitle(rule.id, order.title))
                if not order.new:
                    continue
            self._spend((len(rule.text) + len(new)) * cost)
            if sought and order.object and order.object.every:
                self.draft.warnings += forms_left_behind(rule.text, sought, rule.name)
            if everywhere and sought and not occurrences(rule.text, sought, (0, len(rule.text))):
                missed += 1
                continue
            text = self._edited(rule, order, new, removing, clause)
            if not text.strip():
                raise UnclearChange(f"That would leave {rule.name} with no text. To be rid of it, repeal it.")
            if text == rule.text and not clause:
                self.draft.warnings.append(f"The amendment leaves {rule.name} as it is.")
            self.draft.change(rule, Amend(rule.id, rule.text, text, clause))
        if missed == len(rules):
            raise UnclearChange(f'"{shorten(sought)}" is not in any rule.')

    def _rename(self, old: str, new: str) -> None:
        """In every rule, in the singular and the plural."""
        names = {singular(old.lower()): singular(new), plural(old.lower()): plural(new), old.lower(): new}
        word = re.compile(rf"(?i)\b(?:{'|'.join(names)})\b")
        rules = [rule for rule in self._rules() if word.search(rule.text)]
        if not rules:
            raise UnclearChange(f'"{old}" is not in any rule.')

        def renamed(found: re.Match[str]) -> str:
            one = re.search(r"(?i)\b(?:1|one) $", found.string[: found.start()])  # As in "1 gold".
            name = singular(new) if one else names[found[0].lower()]
            return name[0].upper() + name[1:] if found[0][0].isupper() else name

        for rule in rules:
            text = word.sub(renamed, rule.text)
            self.draft.change(rule, Amend(rule.id, rule.text, text, None))

    def _edited(
        self, rule: DraftRule, order: ChangeOrder, new: str, removing: bool, clause: str | None
    ) -> str:
        if order.verb == "relist":
            earlier = next(
                (s.before for s in self.draft.steps[::-1] if isinstance(s, Amend) and s.rule == rule.id), ""
            )
            return renumbered(rule.text, order.object, rule.name, earlier)
        if not order.literal and (gap := gap_in(new, rule.text)):
            raise UnclearChange(
                f'"{gap}" would be part of {rule.name}. Write out the words that are to stay.'
            )
        if order.verb not in ADDING and not (order.object or order.within or order.where):
            if not order.literal and split_heading(new).text != new:
                raise UnclearChange(f"The new text of {rule.name} opens with a heading. Give the text alone.")
            if regex(_FRAGMENT).fullmatch(new) and len(rule.text.split()) > 3:
                raise UnclearChange(
                    f'"{shorten(new)}" would be the whole of {rule.name}. To change only some words, '
                    f'write: In {rule.name}, replace "old words" with "new words".'
                )
            return "" if removing else _unlabelled(new, rule.number)
        if order.verb in ADDING and not new and order.object and order.object.unit != "break":
            if clause:
                return rule.text
            raise UnclearChange("The text to add is empty.")
        text = edit(rule.text, order, "" if removing else new, rule.name).rstrip()
        return renumbered(text, None, rule.name, rule.text) if order.relist else text


def _new_power(rule: DraftRule, order: ChangeOrder, power: Fraction) -> Fraction:
    was = power_in(rule.flags)
    if order.former_power not in (None, was):
        raise UnclearChange(f"The power of {rule.name} is not {float(order.former_power or 0):g}.")
    if not order.relative:
        return power
    if was is None or was + power < 0:
        raise UnclearChange(f"Say what the power of {rule.name} is to be.")
    return was + power


def _unlabelled(text: str, number: int | None) -> str:
    """New text without a heading that only repeats the rule's number."""
    label = re.match(r"Rule ([0-9]{1,9}|[MDCLXVI]+)(?:[.:]\s+| *\n\s*| +(?=[A-Z]))", text)
    return text[label.end() :] if label and number is not None and number == read_numeral(label[1]) else text

"""Counting votes, and asking the rules what the count means."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from nomicbot.clauses import Thing, Value, show
from nomicbot.english import signposts
from nomicbot.english.text import listed
from nomicbot.game.core import Play, Refused, Undecided, exact, player_thing, rule_thing
from nomicbot.game.proposals.questions import MAY_PROPOSE
from nomicbot.game.proposals.records import Counted, Proposal, Tally, all_votes
from nomicbot.game.voting.questions import ADOPTED, CHOICES, COUNTS_AS, DEEMED, IS_ADOPTED, VOTERS, WEIGHT

LINE_COST = 20
SAME_CHOICE = {
    "yes": "for",
    "aye": "for",
    "no": "against",
    "nay": "against",
    "pass": "present",
    "abstain": "present",
}


def voters_on(play: Play, number: int) -> tuple[list[str], str]:
    """Who may vote, and the rule that says so."""
    answer = play.rules.decide(VOTERS, {"proposal": Thing("proposal", number)})

    def names() -> list[str]:
        found = [voter.key if type(voter) is Thing else show(voter, play) for voter in answer.value]
        return list(dict.fromkeys(map(str, found)))

    return play.equipment.kept("voters", answer.value, names), answer.rule.name


def ballot_words(play: Play, number: int) -> tuple[dict[str, str], str]:
    """The rules' own word for each choice that they offer, and the rule that offers them."""
    answer = play.rules.decide(CHOICES, {"proposal": Thing("proposal", number)})
    words = [str(choice).lower() for choice in answer.value]
    return {SAME_CHOICE.get(word, word): word for word in words}, answer.rule.name


def count(play: Play, proposal: Proposal, *, secret: bool = True) -> tuple[Counted, ...]:
    """A line for each voter, and for each vote that does not count. Without `secret`, nobody has voted."""
    votes = all_votes(play.state, proposal.number) if secret else {}
    voters, rule = voters_on(play, proposal.number)
    play.meter.spend(LINE_COST * len(voters))
    lines, thing = [], Thing("proposal", proposal.number)
    with play.rules.tallying(secret):
        for voter in voters:
            names = {"player": player_thing(voter), "proposal": thing}
            weight = Fraction(play.rules.decide(WEIGHT, names).value)
            vote = votes.pop(voter, None)
            meaning = play.rules.ask(COUNTS_AS, names) if vote else None
            choice = meaning.value.lower() if meaning else vote.choice if vote else None
            lines.append(
                Counted(voter, choice, weight, f"endorsed {vote.endorsed}" if vote and vote.endorsed else "")
            )
    for voter, vote in votes.items():
        word = ballot_words(play, proposal.number)[0].get(vote.choice, vote.choice).upper()
        note = f"voted {word}, which does not count: not a voter at the close, under {rule}"
        lines.append(Counted(voter, "void", Fraction(0), note))
    return tuple(lines)


def tally_names(number: int, lines: Iterable[Counted]) -> dict[str, Value]:
    counted = [line for line in lines if line.choice != "void"]
    names: dict[str, Value] = {
        "proposal": Thing("proposal", number),
        "voters": tuple(player_thing(line.voter) for line in counted),
        "votes possible": exact(sum((line.weight for line in counted), Fraction(0))),
        "turnout": sum(line.choice is not None for line in counted),
    }
    for group, choice in (("supporters", "for"), ("opponents", "against"), ("abstainers", "present")):
        chosen = [line for line in counted if line.choice == choice]
        names[group] = tuple(player_thing(line.voter) for line in chosen)
        names[f"votes {choice}"] = exact(sum((line.weight for line in chosen), Fraction(0)))
    names["absentees"] = tuple(player_thing(line.voter) for line in counted if line.choice is None)
    return names


def _as_deemed(play: Play, number: int, lines: tuple[Counted, ...]) -> tuple[dict[str, Value], list[str]]:
    """The tally with each voter on the side that the rules put them, and the notes that say so."""
    cast = tally_names(number, lines)
    if not play.law.answers.get(DEEMED):
        return cast, []
    asked = {"proposal": cast["proposal"], "rule": rule_thing(play.rules.decide(IS_ADOPTED, cast).rule)}
    deemed, moved = [], dict[tuple[str, str], list[str]]()
    for line in lines:
        voter: dict[str, Value] = {"player": player_thing(line.voter), "choice": line.choice or "absent"}
        answer = play.rules.ask(DEEMED, asked | voter)
        if answer and line.choice not in ("void", choice := answer.value.lower()):
            moved.setdefault((answer.rule.name, choice), []).append(line.voter)
            line = replace(line, choice=choice)
        deemed.append(line)
    notes = [
        f"Under {rule}, {listed(voters)} counted as {choice.upper()}."
        for (rule, choice), voters in moved.items()
    ]
    # Only those who did vote make up a quorum.
    return tally_names(number, deemed) | {name: cast[name] for name in ("turnout", "absentees")}, notes


def weigh(play: Play, number: int, lines: tuple[Counted, ...]) -> Tally:
    names, notes = _as_deemed(play, number, lines)
    answer = play.rules.decide(IS_ADOPTED, names)
    because = f"Under {answer.rule.name}, {answer.because}." if answer.because else f"See {answer.rule.name}."
    because = " ".join([*notes, because])
    # A bar such as a quorum is named even when the proposal would have failed anyway.
    bars = play.rules.bars(ADOPTED, names)
    if bars:
        if bars[-1].rule == answer.rule.name and answer.because and not notes:  # It has just been named.
            because = f"{answer.because[:1].upper()}{answer.because[1:]}."
        return Tally(lines, False, " ".join([*(f"Under {bar.rule}: {bar.text}" for bar in bars), because]))
    return Tally(lines, bool(answer.value), because)


def requirement(play: Play, proposal: Proposal) -> str:
    """What the proposal needs, found by asking the rules about a count in which nobody has voted."""
    lines = count(play, proposal, secret=False)
    answer = play.rules.decide(IS_ADOPTED, names := tally_names(proposal.number, lines))
    rule = answer.rule.name
    majority = (
        f"{signposts.UNDER_RULE}{rule}, {answer.because}."
        if answer.because
        else f"{rule.capitalize()} decides it."
    )
    # A quorum may be set only as the vote starts.
    quorums = _quorums(play, names, len(lines)) if proposal.status == "voting" else {}
    if "quorum" in majority:  # The rule has said it itself.
        quorums.pop(rule, None)
    return " ".join([majority, *(f"Under {by}, the quorum is {least}." for by, least in quorums.items())])


def _quorums(play: Play, names: dict[str, Value], voters: int) -> dict[str | None, int]:
    """For each bar that turnout alone lifts, the least turnout that does."""

    def barring(turnout: int) -> set[str | None]:
        return {bar.rule for bar in play.rules.bars(ADOPTED, {**names, "turnout": turnout})}

    def least(rule: str | None) -> int:
        return bisect_left(range(voters), True, key=lambda turnout: rule not in barring(turnout))

    try:
        rules = sorted(barring(0) - barring(voters), key=str)
        return {rule: least(rule) for rule in rules}
    except Undecided:  # A clause may fail on a count with no votes in it, and yet serve for a real one.
        return {}


def is_certain(play: Play, proposal: Proposal) -> bool:
    """Whether the result is the same whatever those who have not voted do."""
    lines = count(play, proposal, secret=play.rules.sees_secrets)
    # An endorsement can still move with the vote that it follows.
    votes = all_votes(play.state, proposal.number) if play.rules.sees_secrets else {}
    endorsers = {voter for voter, vote in votes.items() if vote.endorsed}
    open_to_change = [
        line.choice is None or (line.choice != "void" and line.voter in endorsers) for line in lines
    ]
    if not any(line.choice is None for line in lines):
        return True
    outcomes = {weigh(play, proposal.number, lines).passed}
    for choice in ("for", "against"):
        filled = (
            replace(line, choice=choice) if free else line
            for line, free in zip(lines, open_to_change, strict=True)
        )
        outcomes.add(weigh(play, proposal.number, tuple(filled)).passed)
    return len(outcomes) == 1


def what_it_needs(play: Play, number: int) -> str:
    """The requirement, for a preview, which no failing clause may stop."""
    if not (play.law.answers.get(MAY_PROPOSE) or play.law.answers.get(IS_ADOPTED)):
        return ""
    try:
        with play.rules.aside():
            return requirement(play, play.state[Proposal].need(number))
    except (Refused, Undecided) as failure:
        return f"As the rules stand, its result would wait for an officer. {failure}"

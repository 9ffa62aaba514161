"""The state of play in a few lines, for the operator's terminal."""

from collections.abc import Iterator

from nomicbot.english.nouns import counted
from nomicbot.english.text import listed, shorten
from nomicbot.game.referee import Case, CastVote, Display, Play, Player, Proposal, SecretVote, open_proposals


def printable(text: str, width: int = 200) -> str:
    """One line, in which a player's words cannot command the terminal."""
    return "".join(filter(str.isprintable, shorten(text, width)))


def section(title: str, lines: list[str]) -> list[str]:
    """Lines under a title, or nothing if there are none."""
    return ["", title, *(f"  {line}" for line in lines)] if lines else []


def result(proposal: Proposal) -> str:
    """A proposal's result in one line."""
    tally = proposal.tally
    choices = dict.fromkeys(["for", "against", *(line.choice for line in tally.lines)] if tally else [])
    counts = [
        f"{choice.upper()} {tally.total(choice)}"
        for choice in choices
        if tally and choice and choice != "void"
    ]
    return f"{_named(proposal)}: {proposal.status}. {', '.join(counts)}".rstrip()


def state_of_play(play: Play) -> list[str]:
    """The scores, the open proposals and the open cases."""
    display, state = Display(play), play.state
    holdings, scores = display.holdings(), display.scores()
    standing = [
        printable(name)
        + ": "
        + ", ".join(
            [str(scores.get(name, 0)), *(counted(n, unit) for unit, n in holdings.get(name, {}).items())]
        )
        for name in {**scores, **holdings}
    ]
    players = len(state[Player].where("active", True))
    return [
        *section(f"Scores ({players} player{'s' * (players != 1)})", standing),
        *section("Open proposals", [line for each in open_proposals(state) for line in _open(play, each)]),
        *section("Open cases", [_case(case) for case in state[Case].where("status", "open")]),
    ]


def _named(proposal: Proposal) -> str:
    title = f' "{printable(proposal.title, 40)}"' if proposal.title else ""
    return f"{proposal.number}{title} by {proposal.author}"


def _open(play: Play, proposal: Proposal) -> Iterator[str]:
    if proposal.status != "voting":
        yield result(proposal) if proposal.status == "waiting" else f"{_named(proposal)}: in debate"
        return
    yield f"{_named(proposal)}: voting until {proposal.closes:%Y-%m-%d %H:%M} UTC"
    voters: dict[str, list[str]] = {}
    words = Display(play).ballot_words(proposal.number)
    for vote in play.state[CastVote].where("proposal", proposal.number):
        voters.setdefault(words.get(vote.choice, vote.choice).upper(), []).append(vote.voter)
    for choice, names in sorted(voters.items(), key=lambda item: (item[0] != "FOR", item[0])):
        yield f"    {choice} {len(names)}: {listed(sorted(names))}"
    if secret := play.state[SecretVote].where("proposal", proposal.number):
        yield f"    Secret: {len(secret)}"


def _case(case: Case) -> str:
    judge = f"{case.judge} judges by {case.due:%Y-%m-%d %H:%M} UTC" if case.judge else "no judge"
    return f'{case.number} "{printable(case.statement, 50)}" by {case.plaintiff}: {judge}'

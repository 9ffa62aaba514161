"""Takes a running game's state of play into the record. The tables are facts, so no rule may refuse them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from nomicbot.clauses import ClauseError, Thing, show
from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.game.core import Play, Refused, Undecided, find_player, finish, player_named
from nomicbot.game.core.records.game import NumberingContinued, Remarked
from nomicbot.game.core.records.people import PlayerLeft
from nomicbot.game.importing.holdings import set_holding
from nomicbot.game.importing.records import CaseDated, ProposalDated
from nomicbot.game.judgement.cases import assign_or_park, plan_judgement
from nomicbot.game.judgement.questions import JUDGEMENT_DUE
from nomicbot.game.judgement.records import Case, CaseCalled, JudgeAssigned
from nomicbot.game.membership.addresses import check_is_a_persons, player_at
from nomicbot.game.membership.joining import admit
from nomicbot.game.membership.records import Address, AddressAdded
from nomicbot.game.proposals.proposing import record_preview
from nomicbot.game.proposals.records import Proposal, Proposed, vote_of
from nomicbot.game.voting.ballots import choices_on, plan_close
from nomicbot.game.voting.questions import CLOSE
from nomicbot.game.voting.records import Voted, VotedSecretly, VoteOpened
from nomicbot.game.voting.tally import voters_on
from nomicbot.game.winning.questions import WINNERS
from nomicbot.reading.imports.standing_lines import CaseLine, PlayerLine, ProposalLine, TableLine, VoteLine
from nomicbot.reading.imports.standings import Standings, read_choice
from nomicbot.reading.moves.in_game.names import fold


def take_in(play: Play, standings: Standings) -> list[str]:
    """Returns what the operator should look at. After a Mistake, the entry must be rolled back."""
    if play.game.status == "over":
        raise Mistake("The game is over, so nothing can be brought into it.")
    work = _Import(play, standings)
    play.record(Remarked("The state of play is brought in from the officers' own tables."))
    for player in standings.players:
        with work.at(player):
            work.player(player)
    for holding in standings.holdings:
        with work.at(holding):
            work.once(holding, holding.holder, holding.column)
            set_holding(play, holding, standings)
    for proposal in sorted(standings.proposals, key=lambda line: line.number):
        with work.at(proposal):
            work.proposal(proposal)
    for vote in standings.votes:
        with work.at(vote):
            work.vote(vote)
    for case in sorted(standings.cases, key=lambda line: line.number):
        with work.at(case):
            work.case(case)
    for counter, last in standings.last.items():
        play.record(NumberingContinued(counter, last))
    work.finish()
    return list(standings.notes)


class _Import:
    def __init__(self, play: Play, standings: Standings) -> None:
        self.play, self.state, self.standings = play, play.state, standings
        self.note = standings.note
        self._seen: dict[tuple[str, ...], TableLine] = {}
        times = [time for each in standings.proposals for time in (each.proposed, each.opened, each.closes)]
        # Whoever has no date of joining was there for every open vote.
        self._earliest = min(filter(None, [play.game.started, *times]))

    @contextmanager
    def at(self, line: TableLine) -> Iterator[None]:
        try:
            with self.play.rules.metered():
                yield
        except (Refused, Undecided, ClauseError) as failure:
            raise line.mistake(failure) from None

    def once(self, line: TableLine, *what: str) -> None:
        first = self._seen.setdefault(tuple(map(fold, what)), line)
        if first is not line:
            where = f"line {first.line}" + (f" of {first.file}" if first.file != line.file else "")
            raise Refused(f"{shorten(', '.join(what))} is given already, on {where}.")

    def _past(self, time: datetime | None, what: str) -> None:
        if time and time > self.play.time:
            raise Refused(
                f"{what} on {time:%Y-%m-%d %H:%M} UTC, but the game's clock stands at "
                f"{self.play.time:%Y-%m-%d %H:%M}. The tables must show the game as it stood then."
            )

    def player(self, line: PlayerLine) -> None:
        play = self.play
        self.once(line, line.name)
        self._past(line.joined, f"{line.name} joined")
        player = player_named(self.state, line.name)
        if player is None:
            # The rules give what a new player starts with. The tables then set whatever they list.
            with play.as_of(line.joined or self._earliest), play.rules.repairing():
                player = admit(play, line.name, None)
                play.rules.react()
        elif line.active and not player.active:
            raise Refused(f"{player.name} has left this game. ADD PLAYER brings a player back.")
        for address in reversed(line.addresses):
            owner = player_at(self.state, address)
            if owner and owner.name != player.name:
                raise Refused(f"{address} is the address of {owner.name} already.")
            check_is_a_persons(play, address)
            play.record(AddressAdded(address, player.name))
        if player.active and not line.active:
            play.record(PlayerLeft(player.name, player.joined))
        elif line.active and not self.state[Address].where("player", player.name):
            advice = f"ADD ADDRESS name@example.org FOR {player.name}"
            self.note(f"{player.name} has no address, and cannot move until you write: {advice}")

    def proposal(self, line: ProposalLine) -> None:
        play, number = self.play, line.number
        self.once(line, f"Proposal {number}")
        if self.state[Proposal].get(number):
            raise Refused(f"The game has a proposal {number} already.")
        self._past(line.proposed, "It was proposed")
        self._past(line.opened, "Its vote opened")
        votes = {name: cell for name, cell in line.others.items() if player_named(self.state, name)}
        details = tuple((name.lower(), cell) for name, cell in line.others.items() if name not in votes)
        play.record(
            Proposed(number, find_player(self.state, line.author).name, line.title, line.text, details)
        )
        if proposed := line.proposed or line.opened:
            play.record(ProposalDated(number, proposed))
        for name, _ in details:
            self.note(f'{line.file}: the column "{name}" is kept as a heading of each proposal.')
        if line.status == "voting":
            self._open_vote(line)
        for name, cell in votes.items():
            choice, endorsed = read_choice(cell)
            self.vote(
                VoteLine(
                    file=line.file,
                    line=line.line,
                    proposal=number,
                    voter=name,
                    choice=choice,
                    endorsed=endorsed,
                )
            )

    def _open_vote(self, line: ProposalLine) -> None:
        play, number, closes = self.play, line.number, line.closes
        if not (closes or line.opened):
            raise Refused(f'Proposal {number} is being voted on. Give its deadline in a column "closes".')
        opened = line.opened or min(play.time, closes or play.time)
        if closes is None:
            with play.as_of(opened):
                closes = play.rules.decide(CLOSE, {"proposal": Thing("proposal", number)}).value.astimezone(
                    UTC
                )
        assert closes
        if closes < opened:
            raise Refused(f"The vote on proposal {number} closes before it opens.")
        play.record(VoteOpened(number, opened, closes))
        plan_close(play, number, closes)
        if closes <= play.time:
            self.note(f"The vote on proposal {number} has closed. It is tallied as soon as the bot runs.")

    def vote(self, line: VoteLine) -> None:
        play, number = self.play, line.proposal
        proposal, voter = self.state[Proposal].get(number), find_player(self.state, line.voter).name
        if proposal is None and number <= self.standings.last.get("proposal", 0):
            self.note(f"The votes on proposal {number} are left out, since it is not open.")
            return
        if proposal is None:
            raise Refused(f"There is no open proposal {number}. List it in the table of proposals.")
        if proposal.status != "voting" or not proposal.opened or not proposal.closes:
            raise Refused(f'Proposal {number} has a vote but is not being voted on. Give its "closes".')
        self.once(line, f"The vote of {voter} on proposal {number}")
        if vote_of(self.state, number, voter):
            raise Refused(f"{voter} has voted on proposal {number} already.")
        if line.cast and line.cast >= proposal.closes:
            raise Refused(f"{voter} voted after the close of proposal {number}.")
        choices, rule = choices_on(play, number)
        if line.choice not in choices:
            offered = listed((choice.upper() for choice in choices), "or")
            raise Refused(f'"{shorten(line.choice.upper())}" is not a choice. Write {offered}.', rule)
        voters, rule = voters_on(play, number)
        if voter not in voters:
            self.note(f"Under {rule}, the vote of {voter} on proposal {number} will not count.")
        endorsed = find_player(self.state, line.endorsed or "").name if line.choice == "endorse" else None
        kind = VotedSecretly if line.secret else Voted
        play.record(kind(number, voter, line.choice, endorsed, line.cast or proposal.opened))

    def case(self, line: CaseLine) -> None:
        play, number = self.play, line.number
        self.once(line, f"CFJ {number}")
        if self.state[Case].get(number):
            raise Refused(f"The game has a CFJ {number} already.")
        self._past(line.called, "It was called")
        plaintiff = find_player(self.state, line.plaintiff).name
        defendant = line.defendant and find_player(self.state, line.defendant).name
        play.record(CaseCalled(number, line.statement, plaintiff, defendant, line.arguments))
        if line.called:
            play.record(CaseDated(number, line.called))
        if line.judge:
            names = {"case": Thing("case", number)}
            due = line.due or play.rules.decide(JUDGEMENT_DUE, names).value.astimezone(UTC)
            play.record(JudgeAssigned(number, find_player(self.state, line.judge).name, due))
            plan_judgement(play, number, due)

    def finish(self) -> None:
        play = self.play
        for line in self.standings.proposals:
            with self.at(line):
                if record_preview(play, line.number).faults:
                    advice = f"See: nomicbot show proposal {line.number}"
                    self.note(f"The bot cannot carry out all of proposal {line.number}. {advice}")
        with play.rules.metered():
            won = play.rules.ask(WINNERS)
        if won and won.value:
            raise Mistake(
                f"With these tables, {listed(show(each, play) for each in won.value)} would win at once "
                f"under {won.rule.name}. If your game has no such rule, first drop or change that "
                "clause. `nomicbot init --command` can do so."
            )
        play.untold.clear()
        for case in self.standings.cases:
            if not case.judge:
                with self.at(case):
                    judge = assign_or_park(play, self.state[Case].need(case.number)).judge
                self.note(f"CFJ {case.number} had no judge. The rules give it {judge or 'none'}.")
        play.announce("imported")
        finish(play)

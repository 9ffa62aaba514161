"""The one door into the game: open one, play a letter, do a duty, look."""

from functools import partial

from nomicbot.game.assembly import MECHANICS
from nomicbot.game.core import (
    KEY,
    WEB,
    Chance,
    Command,
    Counter,
    Envelope,
    Equipment,
    Event,
    Fact,
    Mover,
    Notice,
    Outcome,
    Play,
    Postage,
    Receipt,
    Refused,
    Seal,
    Shape,
    State,
    Table,
    Undecided,
    Venue,
    check_draw,
    close_referrals,
    finish,
    holder_name,
    mail_the_queue,
    open_referrals,
    player_named,
    publish_the_rest,
    refer,
    report_failure,
    set_duty,
    source_of,
    valid_keys,
    void_keys,
)
from nomicbot.game.core.finding import read_time
from nomicbot.game.core.records.attributes import AttributeSet
from nomicbot.game.core.records.desk import Duty, Key
from nomicbot.game.core.records.game import Drawn, Game, GameOpened, Posted, TimePassed
from nomicbot.game.core.records.people import ADMINISTRATOR, Officer, Player, PlayerJoined, PlayerLeft
from nomicbot.game.core.records.rules import (
    ReadyMadeRule,
    Rule,
    RuleChanged,
    RuleVersion,
    customs,
    rule_numbered,
    ruleset,
)
from nomicbot.game.core.transaction import PROMPT
from nomicbot.game.corrections.records import MessageVoided
from nomicbot.game.display import Display
from nomicbot.game.entries.records import BookEntry, EntryMade
from nomicbot.game.importing.standings import take_in
from nomicbot.game.intents.records import Intent, IntentAnnounced
from nomicbot.game.judgement.records import Case, CaseCalled, Judged
from nomicbot.game.ledger.possessions import Possessions
from nomicbot.game.ledger.records import POINTS, Awarded, held
from nomicbot.game.letters.context import Postscript, Rationer
from nomicbot.game.letters.perform import play_move
from nomicbot.game.letters.read import read_letter
from nomicbot.game.letters.records import CopyHeld, CopyReleased, DirectCopy
from nomicbot.game.letters.steps import play_letter, refuse_letter
from nomicbot.game.membership.addresses import address_of, mover_of, player_at
from nomicbot.game.membership.digests import digest_addresses
from nomicbot.game.membership.joining import HOW_TO_JOIN, INVITED
from nomicbot.game.membership.records import Address, MailingList, Reader
from nomicbot.game.opening import Pack, fixed_figures, initial_rules, open_game
from nomicbot.game.proposals.reading import prose_acts, status_of
from nomicbot.game.proposals.records import (
    CastVote,
    Distributed,
    Proposal,
    ProposalVersion,
    Proposed,
    SecretVote,
    all_votes,
    open_proposals,
)
from nomicbot.game.renaming.records import PlayerRenamed
from nomicbot.game.rules.reading import StoredRules
from nomicbot.game.rules.unenforced import left_to_players
from nomicbot.game.scribe.digest import DigestItem
from nomicbot.game.scribe.records import (
    Sitting,
    SittingHeld,
    Suggestion,
    SuggestionApplied,
    SuggestionMade,
    pending,
)
from nomicbot.game.scribe.suggestions import move_box_allowed, waiting_twin
from nomicbot.game.travel.pieces import Position
from nomicbot.game.voting.records import Voted
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Said

__all__ = [
    "COMMANDS",
    "Command",
    "Display",
    "all_votes",
    "ask_as_operator",
    "do_duty",
    "mover_of",
    "next_duty",
    "open_referrals",
    "play_letter",
    "refuse_letter",
]

COMMANDS = MECHANICS.commands
SHAPES = MECHANICS.shapes
BY_TABLE_NAME = {shape.name: kind for kind, shape in SHAPES.items()}
equip = partial(Equipment, MECHANICS)


class JournalFact(Fact):
    """A fact as the store hands it back."""

    def event(self) -> Event:
        return MECHANICS.event_of(self)


def next_duty(state: State) -> Duty | None:
    """The first to fall due. A game that is paused or over has few."""
    kinds, playing = MECHANICS.duties, state[Game].need(1).status == "playing"
    duties = [duty for duty in state[Duty].all() if playing or kinds[duty.kind].always]
    # Sorting by length first puts numbers in their order.
    return min(duties, key=lambda d: (d.due, kinds[d.kind].order, len(d.subject), d.subject), default=None)


def do_duty(play: Play, due: Duty) -> None:
    """Does one duty. If the rules fail at it, the officers are told."""
    # What a duty causes takes effect when it is published, however long ago it fell due.
    play.time = max(play.time, play.published)
    set_duty(play, due.kind, due.subject, None)
    try:
        with play.atomic():
            play.mechanics.duties[due.kind].handler(play, due)
    except (Refused, Undecided) as failure:
        report_failure(play, str(failure), f'The duty "{due.kind}" was not done.')
    publish_the_rest(play, always=True)
    finish(play)


def ask_as_operator(play: Play, question: str) -> Outcome | None:
    """The answer to a question from the shell, or None if it is no question."""
    envelope = Envelope(address=play.state[Officer].need(ADMINISTRATOR).address, place="private")
    for move in read_letter(play, [Line(question)], officer=True).moves:
        command = play.mechanics.command_of(move)
        if command and isinstance(move, Said) and (command.sort == "question" or move.name == "show_queue"):
            answer = command.handler(play, Mover(envelope, office=ADMINISTRATOR), move.slots)
            return answer if isinstance(answer, Outcome) else None
    return None

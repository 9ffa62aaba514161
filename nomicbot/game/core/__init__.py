"""What every mechanic is built on. A mechanic imports it from here, and the shared records from `records`."""

from nomicbot.game.core.asking import Names
from nomicbot.game.core.dice import Chance, check_draw
from nomicbot.game.core.duties import set_duty
from nomicbot.game.core.finding import (
    PlayersInPlay,
    find_holder,
    find_player,
    find_rule,
    read_deadline,
    read_moment,
    read_time,
    whole,
)
from nomicbot.game.core.holders import (
    GAME,
    LONGEST_NAME,
    a_player,
    exact,
    holder_key,
    holder_name,
    player_meant,
    player_named,
    player_thing,
    rule_thing,
)
from nomicbot.game.core.keys import (
    KEY,
    Held,
    awaits_confirmation,
    issue_key,
    release,
    valid_keys,
    void_keys,
    waiting_on,
)
from nomicbot.game.core.law import Provision
from nomicbot.game.core.mechanic import Command, Commands, DutyKind, Mechanic, Slots
from nomicbot.game.core.messages import (
    WEB,
    AdviceToJoin,
    Envelope,
    LetterSoFar,
    Mover,
    Notice,
    Outcome,
    Postage,
    Receipt,
    Refused,
    Undecided,
    Venue,
    answer,
    refusal_of,
)
from nomicbot.game.core.play import Afterwards, Equipment, Play
from nomicbot.game.core.privacy import without_secrets
from nomicbot.game.core.properties import lend
from nomicbot.game.core.publishing import finish, publish_the_rest
from nomicbot.game.core.questions import MOVE_MADE, MOVE_NAMES
from nomicbot.game.core.queue import close_referrals, mail_the_queue, open_referrals, refer, report_failure
from nomicbot.game.core.records.causes import order_of_the, source_of
from nomicbot.game.core.records.names import PlayerName, StoredValue
from nomicbot.game.core.records.state import Counter, Event, Fact, PublicRecord, Seal, State, View
from nomicbot.game.core.records.tables import Shape, Table, record
from nomicbot.game.core.threads import in_subject, topic_of
from nomicbot.game.core.transaction import Transaction
from nomicbot.game.core.words import acting_rule, this_rule

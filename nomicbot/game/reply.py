"""Plays a letter's moves in order, and gathers the one receipt."""

from collections.abc import Sequence
from dataclasses import replace

from nomicbot.clauses import ClauseError
from nomicbot.english.text import shorten
from nomicbot.game import moves, proof
from nomicbot.game.allowance import Allowance
from nomicbot.game.making import check_standing, make, mover_of, needs_proof, refusal_of, sort_of
from nomicbot.game.messages import Envelope, Mover, Notice, Outcome, Refused, Undecided
from nomicbot.game.orders import order_of
from nomicbot.game.play import Play
from nomicbot.game.procedures.membership import player_at
from nomicbot.game.procedures.suggestions import WEB
from nomicbot.game.publishing import finish, publish_the_rest
from nomicbot.game.queue import refer, report_failure
from nomicbot.game.record.people import Preference
from nomicbot.game.sittings import is_sitting, sit
from nomicbot.reading.moves import Move, Said, Unclear


class Reply:
    def __init__(self, play: Play, envelope: Envelope) -> None:
        self.play, self.envelope = play, envelope
        self.outcomes: list[Outcome] = []
        self.held: list[Move] = []
        self.allowance = Allowance()
        self.sat = False

    def play_all(
        self, letter: Sequence[Move], unclear: Sequence[Unclear] = (), envelope: Envelope | None = None
    ) -> None:
        envelope = envelope or self.envelope
        if is_sitting(self.play, envelope, letter):
            # Questions are no part of a sitting, and are answered as it leaves the game.
            apart = [move for move in letter if sort_of(move) == "question" or _confirms(move)]
            business = [move for move in letter if move not in apart]
            sat = sit(self.play, envelope, business, unclear, self.allowance)
            self.outcomes += sat.outcomes
            self.held += sat.held
            letter, unclear, self.sat = apart, (), True
        for written in letter:
            try:
                for move in self._singles(mover_of(self.play, envelope), written, letter):
                    outcome = self._attempt(mover_of(self.play, envelope), move)
                    self.outcomes.append(replace(outcome, source=move.source))
            except Refused as refusal:
                self.outcomes.append(refusal_of(refusal, written))
        self._query(unclear)

    def _singles(self, mover: Mover, written: Move, letter: Sequence[Move]) -> Sequence[Move]:
        if _confirms(written):
            self._confirm()
            return ()
        if order_of(written):
            raise Refused("Only the scribe, or the scribe's deputy, can give that command.")
        if (
            isinstance(written, Said)
            and sort_of(written) == "question"
            and not self.allowance.is_new(written)
        ):
            return ()
        return moves.spread(self.play, mover, written, letter)

    def _confirm(self) -> None:
        keys = [key for key in proof.valid_keys(self.play, self.envelope) if key.held]
        if not keys:
            raise Refused(
                "There is nothing for this message to confirm. A key serves once, expires after a week, "
                "and is void once it has been seen on a list.",
                hint="Send the move again, and answer the request that comes back, to the bot alone.",
            )
        # A reply may quote older requests. The first key found is the one in its subject.
        held = proof.release(self.play, keys[0])
        self.play_all(held.moves, envelope=replace(held.envelope, proven=True))

    def _attempt(self, mover: Mover, move: Move) -> Outcome:
        play = self.play
        try:
            check_standing(mover, move)
            with self.allowance.for_a_move(play):
                if not mover.envelope.proven and needs_proof(play, mover, move):
                    if not self.held and not mover.office:
                        with play.rehearsal():
                            make(play, mover, move)
                    self.held.append(move)
                    return Outcome("This waits for you to confirm it.", "held")
                with play.atomic():
                    return make(play, mover, move)
        except Refused as refusal:
            outcome = refusal_of(refusal, move)
        except ClauseError as error:
            outcome = Outcome(str(error), "refused")
        except Undecided as failure:
            if sort_of(move) not in (None, "question"):
                outcome = Outcome(str(failure), "refused")
            else:
                name = mover.player.name if mover.player else "a stranger"
                report_failure(
                    play, str(failure), f"A move by {name}, in message {play.entry}, was rolled back."
                )
                outcome = Outcome(f"Nothing was changed. {failure} The officers have been told.", "referred")
        publish_the_rest(play, always=True)
        return outcome

    def _query(self, unclear: Sequence[Unclear]) -> None:
        player = mover_of(self.play, self.envelope).player
        for item in unclear:
            if item.refer and player and self.envelope.place != "unofficial":
                where = "on the list" if self.envelope.public else "in private"
                text = f'In message {self.play.entry}, {player.name} wrote {where}: "{item.text}" {item.why}'
                private = "" if self.envelope.public else "PRIVATELY "
                advice = (
                    f"RECORD {private}FOR {player.name} AT {self.play.now:%Y-%m-%dT%H:%M:%S} {{ the move }}"
                )
                refer(self.play, "move", f"{self.play.entry} {shorten(item.text)}", text, advice)
                why = f"{item.why} It has gone to the officers."
                self.outcomes.append(Outcome(why, "referred", hint=item.hint, source=item.text))
            else:
                self.outcomes.append(Outcome(item.why, "unclear", hint=item.hint, source=item.text))

    def send(self) -> None:
        play, envelope = self.play, self.envelope
        finish(play)
        # An outcome with nothing to say was answered by a message of its own.
        outcomes = [outcome for outcome in self.outcomes if outcome.text or outcome.section]
        if not outcomes or envelope.via == WEB:
            return
        player = player_at(play.state, envelope.address)
        wish = play.state[Preference].get(player.name) if player else None
        routine = all(outcome.status == "recorded" and not _has_news(outcome) for outcome in outcomes)
        if wish and not wish.receipts and routine and envelope.public:
            return
        key = None
        if self.held or self.sat:
            held = proof.Held(envelope, tuple(self.held)) if self.held else None
            key = proof.issue_key(play, envelope.address, held)
        recorded = any(outcome.status == "recorded" for outcome in outcomes)
        data = {
            "outcomes": outcomes,
            "envelope": envelope,
            "entry": play.entry,
            "disownable": bool(player and envelope.public and not envelope.proven and recorded),
        }
        play.notices.append(Notice("receipt", data, envelope.address, key=key))


def _confirms(move: Move) -> bool:
    return isinstance(move, Said) and move.name == moves.CONFIRM.name


def _has_news(outcome: Outcome) -> bool:
    preview = outcome.data.get("preview")
    return bool(preview and (preview.faults or preview.warnings))

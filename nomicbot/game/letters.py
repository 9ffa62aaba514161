"""Playing one letter: who sent it, what needs proof, and what its receipt says."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.clauses import ClauseError, Meter
from nomicbot.english.text import shorten
from nomicbot.game import moves, proof
from nomicbot.game.commands import COMMANDS, Command
from nomicbot.game.commands.management import show_queue
from nomicbot.game.commands.personal import take_address
from nomicbot.game.messages import Envelope, Mover, Notice, Outcome, Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.procedures.invented import is_for_officers
from nomicbot.game.procedures.membership import player_at
from nomicbot.game.publishing import finish, publish_the_rest
from nomicbot.game.queue import ADMINISTRATOR, open_referrals, refer, report_failure
from nomicbot.game.record.people import Officer, Preference
from nomicbot.game.record.world import Corrected, Posted
from nomicbot.game.references import answers_a_ballot
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Move, RetractVote, Said, Unclear, Vote

ADDRESS = re.compile(r"[\w.+=%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
TAKE_ADDRESS = Command("", "", "personal", take_address)


def without_secrets(text: str) -> str:
    text = ADDRESS.sub("[address]", text) if "@" in text else text
    return proof.KEY.sub("[key]", text)


def mover_of(play: Play, envelope: Envelope) -> Mover:
    player = player_at(play.state, envelope.address)
    offices = [officer.office for officer in play.state[Officer].all() if officer.address == envelope.address]
    return Mover(envelope, player if player and player.active else None, next(iter(offices), None))


def play_letter(play: Play, envelope: Envelope, lines: Sequence[Line]) -> None:
    if envelope.keys and envelope.place != "private":
        proof.void_keys(play, envelope.keys)
    if any(key.held is None for key in proof.valid_keys(play, envelope)):
        envelope = replace(envelope, proven=True)
    mover = mover_of(play, envelope)
    attempt = moves.read_letter(play, lines, envelope.subject, officer=bool(mover.office))
    reply = Reply(play, envelope)
    if attempt.refused:
        reply.outcomes.append(Outcome(attempt.refused, "refused", hint="Nothing in it was recorded."))
    new = [line.text for line in lines if line.mark is Mark.NEW]
    alone = sum(bool(text.strip()) for text in new) <= 1
    reply.play_all([move for move in attempt.moves if _is_meant(mover, move, alone)])
    reply.query(attempt.unclear)
    if envelope.public and (author := mover_of(play, envelope).player or mover.player):
        text = without_secrets("\n".join(new).strip())
        play.record(Posted(play.entry, author.name, without_secrets(envelope.subject), text), quiet=True)
    reply.send()


def refuse_letter(play: Play, envelope: Envelope | None, why: str) -> None:
    """Sets a whole message aside. The officers are told, and so is its sender when that is known."""
    sender = f" from {envelope.address}" if envelope else ""
    advice = f"RECORD its moves by hand, or at the shell: nomicbot retry {play.entry}"
    earlier = [
        item
        for item in open_referrals(play, "message")
        if item.text.endswith(f"{sender} is set aside. {why}")
    ]
    if not (envelope and earlier):
        refer(play, "message", play.entry, f"Message {play.entry}{sender} is set aside. {why}", advice)
    if envelope:
        reply = Reply(play, envelope)
        reply.outcomes.append(Outcome(why, "refused", hint="Nothing in it was recorded."))
        reply.send()


def ask_as_operator(play: Play, question: str) -> Outcome | None:
    """The answer to a question from the shell, or None if it is no question."""
    envelope = Envelope(address=play.state[Officer].need(ADMINISTRATOR).address, place="private")
    for move in moves.read_letter(play, [Line(question)], officer=True).moves:
        command = _command_of(move)
        if (
            command
            and isinstance(move, Said)
            and (command.sort == "question" or command.handler is show_queue)
        ):
            answer = command.handler(play, Mover(envelope, office=ADMINISTRATOR), move.slots)
            return answer if isinstance(answer, Outcome) else None
    return None


def _is_meant(mover: Mover, move: Move, alone: bool) -> bool:
    """Sorts moves from chatter, where that takes more than the words."""
    if isinstance(move, Vote) and move.bare and move.proposal is None:
        return answers_a_ballot(mover.envelope)
    if not isinstance(move, Said) or move.capitals or move.name.startswith("clause:"):
        return True
    if move.name == moves.CONFIRM.name:
        return bool(mover.envelope.keys)
    # In small letters, "Done" or "Rules" is as likely to be conversation.
    sort = COMMANDS[move.name].sort
    if sort == "question":
        return alone or mover.place == "private"
    return mover.envelope.place == "private" and (sort == "personal" or bool(mover.office))


class Reply:
    """Plays a letter's moves in order, and gathers the one receipt."""

    def __init__(self, play: Play, envelope: Envelope) -> None:
        self.play, self.envelope = play, envelope
        self.outcomes: list[Outcome] = []
        self.held: list[Move] = []

    def play_all(self, letter: Sequence[Move], envelope: Envelope | None = None) -> None:
        envelope = envelope or self.envelope
        for written in letter:
            mover = mover_of(self.play, envelope)
            try:
                if isinstance(written, Said) and written.name == moves.CONFIRM.name:
                    self._confirm()
                    continue
                singles = moves.spread(self.play, mover, written, letter)
            except Refused as refusal:
                self.outcomes.append(_refusal(refusal, written))
                continue
            for move in singles:
                outcome = self._attempt(mover_of(self.play, envelope), move)
                self.outcomes.append(replace(outcome, source=move.source))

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
        self.play_all(held.moves, replace(held.envelope, proven=True))

    def _attempt(self, mover: Mover, move: Move) -> Outcome:
        play, command = self.play, _command_of(move)
        try:
            self._check_standing(mover, move, command)
            if not mover.envelope.proven and self._needs_proof(mover, move, command):
                if not self.held and not mover.office:
                    with play.rehearsal():
                        self._make(mover, move, command)
                self.held.append(move)
                return Outcome("This waits for you to confirm it.", "held")
            with play.atomic():
                return self._make(mover, move, command)
        except Refused as refusal:
            outcome = _refusal(refusal, move)
        except ClauseError as error:
            outcome = Outcome(str(error), "refused")
        except Undecided as failure:
            if command and command.sort != "question":
                outcome = Outcome(str(failure), "refused")
            else:
                name = mover.player.name if mover.player else "a stranger"
                report_failure(
                    play, str(failure), f"A move by {name}, in message {play.entry}, was rolled back."
                )
                outcome = Outcome(f"Nothing was changed. {failure} The officers have been told.", "referred")
        publish_the_rest(play, always=True)
        return outcome

    def _check_standing(self, mover: Mover, move: Move, command: Command | None) -> None:
        if command and command.sort in ("desk", "correction") and not mover.office:
            raise Refused("Only an officer can give that command.")
        harmless = isinstance(move, Vote | RetractVote) or (command and command.sort == "question")
        if mover.envelope.place == "unposted" and not harmless:
            raise Refused(
                "Your message names the list, but the list has not delivered it to the bot.",
                hint="Post it again, to the list alone.",
            )

    def _needs_proof(self, mover: Mover, move: Move, command: Command | None) -> bool:
        if command:
            return command.sort != "question"
        if isinstance(move, Said) and is_for_officers(self.play, move):
            return True
        return move.kind != "suggest" and (self.play.setting.strict or mover.place == "private")

    def _make(self, mover: Mover, move: Move, command: Command | None) -> Outcome:
        play = self.play
        with play.given(meter=Meter(), afterwards=[]):
            if command is None:
                outcome = moves.perform(play, mover, move)
                publish_the_rest(play, always=mover.place == "private")
                return outcome
            assert isinstance(move, Said)
            with play.given(repairing=command.sort != "question"):
                result = command.handler(play, mover, move.slots)
                play.react()
            caused = tuple(play.untold)
            if command.sort == "correction":
                self._announce_correction(mover, move)
            publish_the_rest(play, always=True)
        return result if isinstance(result, Outcome) else Outcome(result or "Done.", caused=caused)

    def _announce_correction(self, mover: Mover, move: Said) -> None:
        play = self.play
        assert mover.office
        reason = without_secrets(" ".join(move.slots.get("reason", "").split()))
        if play.untold:
            play.record(Corrected(mover.office, reason), quiet=True)
            play.announce("correction", office=mover.office, reason=reason)
        for step in play.afterwards:
            step(play)

    def query(self, unclear: Sequence[Unclear]) -> None:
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
        player = player_at(play.state, envelope.address)
        wish = play.state[Preference].get(player.name) if player and self.outcomes else None
        routine = all(outcome.status == "recorded" and not _has_news(outcome) for outcome in self.outcomes)
        if not self.outcomes or (wish and not wish.receipts and routine and envelope.public):
            return
        key = (
            proof.issue_key(play, envelope.address, proof.Held(envelope, tuple(self.held)))
            if self.held
            else None
        )
        disownable = (
            envelope.public and not envelope.proven and any(o.status == "recorded" for o in self.outcomes)
        )
        data = {
            "outcomes": self.outcomes,
            "envelope": envelope,
            "entry": play.entry,
            "disownable": disownable,
        }
        play.notices.append(Notice("receipt", data, envelope.address, key=key))


def _has_news(outcome: Outcome) -> bool:
    preview = outcome.data.get("preview")
    return bool(preview and (preview.faults or preview.warnings))


def _command_of(move: Move) -> Command | None:
    if not isinstance(move, Said):
        return None
    return TAKE_ADDRESS if move.name == take_address.__name__ else COMMANDS.get(move.name)


def _refusal(refusal: Refused, move: Move) -> Outcome:
    return Outcome(refusal.text, "refused", refusal.rule, refusal.hint, move.source)

"""The bot as the list: which posts go out to the members, and what a sender is told of one that does not."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from nomicbot.game import proof, referee
from nomicbot.game.letters import mover_of
from nomicbot.game.messages import Envelope, Mover, Notice, Outcome
from nomicbot.game.play import Play
from nomicbot.game.procedures.membership import HINT, INVITED
from nomicbot.game.record.desk import Key
from nomicbot.game.record.readers import Reader
from nomicbot.game.things import player_named
from nomicbot.mail.decode import decode
from nomicbot.mail.disclosed import squeezed
from nomicbot.mail.letter import Letter
from nomicbot.reading.lines import Line, Mark
from nomicbot.service import invitations
from nomicbot.service.intake import Arrival, is_post
from nomicbot.service.post import RELAYED, Post, leaving_subject
from nomicbot.store import Mail

# An auto-responder that bears none of a robot's signs would answer its own post for ever.
MOST_POSTS_AN_HOUR = 30
MOST_ALIKE = 2
_YES = re.compile(r"(?i)\W*(yes|join|confirm|i accept)(,? (please|thanks|thank you))?\W*")


def void_keys_shown(play: Play, raw: bytes) -> None:
    """Whatever any part of a public message shows is seen, whether the bot reads that part or not."""
    proof.void_keys(play, tuple(set(proof.KEY.findall(squeezed(raw)))))


def play_and_relay(
    post: Post, play: Play, letter: Letter, arrival: Arrival, envelope: Envelope
) -> list[Mail]:
    """Plays a letter that has just come, and returns the posts that it sends out to the members."""
    if envelope.place != "private":
        void_keys_shown(play, arrival.raw)
    settings, before = post.settings, mover_of(play, envelope)
    stranger = not (before.player or before.office)
    lines: Sequence[Line] = letter.lines
    invitation = invitations.answered(post.store, letter, play.now) if not before.player else None
    if invitation:
        lines = _accepting(lines) if letter.thread[-1] == invitation.message_id else lines
        envelope = replace(envelope, via=INVITED, name=invitation.name or envelope.name)
        # Its Message-ID was sent to this address alone, which is proof enough for joining.
        envelope = replace(envelope, proven=envelope.proven or stranger)
    if letter.subject.strip().lower() == leaving_subject(play).lower() and envelope.place == "private":
        # A mail program wrote the text. Like a forfeit on the list, this stands on its sender's address.
        lines = [Line("UNSUBSCRIBE")]
        envelope = replace(envelope, proven=envelope.proven or not settings.proof.strict)
    hosting = settings.mode == "builtin" and not settings.list.shadow
    waiting = [key.token for key in proof.valid_keys(play, envelope) if key.held]
    strict = play.setting.strict
    # Joining subscribes an address. Where senders are usually proven, one who is not must say so twice.
    play.setting.strict = strict or bool(hosting and stranger and settings.proof.server)
    try:
        referee.play_letter(play, envelope, lines)
    finally:
        play.setting.strict = strict
    after = mover_of(play, envelope)
    if invitation and (after.player or (envelope.public and not hosting)):
        invitations.forget(post.store, envelope.address)
    if not hosting:
        return []
    desk = _Desk(post, play, letter, envelope, after if after.player else before)
    if envelope.public and is_post(letter, arrival, settings):
        return desk.pass_on(arrival)
    return desk.answer_in_private(waiting) if envelope.place == "private" else []


def _accepting(lines: Sequence[Line]) -> Sequence[Line]:
    """An invitation says that a reply of YES joins the game."""
    first = next((at for at, line in enumerate(lines) if line.mark is Mark.NEW and line.text.strip()), None)
    if first is None or not _YES.fullmatch(lines[first].text[:100]):
        return lines
    if any("join" in line.text.lower() for line in lines[first + 1 :] if line.mark is Mark.NEW):
        return lines
    return [*lines[:first], Line("I join the game."), Line(""), *lines[first + 1 :]]


class _Desk:
    """One letter, after its moves have been played."""

    def __init__(self, post: Post, play: Play, letter: Letter, envelope: Envelope, mover: Mover) -> None:
        self.post, self.store, self.play = post, post.store, play
        self.letter, self.envelope = letter, envelope
        self.author = mover.player.name if mover.player else mover.office and f"The {mover.office}"
        self.receipt = next((notice for notice in play.notices if notice.template == "receipt"), None)

    def pass_on(self, arrival: Arrival) -> list[Mail]:
        unproven = not self.envelope.proven
        if not self.author and self.receipt and self.receipt.key and self._holds_a_join(self.receipt.key):
            self._hold()
        elif not self.author:
            self._turn_away()
        elif unproven and self.post.settings.proof.strict:
            self._hold()
        elif not arrival.vouched and (why := self._too_many()):
            self._say(Outcome(f"Your post has not gone to the list. {why}", "answered"))
        else:
            return self.post.relay(self.play, arrival.raw, self.letter, self.author)
        return []

    def answer_in_private(self, waiting: list[str]) -> list[Mail]:
        """The letter itself never goes out. It may confirm a post that was waiting."""
        for token in waiting:
            number = self.store.note(f"held post {token}")
            if number and not self.play.state[Key].get(token):
                self.store.set_note(f"held post {token}", None)
                held = self.store.entry(int(number))
                if held and held.raw and self.author:
                    self._say(Outcome("Your post has gone to the list.", "answered"))
                    return self.post.relay(self.play, held.raw, decode(held.raw), self.author)
        parent = self.letter.thread[-1] if self.letter.thread else ""
        if self.author and not self.receipt and f".{RELAYED}@" in parent and self.store.wrote(parent):
            text = "Your reply came to the bot alone, and nobody else has seen it."
            hint = f"To reach the players, write to {self.post.settings.list.address}."
            if self.store.note(told := f"private reply {self.envelope.address}") != parent:
                self.store.set_note(told, parent)
                self._say(Outcome(text, "answered", hint=hint))
        return []

    def _holds_a_join(self, token: str) -> bool:
        key = self.play.state[Key].get(token)
        return bool(
            key and key.held and any(move["kind"] == "join" for move in json.loads(key.held)["moves"])
        )

    def _hold(self) -> None:
        token = self.receipt.key if self.receipt else None
        token = token or proof.issue_key(self.play, self.envelope.address, proof.Held(self.envelope, ()))
        self.store.set_note(f"held post {token}", str(self.play.entry))
        self._say(Outcome("Your post goes to the list once you confirm it.", "held"), key=token)

    def _turn_away(self) -> None:
        """Spam gets no answer, since the address in it is usually someone else's."""
        letter, address = self.letter, self.envelope.address
        namesake = player_named(self.play.state, letter.name) if letter.name else None
        reads_the_list = self.play.state[Reader].get(address) or any(
            map(self.store.wrote, letter.thread[-5:])
        )
        if self.receipt or ((self.envelope.proven or namesake or reads_the_list) and not letter.list_id):
            text = f"Your post has not gone to the list, because {address} is not a player's address."
            hint = (
                f"{HINT} If you play under another address, write to the bot from there: "
                f'"ADD ADDRESS {address}". Then post again.'
            )
            self._say(Outcome(text, "answered", hint="" if self.receipt else hint))

    def _too_many(self) -> str | None:
        """A post that made a move always goes out, since the move is public."""
        if any(fact.public and fact.kind != "Posted" for fact in self.play.state.facts):
            return None
        name, now = f"posts {self.envelope.address}", int(self.play.now.timestamp())
        words = sha256(self.letter.text.encode()).hexdigest()[:16]
        since, count, last, alike = (self.store.note(name) or "0 0 - 0").split()
        if not 0 <= now - int(since) < 3600:
            since, count, last = str(now), "0", "-"
        posts, repeats = int(count) + 1, int(alike) + 1 if words == last else 1
        self.store.set_note(name, f"{since} {posts} {words} {repeats}")
        if posts > MOST_POSTS_AN_HOUR:
            return f"It holds no move, and you have sent {MOST_POSTS_AN_HOUR} such posts within the hour."
        return "It says the same as your last ones." if repeats > MOST_ALIKE else None

    def _say(self, outcome: Outcome, key: str | None = None) -> None:
        """Adds to the letter's one receipt."""
        play, old = self.play, self.receipt
        key = key or (old.key if old else None)
        data: dict[str, Any] = (
            old.data if old else {"envelope": self.envelope, "entry": play.entry, "disownable": False}
        )
        data = {**data, "outcomes": [*data.get("outcomes", ()), outcome]}
        self.receipt = Notice("receipt", data, self.envelope.address, key=key)
        play.notices[:] = [*(notice for notice in play.notices if notice is not old), self.receipt]

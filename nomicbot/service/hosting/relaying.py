"""The bot as the list: which posts go out to the members, and what a sender is told of one that does not."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from nomicbot.game.referee import (
    HOW_TO_JOIN,
    INVITED,
    KEY,
    Envelope,
    Key,
    MailingList,
    Outcome,
    Play,
    Posted,
    Postscript,
    Rationer,
    Reader,
    Receipt,
    mover_of,
    play_letter,
    player_named,
    valid_keys,
    void_keys,
)
from nomicbot.mail.decode import decode
from nomicbot.mail.letter import Letter
from nomicbot.mail.relay import with_byline
from nomicbot.mail.searchable import squeezed
from nomicbot.mail.transport.providers import replaces_names
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Join, Move
from nomicbot.reading.moves.answering.assent import assent
from nomicbot.reading.moves.answering.disowning import disowns
from nomicbot.service.hosting import invitations
from nomicbot.service.hosting.attachments import unread_attachments
from nomicbot.service.hosting.intake import Arrival, came_by_a_list, is_post
from nomicbot.service.hosting.mailroom import DISOWNS, RELAYED, Mailroom, leaving_subject
from nomicbot.settings import Settings
from nomicbot.store import Mail, Store

# An auto-responder that bears none of a robot's signs would answer its own post for ever.
MOST_POSTS_AN_HOUR = 30
MOST_ALIKE = 2
_WORDS_OF_THANKS = 4
_NUMBERED = re.compile(r"(?i)disown\s+(?:message\s+)?[0-9]")


def void_keys_shown(play: Play, raw: bytes) -> None:
    """Whatever any part of a public message shows is seen, whether the bot reads that part or not."""
    void_keys(play, tuple(set(KEY.findall(squeezed(raw)))))


def play_and_relay(
    post: Mailroom, play: Play, letter: Letter, arrival: Arrival, envelope: Envelope, ration: Rationer
) -> tuple[Receipt, list[Mail]]:
    """Plays a letter that has just come. Returns its receipt, and the posts that go out to the members."""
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
        envelope = replace(envelope, proven=envelope.proven or not _needs_proof(play, letter, settings))
    elif envelope.place == "private" and (number := _disowned(post.store, letter)):
        rest = [line for line in lines if not line.text.lstrip().upper().startswith("DISOWN")]
        lines = [*rest, Line(""), Line(f"DISOWN {number}")]
    hosting = settings.mode == "builtin" and not settings.list.shadow
    desk = _Desk(post, play, letter, arrival, envelope)

    def postscript(outcomes: Sequence[Outcome], held: Sequence[Move]) -> Postscript:
        said = desk.decide(outcomes, held) if hosting else Postscript()
        unread = unread_attachments(play, letter, envelope, outcomes).outcomes
        return replace(said, outcomes=(*said.outcomes, *unread))

    # Joining subscribes an address. Where senders are usually proven, one who is not must say so twice.
    strict = bool(hosting and stranger and settings.proof.server) or _is_suspect(play, letter, settings)
    receipt = play_letter(play, envelope, lines, strict=strict, postscript=postscript, ration=ration)
    if desk.holding and receipt.key:
        post.store.set_note(f"held post {receipt.key}", str(play.entry))
    if invitation and (mover_of(play, envelope).player or (envelope.public and not hosting)):
        invitations.forget(post.store, envelope.address)
    return receipt, desk.posts


def _is_suspect(play: Play, letter: Letter, settings: Settings) -> bool:
    """It fails DMARC, and not by way of a list, whose footer breaks the signature of an honest post too."""
    return letter.fails_dmarc and not came_by_a_list(letter, play.state[MailingList].all(), settings)


def _needs_proof(play: Play, letter: Letter, settings: Settings) -> bool:
    return settings.proof.strict or _is_suspect(play, letter, settings)


def _disowned(store: Store, letter: Letter) -> str | None:
    """The number of the message that a reply such as "That was not me" is about."""
    offer = DISOWNS.search(letter.thread[-1]) if letter.thread else None
    if not (offer and disowns(letter.lines)) or _NUMBERED.search(letter.text):
        return None
    parent = store.outbox.find(letter.thread[-1])
    return offer[1] if parent and letter.author in parent.recipients else None


def _accepting(lines: Sequence[Line]) -> Sequence[Line]:
    """An invitation says that a reply of YES joins the game."""
    said = assent(lines)
    if not (said and said.yes) or any(
        "join" in line.text.lower() for line in said.rest if line.mark is Mark.NEW
    ):
        return lines
    return [Line("I join the game."), Line(""), *said.rest]


class _Desk:
    """Decides what becomes of one letter as a post, once its moves have been made."""

    def __init__(
        self, post: Mailroom, play: Play, letter: Letter, arrival: Arrival, envelope: Envelope
    ) -> None:
        self.post, self.store, self.play = post, post.store, play
        self.letter, self.arrival, self.envelope = letter, arrival, envelope
        self.posts: list[Mail] = []
        self.holding = False
        self._before = mover_of(play, envelope)
        self._waiting = [key.token for key in valid_keys(play, envelope) if key.held]

    def decide(self, outcomes: Sequence[Outcome], held: Sequence[Move]) -> Postscript:
        after = mover_of(self.play, self.envelope)
        mover = after if after.player else self._before
        author = mover.player.name if mover.player else mover.office and f"The {mover.office}"
        if self.envelope.place == "private":
            return self._answer_in_private(author, any(o.status != "unclear" or o.replies for o in outcomes))
        if not (self.envelope.public and is_post(self.letter, self.arrival, self.post.settings)):
            return Postscript()
        if not author and not any(isinstance(move, Join) for move in held):
            return self._turn_away(answered=bool(outcomes))
        if not author or (
            _needs_proof(self.play, self.letter, self.post.settings) and not self.envelope.proven
        ):
            self.holding = True
            return Postscript(
                (Outcome("Your post goes to the list once you confirm it.", "held"),), holding=True
            )
        if not self.arrival.vouched and (why := self._too_many()):
            return _saying(f"Your post has not gone to the list. {why}")
        self.posts = self._relay(self.arrival.raw, self.letter, author)
        return Postscript()

    def _answer_in_private(self, author: str | None, answered: bool) -> Postscript:
        """The letter itself never goes out. It may confirm a post that was waiting."""
        for token in self._waiting:
            number = self.store.note(f"held post {token}")
            if number and not self.play.state[Key].get(token):
                self.store.set_note(f"held post {token}", None)
                held = self.store.entry(int(number))
                if held and held.raw and author:
                    self.posts = self._relay(held.raw, decode(held.raw), author)
                    return _saying("Your post has gone to the list.")
        parent = self.letter.thread[-1] if self.letter.thread else ""
        if author and not answered and self._meant_for_the_list(parent):
            hint = f"To reach the players, write to {self.post.settings.list.address}."
            if self.store.note(told := f"private reply {self.envelope.address}") != parent:
                self.store.set_note(told, parent)
                return _saying("Your reply came to the bot alone, and nobody else has seen it.", hint)
        return Postscript()

    def _meant_for_the_list(self, parent: str) -> bool:
        """Reply answers the last message of a conversation, which for a post's author is the receipt."""
        mail = self.store.outbox.find(parent) if parent else None
        if mail and mail.reply_to_sender:
            return "?" in self.letter.text or len(self.letter.text.split()) > _WORDS_OF_THANKS
        return bool(mail) and f".{RELAYED}@" in parent

    def _relay(self, raw: bytes, letter: Letter, author: str) -> list[Mail]:
        settings = self.post.settings
        nameless = replaces_names(settings.bot.address, settings.smtp.host)
        return self.post.relay(self.play, with_byline(raw, author) if nameless else raw, letter, author)

    def _turn_away(self, answered: bool) -> Postscript:
        """Spam gets no answer, since the address in it is usually someone else's."""
        letter, address = self.letter, self.envelope.address
        namesake = player_named(self.play.state, letter.name) if letter.name else None
        reads_the_list = self.play.state[Reader].get(address) or any(
            map(self.store.wrote, letter.thread[-5:])
        )
        if not (answered or ((self.envelope.proven or namesake or reads_the_list) and not letter.list_id)):
            return Postscript()
        text = f"Your post has not gone to the list, because {address} is not a player's address."
        hint = (
            f"{HOW_TO_JOIN} If you play under another address, write to the bot from there: "
            f'"ADD ADDRESS {address}". Then post again.'
        )
        return _saying(text, "" if answered else hint)

    def _too_many(self) -> str | None:
        """A post that made a move always goes out, since the move is public."""
        if any(event.public and not isinstance(event, Posted) for event in self.play.state.events):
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


def _saying(text: str, hint: str = "") -> Postscript:
    return Postscript((Outcome(text, "answered", hint=hint),))

"""Dice that anyone can check, from a hash chain that is revealed backwards."""

import hmac
from base64 import b32encode
from collections.abc import Sequence
from hashlib import sha256

from nomicbot.game.core.records.game import Draw, Drawn

LINKS = 1000


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def pick(link: str, purpose: str, candidates: Sequence[str]) -> str:
    return candidates[int(digest(f"{link} {purpose}"), 16) % len(candidates)]


def check_draw(commitment: str, draw: Draw | Drawn) -> bool:
    """Whether a draw reveals the link that was promised, and has the outcome that the link gives."""
    if not draw.candidates or (draw.commitment != draw.link and draw.number % LINKS):
        return False
    return digest(draw.link) == commitment and pick(draw.link, draw.purpose, draw.candidates) == draw.outcome


class Chance:
    """All that is unforeseeable in a game, worked out from the one secret that it is handed."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._chains: dict[int, list[str]] = {}

    def commitment(self, chain: int = 0) -> str:
        return self._chain(chain)[0]

    def draw(self, number: int, purpose: str, candidates: tuple[str, ...]) -> Drawn:
        chain, place = divmod(number - 1, LINKS)
        link = self._chain(chain)[place + 1]
        commitment = link if number % LINKS else self.commitment(chain + 1)
        return Drawn(number, purpose, candidates, link, pick(link, purpose, candidates), commitment)

    def token(self, purpose: object) -> str:
        return "key-" + b32encode(self._derive(f"key {purpose}"))[:20].decode().lower()

    def label(self, message: str) -> str:
        """What makes a message's ID unique."""
        return self._derive(f"message {message}")[:12].hex()

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.encode(), "sha256")

    def _chain(self, index: int) -> list[str]:
        if index not in self._chains:
            links = [self._derive(f"chain {index}").hex()]
            for _ in range(LINKS):
                links.append(digest(links[-1]))
            self._chains = {index: links[::-1]}
        return self._chains[index]


THROWAWAY = Chance("previews")

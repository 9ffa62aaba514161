"""A post that reached the bot and not by way of the list. Its moves count because the bot shows them."""

from nomicbot.game.referee import KEY, Notice, Play, Posted, Receipt
from nomicbot.mail.letter import Letter


def show_to_the_list(play: Play, letter: Letter, receipt: Receipt) -> None:
    """Publishes the words of a letter that has just made a move, or that has one waiting for proof."""
    moved = any(event.public and not isinstance(event, Posted) for event in play.state.events)
    if moved or receipt.key:
        posted = (event.author for event in play.state.events if isinstance(event, Posted))
        data = {
            "author": next(posted, letter.name or "Someone"),
            "title": KEY.sub("", letter.subject),
            "text": KEY.sub("", letter.text),
            "entry": play.entry,
        }
        play.notices.insert(0, Notice("unposted", data))

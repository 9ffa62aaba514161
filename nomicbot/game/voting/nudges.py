"""A word to a proponent whose debate has gone quiet."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from nomicbot.clauses import Thing, Value
from nomicbot.game.core import Notice, Play, Refused, Undecided, player_thing, set_duty
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.game import Post
from nomicbot.game.membership.addresses import reminder_address
from nomicbot.game.proposals.preview import trial_of
from nomicbot.game.proposals.records import Proposal, ProposalVersion, Proposed, Revised
from nomicbot.game.voting.questions import MAY_OPEN

QUIET, DAY = timedelta(days=2), timedelta(days=1)
_LOOK_BACK = 1000  # Entries of the journal.
_REPLY = re.compile(r"(?i)^(?:re: *|\[[^\]]*\] *)+")


def watch_debates(play: Play) -> None:
    """One duty looks at every debate once a day, for as long as any is lively."""
    begun = any(isinstance(event, (Proposed, Revised)) for event in play.state.events)
    if begun and not play.state[Duty].get("nudge", ""):
        set_duty(play, "nudge", "", play.time + QUIET)


def nudge_proponents(play: Play, due: Duty) -> None:
    debated = [p for p in play.state[Proposal].where("status", "debate") if _is_up_to_its_author(play, p)]
    posts = _posts_since(play, min(proposal.proposed for proposal in debated)) if debated else []
    quiet: dict[str, list[Proposal]] = {}
    for proposal in debated:
        silence = play.now - _last_word(play, proposal, posts)
        if silence < QUIET:
            set_duty(play, "nudge", "", play.now + DAY)
        elif silence < QUIET + DAY:
            quiet.setdefault(proposal.author, []).append(proposal)
    for author, proposals in quiet.items():
        if address := reminder_address(play.state, author):
            about = f"proposal-{proposals[0].number}" if len(proposals) == 1 else ""
            unclear = [proposal.number for proposal in proposals if trial_of(play, proposal).faults]
            play.notices.append(Notice("nudge", {"proposals": proposals, "unclear": unclear}, address, about))


def _is_up_to_its_author(play: Play, proposal: Proposal) -> bool:
    if all(player.name != proposal.author for player in play.players()):
        return False
    names: dict[str, Value] = {"proposal": Thing("proposal", proposal.number), "place": "official"}
    try:
        with play.rules.metered(), play.rules.aside():
            answer = play.rules.ask(MAY_OPEN, {**names, "player": player_thing(proposal.author)})
    except (Refused, Undecided):
        return False
    return bool(answer and answer.value)


def _posts_since(play: Play, time: datetime) -> list[Post]:
    posts = []
    for entry in range(play.entry, max(play.entry - _LOOK_BACK, 0), -1):
        if post := play.state[Post].get(entry):
            if post.time < time:
                break
            posts.append(post)
    return posts


def _last_word(play: Play, proposal: Proposal, posts: Sequence[Post]) -> datetime:
    """Its latest wording, or a later post that names it or keeps the subject under which it was made."""
    worded = play.state[ProposalVersion].need(proposal.number, proposal.revision).time
    subjects = {_REPLY.sub("", post.subject) for post in posts if post.time == proposal.proposed}
    titled = rf"|\b{re.escape(proposal.title)}\b" if proposal.title else ""
    named = re.compile(rf"\bproposal\s*#?0*{proposal.number}\b{titled}", re.IGNORECASE)
    times = (
        post.time
        for post in posts
        if play.now - post.time < QUIET + DAY  # An older one makes no difference.
        if _REPLY.sub("", post.subject) in subjects or named.search(f"{post.subject} {post.text}")
    )
    return max(worded, next(times, worded))

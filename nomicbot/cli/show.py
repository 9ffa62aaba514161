"""Commands that show a game and change nothing."""

import json
import sys
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from nomicbot.english.text import flatten, listed
from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.game.referee import Duty, Play
    from nomicbot.store import Store

_MOST_FAILURES = 10_000
_DUTIES = {
    "close": "close the vote on proposal {}",
    "take effect": "carry out proposal {}",
    "remind voters": "remind those who have not voted",
    "nudge": "remind proponents to start their votes",
    "late case": "tell the officers if CFJ {} is not judged",
    "remind judge": "remind the judge of CFJ {}",
    "entry": "end the objections to entry {}",
    "intent": "look at intent {}",
    "timer": "end a clause's timer",
    "report": "send the report",
    "ruleset": "allow the ruleset to be posted again",
    "by hand": "remind the officers of a rule",
    "digest": "mail the scribe's digest",
    "queue": "mail the officers' queue",
}


def export(context: typer.Context) -> None:
    """Print the whole state as JSON, secret votes included."""
    from nomicbot.game.referee import Display, all_votes
    from nomicbot.reports.export import public_state
    from nomicbot.service.game_folder import looking_at, opened

    with opened(context.obj) as (settings, store):
        display = Display(looking_at(settings, store))
        typer.echo(json.dumps(public_state(display, lambda number: all_votes(store.state, number)), indent=1))


def outbox(
    context: typer.Context,
    mbox: Annotated[bool, typer.Option("--mbox", help="Print the messages themselves, as an mbox.")] = False,
) -> None:
    """List all mail that the bot has written, oldest first, and say whom it has not reached."""
    from nomicbot.mail.archives import write_mbox
    from nomicbot.service.game_folder import opened

    with opened(context.obj) as (_, store):
        if mbox:
            write_mbox(sys.stdout.buffer, ((mail.written, mail.raw) for mail in store.outbox.all()))
            return
        unreached = _unreached(store)
        for mail in store.outbox.all():
            to = mail.recipients[0] if len(mail.recipients) == 1 else f"{len(mail.recipients)} members"
            typer.echo(
                f"{mail.written:%Y-%m-%d %H:%M}  {to}  {mail.subject}{unreached.get(mail.message_id, '')}"
            )


def _unreached(store: "Store") -> dict[str, str]:
    """What is to be said of each message that has not gone to all its recipients."""
    notes: dict[str, str] = defaultdict(str)
    for failure in store.outbox.failures(_MOST_FAILURES):
        notes[failure.message_id] += f"  [given up for {failure.address}: {flatten(failure.why)}]"
    for message_id, (owed, error) in store.outbox.unsent().items():
        whom = listed(owed) if len(owed) < 4 else f"{len(owed)} members"
        notes[message_id] += f"  [yet to reach {whom}{f': {flatten(error)}' if error else ''}]"
    return notes


def show(
    context: typer.Context,
    what: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT...",
            help="rules | full rules | rules as of DATE | rule 21 | diff DATE DATE | search WORDS | "
            "proposals | proposal 3 | cfj 1 | players | scores | status | ready-made | queue | help",
        ),
    ],
) -> None:
    """Show rules, proposals, scores, or the answer to any question that the bot takes by mail."""
    from nomicbot.game.referee import Display, ask_as_operator
    from nomicbot.service.game_folder import looking_at, opened
    from nomicbot.service.hosting.mailroom import Mailroom

    with opened(context.obj) as (settings, store):
        play = looking_at(settings, store)
        outcome = ask_as_operator(play, "scores" if what == ["players"] else " ".join(what))
        if outcome is None or outcome.section is None:
            raise Mistake(
                f'There is no "{" ".join(what)}" to show. `nomicbot show --help` lists what there is.'
            )
        text = Mailroom(settings, store).writer.write(f"parts/{outcome.section}", Display(play), outcome.data)
        typer.echo(text.body, nl=False)


def status(context: typer.Context) -> None:
    """Say how the game and the bot are doing."""
    from datetime import UTC, datetime

    from nomicbot.english.nouns import counted
    from nomicbot.game.referee import Case, next_duty, open_proposals, open_referrals
    from nomicbot.service.game_folder import looking_at, opened
    from nomicbot.service.hosting.rations import Rations
    from nomicbot.service.running.health import read_health
    from nomicbot.service.running.restoring import must_read_first

    with opened(context.obj) as (settings, store):
        play, state = looking_at(settings, store), store.state
        duty, backlog, health = next_duty(state), store.outbox.backlog(), read_health(settings.folder)
        mode = f"{settings.mode} list {settings.list.address}" + (
            ", in shadow mode" if settings.list.shadow else ""
        )
        cases = state[Case].where("status", "open")
        rows = {
            "Game": f"{play.game.name}, {play.game.status}; {mode}",
            "Game time": f"{state.time:%Y-%m-%d %H:%M} UTC, at entry {store.next_entry - 1}",
            "Players": len(play.players()),
            "Open": f"{counted(len(open_proposals(state)), 'proposals')}, {counted(len(cases), 'cases')}",
            "Next duty": f"{_in_words(play, duty)}, {duty.due:%Y-%m-%d %H:%M} UTC" if duty else "none",
            "Queue": f"{len(open_referrals(play))} for the officers (`nomicbot show queue`)",
            "Outbox": f"{backlog[0]} to send" + (f"; last error: {backlog[2]}" if backlog[2] else ""),
            **Rations(settings, store).status(datetime.now(UTC)),
            "Bot": health.summary(datetime.now(UTC)) if health else "has not run yet",
        }
        if must_read_first(settings, store):
            rows["Restored"] = "The messages since the backup are not played yet. Run the bot."
    for name, value in rows.items():
        typer.echo(f"{name + ':':11}{value}".replace("\n", "\n" + " " * 11))


def _in_words(play: "Play", duty: "Duty") -> str:
    from nomicbot.game.referee import Rule

    if duty.kind == "schedule":
        return f"do what {play.state[Rule].need(int(duty.subject.partition('/')[0])).name} has scheduled"
    return _DUTIES.get(duty.kind, duty.kind + " {}").format(duty.subject).strip()

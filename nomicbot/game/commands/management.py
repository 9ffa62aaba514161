"""An officer's commands over lists, players, offices and the life of the game."""

import re
from datetime import timedelta

from nomicbot.english.text import listed
from nomicbot.game.commands.personal import check_address_is_free
from nomicbot.game.commands.registry import Slots, answer, command
from nomicbot.game.duties import KINDS, set_duty
from nomicbot.game.messages import Mover, Notice, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.judgement import plan_judgement
from nomicbot.game.procedures.ledger import find_office
from nomicbot.game.procedures.membership import (
    address_of,
    admit,
    check_is_a_persons,
    check_name,
    dismiss,
    player_at,
)
from nomicbot.game.procedures.schedules import plan_report, plan_schedules
from nomicbot.game.procedures.voting import plan_close
from nomicbot.game.procedures.winning import end_game
from nomicbot.game.queue import close_referrals, open_referrals
from nomicbot.game.record.cases import Case, JudgeAssigned
from nomicbot.game.record.desk import Duty, Referral, ReferralClosed
from nomicbot.game.record.people import (
    AddressAdded,
    ListMarked,
    MailingList,
    OfficeFilled,
    Officer,
    OfficerNamed,
)
from nomicbot.game.record.proposals import Proposal, VoteOpened
from nomicbot.game.record.world import GamePaused, GameResumed, Remarked
from nomicbot.game.things import find_player, find_rule, player_named, whole


@command(
    "correction",
    "MAKE [LIST] <address:address> (OFFICIAL|<unofficial=UNOFFICIAL>) [WITH ID <id:words>]",
    "Say whether moves count on a list.",
)
def mark_list(play: Play, mover: Mover, slots: Slots) -> None:
    address, official = slots["address"].lower(), "unofficial" not in slots
    lists = play.state[MailingList]
    if not official and not any(other.official and other.address != address for other in lists.all()):
        raise Refused("At least one list must stay official.", hint="Make another list official first.")
    officers = (officer.address for officer in play.state[Officer].all())
    if player_at(play.state, address) or address in (*officers, play.setting.bot):
        raise Refused(f"{address} is the address of a person or of the bot, and cannot be a list's.")
    known = lists.get(address)
    list_id = slots.get("id") or (known.id if known else address.replace("@", "."))
    play.record(ListMarked(address, list_id.strip("<>").lower(), official))
    play.record(Remarked(f"The list {list_id} is {'official' if official else 'unofficial'}."))


_MORE_GUESTS = " ".join(f"[[,] [AND] <address{n}:address>]" for n in range(3, 11))


@command("desk", "INVITE <address:address> [AS <name:words>]", "Ask someone to play. They join by replying.")
def invite(play: Play, mover: Mover, slots: Slots) -> str:
    address, name = slots["address"].lower(), check_name(slots["name"]) if "name" in slots else ""
    known, namesake = player_at(play.state, address), player_named(play.state, name)
    if known and known.active:
        raise Refused(f"{address} already plays as {known.name}.")
    if namesake and namesake != known:
        raise Refused(f'The name "{namesake.name}" is taken.', hint="Leave out AS, and they can choose.")
    check_is_a_persons(play, address)
    host = mover.player.name if mover.player else f"The {mover.office}"
    play.notices.append(Notice("invitation", {"host": host, "name": name}, address, about="invitation"))
    return f"An invitation is on its way to {address}. They get nothing more unless they join."


@command("desk", f"INVITE <address1:address> [,] [AND] <address:address> {_MORE_GUESTS}")
def invite_several(play: Play, mover: Mover, slots: Slots) -> str:
    addresses = dict.fromkeys(address.lower() for address in slots.values())
    for address in addresses:
        invite(play, mover, {"address": address})
    return f"Invitations are on their way to {listed(addresses)}. They get nothing more unless they join."


@command("correction", "ADD PLAYER <name:words> [AT] <address:address>", "Make someone a player.")
def add_player(play: Play, mover: Mover, slots: Slots) -> None:
    address, former = slots["address"].lower(), player_named(play.state, slots["name"])
    if former and not former.active:
        check_address_is_free(play, address, former.name)
        play.record(AddressAdded(address, former.name))
    player = admit(play, slots["name"], address)
    play.notices.append(Notice("admitted", {"player": player}, address))


@command("correction", "REMOVE PLAYER <name:words>", "Take a player out of the game.")
def remove_player(play: Play, mover: Mover, slots: Slots) -> None:
    player = find_player(play.state, slots["name"])
    if not player.active:
        raise Refused(f"{player.name} has left already.")
    dismiss(play, player)


@command("correction", "ADD ADDRESS <address:address> FOR <name:words>", "Give a player another address.")
def add_address(play: Play, mover: Mover, slots: Slots) -> None:
    name, address = find_player(play.state, slots["name"]).name, slots["address"].lower()
    check_address_is_free(play, address, name)
    play.record(AddressAdded(address, name))
    play.record(Remarked(f"{name} has a new address."))


@command("correction", "HAND OVER TO <successor:words>", "Give your office to a player, or to an address.")
def hand_over(play: Play, mover: Mover, slots: Slots) -> None:
    assert mover.office
    name_officer(play, mover.office, slots["successor"])


def name_officer(play: Play, office: str, who: str) -> None:
    if found := re.fullmatch(r"<?([^\s@<>,;]+@[^\s@<>,;]+\w)>?", who):
        address, name = found[1].lower(), None
    else:
        name = find_player(play.state, who).name
        address = address_of(play.state, name) or ""
    if not address:
        raise Refused(f"{name} has no address.", hint=f"ADD ADDRESS name@example.org FOR {name}")
    check_is_a_persons(play, address)
    if play.state[Officer].get(office):
        news = f"The office of {office} passes to {name or 'a new holder'}."
    else:
        news = f"{name} is now the {office}." if name else f"The game now has a {office}."
    play.record(OfficerNamed(office, address))
    play.record(Remarked(news))
    play.notices.append(Notice("appointed", {"office": office}, address))


@command("correction", "APPOINT <name:words> AS <office:words>", "Fill an office that a rule creates.")
def appoint(play: Play, mover: Mover, slots: Slots) -> None:
    office = slots["office"].lower()
    if play.state[Officer].get(office):
        name_officer(play, office, slots["name"])
    else:
        holder = None if slots["name"].lower() == "nobody" else find_player(play.state, slots["name"]).name
        play.record(OfficeFilled(find_office(play, office), holder))


@command("correction", "PAUSE [THE GAME]", "Stop moves and deadlines.")
def pause(play: Play, mover: Mover, slots: Slots) -> None:
    if play.game.status != "playing":
        raise Refused(f"The game is {play.game.status} already.")
    play.record(GamePaused())


@command(
    "correction", "RESUME [THE GAME]", "Play on, after a pause or a mistaken end. Deadlines move to match."
)
def resume(play: Play, mover: Mover, slots: Slots) -> None:
    since = play.game.since
    if since is None:
        raise Refused("The game is neither paused nor over.")
    lost = play.time - since
    if play.game.winners:
        play.record(Remarked(f"The win of {listed(play.game.winners)} is withdrawn."))
    play.record(GameResumed())
    for planned in play.state[Duty].all():
        if planned.kind in ("schedule", "remind voters"):
            set_duty(play, planned.kind, planned.subject, None)
        elif planned.kind == "report":
            plan_report(play, planned.detail)
        elif not KINDS[planned.kind].always:
            set_duty(play, planned.kind, planned.subject, planned.due + lost, planned.detail)
    plan_schedules(play)
    for proposal in play.state[Proposal].where("status", "voting"):
        assert proposal.opened and proposal.closes
        play.record(VoteOpened(proposal.number, proposal.opened, proposal.closes + lost))
        plan_close(play, proposal.number, proposal.closes + lost)
    for case in play.state[Case].where("status", "open"):
        if case.judge and case.due and case.due > since:
            play.record(JudgeAssigned(case.number, case.judge, case.due + lost))
            plan_judgement(play, case.number, case.due + lost)


@command("correction", "DECLARE <names:words> [THE] (WINNER|WINNERS)", "End the game with a win.")
def declare_winners(play: Play, mover: Mover, slots: Slots) -> None:
    whole_name = player_named(play.state, slots["names"])
    names = [slots["names"]] if whole_name else re.split(r"\s*,\s*(?:and\s+)?|\s+and\s+", slots["names"])
    winners = [find_player(play.state, name).name for name in names]
    if play.game.status == "over":
        play.record(GameResumed(), quiet=True)
    end_game(play, winners, f"the {mover.office}'s declaration")


@command("correction", "END THE GAME", "End the game with no winner.")
def declare_the_end(play: Play, mover: Mover, slots: Slots) -> None:
    if play.game.status == "over":
        raise Refused("The game is over already.")
    end_game(play, (), f"the {mover.office}'s declaration")


@command("desk", "QUEUE", "All that needs a person.")
def show_queue(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("queue_items", items=open_referrals(play))


@command("desk", "DONE [(ITEM|ITEMS)] <numbers:numbers>", "Take items off the queue.")
def dismiss_items(play: Play, mover: Mover, slots: Slots) -> str:
    numbers = [whole(number) for number in slots["numbers"].split(",")]
    for number in numbers:
        item = play.state[Referral].get(number)
        if item is None or not item.open:
            raise Refused(f"The queue has no item {number}.", hint="QUEUE lists the items.")
        play.record(ReferralClosed(number))
    return f"Taken off the queue: item {listed(numbers)}."


@command(
    "desk", "REMIND ME OF RULE <rule:number> EVERY <days:number> (DAY|DAYS)", "For a rule applied by hand."
)
def remind(play: Play, mover: Mover, slots: Slots) -> str:
    rule, days = find_rule(play.state, slots["rule"]), whole(slots["days"])
    if not 1 <= days <= 3660:
        raise Refused("Give a number of days from 1 to 3660.")
    set_duty(play, "by hand", rule.id, play.time + timedelta(days=days), str(days))
    close_referrals(play, "prose", rule.id)
    return f"Every {days} days the queue will remind you of {rule.name}."


@command("desk", "STOP REMINDING ME OF RULE <rule:number>", "End those reminders.")
def stop_reminding(play: Play, mover: Mover, slots: Slots) -> str:
    rule = find_rule(play.state, slots["rule"])
    set_duty(play, "by hand", rule.id, None)
    close_referrals(play, "by hand", rule.id)
    return f"There will be no more reminders of {rule.name}."

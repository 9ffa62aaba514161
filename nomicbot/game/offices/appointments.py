"""Finding an office, and naming an officer."""

import re

from nomicbot.english.spelling import did_you_mean
from nomicbot.game.core import Notice, Play, Provision, Refused, find_player
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Officer, OfficerNamed
from nomicbot.game.ledger.awards import declared
from nomicbot.game.membership.addresses import address_of, check_is_a_persons


def offices(play: Play) -> list[str]:
    """The offices that the rules declare."""
    return declared(
        play, [Provision(rule, block) for rule, clause in play.law.clauses for block in clause.offices]
    )


def find_office(play: Play, name: str) -> str:
    """The office that a rule declares under a name, or a refusal."""
    known = offices(play)
    for office in known:
        if office.casefold() == name.casefold():
            return office
    raise Refused(f'No rule makes "{name}" an office.{did_you_mean(name, known)}')


def name_officer(play: Play, office: str, who: str) -> None:
    """Gives an office that commands the bot to a player or an address."""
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

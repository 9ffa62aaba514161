"""Moves that never end by themselves, each with words of the error that stops it."""

STEPS, DEEP = "steps", "too deep"
SUBJECT = "(the proposal numbered 1)"

RUNAWAYS = {
    "loops": ("while yes: end while.", STEPS),
    "numbers": ("let n be 9. while yes: set n to n times n. end while.", "digits"),
    "fractions": ("let n be 1/3. while yes: set n to n times n. end while.", "digits"),
    "texts": ('let t be "ab". while yes: set t to t plus t. end while.', "characters"),
    "lists": ("let l be [1]. while yes: set l to [l, l]. end while.", "deep"),
    "ranges": ("say the numbers from 1 to 999999999999.", "items"),
    "recursion": ("say the abyss of 1.", DEEP),
    "triggers": ('award 1 points to "Ping".', "setting one another off"),
    "swarms": ('award 1 points to "Swarm".', STEPS),
    "questions": (f"set the armed of the game to yes. say the electorate of {SUBJECT}.", "lead back"),
    "awards": ("while yes: award 1 points to the player. end while.", STEPS),
    "dice": ('while yes: let n be a roll from 1 to 2 for "fun". end while.', STEPS),
    "rules": ('while yes: enact a rule reading "More.". end while.', STEPS),
    "amendments": ('while yes: append "So 2 be it." to the rule numbered 28. end while.', STEPS),
    "trials": (
        'while yes: mark this rule as "odd". unmark this rule as "odd".'
        f" say the steps of {SUBJECT}. end while.",
        STEPS,
    ),
    "tallies": (f"while yes: let c be {SUBJECT} is certain. end while.", STEPS),
    "retrials": ("while yes: retry the first of open cases. end while.", STEPS),
    "referrals": ('let n be 0. while yes: set n to n plus 1. tell the officers "{n}". end while.', STEPS),
    "news": ('while yes: announce "Hear ye.". end while.', STEPS),
}

_PARTS = """
attribute armed of the game starting at no.
define abyss of n: answer the abyss of (n plus 1).
to decide who may vote where the game is armed: answer the electorate of the proposal.
when an award is made where holder is "Ping": award 1 points to "Pong".
when an award is made where holder is "Pong": award 1 points to "Ping".
when an award is made where holder is "Swarm":
  for each n in [1, 2, 3, 4]: award 1 points to "Swarm". end for.
"""


def rule(clause, prose="Anything may happen."):
    return f'Enact a new rule: "{prose}"\nClause:\n{clause}\nEnd clause.'


def arm(club, runaways=RUNAWAYS):
    """Makes each a move, "I unleash NAME", which first does something that must be undone."""
    moves = [
        f'move "I unleash {name}": award 1 points to the player. {body}'
        for name, (body, _) in runaways.items()
    ]
    club.propose("Repeal rule 29.")
    club.post("Alice", "I call for judgement: { This is wise. }")
    club.change(rule("\n".join([_PARTS, *moves])))

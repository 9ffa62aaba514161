"""Clauses that between them use every part of the grammar."""

ADOPTION = """
figure share is "two thirds".
to decide whether a proposal is adopted where the proposal is weighty:
    answer the votes for is at least share times the count of voters
    because "it needs {share} of all {the count of voters} players".
"""

CLOSING = """
figure days is "third".
to decide the close of a vote: answer the end of the day of (now plus days times 1 day).
"""

WEEKLY = """
figure sides is "six". figure payday is "Monday".
Note: one roll each, and it's "public". End note.
every payday at 00:00:
    for each p in players: award (a roll from 1 to sides for "points for {p}") points to p. end for.
"""

SHOP = """
figure colours is the list "Black, Red and Gold".
currency colours. office "Speaker".
attribute strength of a player starting at 3.
move "I purchase <amount:number> <colour:word> tokens" for anyone help "Buys tokens.":
    require amount is more than 0 else "Buy at least one.".
    if colour is not in colours: refuse "There is no {colour}.".
    otherwise if amount is 1: say "One {colour} token".
    otherwise: say "{amount} {colour} tokens".
    end if.
    award amount colour to the player for "a purchase".
    set the strength of the player to the strength of the player minus 1.
report "Token board": for each p in players: say "{p}: {the strength of p}". end for.
"""

LIFE = """
attribute live of the game starting at the set of [[1, 2], [2, 2], [3, 2]].
define generation of cells:
    let born be [].
    for each r in the numbers from 0 to 15: for each c in the numbers from 0 to 15:
        let around be 0.
        for each i in [-1, 0, 1]: for each j in [-1, 0, 1] where i is not 0 or j is not 0:
            if [r plus i, c plus j] is in cells: set around to around plus 1. end if.
        end for. end for.
        if around is 3 or around is 2 and [r, c] is in cells: set born to born joined with [[r, c]]. end if.
    end for. end for.
    answer the set of born.
when a rule is created where its number mod 5 is 0:
    set the live of the game to the generation of the live of the game.
    award 20 points to "The Inventor".
"""

LEADERS = """
figure goal is "100".
define leaders: answer each p in players where the score of p is at least goal.
before a vote is cast where place is "unofficial": refuse "Only an official list counts.".
once:
    let n be 0.
    while n is less than 3 and not some p in players has p is in leaders: set n to n plus 1. end while.
    say "It's   {if n is 3 then "three" else n}, {n times 2 for each p in players}".
"""

ALL = [ADOPTION, CLOSING, WEEKLY, SHOP, LIFE, LEADERS]

"""How fast clauses are read, run and stopped. From the project's root: python -m benchmarks.clauses"""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from nomicbot.clauses import LimitReached, Meter, Thing, parse, run
from tests.clauses import samples
from tests.clauses.toy import ADOPTED, ALICE, CAST, CLOSE, WORDS, Toy
from tests.club import TRIO, Club
from tests.game import runaways

SETUP = """let n be the numbers from 1 to 2000. let s be the set of n. let t be "ab c" padded to 9000.
    let w be ("w{i}" for each i in the numbers from 1 to 500). let ws be the set of w.
    let f be (i / 7 for each i in the numbers from 1 to 500 sorted by i * 37 mod 101)."""
RUNAWAYS = [
    "1", "1/3 + 2/7", "now plus 1 day", "the end of the day of now", "sorted n", "sorted f", "the set of f",
    "the first of s", "0 is in n",
    '"x" is in w', '"x" is in ws', '"x" is in players', "n is n", "n without n",
    '"{w}"', '"{now}"', "the words of t", "the letters of t", 't with " " replaced by ""', "the sum of f",
    "the largest of f", "i for each i in n", "some i in n has i is 0", "flattened n", "the score of 1",
    'the date written in "1 June 2001"', 'the number written in "sixty-six"', "999999 in words", "[[1, 2]]",
    "each i in f sorted by i", "1 is odd", "players", "1 is 1 and 2 is at least 1",
]  # fmt: skip


def timed(work, times=1):
    start = process_time()
    for _ in range(times):
        work()
    return (process_time() - start) / times * 1000


def runaway(expression):
    toy = Toy(f"once: {SETUP} while yes: let x be {expression}. end while.")

    def exhaust():
        with suppress(LimitReached):
            toy.once()

    return timed(exhaust), expression


def through_mail():
    """From a letter's arrival to its committed receipt, with the move undone."""
    with TemporaryDirectory() as folder:
        club = Club(Path(folder) / "game")
        club.join(*TRIO)
        runaways.arm(club)
        for name in runaways.RUNAWAYS:
            yield timed(lambda name=name: club.post("Bob", f"I unleash {name}.")), name
        club.close()


def main():
    print(f"{timed(lambda: __import__('lark')):7.1f} ms  import Lark")
    print(f"{timed(lambda: parse('', WORDS)):7.1f} ms  build the parser")
    print(f"{timed(lambda: [parse(source, WORDS) for source in samples.ALL * 5]):7.1f} ms  read 30 clauses")

    toy = Toy(samples.ADOPTION + samples.CLOSING + samples.LEADERS)
    clause = toy.clauses[0]
    tally = {"proposal": Thing("proposal", 2), "votes for": 2, "voters": tuple(toy.players)}
    vote = {"voter": ALICE, "place": "official"}
    asked = [(clause.answers[ADOPTED][0], tally), (clause.answers[CLOSE][0], {})]
    asked += [(clause.guards[CAST][0], vote)] * 2 + [(clause.definitions["leaders"], {})]
    five = timed(lambda: [run(block, toy, names, Meter()) for block, names in asked], 2000)
    print(f"{five:7.3f} ms  run five small blocks")

    print("The slowest endless loops, until the meter stops them:")
    for milliseconds, expression in sorted(map(runaway, RUNAWAYS), reverse=True)[:8]:
        print(f"{milliseconds:7.1f} ms  {expression}")

    print("Runaway moves in a real game:")
    for milliseconds, name in sorted(through_mail(), reverse=True):
        print(f"{milliseconds:7.1f} ms  {name}")


if __name__ == "__main__":
    main()

"""A small game for the clause language to play."""

from collections import Counter
from datetime import UTC, datetime

from nomicbot.clauses import ClauseError, Meter, Thing, Vocabulary, check, parse, run, show

WORDS = Vocabulary()
ALICE, BOB, CAROL = (Thing("player", name) for name in ("Alice", "Bob", "Carol"))
GAME = Thing("game", 0)

CREATED = WORDS.event("a rule is created", names={"rule": "rule"})
CAST = WORDS.event("a vote is cast", names={"voter": "player", "place": "text"})
AWARDED = WORDS.event("points are awarded", names={"holder": "any", "amount": "number"})
ADOPTED = WORDS.question(
    "whether a proposal is adopted",
    answer="truth",
    names={"proposal": "proposal", "votes for": "number", "voters": "list"},
)
CLOSE = WORDS.question("the close of a vote", answer="time", names={"proposal": "proposal"})
ANYTHING = WORDS.question("the result")

WORDS.fact("players")(lambda host: list(host.players))
WORDS.fact("the game")(lambda host: GAME)
WORDS.fact("the open proposals")(lambda host: {Thing("proposal", 2), Thing("proposal", 1)})
WORDS.fact("the holding of <holder:any> in <currency:label>")(lambda host, who, what: host.ledger[who, what])
WORDS.fact("a roll from <low:whole> to <high:whole> for <purpose:text>", chance=True)(lambda _, a, b, why: b)
WORDS.fact("<one:player> sits next to <other:player>")(
    lambda host, a, b: abs(host.players.index(a) - host.players.index(b)) == 1
)
WORDS.property("rule", "number")(lambda host, rule: rule.key)
WORDS.property("proposal", "number")(lambda host, proposal: proposal.key)
WORDS.property("proposal", "weighty")(lambda host, proposal: proposal.key % 2 == 0)
WORDS.property("proposal", "in debate")(lambda host, proposal: proposal.key == 1)
WORDS.property("proposal", "number of votes")(lambda host, proposal: 4)
WORDS.property("any", "score")(lambda host, holder: host.ledger[holder, "points"])
WORDS.effect("move <piece:any> to <station:text>")(lambda host, *values: host.log.append(values))
WORDS.effect("set cell <row:whole>, <column:whole> to <bit:whole>")(lambda host, *v: host.log.append(v))
WORDS.effect("reveal <text:text>")(lambda host, text: host.log.append(text))
WORDS.effect("end the game")(lambda host: host.log.append("over"))


@WORDS.effect("award <amount:number> <currency:label> to <holder:any> for <reason:text>")
@WORDS.effect("award <amount:number> <currency:label> to <holder:any>")
def award(host, amount, currency, holder, reason=None):
    host.ledger[holder, currency] += amount
    host.log += [reason] * bool(reason)
    host.fire(AWARDED, holder=holder, amount=amount)


class Toy:
    now = datetime(2024, 1, 2, 15, 30, tzinfo=UTC)  # a Tuesday
    zone = UTC

    def __init__(self, *sources):
        self.clauses = [parse(source, WORDS) for source in sources]
        self.players = [ALICE, BOB, CAROL]
        self.ledger, self.values, self.log, self.meter = Counter(), {}, [], Meter()

    def name_of(self, thing):
        return thing.key if thing.kind == "player" else f"{thing.kind.title()} {thing.key}"

    def attribute(self, holder, name):
        for clause in self.clauses:
            for attribute in clause.attributes:
                if attribute.name == name:
                    return self.values.get((holder, name), self.run(attribute.start).value)
        raise ClauseError(f'No rule declares "{name}".')

    def set_attribute(self, holder, name, value):
        self.attribute(holder, name)
        self.values[holder, name] = value

    def definition(self, name):
        return next(((c, c.definitions[name]) for c in self.clauses if name in c.definitions), None)

    def run(self, block, **names):
        return run(block, self, {name.replace("_", " "): value for name, value in names.items()}, self.meter)

    def fire(self, event, **names):
        for table in ("guards", "reactions"):
            for clause in self.clauses:
                for block in getattr(clause, table).get(event, []):
                    self.run(block, **names)

    def ask(self, question, **names):
        return self.run(self.clauses[0].answers[question][0], **names)

    def once(self):
        return self.run(self.clauses[0].once[0])


def value_of(expression, declarations=""):
    return Toy(f"{declarations} to decide the result: answer {expression}.").ask(ANYTHING).value


def shown(expression, declarations=""):
    return show(value_of(expression, declarations), Toy())


def problems(source, prose=None, attributes=(), definitions=()):
    return check(parse(source, WORDS), WORDS, prose, set(attributes), set(definitions))

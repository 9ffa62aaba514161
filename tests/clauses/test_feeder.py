"""The feeder reads Lark's private tables. This fails if a release of Lark changes what they mean."""

from nomicbot.clauses.syntax.feeder import Feeder, parser
from nomicbot.clauses.syntax.grammar import TERMINALS
from nomicbot.clauses.tree import SyntaxNode

CLAUSE = """
    HEADING _WHERE NAME COMPARE VALUE _COLON IF NOT NAME _OF NAME _COLON SAY TEXT_HEAD NAME TEXT_TAIL _DOT
    _END_IF _DOT ANSWER EACH WORD _IN NAME _WHERE VALUE ADD VALUE UNIT _DOT
"""


def test_the_feeder_accepts_what_larks_own_parser_does():
    ours, larks = Feeder("clause"), parser().parse_interactive("", "clause")
    for terminal in CLAUSE.split():
        ours.feed(SyntaxNode(terminal))
        larks.feed_token(SyntaxNode(terminal))
        assert {name for name in [*TERMINALS, "$END"] if ours.accepts(name)} == larks.accepts()

"""The grammar of clauses. Which terminal a word is depends on where it stands: see lexer.py."""

from nomicbot.clauses.values import UNITS
from nomicbot.clauses.vocabulary import Words

# "each", "some" and "if ... then" reach as far right as they can, because Lark settles conflicts by shifting.
GRAMMAR = """
clause: part*
part: FIGURE WORD IS WORD* TEXT _DOT                      -> figure
    | ATTRIBUTE WORD _OF WORD (_STARTING expr)? _DOT      -> attribute
    | DECLARE expr (_STARTING expr)? bound* _DOT          -> declaration
    | head condition _COLON body                          -> block
?head: HEADING
    | DEFINE WORD (_OF WORD ((_AND | _COMMA) WORD)*)?     -> define
    | MOVE TEXT WHO? (_HELP TEXT)?                        -> move
    | REPORT TEXT                                         -> report
condition: (_WHERE either)?
bound: NEVER expr

body: statement*
statement: LET WORD _BE expr _DOT                         -> let
    | SET unary _TO expr _DOT                             -> set
    | IF expr _COLON body otherwise _END_IF _DOT          -> branch
    | FOR_EACH source _COLON body _END_FOR _DOT           -> loop
    | WHILE expr _COLON body _END_WHILE _DOT              -> repeat
    | ANSWER expr (_BECAUSE expr)? _DOT                   -> answer
    | REQUIRE expr _ELSE expr _DOT                        -> require
    | REFUSE expr _DOT                                    -> refuse
    | SAY expr _DOT                                       -> say
    | STOP _DOT                                           -> stop
    | DO WORD (_OF sum ((_AND | _COMMA) sum)*)? _DOT      -> do
    | EFFECT _DOT                                         -> effect
otherwise: (_OTHERWISE_IF expr _COLON body)* (_OTHERWISE _COLON body)?
source: WORD _IN sum condition ordering
ordering: (_SORTED_BY sum DESCENDING?)?

?expr: either
    | either FOR_EACH source                              -> collect
?either: both (_OR both)*
?both: denial (_AND denial)*
?denial: sum
    | NOT denial                                          -> deny
    | sum COMPARE sum                                     -> compare
?sum: product
    | sum ADD product                                     -> arithmetic
    | sum SUFFIX                                          -> suffix
?product: span
    | product MULTIPLY span                               -> arithmetic
?span: unary
    | unary UNIT                                          -> duration
?unary: VALUE | NAME | TEXT | FACT
    | MINUS unary                                         -> negative
    | NAME _OF unary                                      -> of
    | ITS NAME                                            -> its
    | _OPEN expr _CLOSE
    | _OPEN expr (_COMMA expr)+ _CLOSE                    -> several
    | OPEN_LIST (expr (_COMMA expr)*)? _CLOSE_LIST        -> list
    | TEXT_HEAD expr (TEXT_MIDDLE expr)* TEXT_TAIL        -> text
    | EACH source                                         -> select
    | QUANTIFIER WORD _IN sum _HAS either                 -> quantify
    | IF expr _THEN expr _ELSE either                     -> choose
"""

# terminal: its spellings. A spelling stands for itself, or for the meaning after "=".
_SPELLINGS = {
    "FIGURE": "figure", "IS": "is", "ATTRIBUTE": "attribute|quiet attribute|secret attribute",
    "_STARTING": "starting at|starting as", "NEVER": "never below=floor|never above=cap",
    "DECLARE": "currency|office", "DEFINE": "define", "MOVE": "move|private move",
    "REPORT": "report", "_HELP": "help",
    "HEADING": "to decide|before|when|every|on|once",
    "WHO": "for players=players|for anyone=anyone|for officers=officers",
    "LET": "let", "_BE": "be", "SET": "set", "_TO": "to", "IF": "if", "_END_IF": "end if",
    "_OTHERWISE": "otherwise|else", "_OTHERWISE_IF": "otherwise if|else if",
    "FOR_EACH": "for each|for every", "_END_FOR": "end for", "WHILE": "while", "_END_WHILE": "end while",
    "ANSWER": "answer", "_BECAUSE": "because", "REQUIRE": "require", "_ELSE": "else|otherwise",
    "REFUSE": "refuse", "SAY": "say", "STOP": "stop", "DO": "do",
    "_OF": "of", "_IN": "in", "_WHERE": "where", "_SORTED_BY": "sorted by", "DESCENDING": "descending",
    "_OR": "or", "_AND": "and", "NOT": "not", "ITS": "its", "_THEN": "then", "_HAS": "has|have|where",
    "EACH": "each", "QUANTIFIER": "some|any=some|every|all=every|no",
    "COMPARE": "is|is not|is at least|is at most|is more than|is less than|is in|is not in|contains"
    "|does not contain|is before=is less than|is after=is more than|is greater than=is more than"
    "|is fewer than=is less than",
    "ADD": "plus|minus|+=plus|-=minus", "MULTIPLY": "times|divided by|mod|*=times|/=divided by",
    "MINUS": "minus|-", "UNIT": "|".join(f"{unit}|{unit}s={unit}" for unit in UNITS),
    "_DOT": ".", "_COLON": ":", "_COMMA": ",", "_OPEN": "(", "_CLOSE": ")",
    "OPEN_LIST": "[", "_CLOSE_LIST": "]",
}  # fmt: skip
_OTHER_TERMINALS = "WORD NAME VALUE FACT SUFFIX EFFECT TEXT TEXT_HEAD TEXT_MIDDLE TEXT_TAIL"
TERMINALS = [*_SPELLINGS, *_OTHER_TERMINALS.split()]
FIRST_SPELLING = {terminal: spellings.split("|")[0] for terminal, spellings in _SPELLINGS.items()}

RESERVED = frozenset([
    "and", "or", "not", "is", "in", "of", "if", "then", "else", "otherwise", "where", "because", "its",
    "each", "yes", "no", "nothing",
])  # fmt: skip


def _keywords() -> dict[str, list[tuple[Words, str, str]]]:
    """By first word, the longest first: the words, the terminal and the meaning."""
    table: dict[str, list[tuple[Words, str, str]]] = {}
    for terminal, spellings in _SPELLINGS.items():
        for spelling in spellings.split("|"):
            written, _, meaning = spelling.partition("=")
            words = tuple(written.split())
            table.setdefault(words[0], []).append((words, terminal, meaning or written))
    return {first: sorted(rows, key=lambda row: -len(row[0])) for first, rows in table.items()}


KEYWORDS = _keywords()

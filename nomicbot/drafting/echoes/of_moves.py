"""The things that rules commonly spell out about their own moves."""

from nomicbot.drafting.echoes.kinds import confirming

ECHOES_OF_MOVES = [
    confirming(
        "<target:",
        "not no need require necessary consent permission agree agreement approval accept ask refuse decline"
        " say"
        " matter choice recipient receiver target victim other end receive without whether like want it or"
        " object",
        r"\b(?:consent|permission|agree\w*|approval|say in|a say|refuse|decline|choice)\b",
        r"\b(?:not|no|without)\b",
        r"^(?!.*\b(?:may|can|must) not\b.*\bwithout\b|.*\bnot\b.*\bunless\b)",
    ),
    confirming(
        r'(?s)^(?!.*(?:ration |over the limit|"sold|is at most)).*move "',
        "buy sell purchase trade many much often afford like want wish please no limit repeat material hold"
        " own"
        " restriction maximum time quantity either",
        r"\bas (?:many|much|often)(?: \w+)? as they (?:can afford|like|want|wish|please|have)|\bno"
        r" (?:limit|maximum)\b",
    ),
    confirming(
        r"divided by \S+ rounded down",
        "not no give change remainder leftover left over rest excess odd waste lose keep refund return carry",
        r"\b(?:not (?:give|make)|no) change\b",
    ),
]

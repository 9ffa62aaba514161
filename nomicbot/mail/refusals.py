"""Whose fault it is when a server refuses mail, at once or in a bounce. Codes alone do not tell."""

import re

# The account may not send for now, though the code may say "permanent".
OVER_QUOTA = re.compile(
    r"(?i)\b5\.4\.5\b|sending (?:limit|quota)|limit for sending|rate.?limit|too many"
    r"|SubmissionQuota|RefuseQuota|OutboundSpam|\b5\.1\.90\b|daily limit"
)
SEND_LESS = "Lower smtp.per_minute or smtp.per_day."
_NOT_THE_ADDRESS = re.compile(
    rf"{OVER_QUOTA.pattern}|\b(?:4\.\d|5\.7)\.\d|\b5\.(?:1\.[078]|2\.[23])\b(?!.*unknown)"
    r"|(?<!in )\brelay|authenticat|sender (?:address|verif|rejected)|SendAs|again later|\bspam"
    r"|block(?:ed|list)|blacklist|quota|\bfull\b|\brate\b"
)
_THE_ADDRESS = re.compile(
    r"(?i)\b5\.(?:1\.(?:[1236]|10)|2\.1|4\.[14])\b"
    r"|no such (?:user|mailbox|recipient|address|domain)"
    r"|(?:unknown|invalid|bad|unroute?able|non-?existent) "
    r"(?:user|recipient|mailbox|address|local|destination)"
    r"|(?:user|recipient|mailbox|address|account|domain)[^.]{,40}?"
    r"(?:unknown|not found|n[o']t (?:exist|be found)|unavailable|disabled|discontinued|deactivated)"
    r"|n[o']t have an? \S+ account|not a valid mailbox"
)


def blames_the_address(words: str) -> bool:
    """Whether a server's answer says that the recipient's address is no good."""
    words = re.sub(r"\S*@\S*", "", words[:1000])
    return bool(_THE_ADDRESS.search(words)) and not _NOT_THE_ADDRESS.search(words)

"""What lists and programs put around a letter's text."""

import re

_TAIL = 2_000
# Mailman's underscores and groups.io's rule may be glued to the last line.
_RULE = re.compile(r"(?:_{20,}+|(?:-=){4,}+-?|--~[-~]++|-- |^([-=_*])\1++)[ \t]*+\n", re.MULTILINE)
_RULE_SIGNS = [
    (pair[0], pair) for pair in ("--", "__", "-=", "==", "**")
]  # One character is quicker to find.
_FOOTER = re.compile(
    r"(?i)\s*+(?:"
    r"\S+(?: \S+){,3} mailing[ -]list(?: -- \S+)? *\n"  # Mailman
    r"|(?:mailing[ -]?liste|liste de diffusion|lista de (?:correo|discussão)) \S+(?: -- \S+)? *\n"
    r"|you (?:received|are receiving|receive) this (?:message|e-?mail) because"  # Google Groups
    r"|sie erhalten diese nachricht, weil|vous recevez ce message,? (?:car|parce)|has recibido este mensaje"
    r"|groups\.io links|links: you receive all"
    r"|(?:to )?(?:unsubscribe|leave (?:this|the) list|be removed)\b"  # Sympa, mlmmj, ezmlm and LISTSERV
    r")"
)
_LINK = re.compile(r"\w@\w|https?://|\w at \w+\.\w")
_SCRUBBED = re.compile(r"(?:^|\n)-{14} next part -{14} *\n(?:An? [^\n]* (?:scrubbed|removed) ?\.\.\.)")
_SIGNED = re.compile(r"(?m)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:(?:Hash|Charset): .*\n)*+\n?")
_DEVICE = re.compile(
    r"(?i)(?:sent (?:from|with|via|using)|get|envoyé (?:de|depuis)|von meinem|enviado d\w+|inviato da\w*"
    r"|verzonden \w+|verstuurd vanaf|sendt fra|skickat från)(?: [\w-]+){,4}"
    r" (?:i(?:phone|pad|pod|os)|android|blackberry|galaxy|samsung|(?:smart)?phone|mobile|outlook|\w*mail)\b"
    r"(?: [\w-]+){,4}\.?(?: ?<\S+>)?"
)


def without_footers(text: str) -> str:
    if " next part " in text and (scrubbed := _SCRUBBED.search(text)):  # Pipermail
        text = text[: scrubbed.start()]
    rules = list(_RULE.finditer(text, max(0, len(text) - _TAIL))) if _has_rule(text) else []
    for rule in reversed(rules):  # A post that passed through two lists has two footers.
        rest = text[rule.end() :]
        if _FOOTER.match(rest) and _LINK.search(rest) and _is_all_footer(rest):
            text = text[: rule.start()]
    if "PGP" in text and (signed := _SIGNED.search(text)):
        inside, _, signature = text[signed.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")
        after = signature.partition("-----END PGP SIGNATURE-----")[2]
        text = text[: signed.start()] + re.sub(r"(?m)^- ", "", inside) + after
    return text


def _has_rule(text: str) -> bool:
    return any(mark in text and pair in text for mark, pair in _RULE_SIGNS)


def _is_all_footer(text: str) -> bool:
    """A footer that was pasted into a letter has the sender's words below it, and those must stay."""
    paragraphs = [paragraph for paragraph in re.split(r"\n[ \t]*\n", text) if re.search(r"\w", paragraph)]
    return "}" not in text and all(_LINK.search(paragraph) for paragraph in paragraphs[1:])


def is_device_signature(line: str) -> bool:
    return len(line) < 120 and bool(_DEVICE.fullmatch(line.strip()))

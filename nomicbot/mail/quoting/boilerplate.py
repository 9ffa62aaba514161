"""What programs and employers add to a sender's words: warnings above, and notices and slogans below."""

import re

_APPS = (
    r"i(?:phone|pad|pod|os)|android|blackberry|galaxy|samsung|huawei|xiaomi|pixel|(?:smart)?phone|mobile"
    r"|tablet|outlook|aol|spark|superhuman|nine|thunderbird|tuta\w*|mailspring|windows|\w*mail"
)
# A make or a model, or a small word between them. A word in capitals may be a vote.
_BRAND = (
    r"(?:(?![A-Z]{3,}\b|I )[A-Z\d][\w&/®-]*+,?|AOL|LTE|GMX|i(?:Phone|Pad|OS)|smartphone|device|app"
    r"|secure|e?mail|with|my|an?|the|all|new|for|on|mon|pour|de|mi|meu|para|für|gesendet|mijn|min)"
)
_SLOGAN = (
    r"(?:[Ss]ent (?:securely )?(?:from|with|via|using)|Get|Secured with|Envoyé (?:de|depuis|avec|à partir)"
    r"|Von meinem|Gesendet (?:von|mit)|Enviado (?:d\w+|con)|Inviato da\w*|Verzonden \w+|Sendt fra)"
    rf"(?: {_BRAND}){{,6}} (?i:{_APPS})\b(?: {_BRAND}){{,8}}[.,:]?"
    r"(?: (?:- )?(?i:please )?(?i:excuse|forgive|pardon) [a-z ]{,40}\.?)?"
    r"|Yahoo Mail ?[:–-] [\w, ]{,60}\.?|Virus-free\. ?(?:www\.\S+)?"
    r"|This e-?mail has been (?:checked|scanned) (?:for viruses )?by .{,120}|www\.(?:avast|avg)\.com"
    r"|[A-Z][\w&.,' -]{,80} (?:[Rr]egistered|incorporated) in (?:England|Scotland|Ireland|the UK)\b.{,300}"
    r"|Please consider the environment before printing.{,40}"
)
_ALARM = r"\W{,5}+(?:(?:caution|warning|attention|alert|notice|note|achtung|external(?: e?-?mail)?+)\W{1,6}+)"
_WARNING = (
    rf"(?i:{_ALARM}{{,3}}(?:this (?:e-?mail|message) (?:has |was )?(?:originat\w+|sent|came|comes|is) "
    r"(?:from )?(?:an? |someone )?(?:outside|external|untrusted)"
    r"|(?:do not|don't) (?:click|open) .{,60}(?:links?|attachments?)\b.{,60}\bunless"
    r"|(?:you|some people who received this message) don['’]t often get e-?mail from"
    r"|diese e-?mail (?:stammt|kommt) von (?:außerhalb|einem externen))(?:(?!(?-i: I )).){,400}"
    rf"|{_ALARM}?external (?:e-?mail|sender|message)(?:\W{{1,5}}+(?:\w+ ){{,3}}caution.{{,200}})?\W{{,5}}+"
    r"|[\[*(<]{1,5} ?(?:caution: )?external ?[\]*)>]{1,5})"
)
_ADDED_LINE = re.compile(rf"{_SLOGAN}|(?P<warning>{_WARNING})")
_LINK = re.compile(r"\[([^\[\]]{1,60})\]\(https?://[^\s()]++\)| ?<https?://[^\s<>]++>")
# Samsung's text part has no line breaks.
_GLUED_SLOGAN = re.compile(r"(?<=[^\s\"'(\[“])Sent from (?:my|Samsung) [\w ,&-]{1,60}\.?\s*$")

_NOTICE = re.compile(
    r"(?i)\W{,5}+(?:(?:\w+ ){,2}(?:notice|disclaimer|confidential\w*|important|warning|note)\W{1,5}+)?"
    r"(?:(?:this|the (?:information|contents?)(?: \w+){,3} (?:this|the)) (?:\w+ )?"
    r"(?:e-?mail|message|communication|transmission)"
    r"|the information transmitted|if you (?:are not the|have received this|received this)"
    r"|diese (?:e-?mail|nachricht)|ce (?:message|courriel|mail)|este (?:mensaje|correo)"
    r"|dit (?:bericht|e-?mail))\b"
)
_SECRECY = re.compile(r"(?i)confiden[ct]i|privileged|prohibited|vertraulich|vertrouwelijk|\bdelete\b|solely")
_ADDRESSEE = re.compile(
    r"(?i)addressee|recipient|\bintended\b|in error|by mistake|adressat|empfänger|destinat|geadresseerd"
)
_LEGAL = re.compile(
    rf"{_SECRECY.pattern}|{_ADDRESSEE.pattern[4:]}|liabil|\bvirus|unauthori[sz]ed|disclos"
    r"|registered (?:in|office)|the sender|opinions expressed"
)
_HEADING = re.compile(
    r"(?i)\s*+|[-_=*]{20,}+\s*+"
    r"|\W*+(?:(?:legal|e-?mail|confidentiality|important) )?(?:disclaimer|notice)\W*+"
)
_LONGEST_NOTICE = 30  # Lines.
_WRAPPED = 55


def without_boilerplate(lines: list[str]) -> list[str]:
    """A run of the sender's lines. Whatever they typed below a notice stays."""
    kept: list[str] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if not line or (line.startswith("I ") and "Sent from " not in line):
            kept.append(line)
            index += 1
            continue
        end = _gateway_end(lines, index, kept) or _notice_end(lines, index)
        bare = _LINK.sub(r"\1", line).strip() if len(line) < 1_000 else ""
        if end:
            while kept and _HEADING.fullmatch(kept[-1]) and _is_unpaired(kept):
                kept.pop()
            kept.append("")
        if not end and (added := _ADDED_LINE.fullmatch(bare)):
            end = _sentence_end(lines, index) if added["warning"] else index + 1
        if not end:
            kept.append(_GLUED_SLOGAN.sub("", line) if "Sent from " in line else line)
        index = end or index + 1
    return kept


def _is_unpaired(above: list[str]) -> bool:
    """A rule above a notice is the notice's, unless it closes one that the sender drew."""
    return not above[-1].strip() or above[-400:].count(above[-1]) % 2 == 1


def _gateway_end(lines: list[str], start: int, above: list[str]) -> int | None:
    """Proofpoint fences its banner, and puts a preview of the letter above it."""
    if "pfptBannerStart" not in lines[start]:
        return None
    fenced = enumerate(lines[start : start + _LONGEST_NOTICE], start + 1)
    end = next((after for after, line in fenced if "pfptBannerEnd" in line), None)
    if end and "".join("".join(lines[end : end + 40]).split()).startswith(
        "".join("".join(above).split())[:20]
    ):
        above.clear()
    return end


def _notice_end(lines: list[str], start: int) -> int | None:
    if not _NOTICE.match(lines[start]) or not _ADDRESSEE.search(" ".join(lines[start : start + 6])):
        return None
    end = _sentence_end(lines, start)
    while end < min(len(lines), start + _LONGEST_NOTICE):
        first = end + (not lines[end].strip() and end + 1 < len(lines))
        further = _sentence_end(lines, first)
        if lines[first].startswith("I ") or not _LEGAL.search(" ".join(lines[first:further])):
            break
        end = further
    text = " ".join(lines[start:end])
    return end if _SECRECY.search(text) and _ADDRESSEE.search(text) else None


def _sentence_end(lines: list[str], start: int) -> int:
    """After the first line that was not wrapped in the middle of a sentence."""
    end = start + 1
    while (
        end < min(len(lines), start + _LONGEST_NOTICE)
        and len(lines[end - 1]) >= _WRAPPED
        and lines[end - 1].rstrip()[-1:] not in ".!]*"
        and lines[end].strip()
        and not lines[end].startswith("I ")
        and not lines[end][:3].isupper()
        and not lines[end][0].isdigit()
    ):
        end += 1
    return end

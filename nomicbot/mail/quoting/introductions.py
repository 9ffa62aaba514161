"""The lines with which mail clients introduce an earlier message. To add a language, add its words here."""

import re
from enum import Enum
from typing import NamedTuple


class IntroductionKind(Enum):
    ATTRIBUTION = "attribution"  # "On Monday, Bob wrote:". Quote marks usually follow.
    HEADERS = "headers"  # "From: ... Sent: ...". The earlier message usually follows unmarked.
    FORWARD = "forward"


class Introduction(NamedTuple):
    kind: IntroductionKind
    end: int  # The first line after it.
    certain: bool = True  # Only a program would have written it.


_WROTE = (
    "wrote|writes|said|schrieb|geschrieben|schreibt|a écrit|escribió|escreveu|ha scritto|scrisse"
    "|schreef|geschreven|skrev|skreiv|skrifaði|kirjoitti|kirjutas|napisał|napisała|pisze"
    "|napsal|napsala|napísal|napisao|írta"
    "|a scris|va escriure|yazdı|rašė|rakstīja|έγραψε|написал|написала|писал|писала|пишет|написав|пише"
    "|написа|menulis|đã viết|כתב|كتب|نوشت|लिखा"
)
_WROTE_UNSPACED = "写道|寫道|書きました|のメッセージ|のメール|작성|เขียนว่า"
_ON = "On|At|Am|Le|El|Em|Il|Il giorno|In data|Op|Den|Den dag|På|Dne|Dňa|Dnia|W dniu|Dana|În|Pe|Pada|Vào|Στις"
_ON += "|В|A|No dia|Þann|בתאריך|في"
_FIELDS = {
    "from": "from|von|de|da|van|fra|från|frá|od|lähettäjä|feladó|kimden|de la|от|от кого|від|από|dari|từ"
    "|发件人|寄件者|寄件人|差出人|送信者|보낸 사람|보낸사람|מאת|من",
    "date": "sent|date|gesendet|datum|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|enviado em"
    "|fecha|data|inviato|verzonden|sendt|dato|skickat|wysłano|wysłane|odesláno|odoslané|lähetetty|päiväys"
    "|elküldve|küldve|dátum|gönderildi|gönderilen|tarih|trimis|отправлено|дата|надіслано|στάλθηκε|dikirim"
    "|đã gửi|发送时间|日期|时间|寄件日期|送信日時|日時|보낸 날짜|날짜|נשלח|تاريخ الإرسال",
    "to": "to|an|à|a|pour|para|aan|til|till|do|komu|vastaanottaja|címzett|kime|către|кому|προς|kepada|đến"
    "|收件人|收件者|宛先|받는 사람|받는사람|אל|إلى",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|emne|ämne|temat|předmět|predmet"
    "|aihe|tárgy|konu|subiect|тема|θέμα|subjek|chủ đề|主题|主旨|件名|제목|נושא|الموضوع",
}
_ORIGINAL = (
    "original (?:message|e-?mail)|reply message|ursprüngliche nachricht|original-?nachricht"
    "|(?:message|e-?mail) d['’]origine|(?:message|mensaje|mensagem|missatge) original|messaggio originale"
    "|oorspronkelijk bericht|origineel bericht|(?:oprindelig|original) meddelelse|opprinnelig melding"
    "|ursprungligt meddelande|originalmeddelande|alkuperäinen viesti|oryginalna wiadomość"
    "|wiadomość oryginalna|původní (?:zpráva|e-mail)|eredeti üzenet|(?:özgün|orijinal) (?:ileti|mesaj)"
    "|исходное сообщение|原始邮件|原始郵件|邮件原件|元のメッセージ|원본 (?:메시지|메일)"
)
_FORWARDED = (
    "(?:(?:begin|start of) )?forwarded (?:message|by)(?: .{1,150}?)?|weitergeleitete nachricht"
    "|anfang der weitergeleiteten (?:nachricht|e-mail)|(?:début du )?message (?:transféré|réexpédié)"
    "|(?:inicio del )?mensaje reenviado|(?:início da )?mensagem (?:re)?encaminhada"
    "|(?:inizio )?messaggio inoltrato|(?:begin )?doorgestuurd bericht|vidarebefordrat (?:meddelande|mejl)"
    "|(?:start på )?videresendt (?:meddelelse|melding|besked)|välitetty viesti|wiadomość przekazana.{,20}?"
    "|přeposlaná zpráva|пересылаемое сообщение|пересланное сообщение|转发的?邮件|転送メッセージ|전달된 메시지"
)

QUOTE_MARKS = re.compile(r"[ \t]*+(?:[>＞]|[A-Z][A-Za-z]{,11}>(?= |$))(?:[ \t]*+[>＞])*+ ?")

_ROLES = {label: role for role, labels in _FIELDS.items() for label in labels.split("|")}
_LABELLED = re.compile(r"\*?([^\W\d][^\d:：*@]{,24}?) ?\*?[:：]\*?(.*)")
_BANNER = re.compile(
    rf"(?i)([-_=*—‐]{{2,}}+)? ?(?:({_ORIGINAL})|{_FORWARDED})"
    r" ?(?(1)[-_=*—‐]*+(?::|(?<=--) ?\w+ ?: .*)?|:)"  # Samsung runs the headers on after the dashes.
)
_FORWARD_END = re.compile(r"(?i)\s*+-{2,}+ ?end (?:of )?forwarded message ?-*+\s*+")
_REPLY_ABOVE = re.compile(r"(?i)\W{2,}+(?:please )?(?:reply|write|type your reply) above this line\W*")
_VERBS = frozenset(verb.split()[-1] for verb in _WROTE.split("|"))
_UNSPACED_VERB = re.compile(_WROTE_UNSPACED)
_WORD = re.compile(r"[^\s\d!-@]++")
_DAY = (
    r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}|\d{4} ?[年년]|\d{4}\.? [^\W\d]{3,}\.? \d{1,2}\b"
    r"|\d{1,2}(?:\.|st|nd|rd|th)?(?: de)?[ -][^\W\d]{3,}\.?,?(?: de)?[ -](?:19|20)\d\d\b"
    r"|\b[^\W\d]{3,}+\.? \d{1,2}(?:st|nd|rd|th)?,? (?:19|20)\d\d\b"
)
_DATE = re.compile(_DAY)
_CLOCK = re.compile(r"\b\d{1,2}[:h]\d\d\b|kl\.? \d")
_ADDRESS = re.compile(r"[\w.+=-]@[\w-]+\.\w|<[\w.+-]+ at [\w-]+\.\w")
_WEEKDAY = r"(?:[^\W\d][^\s\d]{,13} )?"
_DATE_FIRST = re.compile(
    rf"[-* ]*(?:(?:{_ON}) |[在于於] ?)?{_WEEKDAY}(?:(?:den|the|\d\d?:\d\d(?: [AP]M)?) )?(?:{_DAY})"
    r"|On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? (?:\w+ )?\d"
)
_NAME = r"(?:\"[^\"]{1,80}\"|(?!I )[^\s<]{1,60}+(?: [^\s<]{1,30}+){,5}?)"
_NAME_FIRST = re.compile(
    rf"[-* ]*(?:{_NAME} ?[<(\[](?:$|[^\s@]+(?:@| at ))|<?[^\s@]+@"
    r"|In (?:article|message) <)"
)
_NAME_WROTE = re.compile(
    rf"(?:Quoting .{{1,80}}|(?!I |As )[^\s:]{{1,40}}(?: (?:[^\sa-z\d][^\s:]*|via|van|von|de)){{,5}}"
    rf" (?:{_WROTE})"
    r"(?:\(a\))?(?: (?:on|am|le|op|den) .{,15}\d.{,40})?) ?(?::|\.\.\.)"
)
_GLUED = re.compile(rf"(?:On|Am|Le|El|Op) {_WEEKDAY}(?:{_DAY})|-(?<!--)-{{4,}}+ ?(?i:{_ORIGINAL})")
_SENTENCE_END = re.compile(r"(?:[!?]|(?:\w{5}|[A-Z]{3})\.)$")
_OWN_WORDS = re.compile(r"\bI [a-z]{3}|\b(?:FOR|AGAINST|PRESENT)\b")
_LONGEST = 300
# Yahoo's apps indent the attribution, and start the earlier message on the same line.
_RUN_ON = re.compile(r"(?m)^ {1,4}+(\S.{,200}?<[^\s<>@]++@[^\s<>]++> ?[^<>:\n]{,40}+:) {2,}+(?=\S)")


def with_attributions_apart(text: str) -> str:
    """The text, with a line of its own for an attribution that runs on into what it introduces."""
    if ":  " not in text:
        return text
    return _RUN_ON.sub(lambda found: f"{found[1]}\n" if _CLOCK.search(found[1]) else found[0], text)


def find_introduction(lines: list[str], start: int) -> Introduction | None:
    line = lines[start].strip()
    if line.startswith("I ") or (len(line) > _LONGEST and not line.startswith("--")):
        return None
    line = line[:_LONGEST]
    if banner := _BANNER.fullmatch(line):
        block = _header_block(lines, start + 1) if start + 1 < len(lines) else None
        return Introduction(
            IntroductionKind.HEADERS if banner[2] else IntroductionKind.FORWARD,
            block.end if block else start + 1,
        )
    if _REPLY_ABOVE.fullmatch(line):
        return Introduction(IntroductionKind.HEADERS, start + 1)
    return _header_block(lines, start) or _attribution(lines, start)


def ends_forward(line: str) -> bool:
    return bool(_FORWARD_END.fullmatch(line))


def glued_at(line: str) -> int | None:
    """Where an introduction may start inside a line, since some phones put no line break before it."""
    found = _GLUED.search(line, max(1, len(line) - _LONGEST)) if len(line) > 30 else None
    return found.start() if found and line[: found.start()].strip("-* \t") else None


def _header_block(lines: list[str], start: int) -> Introduction | None:
    """Labelled lines such as From and Sent. "From: Alice / To: Bob" alone is a player's own transfer."""
    if not _LABELLED.match(lines[start].strip()):
        return None
    values: dict[str, str] = {}
    labelled: list[str] = []
    end, gap = start, 0
    for index in range(start, min(start + 16, len(lines))):
        line = lines[index].strip()
        field = _LABELLED.match(line)
        role = _ROLES.get(field[1].lower()) if field else None
        if field and (role or not gap) and role not in values:
            labelled.append(field[2][:_LONGEST])
            end, gap = index + 1, 0
            if role:
                values[role] = labelled[-1]
            # "Proposal: ..." above a block is the sender's own line.
            if index == start and not role and not _ADDRESS.search(labelled[0]):
                return None
        elif not labelled or (gap := gap + 1) > 2 or line.startswith(">"):
            break
    if len(labelled) < 2:
        return None
    if "from" not in values or labelled[0] not in values.values():
        # In an unknown language the shape tells: sender, time, recipient and subject.
        dated = len(labelled) >= 4 and _DATE.search(labelled[1]) and _CLOCK.search(labelled[1])
        return (
            Introduction(IntroductionKind.HEADERS, end, False)
            if dated and _ADDRESS.search(labelled[0])
            else None
        )
    addressed = bool(_ADDRESS.search(values["from"]))
    timed = bool(_CLOCK.search(values.get("date", "")))
    if len(values) == 4 or (len(values) == 3 and (addressed or timed)) or (addressed and timed):
        return Introduction(IntroductionKind.HEADERS, end, addressed or timed)
    if addressed and values.keys() & {"date", "subject"}:
        return Introduction(IntroductionKind.HEADERS, end, False)
    return None


def _attribution(lines: list[str], start: int) -> Introduction | None:
    text = lines[start].strip()[:_LONGEST]
    date_first = bool(_DATE_FIRST.match(text))
    if not date_first and not _NAME_FIRST.match(text):
        if _NAME_WROTE.fullmatch(text) and not _OWN_WORDS.search(text):
            timed = bool(_DATE.search(text) and _CLOCK.search(text))
            if timed or quote_follows(lines, start + 1):
                return Introduction(IntroductionKind.ATTRIBUTION, start + 1, timed)
        return None
    for end in range(start + 1, min(start + 6, len(lines)) + 1):
        if _OWN_WORDS.search(text.replace("I wrote", "")):
            return None
        verb, addressed = _has_verb(text), bool(_ADDRESS.search(text))
        dated, timed = bool(date_first or _DATE.search(text)), bool(_CLOCK.search(text))
        if text.endswith((":", "：")) or (verb and _has_verb(text.rstrip("-. ").rpartition(" ")[2])):
            if verb and (dated or addressed):
                return Introduction(IntroductionKind.ATTRIBUTION, end, dated and (addressed or timed))
            if dated and addressed and timed:
                return Introduction(IntroductionKind.ATTRIBUTION, end, date_first)
            led = (dated or text.startswith("Quoting ")) and quote_follows(lines, end)
            return Introduction(IntroductionKind.ATTRIBUTION, end, False) if led else None
        following = lines[end].strip() if end < len(lines) else ""
        unclosed = text.count("<") > text.count(">")
        if date_first and addressed and text.endswith(">") and not unclosed and not _has_verb(following):
            return Introduction(
                IntroductionKind.ATTRIBUTION, end, timed
            )  # Older Gmail ends with the address.
        # The rest may have been wrapped, even so that the address's closing ">" starts a line.
        if following.startswith(">") and not unclosed:
            return None
        if not following and not (end + 1 < len(lines) and lines[end + 1].lstrip().startswith("<")):
            return None
        if _SENTENCE_END.search(text) or len(text) + len(following) > _LONGEST:
            return None
        if date_first and _DATE_FIRST.match(following):
            return None
        if not date_first and not (verb or unclosed or _has_verb(following[:12])):
            return None
        text = f"{text} {following}".strip()
    return None


def _has_verb(text: str) -> bool:
    if not _VERBS.isdisjoint(_WORD.findall(text[:_LONGEST].lower())):
        return True
    return not text.isascii() and bool(_UNSPACED_VERB.search(text))


def quote_follows(lines: list[str], start: int) -> bool:
    following = next((line for line in lines[start : start + 12] if line.strip()), "")
    return bool(QUOTE_MARKS.match(following)) or following.lstrip().startswith("|")

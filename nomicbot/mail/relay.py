"""The members' copy of a post, when the bot is the list."""

from urllib.parse import quote

from nomicbot.mail.compose import bracketed, header, mailbox, phrase, thread_headers
from nomicbot.mail.headers import RAW_FIELD, normalised, split_head
from nomicbot.mail.letter import LOOP_HEADER, Letter

# All else is dropped: old signatures and verdicts, Bcc, delivery traces, read receipts, forged List-*.
_KEPT = (
    b"date",
    b"mime-version",
    b"content-type",
    b"content-transfer-encoding",
    b"content-disposition",
    b"content-language",
)


def list_headers(
    *, list_address: str, list_id: str, list_name: str, bot_address: str, leaving: str = "UNSUBSCRIBE"
) -> tuple[tuple[str, str], ...]:
    bot = quote(bot_address, safe="@+")
    # An encoded name would take the id into the encoding with it, and filters look for the id.
    name = phrase(list_name) if list_name.isascii() and list_name.strip() else ""
    return (
        ("List-Id", f"{name} <{list_id}>".strip()),
        ("List-Post", f"<mailto:{quote(list_address, safe='@+')}>"),
        ("List-Help", f"<mailto:{bot}?subject=HELP>"),
        ("List-Unsubscribe", f"<mailto:{bot}?subject={quote(leaving)}>"),
        ("Precedence", "list"),
    )


def relayed(
    raw: bytes,
    letter: Letter,
    *,
    list_address: str,
    list_id: str,
    list_name: str,
    bot_address: str,
    sender_address: str,
    author_name: str,
    message_id: str,
    leaving: str = "UNSUBSCRIBE",
) -> bytes:
    """From names the bot's own address, so that DMARC passes. Only the body's line ends may change."""
    head, body = split_head(normalised(raw))
    kept: dict[bytes, bytes] = {}
    for field in RAW_FIELD.finditer(head):
        if (name := field[1].lower()) in _KEPT:
            kept.setdefault(name, field[0].replace(b"\r", b" ").replace(b"\0", b"") + b"\n")
    # Members answer the copy and the author knows the original, so the copy refers to the original.
    original = [letter.message_id] if letter.message_id and letter.message_id != message_id else []
    threading = thread_headers([*letter.thread[:-1], *original, *letter.thread[-1:]])
    lists = list_headers(
        list_address=list_address,
        list_id=list_id,
        list_name=list_name,
        bot_address=bot_address,
        leaving=leaving,
    )
    written = [
        f"From: {mailbox(f'{author_name[:100]} via {list_name}', sender_address)}\n",
        f"To: {mailbox('', list_address)}\n",
        f"Reply-To: {mailbox('', list_address)}\n",
        header("Subject", letter.subject),
        f"Message-ID: {bracketed(message_id)}\n",
        *threading,
        *(header(name, value) for name, value in lists),
        header(LOOP_HEADER, bot_address),
    ]
    return b"".join(["".join(written).encode(), *kept.values(), b"\n", body])

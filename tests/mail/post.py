"""Builds messages for the tests."""

from pathlib import Path

from nomicbot.mail.decode import decode

FIXTURES = Path(__file__).parent / "fixtures"
USUAL = {
    "from_": "Alice <alice@example.org>",
    "to": "game@lists.example.org",
    "subject": "Hats",
    "date": "Tue, 09 Jan 2024 10:00:00 +0000",
    "message_id": "<1@example.org>",
    "content_type": "text/plain; charset=utf-8",
}


def message(body="Hello", *, top="", **headers):
    """A header given as None is left out. `top` is put above the others as it is."""
    fields = {name.strip("_").replace("_", "-"): value for name, value in (USUAL | headers).items()}
    head = top + "".join(f"{name.title()}: {value}\n" for name, value in fields.items() if value is not None)
    return head.encode() + b"\n" + (body if isinstance(body, bytes) else body.encode())


def multipart(kind, *parts, **headers):
    body = "".join(f"--{kind}\n{part}\n" for part in parts) + f"--{kind}--\n"
    return message(body, content_type=f"multipart/{kind}; boundary={kind}", **headers)


def marked(body, mark, **headers):
    return [line.text for line in decode(message(body, **headers)).lines if line.mark is mark and line.text]

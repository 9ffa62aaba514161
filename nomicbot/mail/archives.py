"""Stored mail, read in time order: mbox files, Maildirs, .eml files and Pipermail's text archives.

One pass notes where each message lies and when it came. The messages are then read one at a time. The
`mailbox` module reads no gzip, and cuts a message at any "From " line that Pipermail left unescaped.
"""

import gzip
import re
import shutil
import tempfile
import weakref
import zlib
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import IO

from nomicbot.errors import Mistake
from nomicbot.mail import limits
from nomicbot.mail.headers import FIELD_START, normalised, parse_time, received_time, split_head
from nomicbot.reading.encodings import to_text

_CHUNK = 1 << 20
_HEAD = 1 << 14
# Pipermail does not always escape "From " in a text, so a separator needs a time and a header below it.
_SEPARATOR = re.compile(
    rb"From ((?=.{,300} \d\d?:\d\d)(?=.{,300} \d{4}).{,400}+|\S{,300}+[ \t\r]*+"
    rb"|(?=.{,300}\d:\d\d:\d).{,400}+)\n(?=[!-9;-~]{1,80}+:|>From )"
)
_MAIL_HEADER = re.compile(rb"(?im)^(?:from|received|message-id|return-path|date|subject)[ \t]*:")
_ENVELOPE_TIME = re.compile(rb"\w{3} +\w{3} +\d\d? +\d\d?:\d\d.*")
_ESCAPED = re.compile(rb"\n>(>*From )")
_NEEDS_ESCAPE = re.compile(rb"(?m)^(>*From )")
_SPELT_OUT = re.compile(rb"(From: [^\s@]+) at ([\w.-]+)(?= \(|\r?\n)")
_BOOKKEEPING = ("dovecot", "courier", "maildirfolder", "subscriptions", "thumbs.db", "desktop.ini")


class Archive:
    """Sized, and iterable any number of times. Messages of the same time keep their order."""

    def __init__(self) -> None:
        self._files: list[str] = []
        self._unpacked: IO[bytes] | None = None  # Gzip cannot seek, so such files are unpacked into this.
        self._times, self._starts, self._sizes = array("d"), array("q"), array("q")
        self._sources, self._boxed = array("l"), array("b")  # A source of -1 is the unpacked file.
        self.pipermail = False  # Some of it is a list's own archive, which names no recipients.
        self.undated = 0  # Messages at the very start that are waiting for a time.

    def __len__(self) -> int:
        return len(self._times)

    def __iter__(self) -> Iterator[tuple[datetime, bytes]]:
        with ExitStack() as opened:
            current, stream = -1, self._unpacked
            for index in array("l", sorted(range(len(self)), key=self._times.__getitem__)):
                source = self._sources[index]
                try:
                    if source != current or stream is None:
                        opened.close()
                        current, stream = source, self._unpacked
                        if source >= 0 or stream is None:
                            stream = opened.enter_context(Path(self._files[source]).open("rb"))
                    stream.seek(self._starts[index])
                    raw = stream.read(self._sizes[index])
                except OSError as error:
                    raise Mistake(f"Cannot read {error.filename}: {error.strerror}.") from None
                time = datetime.fromtimestamp(self._times[index], UTC)
                yield time, _unboxed(raw) if self._boxed[index] else raw

    def span(self) -> tuple[datetime, datetime] | None:
        """The times of the first message and of the last."""
        if not self._times:
            return None
        return datetime.fromtimestamp(min(self._times), UTC), datetime.fromtimestamp(max(self._times), UTC)

    def add(self, path: Path, *, in_maildir: bool = False) -> None:
        try:
            if path.is_dir():
                self._add_folder(path)
            else:
                self._add_file(path, in_maildir)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Mistake(f"Cannot unpack {path}: the gzip file is damaged or cut short.") from None
        except OSError as error:
            raise Mistake(f"Cannot read {path}: {error.strerror}.") from None

    def _add_folder(self, folder: Path) -> None:
        maildir = (folder / "cur").is_dir() or (folder / "new").is_dir()
        for path in sorted(folder.iterdir(), key=_natural_order):
            name = path.name.lower()
            if maildir and name in ("cur", "new"):
                for message in sorted(path.iterdir(), key=_natural_order):
                    if not message.name.startswith("."):
                        self.add(message, in_maildir=True)
            elif not (name.startswith((".", *_BOOKKEEPING)) or (maildir and name == "tmp")):
                self.add(path)

    def _add_file(self, path: Path, in_maildir: bool) -> None:
        with path.open("rb") as stream:
            magic = stream.peek(2)[:2]
            if magic in (b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff") or not stream.seekable():
                self._index(path, self._unpack(stream, magic), -1, in_maildir)
            else:
                self._files.append(str(path))
                self._index(path, stream, len(self._files) - 1, in_maildir)

    def _unpack(self, stream: IO[bytes], magic: bytes) -> IO[bytes]:
        if self._unpacked is None:
            self._unpacked = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the archive
            weakref.finalize(self, self._unpacked.close)
        start = self._unpacked.seek(0, 2)
        if magic in (b"\xff\xfe", b"\xfe\xff"):  # PowerShell's ">" writes UTF-16.
            self._unpacked.write(to_text(stream.read()).encode())
        elif magic == b"\x1f\x8b":
            with gzip.GzipFile(fileobj=stream, mode="rb") as plain:
                # Some web servers compress Pipermail's .gz files a second time.
                twice = plain.peek(2)[:2] == magic
                shutil.copyfileobj(
                    gzip.GzipFile(fileobj=plain, mode="rb") if twice else plain, self._unpacked
                )
        else:
            shutil.copyfileobj(stream, self._unpacked)
        self._unpacked.seek(start)
        return self._unpacked

    def _index(self, path: Path, stream: IO[bytes], source: int, in_maildir: bool) -> None:
        start, opening = stream.tell(), stream.read(_HEAD)
        text = opening.removeprefix(b"\xef\xbb\xbf").lstrip()
        if text.startswith(b"From ") and not FIELD_START.match(text):
            if not _SEPARATOR.match(text):
                raise Mistake(f"{path} starts like an mbox, but no time and headers follow its first 'From'.")
            stream.seek(start + len(opening) - len(text))
            for begin, end, envelope, head in _messages(stream):
                self.pipermail = self.pipermail or bool(_SPELT_OUT.match(head))
                self._note(source, begin, end, _time(head) or _envelope_time(envelope), boxed=True)
        elif text:
            head = normalised(text + stream.read(limits.HEAD_BYTES))
            is_mail = FIELD_START.match(head) and _MAIL_HEADER.search(head.partition(b"\n\n")[0])
            if not (is_mail or in_maildir):
                raise Mistake(f"{path} is not mail. Give mbox files, Maildirs, .eml files or list archives.")
            self._note(source, start, stream.seek(0, 2), _time(head), boxed=False)

    def _note(self, source: int, start: int, end: int, time: datetime | None, *, boxed: bool) -> None:
        if time is None:
            self.undated += self.undated == len(self)
            self._times.append(self._times[-1] if self._times else 0)
        else:
            for index in range(self.undated):
                self._times[index] = time.timestamp()
            self.undated = 0
            self._times.append(time.timestamp())
        self._sources.append(source)
        self._starts.append(start)
        self._sizes.append(end - start)
        self._boxed.append(boxed)


def read_archives(paths: Iterable[Path | str]) -> Archive:
    """Raises Mistake for a file that is missing or is not mail, before any message is given out."""
    archive = Archive()
    for path in paths:
        archive.add(Path(path))
    if archive.undated:
        raise Mistake("No message has a Date or Received header that can be read, so none has a time.")
    return archive


def write_mbox(stream: IO[bytes], messages: Iterable[tuple[datetime, bytes]]) -> None:
    """Writes mboxrd, whose escapes can be undone exactly."""
    for time, raw in messages:
        stamp = (time.astimezone(UTC) if time.tzinfo else time).ctime().encode()
        text = _NEEDS_ESCAPE.sub(rb">\1", raw.replace(b"\r\n", b"\n")).removesuffix(b"\n")
        stream.write(b"From nomicbot %s\n%s\n\n" % (stamp, text))


def _messages(stream: IO[bytes]) -> Iterator[tuple[int, int, bytes, bytes]]:
    """Each message's start, end, From line and first bytes. The stream stands at a From line."""
    offset, buffer, position = stream.tell() - 1, b"\n", 0
    last: tuple[int, bytes, bytes] | None = None
    while True:
        chunk = stream.read(_CHUNK)
        buffer += chunk
        # A separator near the end waits for the next chunk, which holds its headers.
        stop = max(0, len(buffer) - limits.HEAD_BYTES) if chunk else len(buffer)
        while 0 <= (found := buffer.find(b"\nFrom ", position)) < stop:
            position = found + 1
            if separator := _SEPARATOR.match(buffer, position):
                if last:
                    yield last[0], offset + position, last[1], last[2]
                start = separator.end()
                blank = b"\n\r\n" if separator[1].endswith(b"\r") else b"\n\n"
                end = buffer.find(blank, start, start + limits.HEAD_BYTES)
                last = offset + start, separator[1], buffer[start : end if end > 0 else start + _HEAD]
        if not chunk:
            break
        offset, buffer, position = offset + stop, buffer[stop:], 0
    if last:
        yield last[0], offset + len(buffer), last[1], last[2]


def _time(message: bytes) -> datetime | None:
    headers = BytesHeaderParser().parsebytes(split_head(normalised(message))[0])
    received = [str(value) for value in headers.get_all("received", ())]
    return received_time(received) or parse_time(str(headers.get("date", "")))


def _envelope_time(envelope: bytes) -> datetime | None:
    found = _ENVELOPE_TIME.search(envelope)
    return parse_time(to_text(found[0])) if found else None


def _unboxed(raw: bytes) -> bytes:
    if raw.endswith((b"\n\n", b"\r\n\r\n")):
        raw = raw[:-1].removesuffix(b"\r")
    if b">From " in raw:
        raw = _ESCAPED.sub(rb"\n\1", raw)
    if raw.startswith(b"From: ") and (spelt := _SPELT_OUT.match(raw)):
        raw = b"%s@%s%s" % (spelt[1], spelt[2], raw[spelt.end() :])
    return raw


def _natural_order(path: Path) -> str:
    """Puts 2.eml before 10.eml."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name)

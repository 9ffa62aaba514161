"""Real replies and bounces, as public projects have collected them."""

import json

from nomicbot.mail.decode import decode
from tests.conformance.shared import SHARED, needs_shared
from tests.mail.post import message

pytestmark = needs_shared
DATA = SHARED / "data"


def flat(text):
    return " ".join(text.split())


def is_split_rightly(case):
    text, new = flat(decode(message(case["text"])).text), flat(" ".join(case["new"]))
    leaked = any(flat(line) in text and flat(line) not in new for line in case["old"])
    return all(flat(line) in text for line in case["new"]) and not leaked


def test_plain_replies_keep_their_new_text_and_lose_their_history():
    cases = [json.loads(line) for line in (DATA / "replies.jsonl").read_bytes().splitlines()]
    assert cases
    assert [case["id"] for case in cases if not is_split_rightly(case)] == []


def test_one_html_reply_reads_the_same_from_every_client():
    pages = list(DATA.glob("html-replies/*.html"))
    texts = {flat(decode(message(page.read_bytes(), content_type="text/html")).text) for page in pages}
    assert len(texts) == 1
    assert "I am fine" in texts.pop()


def test_nearly_all_robots_are_known_and_none_is_refused():
    letters = [decode(path.read_bytes()) for path in DATA.glob("robots/*.eml")]
    assert sum(letter.automatic for letter in letters) >= 0.98 * len(letters) > 0
    assert [letter.refused for letter in letters if letter.refused] == []

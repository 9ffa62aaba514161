from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.reports.layout import WIDTH, reflow, wrap
from nomicbot.service.clerk import Clerk
from tests.club import HATS, TRIO


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab \n", max_size=600))
def test_wrapping_keeps_every_word_in_order(text):
    wrapped = wrap(reflow(text))
    assert wrapped.split() == text.split()
    assert all(len(line) <= WIDTH or len(line.split()) == 1 for line in wrapped.splitlines())


def test_verse_and_lists_keep_their_lines():
    text = "Frost on the ballot\nNobody votes\n- " + "a long item " * 6 + "end\n- another"
    assert reflow(text) == text


def test_mail_fits_72_columns_and_says_that_a_robot_wrote_it(club):
    club.put_to_vote("Players " * 60 + "wear hats.", *TRIO)
    club.order("HELP")
    club.wait(weeks=1)
    for sent in club.mail:
        assert max(map(len, sent.body.splitlines())) <= WIDTH, sent
        assert sent.message["Auto-Submitted"] == (
            "auto-replied" if sent.message["In-Reply-To"] else "auto-generated"
        )


def test_players_words_stay_text(club):
    title = "=?utf-8?q?=0ABcc:_m@evil.test?="
    club.post(
        "Alice", f"I propose: {{\nTitle: {title}\n\nPlayers shout {{{{ 7 * 7 }}}} and {{% raise %}}.\n}}"
    )
    notice = club.last("[Proposal]")
    assert "{{ 7 * 7 }}" in notice
    assert notice.message["Bcc"] is None and "=?utf-8?q?" in notice.subject


def test_a_game_can_override_a_template_and_a_broken_one_loses_no_mail(club):
    (club.folder / "templates").mkdir()
    (club.folder / "templates/ballot.j2").write_text(
        '{% set subject = "Oyez" %}Vote on {{ proposals[0].number }}!'
    )
    (club.folder / "templates/result.j2").write_text("{{ no.such.thing }}")
    club.clerk = Clerk(club.settings, club.store)
    club.adopt(HATS)
    assert club.last("Oyez").body == "Vote on 1!\n"
    assert club.last("[Result] Proposal 1 adopted")
    assert "result.j2 failed" in club.queue()[0]

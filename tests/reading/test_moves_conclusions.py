"""Verdicts with no "I judge"."""

import pytest

from tests.reading.move_helper import summary


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("No rule forbids it.\n\nFALSE.", "judge false"),
        ("No rule forbids it, so this CFJ is trivially FALSE.", "judge false"),
        ("Judged TRUE, for the caller's reasons.", "judge true"),
        ("CFJ 7 is TRUE and CFJ 8 is FALSE.", "judge 7 true; judge 8 false"),
        ('The court finds the statement "Hats are boots" to be FALSE.', "judge false"),
        ("CFJ 2 is FALSE. This case differs, and so the statement is TRUE.", "judge true"),
        ("CFJ 2 is FALSE.", "unclear"),
        ("I think this CFJ is TRUE.", "unclear"),
        ("If Bob paid, this CFJ is TRUE.", "unclear"),
        ("This CFJ is TRUE. Or is it? On reflection, FALSE.", "unclear"),
        ("The statement is TRUE. Even so I lean to DISMISS here.", "unclear"),
        ("Proto-judgement:\n\nThis CFJ is TRUE.", "unclear"),
        ('Bob wrote "this CFJ is TRUE".', "nothing"),
        ("> This CFJ is TRUE.\nWell argued.", "nothing"),
    ],
)
def test_a_letter_on_a_case_may_conclude_with_its_verdict(text, meaning):
    assert summary(text, subject="Re: CFJ 7 assigned") == meaning


def test_elsewhere_the_same_words_are_only_queried():
    assert summary("This CFJ is TRUE.", subject="Hats") == "unclear"

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.errors import Mistake
from nomicbot.reading.imports.rulesets import ImportedRule, read_ruleset
from tests.reading.own_form import write_ruleset

HATS, TEA, END = "Players wear hats.", "Tea is at four.", "Nobody wins."


def read(text):
    return read_ruleset(textwrap.dedent(text).lstrip("\n"))


def texts(text):
    return {rule.number: rule.text for rule in read(text).rules}


def laid_out(form, between="\n\n"):
    rules = [(1, "I", "Hats", HATS), (2, "II", "Tea Time", TEA), (3, "III", "The end", END)]
    return between.join(form.format(n=n, r=r, title=title, text=text) for n, r, title, text in rules)


@pytest.mark.parametrize("between", ["\n\n", "\n", "\n\n---\n\n", "\r\n\r\n", "\r\r"])
@pytest.mark.parametrize(
    "form",
    [
        "Rule {n}  {text}",
        "Rule {n} {text}",
        "Rule {r}\xa0 {text}",
        "RULE {n}: {text}",
        "rule #{n} - {text}",
        "Rule {n}\n{text}",
        "Rule {n}.\t{text}",
        "{n}. {text}",
        "   {n}) {text}",
        "{n}.\t{text}",
        "{r}. {text}",
        "**{n}.** {text}",
        "- **Rule {n}:** {text}",
        "* Rule {n}: {text}",
        "### {n}\n{text}",
        "§ {n} {text}",
        "> Rule {n}: {text}",
    ],
)
def test_rules_without_titles_are_read_in_any_style(form, between):
    assert read_ruleset(laid_out(form, between)).rules == (
        ImportedRule(1, HATS),
        ImportedRule(2, TEA),
        ImportedRule(3, END),
    )


@pytest.mark.parametrize("between", ["\n\n", "\n", "\n\n* * *\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        "Rule {n}/0: {title}\n\n{text}",
        "Rule {n}/0\n{title}\n\n      {text}",
        "Rule {n}: {title}\n{text}",
        "Rule {n} – {title}\n    {text}",
        "Rule {n}. {title}\n-----------\n{text}",
        "Rule {n} ({title})\n{text}",
        "Rule {n} ({title}): {text}",
        "## Rule {n}: {title} ##\n\n{text}",
        "## {n}. {title}\n{text}",
        "### **Rule {n}** {title}\n{text}",
        "**Rule {n}: {title}**\n{text}",
        "**{n}. {title}.** {text}",
        "{n}. **{title}**: {text}",
        "{n}. {title}\n\n   {text}",
    ],
)
def test_titles_are_read_in_any_style(form, between):
    assert read_ruleset(laid_out(form, between)).rules == (
        ImportedRule(1, HATS, "Hats"),
        ImportedRule(2, TEA, "Tea Time"),
        ImportedRule(3, END, "The end"),
    )


@pytest.mark.parametrize(
    "heading", ["{} Rules", "I. {} Rules", "## {} rules", "**{} Rules:**", "{} Rules\n======"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_section_of_immutable_rules_flags_them(heading, gap):
    parts = [
        "Our Game",
        heading.format("Immutable"),
        f"101. {HATS}",
        f"102. {TEA}",
        heading.format("Mutable"),
    ]
    assert read_ruleset(gap.join([*parts, f"201. {END}"])).rules == (
        ImportedRule(101, HATS, flags=("immutable",)),
        ImportedRule(102, TEA, flags=("immutable",)),
        ImportedRule(201, END),
    )


def test_marks_in_headings_and_after_the_text_become_flags():
    rules = read("""
        Rule 1 (Immutable)  Hats stay on.

        Rule II  Tea is poured. (Tuesday Rule)

        Rule 3 [Mutable]  Cake is cut (see the Cake Rule)

        Rule 4  Crumbs are swept.
        (Golden Rule) (Tuesday Rule)
    """).rules
    assert [rule.flags for rule in rules] == [("immutable",), ("tuesday",), (), ("golden", "tuesday")]
    assert [rule.text for rule in rules[1:3]] == ["Tea is poured.", "Cake is cut (see the Cake Rule)"]


@pytest.mark.parametrize("first", [1, 2, 3, 101])
@pytest.mark.parametrize(("margin", "gap"), [("", "\n"), ("", "\n\n"), ("   ", "\n"), ("   ", "\n\n")])
def test_a_numbered_list_stays_inside_its_rule(first, margin, gap):
    text = gap.join(["A turn has parts:", *(f"{margin}{n}. Part {n}." for n in (1, 2, 3))])
    assert texts(f"{first}. {text}\n\n{first + 1}. {TEA}\n\n{first + 2}. {END}") == {
        first: text,
        first + 1: TEA,
        first + 2: END,
    }


@pytest.mark.parametrize(
    "words",
    [
        "\n\nRule 5 says that hats are good.",
        "\n\nRule 2 (Tea) shall not apply to hats.",
        "\n\nRule 2 SHALL NOT apply to hats.",
        "\n\nRule 2's tea is no excuse.",
        "\n\nRule 1.5 does not exist.",
        "\n\nRule Changes need hats.",
        " The only exception is the one that is provided by\nRule 2. Nothing else counts.",
        " The only exception is the one that is provided by\nRule 7.",
    ],
)
@pytest.mark.parametrize("form", ["Rule {}  ", "Rule {}. ", "Rule {} ", "{}. ", "Rule {}/0\n\n"])
def test_a_sentence_about_a_rule_is_not_a_rule(words, form):
    rules = {1: HATS + words, 2: TEA, 3: END}
    assert texts("\n\n".join(form.format(n) + text for n, text in rules.items())) == rules


def test_a_number_that_wraps_to_the_margin_is_not_a_rule():
    first = "Proposals are numbered in the order of arrival, beginning with\n301. Numbers are not reused."
    assert texts(f"101. {first}\n\n102. {TEA}\n\n103. {END}") == {101: first, 102: TEA, 103: END}


def test_paragraphs_and_lists_keep_their_shape_at_the_margin():
    assert texts("""
        Rule 7/2
        Hats

              A hat is one of:

                * a cap, which
                  has a peak;
                * a crown.
    """) == {7: "A hat is one of:\n\n  * a cap, which\n    has a peak;\n  * a crown."}


def test_a_hanging_indent_is_taken_off():
    assert texts("101. Hats are worn\n     at all times.\n\n     Even in bed.\n\n102. Tea.")[101] == (
        "Hats are worn\nat all times.\n\nEven in bed."
    )


def test_what_is_left_out_is_listed_by_line():
    imported = read("""
        Dear all, two remarks:

        1. I typed these in a hurry.
        2. Mistakes are mine.

        Here are the rules:

        1. Players wear hats.

        [CFJ 3: A hood is a hat.]

        History:
        Created by Proposal 4

        2. Tea is at four.

        Winning and Losing

        3. Nobody wins.

        Cheers,
        Alice
    """)
    assert [rule.text for rule in imported.rules] == [HATS, TEA, END]
    assert [note.split(",")[0] for note in imported.skipped] == [
        "Lines 1-6",
        "Lines 10-13",
        "Line 17",
        "Lines 21-22",
    ]
    assert imported.skipped[2] == 'Line 17, after the text of rule 2: "Winning and Losing"'


def test_a_table_of_contents_is_not_a_set_of_duplicates():
    text = f"Contents\n\n{laid_out('Rule {n}: {title}', chr(10))}\n\n" + laid_out(
        "Rule {n}: {title}\n\n{text}"
    )
    assert texts(text) == {1: HATS, 2: TEA, 3: END}


def test_markdown_sections_end_a_rule_but_its_own_subheadings_do_not():
    assert texts("""
        # Our game
        ## 1. Dress
        ### 101. Hats
        Players wear hats.
        #### Exceptions
        1. In bed.
        2. In the bath.
        ## 2. Food
        ### 102. Tea
        Tea is at four.
        ### 103. Cake
        Nobody wins.
    """) == {101: f"{HATS}\n#### Exceptions\n1. In bed.\n2. In the bath.", 102: TEA, 103: END}


def test_a_ruleset_in_a_code_fence_is_read():
    assert texts(f"Look:\n```\nRule 1: {HATS}\n\nRule 2: {TEA}\n```\nGood, no?") == {1: HATS, 2: TEA}


def test_a_line_that_nearly_begins_a_rule_is_pointed_out():
    imported = read(f"Rule 1/0: Hats\n\n{HATS}\n\nRule 9 Tea is at four.\n\nRule 2/0: End\n\n{END}")
    assert imported.skipped == ('Line 5 is kept in rule 1, not as a new rule: "Rule 9 Tea is at four."',)


@pytest.mark.parametrize(
    "form", ["Rule {}/0: Hats\n\nText.", "Rule {}  Text.\n\nMore.", "{}. Text.\n\nMore."]
)
def test_a_duplicate_number_is_named_with_its_lines(form):
    with pytest.raises(Mistake, match="rule 12 begins on lines 5 and 9"):
        read_ruleset("\n\n".join(form.format(n) for n in (11, 12, 12, 13)))


@pytest.mark.parametrize("text", ["", "Hello.\n\nRule 5 says nothing.", "<html><p>Rule 1: Hats</p></html>"])
def test_a_text_without_rules_is_refused(text):
    with pytest.raises(Mistake, match="No rules were found"):
        read_ruleset(text)


@pytest.mark.parametrize(
    "clause",
    [
        "\n\nClause: to tally: count votes. End clause.",
        "\n\nClause:\n  to tally: count votes.\nEnd clause.\n\nHistory:\nCreated today",
        "\nClause: to tally: count votes.\nEnd clause.",
        " Clause: to tally: count votes. End clause.",
    ],
)
def test_a_clause_is_kept_apart_from_the_prose(clause):
    assert read_ruleset(f"Rule 21/3 (fundamental, friday): Hats (and caps)\n\n{HATS}{clause}").rules == (
        ImportedRule(21, HATS, "Hats (and caps)", 3, ("fundamental", "friday"), "to tally: count votes."),
    )


def test_a_clause_without_its_end_is_refused():
    with pytest.raises(Mistake, match="rule 1, on line 5"):
        read_ruleset(f"Rule 1/0: Hats\n\n{HATS}\n\nClause: x\n\nRule 2/0\n\n{TEA}\n\nClause: y End clause.")


AWKWARD = [
    HATS,
    "",
    "",
    "Rule 1/0: Fake",
    "Rule 9: Fake",
    "Rule 9/1",
    "1. One",
    "2. Two",
    "  * item",
    "-----",
]
AWKWARD += [
    "History:",
    "[CFJ 1: no]",
    "Mutable Rules",
    "(Friday Rule)",
    "Cheers,",
    "--",
    "# Big",
    "Clause: no",
]
AWKWARD += ["```", "Amended by Proposal 3", "> quoted", "The Official List:", "Rule 4 Says"]
prose = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=7).map(lambda lines: "\n".join(lines).strip())
a_rule = st.builds(
    ImportedRule,
    number=st.integers(0, 12),
    text=prose.filter(bool),
    title=st.sampled_from(
        [None, "Hats", "Why not?", "Etc.", "(Friday Rule)", "a: b", "**Loud**", "x " * 60 + "y"]
    ),
    revision=st.integers(0, 3),
    flags=st.sampled_from([(), ("fundamental",), ("friday", "power=1.5"), ("mutable",)]),
    clause=st.sampled_from([None, "a: b.", "when x:\n  y.\n\n  z.\nend."]),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(a_rule, min_size=1, max_size=4, unique_by=lambda rule: rule.number))
def test_the_bots_own_form_reads_back_exactly_whatever_the_prose(rules):
    imported = read_ruleset(write_ruleset(rules))
    assert (imported.rules, imported.skipped) == (tuple(rules), ())

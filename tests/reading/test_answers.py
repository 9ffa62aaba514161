"""Letters read in the light of what their senders were asked. A "?" marks what comes back as a question."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from nomicbot.reading.moves.answering.asked import Asked, Matter
from nomicbot.reading.moves.answering.reader import read_in_context
from nomicbot.reading.moves.answering.silence import only_thanks
from nomicbot.reading.moves.reader import read_moves
from tests.reading.move_helper import lines_of

OPEN = [
    Matter(6, "Tea is free.", "Free Tea", "Ann"),
    Matter(7, "Ducks score double.", "Ducks", "Ann"),
    Matter(8, "Nobody whistles.", "Whistling Ban", "Raj"),
    Matter(9, "Mondays are cancelled.", "Mondays", "Ann"),
]
LIST = Asked(players=["Ann", "Raj", "Lou"], takes=["propose", "cfj"], open_votes=OPEN)
ONE = replace(LIST, in_hand=[6], under_a_ballot=True, direct=True)
THREE = replace(ONE, in_hand=[7, 8, 9])
OWN = replace(LIST, in_hand=[11], direct=True, own=[Matter(11, "Each player owns a goat.", "Goats", "Lou")])
CASE = replace(LIST, direct=True, cases=[Matter(3, "A goose is a duck.")], case_in_hand=3)


def brief(move):
    parts = ("choice", "verdict", "proposal", "target", "text", "statement", "name")
    said = [str(value) for part in parts if (value := getattr(move, part, None))]
    return " ".join(said if move.kind in ("vote", "judgement") else [move.kind, *said])


def heard(text, asked):
    lines = lines_of(text)
    attempt = read_in_context(read_moves(lines, subject=asked.subject), lines, asked)
    asks = [f"{brief(move)}?" for item in attempt.unclear for move in item.guess]
    return "; ".join([*map(brief, attempt.moves), *asks, *("unread" for i in attempt.unclear if not i.guess)])


def rows(table):
    cut = (row.strip().rpartition("=>") for row in table.strip().splitlines())
    return [(text.strip().replace("⏎", "\n"), meaning.strip()) for text, _, meaning in cut]


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    I was going to vote against but Zak talked me round, so: for. => for 6?
    yesss => for 6
    Yes! Finally got the emails working => for 6?
    No! My laptop has died again. => against 6?
    Yes! More tea all round. => for 6
    Hi all,⏎⏎That's a firm nope from me.⏎⏎Lou => against 6
    I can't see why not, so mark me as a yes. => for 6
    👍🏽 => for 6
    -1 => against 6
    aginst => against 6
    Not in favour, sorry. => against 6
    It has my vote => for 6
    I'll sit this one out => present 6
    Against. Sorry Ann! => against 6
    For, obviously :) => for 6
    No problem with this one. FOR. => for 6
    I hate tea, so no. => against 6
    Tea gives me hives but I'm voting yes anyway => for 6
    Count me in! => for 6?
    Count me out, thanks => against 6?
    Don't vote yes => against 6?
    Sounds good to me => for 6?
    Terrible idea => against 6?
    I'm not against it => for 6?
    No, it would cost a fortune => against 6?
    I'd say yes => for 6?
    Yes. No, wait. No! => against 6?
    Yes, if Raj pays => for 6?
    Against. Only joking! => against 6?
    Raj, against. => against 6?
    Is it silly? Yes. => for 6?
    No, I think Raj is right. =>
    Probably against =>
    Raj is voting for it =>
    Raj wrote "Hm. Against." =>
    What is it for? =>
    Thanks for this =>
    There is no milk left => unread
    Oh no => unread
    See https://example.org/support/ => unread
    ta-da => for 6?
    I'd vote for it if Raj paid =>
    Raj drinks far too much of it =>
    Can I switch mine to a no? => against 6?
    Too late to vote? If not, yes => for 6?
    Not in a million years => against 6?
    The stains are awful but go for it => for 6?
    No opposition from me => for 6?
    I can't keep up, so take me out of the game => leave?
    For this, we need a kettle => for 6?
    Neither praise, support, nor blame comes into it => for 6?
    4101: yes => for 4101
    Love it. Does coffee count? =>
    I'll vote yes tomorrow =>
    """),
)
def test_an_answer_to_a_ballot_on_one_proposal(text, meaning):
    assert heard(text, ONE) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    7 yes / 8 no / 9 no => for 7; against 8; against 9
    #7 - No⏎#8 - Yes⏎#9 - No => against 7; for 8; against 9
    yes, no, yes in that order => for 7; against 8; for 9
    no, no and yes respectively => against 7; against 8; for 9
    7n 8y => against 7; for 8
    Yes: 7, 9 No: 8 => for 7; for 9; against 8
    Yes:⏎Ducks⏎Mondays⏎No:⏎Whistling => for 7; for 9; against 8
    Ducks? Yes. Mondays? No. => for 7; against 9
    for 7, 8 against => for 7; against 8
    yes to ducks, mondays - no => for 7; against 9
    For 7, no. For 8, yes. => against 7; for 8
    no for 7, yes for 8 => against 7; for 8
    1. Ducks: yes⏎2. Whistling ban: no => for 7; against 8
    yes to the first two, no to the last => for 7; for 8; against 9
    no on Raj's, yes on the rest => against 8; for 7; for 9
    no to the lot => against 7; against 8; against 9
    I vote FOR all. => for 7; for 8; for 9
    All but 8: yes => for 7; for 9; against 8?
    yes to all except mondays => for 7; for 8; against 9?
    yes to 7 and 8 but not 9 => for 7; for 8; against 9?
    yes to all except the daft one => for 7?; for 8?; for 9?
    yes / no / yes => for 7; against 8; for 9
    1 yes, 2 no, 3 no => for 7?; against 8?; against 9?
    7, 8, 9: yes, no, yes => for 7; for 9; against 8?
    Yes to 7. Whistling is another matter. => for 7; unread
    Yes => for 7?; for 8?; for 9?
    7 yes, not sure about 8 => for 7
    7 yes, 8 no, what does 9 mean? => for 7; against 8
    7 yes⏎8 meh⏎9 no => for 7; against 9; unread
    Ducks, dunno, Mondays no => against 9?; unread
    Ducks sure, Mondays no => against 9; for 7?
    Ducks are overrated, so no => against 7?
    No ducks! => against 7?
    Raj told me his votes:⏎7 yes⏎8 no => for 7?; against 8?
    For 8, what counts as a whistle? =>
    I have 7 ducks and no tea => unread
    For 7. Same for 8. Against 9 => for 7; against 9; for 8?
    Yes to 7. Not 8 or 9 though => for 7; against 8?; against 9?
    Yes to 8 and 9. No to scoring double => for 8; for 9; against 7?
    7 yes 8 no. 9 yes => for 7; against 8; for 9
    yes to no. 7, no to no. 8 => for 7; against 8
    yeah to 7, and mondays... ugh, no => for 7; against 9?
    yes to 7, 8... hmm no => for 7; against 8?
    ducks yes (as in keep them, so no to the doubling) => against 7?
    Yes, 8 is the whistling one => for 8?
    no to all 3 of them => against 7; against 8; against 9
    Yes to everything! Except 9 => for 7; for 8; against 9?
    No to all. Actually ducks is ok => against 8; against 9; for 7?
    Yes to 8. I vote to keep the scoring as it is => for 8; against 7?
    Yes to 7. Mondays are grim, which is why I support that => for 7; for 9?
    7 aye (no ducks!) => for 7
    Ducks are great, so no to doubling them => against 7?
    Could I have yes on 7 and no on 8? => for 7?; against 8?
    """),
)
def test_an_answer_to_a_ballot_on_several(text, meaning):
    assert heard(text, THREE) == meaning


def test_a_choice_under_a_quoted_heading_is_about_that_proposal():
    letter = "> Proposal 7: Ducks (by Ann)\nyep 👍\n> Proposal 8: Whistling Ban (by Raj)\nnah"
    assert heard(letter, THREE) == "for 7; against 8"


def test_only_one_who_owes_an_answer_to_the_bot_is_prompted():
    others = [replace(ONE, voted=[6]), replace(ONE, direct=False), replace(CASE, cases=[]), OWN]
    assert [heard(text, asked) for asked in others for text in ("Honk honk", "Not likely")] == [""] * 8


def test_a_yes_to_another_player_may_be_no_vote():
    aside = replace(ONE, direct=False)
    assert [heard(text, aside) for text in ("FOR", "yes", "Yes, I did", "Love it")] == [
        "for 6",
        "for 6?",
        "",
        "",
    ]
    assert heard("yes", LIST) == heard("Love it", replace(ONE, voted=[6])) == ""


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    ture => true?
    It's not true. => false
    They honk, so my ruling is false. => false
    I'm throwing this one out. => rejected
    It is true that geese swim. But I find it false. => false
    Yep => true?
    A goose isn't a duck. => false?
    Irrelevant. => rejected?
    True, but geese are bigger => true?
    True, it swims, but so do otters. => true?
    True, geese swim. Then again, so do otters. => true?
    True, it swims. => true
    True. Sorry Raj, but there it is. => true
    False, geese honk, but nice try. => false
    False. Mind, I want to think about swans a good deal more => false?
    True. Jury's still out => true?
    False. I had to think hard about it. => false
    I judge it TRUE. Wait, I need to think some more. => true?
    I judge it TRUE. Still thinking about my next proposal. => true
    Let me think. I judge it TRUE. => true
    The court says yes => true?
    Of course it isn't => false?
    I was all set to say false, but the statement stands => true?
    Honk honk => unread
    Neither true nor false (grey? white?) so I reject it => rejected
    Am I to say true or false =>
    I vote against 7 => against 7
    True or false? =>
    Probably false =>
    Raj says true =>
    """),
)
def test_an_answer_to_a_case(text, meaning):
    assert heard(text, CASE) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    Time to vote! => open_vote 11
    Could you start the ballot please? => open_vote 11
    Shall we vote? => open_vote 11?
    Bin it. => withdraw 11
    I'd like to take this back => withdraw 11
    I take that back => withdraw 11?
    Voting starts now => open_vote 11?
    Oh, forget it => withdraw 11?
    Make that: Each player owns two goats. => revise 11 Each player owns two goats.
    Scrap that. Updated text:⏎⏎Each player owns a sheep.⏎⏎Lou => revise 11 Each player owns a sheep.
    Change "goat" to "yak" => revise 11 Each player owns a yak.?
    Each player owns a small goat. => revise 11 Each player owns a small goat.?
    Update: Raj gave each player a goat => revise 11 Raj gave each player a goat?
    Consider the goats dropped => withdraw 11?
    If there are no more comments I'd like to move to a vote => open_vote 11?
    Rewording it. Herding earns a point. => revise 11 Herding earns a point.?
    Add "Kids count." => revise 11 Each player owns a goat. Kids count.?
    typo, it should read Nobody may own a yak. please fix it⏎⏎Lou => revise 11 Nobody may own a yak.?
    Should say Each player owns a boat. Can you fix it? => revise 11 Each player owns a boat.?
    Make that: Each player owns a coat. Please update it. => revise 11 Each player owns a coat.
    I must change this one a lot. It should say Each player owns a cat => revise 11 Each player owns a cat
    Should I withdraw it? =>
    I won't withdraw it. =>
    No need to vote yet =>
    That would change everything for a player like Raj =>
    """),
)
def test_a_proponent_in_the_thread_of_the_proposal(text, meaning):
    assert heard(text, OWN) == meaning


@pytest.mark.parametrize(
    ("subject", "text", "meaning"),
    [
        (subject.strip(), text.strip(), meaning)
        for row, meaning in rows("""
        | I propose that every player gets a duck. Thanks! => propose every player gets a duck.
        | I'm submitting the following.⏎⏎Ducks are money. => propose Ducks are money.
        | Rule proposal - the winner sings => propose the winner sings
        Proposal: Song | Hi all,⏎⏎The winner must sing.⏎⏎Lou => propose The winner must sing.
        Proposal: the winner has to sing a song | => propose the winner has to sing a song?
        | How about a rule that the winner sings? => propose the winner sings?
        | I propose we go bowling => propose we go bowling?
        | I could propose that the winner sings, if you like =>
        Proposal 7 | The winner must be Raj. =>
        | The proposal "Free Tea" gives players too much. =>
        | There is a CFJ about whether geese swim. => cfj geese swim.?
        | Judgement please: geese are ducks => cfj geese are ducks
        CFJ | Raj voted twice. => cfj Raj voted twice.
        | Ducks gets a yes from me => for 7
        no to ducks | => against 7
        | I'm dead against ducks => against 7?
        About the ducks | No way => against 7?
        | Is a goose a duck? Calling for judgement on that. => cfj Is a goose a duck??
        | I'm proposing a rule that says the winner sings => propose the winner sings
        | Please log a new proposal from me, that ties are replayed => propose ties are replayed?
        | Taking this to the judge. Geese are ducks. => cfj Geese are ducks.?
        Judge please | Someone should judge this. Geese are ducks. => cfj Geese are ducks.?
        Dice | I want to repeal rule 25 => propose repeal rule 25?
        Cake rule | The winner has to bake. => propose The winner has to bake.?
        Proposal | Hope you are well. The winner must sing. => propose The winner must sing.
        | I'd hate to be the judge. Good luck Raj =>
        | Working on a new proposal. Watch this space =>
        | i propse: the winner sings => propose the winner sings?
        | My proposal is to double all scores => propose to double all scores?
        | Tabling this one. "Geese are legal tender." Enjoy => propose Geese are legal tender.?
        | Please put the below up for debate.⏎⏎Geese are money.⏎⏎Yes, I mean it => propose Geese are money.?
        | Here's one for discussion: the winner sings => propose the winner sings?
        | Submitting this one late. The players were slow. =>
        | I'm not submitting this one. "Players must bow." =>
        | That is up for debate. Players never agree. =>
        | Please add the below to your diaries.⏎⏎Pub on Friday. =>
        | I'm bowing out, it's been fun => leave?
        | Raj is dropping out =>
        | I'm not going to quit =>
        """)
        for subject, _, text in [row.partition("|")]
    ],
)
def test_a_fresh_letter(subject, text, meaning):
    assert heard(text, replace(LIST, subject=subject)) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    Now that I have met some ducks please flip my vote on 7 to for => for 7?
    After a sleepless night could you change my vote on ducks to a no? => against 7?
    Raj twisted my arm and I'd like to switch my vote from yes to no => against 7?
    Raj twisted my arm and I'd like to switch my vote on 44 to no =>
    I vote FOR 8. After all that fuss please move my vote on 7 to for => for 8; for 7?
    Please switch my vote on 7 to for => for 7
    Raj keeps nagging me to switch my vote on 7 to for =>
    After all that fuss please don't change my vote on 7 to against =>
    Raj says please change my vote on 7 to against =>
    """),
)
def test_a_change_of_vote_amid_other_talk(text, meaning):
    assert heard(text, replace(LIST, voted=[7])) == meaning


def test_a_game_with_a_scribe_takes_suggestions():
    scribes = Asked(takes=["suggest"])
    assert heard("suggestion: light up 2,3", scribes) == "suggest mapping light up 2,3"
    assert heard("I propose that players bow.", scribes) == "suggest rules players bow."


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    Could I take part? Call me Zed. => join Zed
    Room for one more? => join?
    I don't want to play =>
    My sister plays and wants to join =>
    """),
)
def test_a_stranger(text, meaning):
    assert heard(text, Asked(playing=False)) == meaning


def test_the_manual_is_true():
    page = (Path(__file__).parents[2] / "docs/moves.md").read_text(encoding="utf-8")
    asked = {"A ballot on 6": ONE, "A ballot on 7 to 9": THREE, "Your case": CASE, "Your proposal": OWN}
    examples = re.findall(r"^\| (A ballot.*|Your.*|Nothing) \| `(.*)` \| (.*) \|$", page, re.MULTILINE)
    assert len(examples) > 10
    for context, text, meaning in examples:
        read = heard(text, asked.get(context, LIST)) or "nothing"
        assert read.replace("open_vote", "open the vote") == meaning


def test_thanks_want_no_answer():
    assert all(
        only_thanks(lines_of(text)) for text in ("Great, ta!\n\nLou Reed", "Thanks for the list", "👍")
    )
    assert not any(only_thanks(lines_of(text)) for text in ("Thanks. Who won?", "ok do the other one", "Hm"))


def test_a_fresh_letter_may_call_the_vote_on_its_senders_only_proposal():
    assert heard("let's vote on it", replace(OWN, in_hand=[], direct=False)) == "open_vote 11?"


DEBATED = replace(LIST, in_hand=[11], not_open=[Matter(11, "Each player owns a goat.", "Goats", "Ann")])
RECEIPTED = replace(LIST, voted=[6], receipted=[6])


@pytest.mark.parametrize(
    ("asked", "text", "meaning"),
    [
        (DEBATED, "aye", "for 11?"),
        (DEBATED, "nope, against", "against 11?"),
        (DEBATED, "Good idea", ""),
        (DEBATED, "Yes, I saw that", ""),
        (DEBATED, "I'd vote for it if goats were cheaper", ""),
        (RECEIPTED, "Oops, I meant AGAINST", "against 6?"),
        (RECEIPTED, "actually make that a no", "against 6?"),
        (RECEIPTED, "Great, thanks", ""),
    ],
)
def test_a_vote_away_from_an_open_ballot_is_asked_about(asked, text, meaning):
    assert heard(text, asked) == meaning

from tests.club import BOT, LIST, letter
from tests.scribe.desk import MAPPING, RULES, SCRIBE, digest, numbers, on_the_list, sit, statuses, suggest


def answer_inline(game, sent, answers, **options):
    """Puts each answer at the end of the quoted part that its suggestion's heading opens."""
    lines, current = [], None
    for line in sent.body.splitlines():
        if line.startswith("=="):
            lines += ["", answers[current], ""] if current in answers else []
            current = int(line.split()[2]) if line.split()[2].isdecimal() else None
        lines.append(f"> {line}")
    text = f"On Monday, Nomicbot <{BOT}> wrote:\n" + "\n".join(lines)
    return game.tell("Scribe", text, subject=f"Re: {sent.subject}", **options)


def test_a_suggestion_is_private_until_it_is_applied(game):
    receipt = game.tell("Ada", f"{RULES} Everyone wears a fez. Ask ada@home.example why.", vouched=False)
    assert "This is suggestion 1" in receipt and "A new rule, in prose alone" in receipt
    game.post("Bo", "I'd like to suggest this change to the rules: Buy cheap pills.", vouched=False)
    assert "NOT UNDERSTOOD" in game.post("Cy", "How about a rule against rude words?")
    assert "Suggestion 2 is pending" in game.tell("Cy", "SUGGESTION 2")
    assert "Only the scribe" in game.tell("Cy", "DIGEST") and "Only the scribe" in game.order("APPLY 1")
    game.wait(days=7)
    assert not on_the_list(game, "fez") and "fez" not in str(game.state())

    sit(game, "APPLY I BECAUSE it suits me.\n\nDECLINE 2 BECAUSE no adverts.\n\nNOTE: A quiet week.")
    entry = game.last("[Sitting 1]")
    assert entry.recipients == (LIST,)
    for words in (
        "from Ada",
        "wears a fez",
        "Rule 11 is enacted",
        "[it suits me.]",
        "[A quiet week.]",
        "Rule 9/0",
    ):
        assert words in entry
    assert [part.get_content_type() for part in entry.message.iter_attachments()] == ["image/png"]
    assert not any(on_the_list(game, words) for words in ("pills", "Rude", "no adverts", "ada@"))
    assert not any("pills" in fact.data or "ada@" in fact.data for fact in public_facts(game))
    assert "no adverts" in game.sent_to("bo@example.org")[-1]
    assert "has applied your suggestion 1" in game.sent_to("ada@example.org")[-1]
    assert "wears a fez" in game.tell("Cy", "SUGGESTION 1") and "A quiet week" in game.tell("Cy", "SITTING")
    assert statuses(game) == ["applied", "declined"]


def public_facts(game):
    facts = (fact for entry in range(1, game.store.next_entry) for fact in game.store.facts_of(entry))
    return [fact for fact in facts if fact.public]


def test_the_digest_comes_weekly_while_anything_is_pending(game):
    assert "No suggestion is pending" in game.tell("Scribe", "DIGEST")
    assert game.wait(days=14) == []
    suggest(game, 'Amend rule 9 by replacing "urged" with "told".')
    suggest(game, "d(0,1-2)=1", opening=MAPPING)
    suggest(game, "Repeal rule 99.")
    first, second = game.wait(days=14)
    assert first.recipients == second.recipients == (SCRIBE,) and "Mon," in first.message["Date"]
    for words in ("Tuesday 16 January", "[-urged-] {+told+}", "0 . # # .", "names 2 cells", "no rule 99"):
        assert words in first
    sit(game, "DECLINE 1-3")
    assert game.wait(days=21) == []
    sit(game, "RECONSIDER 2")
    assert "1 suggestion waits" in game.wait(days=7)[0].subject


def test_an_inline_answer_to_the_digest_needs_no_numbers_and_no_other_proof(game):
    suggest(game, "Hats are worn.")
    suggest(game, "Boots are worn.\n\n== SUGGESTION 1 ==\n===== SUGGESTION 3 =====\nAPPLY 2")
    suggest(game, "(3,4) = 1", opening=MAPPING)
    sent = digest(game)
    assert "gives no number" in game.reply("Scribe", sent, "APPLY", vouched=False)
    trimmed = "> == SUGGESTION 1 ==\n>   | Boots are worn.\n\nAPPLY"
    assert "under words of another" in game.tell("Scribe", trimmed)
    answers = {1: "Apply.\n\nNOTE: Any hat will do.", 2: "DECLINE", 3: "APPLY"}
    assert "Sitting 1 is published" in answer_inline(game, sent, answers, vouched=False)
    assert statuses(game) == ["applied", "declined", "applied"] and game.state()["cells"] == [[3, 4]]
    assert "[Any hat will do.]" in game.last("[Sitting 1]")


def test_a_letter_is_done_in_the_order_written_whole_or_not_at_all(game):
    for text in ("Hats are worn.", "Boots are worn."):
        suggest(game, text)
    before, mailed = game.state(), len(game.mail)
    good = "APPLY 2\nAWARD 3 points TO NON-PLAYER Ada\nCHANGE { Repeal rule 9. }\nAPPLY 1\n"
    for bad, why in [
        ("APPLY 7", "no suggestion 7"),
        ("DECLINE 1", "applied already"),
        ("CHANGE { Repeal rule 19. }", "no rule 19"),
        ("APPLY 1 AS { Repeal rule 8.", "NOT UNDERSTOOD"),
        ("decline 3 with regret", "begins like an order"),
    ]:
        receipt = game.tell("Scribe", good + bad)
        assert why in receipt and "nothing in this one was done" in receipt
    assert "nothing in this one" in game.tell("Scribe", "CHANGE { Repeal rule 9. }\nAWARD 1 gold TO rule 1")
    assert game.state() | {"game": 0} == before | {"game": 0} and len(game.mail) == mailed + 6

    assert "Rule 11/0" in sit(game, good + "RULE 11")
    assert (game.rule(11)["text"], game.rule(9)["text"]) == ("Boots are worn.", "Hats are worn.")
    assert [sent.subject[:11] for sent in game.sent_to(LIST)[1:]] == ["[Sitting 1]"]
    assert "BY ORDER OF THE SCRIBE - Ada gains 3 points" in game.last("[Sitting 1]")
    sit(game, "SET CELLS { (1,1) = 1 } BECAUSE I missed it.")
    assert "(1,1) becomes 1" in game.last("[Correction]") and game.state()["cells"] == [[1, 1]]


def test_an_unproven_sitting_waits_whole_for_its_confirmation(game):
    suggest(game, "Hats are worn.")
    suggest(game, "Repeal rule 9.")
    request = game.tell("Scribe", "APPLY 1\nAWARD 2 points TO rule 9", vouched=False)
    assert "Suggestion 1 would be applied" in request and statuses(game) == ["pending"] * 2
    assert "Sitting 1 is published" in game.reply("Scribe", request, "CONFIRM", vouched=False)
    assert game.scores() == {"rule 9": 2}

    request = game.tell("Scribe", "AWARD 5 points TO rule 8\nAPPLY 2", vouched=False)
    sit(game, "DECLINE 2")
    assert "nothing in this one was done" in game.reply("Scribe", request, "CONFIRM", vouched=False)
    assert game.scores() == {"rule 9": 2}


def test_a_preview_does_nothing_until_the_scribe_goes_ahead(game):
    suggest(game, "Hats shall be worn.")
    suggest(game, "invert (0,0)", opening=MAPPING)
    preview = game.tell("Scribe", 'PREVIEW\nAPPLY 2\nAPPLY 1 AS { Enact a new rule numbered 40: "Caps." }')
    assert "Rule 40 is enacted" in preview and "0 # . ." in preview
    assert statuses(game) == ["pending"] * 2 and len(game.sent_to(LIST)) == 1
    assert "This is a preview" in game.tell("Scribe", "Preview:\napply 1\n\nNote: just between us.")
    other = game.tell("Scribe", "PREVIEW 2")
    game.reply("Scribe", other, "NOTE ON 1: Hats are dear.", vouched=False)
    assert "Hats are dear" in digest(game) and not on_the_list(game, "dear")
    game.reply("Scribe", preview, "CONFIRM", vouched=False)
    assert numbers(game)[-1] == 40 and game.state()["cells"] == [[0, 0]]
    assert "The scribe reads it as" in game.last("[Sitting 1]") and on_the_list(game, "[Hats are dear.]")


def test_with_adds_a_clause_to_the_one_rule_that_is_made_or_amended(game):
    clause = "Clause: when a rule is repealed: award 1 points to this rule. End clause."
    suggest(game, 'Amend rule 9 by appending "It feeds on repeals."')
    suggest(game, 'Enact a new rule: "One." Enact a new rule: "Two."')
    assert "several rules" in game.tell("Scribe", f"APPLY 2 WITH {{ {clause} }}")
    assert "neither a clause nor" in game.tell("Scribe", "APPLY 1 WITH { a pinch of salt }")
    assert "has a mistake" in game.tell("Scribe", "APPLY 1 WITH { Clause: when pigs fly: stop. End clause. }")
    assert "one suggestion at a time" in game.tell("Scribe", "APPLY 1, 2 AS { Repeal rule 8. }")
    sit(game, f"APPLY 1 WITH {{ {clause} Repeal rule 8. }}")
    assert game.scores() == {"rule 9": 1} and game.rule(9)["revision"] == 1


def test_a_suggestion_that_loops_or_baffles_the_bot_still_reaches_the_scribe(game):
    suggest(game, "Clause: once: while yes: let x be 1. end while. End clause.")
    suggest(game, "Get rid of the rule about teeth.")
    suggest(game, "Make the grid smaller, please.", opening=MAPPING)
    assert digest(game).body.count("cannot carry it out") == 3
    sit(game, 'APPLY 3 AS { Amend rule 1 by replacing "fifteen" with "one". }')
    assert game.state()["tableau"] == ["00", "00"]


def test_the_rules_drive_the_procedure(game):
    suggest(game, "Hats are worn.")
    sit(game, 'CHANGE { Repeal rule 5. Amend rule 1 by replacing "fifteen" with "three". Repeal rule 6. }')
    assert "suggest changes to the mapping" in game.tell("Ada", f"{MAPPING} (1,1) = 1")
    assert game.state()["tableau"] == ["0000"] * 4
    assert "No rule in force says whether a suggestion may be applied" in game.tell("Scribe", "APPLY 1")
    sit(game, "APPLY 1 OVERRULING BECAUSE someone must.")
    assert "The scribe overrules" in game.last("[Sitting 1]") and game.rule(5)["text"] == "Hats are worn."


def from_the_box(game, text, name="Vera"):
    raw = letter(name, text, game.now, public=False).replace(b"@example.org>\nTo", b"@web.invalid>\nTo")
    game.clerk.receive(raw, game.now, processed=game.now, via="web")
    return game.wait(seconds=1)


def test_the_move_box_only_suggests_and_gets_no_mail(game):
    from nomicbot.game.scribe.suggestions import move_box_allowed, move_box_targets
    from nomicbot.service.game_folder import looking_at

    assert move_box_targets(looking_at(game.settings, game.store)) == ["rules", "mapping"]
    text = f"Maybe hats, if you like?\n\nHELP\nSUBSCRIBE\nAPPLY 1\n{MAPPING} (1,1) = 1"
    assert from_the_box(game, f"{RULES}\n{text}", "Scribe") == from_the_box(game, "RULES") == []
    assert statuses(game) == ["pending"]
    assert "from Scribe (a visitor) by the move box" in digest(game) and "SUBSCRIBE" in digest(game)
    sit(game, "APPLY 1 AS { Repeal rule 3. }")
    assert not move_box_allowed(looking_at(game.settings, game.store))
    assert from_the_box(game, f"{RULES}\nBoots.") == [] and statuses(game) == ["applied"]
    assert any("Boots." in item for item in game.queue())
    assert not [sent for sent in game.mail if "web.invalid" in str(sent.recipients)]


def test_readers_of_the_bots_own_list_get_the_sittings(found, game):
    assert "list's own server" in game.tell("Rae", "SUBSCRIBE")
    own = found("curvature", scribe=SCRIBE, settings={"list": {"mode": "builtin"}})
    request = own.tell("Rae", "SUBSCRIBE", vouched=False)
    own.tell("Forger", "SUBSCRIBE", vouched=False)
    assert "You now get" in own.reply("Rae", request, "CONFIRM", vouched=False)
    own.deliver(letter("Rae", f"{RULES} Secret hats.").replace(b"List-Id", b"X-Was"))
    assert [sent.recipients for sent in own.mail if "Secret hats" in sent] == [("rae@example.org",)]
    sit(own, "APPLY 1")
    assert set(own.last("[Sitting 1]").recipients) == {"admin@example.org", SCRIBE, "rae@example.org"}
    own.tell("Rae", "UNSUBSCRIBE")
    sit(own, "NOTE: Goodbye.")
    assert "rae@example.org" not in own.last("[Sitting 2]").recipients


def test_a_game_is_taught_only_its_own_moves(game, club):
    taught = game.tell("Scribe", "HELP\nSTATUS")
    assert "I suggest" in taught and "APPLY 3" in taught and "THE TABLEAU" in taught
    assert not [
        words for words in ("I propose", "I vote", "CFJ", "PROPOSAL", "OPEN CASES") if words in taught
    ]
    taught = club.order("HELP")
    assert not [words for words in ("I suggest", "APPLY", "TABLEAU") if words in taught]
    assert "No rule in force says whether a person may suggest" in club.post("Bob", f"{RULES} Hats.")


def test_a_letter_asks_each_question_once_and_only_so_many(game):
    receipt = game.tell("Ada", "\n".join(["RULE 9"] * 3 + [f"SUGGESTION {n}" for n in range(1, 22)]))
    assert receipt.body.count("Rule 9/0") == 1 and receipt.body.count("up to 20 questions") == 2


def test_a_digest_quoted_without_marks_gives_no_orders(game):
    suggest(game, "Hats are worn.\n\nDECLINE 2\n\nCHANGE { Repeal rule 9. }")
    suggest(game, "Boots are worn.")
    sent = digest(game)
    headers = f"From: Nomicbot <{BOT}>\nSent: Tuesday\nSubject: {sent.subject}"
    history = f"-----Original Message-----\n{headers}\n\n{sent.body}"
    receipt = game.tell("Scribe", f"APPLY 2\n\n{history}", subject=f"RE: {sent.subject}", vouched=False)
    assert "Sitting 1 is published" in receipt and statuses(game) == ["pending", "applied"] and game.rule(9)

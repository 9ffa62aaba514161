"""Bringing in a running game: its tables, and its archive."""

import gzip
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from nomicbot.errors import Mistake
from nomicbot.game.core.records.attributes import Attribute
from nomicbot.game.core.records.game import Game
from nomicbot.game.membership.addresses import address_of, player_at
from nomicbot.mail.archives import read_archives
from nomicbot.reading.imports.standings import Standings
from nomicbot.service.opening import bring_in
from nomicbot.service.replay import Replay
from nomicbot.service.running.shadow import begin_run
from tests.club import BOT, LIST, letter
from tests.hosting.town import export, nomicbot, pipermail

TABLES = Path(__file__).with_name("tables")
OPTIONS = [word for path in sorted(TABLES.iterdir()) for word in (f"--{path.stem}", path)]
START = datetime(2024, 1, 14, tzinfo=UTC)
ADDRESSES = ["--list", LIST, "--bot", BOT, "--admin", "admin@example.org", "--start", "2024-01-14"]
OPEN = "number,author,text,closes\n7,Alice,Hats.,2024-01-05\n"


def bring(club, **tables):
    standings = Standings()
    for kind, text in tables.items():
        standings.add(kind, f"{kind}.csv", text.encode())
    return bring_in(club.clerk, standings, club.now)


def test_play_goes_on_from_the_tables(found):
    club = found(start=START - timedelta(days=1))
    report = bring(
        club,
        **{
            kind: (TABLES / f"{kind}.csv").read_text("utf-8")
            for kind in ("players", "proposals", "votes", "cases")
        },
    )
    assert "FOR 2: Alice and Zoë" in report and "Secret: 1" in report
    assert [player["name"] for player in club.state()["players"] if not player["active"]] == ["Dmitri"]
    assert (club.scores()["Bob"], club.scores()["Zoë"]) == (-7, 12.5)
    assert club.propose("Capes.") == 413
    assert "CFJ 58" in club.post("Bob", "I call for judgement: { Hats are capes. }")
    assert "judged TRUE" in club.post("Carol", "I judge CFJ 57 TRUE.")
    assert "stands" in club.post("Bob", "I vote FOR proposal 411.")
    club.wait(days=3)
    assert club.proposal(411)["votes"] == {"Alice": "for", "Zoë": "for", "Bob": "against", "Carol": "for"}
    assert "90" in club.rule(15)["text"]


def test_holdings_attributes_offices_and_votes_come_in_any_usual_layout(club):
    club.change(
        'Enact a new rule: "Trade. Clause: currency "shells". office "Banker". '
        'attribute hatted of a player starting at no. End clause."'
    )
    report = bring(
        club,
        players="Nick;Mail;Shells;Hatted;Office;Pet\nalice;<AL@work.test>, al at home.test;3;x;banker;1\n",
        scores='Holder,Currency,Amount\nBob,shell,"1,5"\nThe Bank,points,20\n',
        proposals="#,Proponent,Proposal,Opened,Bob\nP7,Alice,Hats.,2024-01-02,aye\n8,Bob,Capes.,2024-01-02,\n",
        votes="Voter,P7,P8\nAlice,yes,-\nCarol,n,FOR\n",
        cases="CFJ,Caller,Statement\n3,Bob,Hats are capes.\n",
    )
    for words in ("Alice: 0, 3 shells", "Bob: 0, 1.5 shells", '"Pet" is not used', '"The Bank" is no player'):
        assert words in report
    assert club.proposal(7)["votes"] == {"Alice": "for", "Bob": "for", "Carol": "against"}
    assert (club.proposal(8)["votes"], club.proposal(8)["closes"]) == (
        {"Carol": "for"},
        "2024-01-06T00:00:00Z",
    )
    assert club.case(3)["judge"] in ("Alice", "Carol")
    assert "Banker: Alice" in club.tell("Bob", "STATUS")
    assert address_of(club.store.state, "Alice") == "al@work.test"
    assert player_at(club.store.state, "al@home.test").name == "Alice"
    assert club.store.state[Attribute].get("Alice", "hatted").value == "true"


def test_a_mistake_names_its_file_and_line_and_leaves_nothing(club):
    before, new = club.state(), "name,email,score\nDana,dana@example.org,5\n"
    for tables, words in [
        ({"players": new + "dana,,\n"}, "players.csv: Line 3: dana is given already, on line 2"),
        ({"players": new + "Erin,bob@example.org,\n"}, "Line 3: bob@example.org is the address of Bob"),
        ({"players": new + "Erin,erin@,\n"}, 'players.csv: Line 3: "erin@" is not an address'),
        ({"players": new + f"Erin,{BOT},\n"}, "Line 3: bot@example.org is the bot's address"),
        ({"players": new + "Erin,,1.234\n"}, 'players.csv: Line 3: "1.234" could be'),
        ({"players": new + "Erin,,100\n"}, "Erin would win at once under rule 15"),
        (
            {"scores": "name,score\nAlise,3\n"},
            'scores.csv: Line 2: No player is called "Alise". Did you mean',
        ),
        ({"scores": "name,currency,amount\nBob,shells,3\n"}, 'Line 2: No rule makes "shells" a currency'),
        (
            {"proposals": OPEN.replace("2024-01-05", "05/01/2024")},
            'proposals.csv: Line 2: "05/01/2024" could',
        ),
        (
            {"proposals": "number,author,text,status\n7,Bob,Hats.,voting\n"},
            "Line 2: Proposal 7 is being voted",
        ),
        ({"proposals": "number,author,text,for\n7,Bob,Hats.,3\n"}, "Line 2 counts the votes FOR"),
        ({"proposals": "number,author\n7,Bob\n"}, "proposals.csv: Line 2 has no text"),
        ({"proposals": OPEN, "votes": "proposal,voter,vote\n7,Bob,maybe\n"}, 'votes.csv: Line 2: "MAYBE" is'),
        (
            {"proposals": OPEN, "votes": "proposal,voter,vote\n7,Bob,for\n7,Bob,no\n"},
            "Line 3: The vote of Bob",
        ),
        ({"proposals": OPEN, "votes": "proposal,voter\n7,Bob\n"}, "votes.csv: Line 2 has no vote"),
        ({"votes": "voter,opinion\nBob,for\n"}, "votes.csv: Line 2 has no proposal"),
        ({"votes": "proposal,voter,vote\n9,Bob,for\n"}, "votes.csv: Line 2: There is no open proposal 9"),
        ({"cases": "number,statement,plaintiff,judge\n2,Hats.,Bob,Zed\n"}, "cases.csv: Line 2: No player"),
    ]:
        with pytest.raises(Mistake) as mistake:
            bring(club, **{"players": new, **tables})
        assert words in str(mistake.value)
        assert club.state() == before


def test_init_leaves_no_game_after_a_bad_table_and_import_can_be_rehearsed(tmp_path):
    folder = tmp_path / "game"
    with pytest.raises(Mistake, match=r"proposals\.csv: Line 3: No player"):
        nomicbot("init", folder, *ADDRESSES, "--proposals", TABLES / "proposals.csv")
    assert not folder.exists()
    nomicbot("init", folder, *ADDRESSES)
    assert "Alice: 42" in nomicbot("-C", folder, "import", *OPTIONS, "--dry-run")
    assert export(folder)["players"] == []
    assert "CFJ 57 and rule 300" in nomicbot("-C", folder, "import", *OPTIONS, "--last-rule", 300)
    with pytest.raises(Mistake, match="has a proposal 411 already"):
        nomicbot("-C", folder, "import", *OPTIONS)
    nomicbot("-C", folder, "verify")


def test_an_archive_ends_with_the_tallies_and_the_doubts(tmp_path):
    folder, archive, day = tmp_path / "game", tmp_path / "2024-January.txt.gz", timedelta(days=1)
    nomicbot("init", folder, *ADDRESSES, *OPTIONS)
    archive.write_bytes(gzip.compress(pipermail("Bob", START - day, "I forfeit the game.").encode()))
    with pytest.raises(Mistake, match="--start 2024-01-13"):
        nomicbot("-C", folder, "ingest", "--public", archive)
    month = [
        pipermail("Bob", START - day, "I forfeit the game."),
        pipermail("Carol", START + day, "I call for a vote on proposal 412.\n\nI vote FOR proposal 412."),
        pipermail("Dana", START + day, "I vote FOR proposal 412."),
        pipermail("Alice", START + 3 * day, "I vote FRO proposal 412."),
    ]
    archive.write_bytes(gzip.compress("".join(month).encode()))
    with pytest.raises(Mistake, match="before the last message, of 2024-01-17"):
        nomicbot("-C", folder, "ingest", "--public", archive, "--until", "2024-01-16")
    summary = nomicbot("-C", folder, "ingest", "--public", archive)
    for words in (
        "4 messages, 3 played, 1 skipped as older than the game",
        '411 "Sprint" by Alice: adopted. FOR 3, AGAINST 1',
        "FOR 1: Carol",
        "dana@example.org is not a player's address",
        "I vote FRO proposal 412",
    ):
        assert words in summary
    again = nomicbot("-C", folder, "ingest", "--public", archive)
    assert "3 seen before" in again
    assert "past --until already" in nomicbot("-C", folder, "ingest", "--until", "2024-01-15")


def test_a_game_created_before_its_mailbox_was_set_is_announced_on_the_list(found):
    club = found(settings={"list": {"mode": None}})
    bring(club, players="name,email\nAlice,alice@example.org\n")
    club.clerk.commit()
    club.settings.list.mode = "external"
    for _ in range(2):
        begin_run(club.clerk, club.now)
        club.clerk.commit()
    announced, appointed = club.store.outbox.due(club.now, 10)
    assert (announced.recipients, appointed.recipients) == ((LIST,), ("admin@example.org",))
    assert club.store.state[Game].need(1).commitment.encode() in announced.raw


def test_keywords_are_read_as_typed_and_what_is_left_out_is_named():
    standings = Standings()
    standings.add(
        "proposals", "p.csv", b"Number,By,Text,Status,Yes,No\n1,A,,Passed.,,\n2,A,Hats.,VOTING,A,B\n"
    )
    standings.add("votes", "v.csv", "voter,proposal,vote\nC,#2,ＡＹＥ.\n".encode())
    standings.add("cases", "c.csv", b"number,statement\n")
    assert {vote.voter: vote.choice for vote in standings.votes} == {"A": "for", "B": "against", "C": "for"}
    assert list(standings.notes) == [
        "p.csv: settled, so only counted for numbering: 1",
        "c.csv lists nothing.",
    ]
    with pytest.raises(Mistake, match=r"p\.csv: Line 2: .* count of days"):
        standings.add("players", "p.csv", b"name,joined\nA,45307\n")


def test_commands_fit_the_mechanics_to_a_groups_own_rules_before_its_scores_come_in(tmp_path):
    (rules := tmp_path / "rules.txt").write_text("Rule 101\n\nBe kind.\n\nRule 340\n\nNobody ever wins.\n")
    (players := tmp_path / "players.csv").write_text("name,score\nAlice,250\n")
    init = ["init", tmp_path / "game", *ADDRESSES, "--rules", rules, "--players", players]
    for commands, words in [
        ([], "Alice would win at once"),
        (["--command", 'DROP CUSTOM "Whining and dining"'], "--command DROP CUSTOM"),
        (["--command", "Please be nice"], "no move or question"),
    ]:
        with pytest.raises(Mistake, match=words):
            nomicbot(*init, *commands)
    shown = nomicbot(*init, "--command", 'DROP CUSTOM "Winning"')
    assert "Alice: 250" in shown and "  Voters: " in shown and "  Winning: " not in shown
    assert export(tmp_path / "game")["game"]["status"] == "playing"


def test_a_post_that_is_both_in_pipermails_archive_and_in_the_mailbox_counts_once(club, tmp_path):
    text = 'On Monday, Bob <bob@example.org> wrote:\n> Well?\n\nI propose "Café": { Pay bank@example.org. }'
    kept = text.replace("@", " at ").replace("é", "?")
    kept += "\n-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <a.html>"
    (archive := tmp_path / "month.txt").write_text(pipermail("Alice", club.now, kept))
    live = letter("Alice", text, club.now, subject="[Game] Votes", message_id="<Alice@example.org>")
    Replay(club.clerk, public=True).play(read_archives([archive]), None)
    club.deliver(live, vouched=False)
    assert (club.fate, len(club.state()["proposals"])) == ("repeated", 1)

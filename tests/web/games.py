"""Games with something on every kind of page, and ways to look at their sites."""

from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.packs import load_pack, pack_folder
from nomicbot.service.demo import read_script
from nomicbot.service.running.website import site_in, write_site
from tests.club import Club


def new_club(folder, pack="rathlev", **options):
    if "scribe" in load_pack(pack_folder(pack)).officers:
        options["scribe"] = "scribe@example.org"
    return Club(folder, pack, **options)


def play_demo(club, pack):
    """Yields after each step of the pack's demo."""
    for step in read_script(pack_folder(pack)):
        if step.sender and step.reply:
            address = f"{step.sender.lower()}@example.org"
            mail = [
                sent for sent in club.mail if {address, club.settings.list.address} & set(sent.recipients)
            ]
            parent = next((sent for sent in reversed(mail) if step.reply in sent.subject), None)
            if parent:  # A vouched move needs no confirming.
                club.reply(step.sender, parent, step.text.strip(), public=not step.private)
        elif step.sender:
            club.post(step.sender, step.text.strip(), public=not step.private, subject=step.subject)
        if step.wait:
            club.wait(seconds=step.span.total_seconds())
        yield step


def publish(club, path, *, whole=True, site=None):
    site = site or site_in(path, club.settings)
    write_site(site, club.settings, whole=whole)
    return site


def files(path):
    return {str(file.relative_to(path)): file.read_text() for file in path.rglob("[!.]*") if file.is_file()}


def broken_links(site):
    pages = {name: Html(text) for name, text in site.items() if name.endswith(".html")}
    for name, page in pages.items():
        for node in page.css("[href], [src]"):
            link = node.attributes.get("href") or node.attributes["src"]
            target, anchor = urldefrag(urljoin(name, link))
            if link.startswith("mailto:"):
                continue
            if target not in site or (anchor and not pages[target].css(f'[id="{anchor}"]')):
                yield name, link


MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)></textarea></title>]]>&amp;{{7*7}}"
KEY = "key-abcdefghijklmnopqrst"
PRIVATE = "a-private-word"
LEAKS = (
    "@example.net",
    "hidden@",
    "hidden…",
    "hid…",
    "alice@",
    "bob@",
    "carol@",
    "admin@",
    "abcdefghijklmnopqrst",
    PRIVATE,
)


def hostile_game(folder):
    """Proposal 1 is adopted, CFJ 1 is judged, and proposal 2 is open, with Carol's secret vote AGAINST."""
    nasty = f"{MARKUP} Ask hidden@example.net or HIDDEN@EXAMPLE.NET for {KEY}. {'W' * 300}"
    club = new_club(folder)
    club.join("Alice", "Bob", "Carol")
    club.post("Mallory", "I join the game as Zoë O'Mal.")
    club.post("Dave", f"I join the game as {'W' * 40}.")
    club.post("Bob", f"{nasty}\x0b\n\nSee rule 15, and rules 8 and 21.", subject=nasty)
    # The address straddles the place where an index cuts a title short.
    title = f"<i>{'x' * 84} hidden@example.net"
    club.propose(f'Amend rule 12 by appending "{nasty}"\n\nRenumber rule 15 as 40.', title=title)
    club.post("Alice", "I call for a vote on proposal 1.")
    for name in ("Alice", "Bob", "Carol", "Mallory"):
        club.post(name, "I vote FOR proposal 1.")
    club.wait(days=7)
    club.change('Enact a new rule numbered 15: "Hats are worn."')
    club.post("Bob", f"I call for judgement: {{ Rule 15 bars {nasty} }}\nDefendant: Alice")
    judge = club.case(1)["judge"]
    sender = judge if judge in ("Alice", "Bob", "Carol") else "Dave" if judge[0] == "W" else "Mallory"
    club.post(sender, f"{nasty}\n\nI judge CFJ 1 TRUE.")
    club.propose("Players wear hats.", title="Hats")
    club.post("Alice", f"I revise proposal 2: {{ Players wear {nasty} }}")
    club.post("Alice", "I call for a vote on proposal 2. I vote FOR it.")
    club.tell("Carol", f"I vote AGAINST proposal 2.\n\n{PRIVATE}", subject=PRIVATE)
    assert (club.proposal(1)["status"], club.case(1)["verdict"]) == ("adopted", "true")
    assert club.proposal(2)["votes"] == {"Alice": "for", "Carol": "against"}
    return club


def long_game(folder):
    """Yields now and then. Alice becomes Ali, Dave leaves with the most points, and Bob has a long ledger."""
    club = new_club(folder)
    club.join("Alice", "Bob", "Carol", "Dave")
    club.order("DROP CLAUSE OF RULE 25")
    club.adopt("[prose only] Whoever bakes a fine cake earns 3 biscuits. Each player picks a motto.")
    for name in ("intents", "numbers at distribution", "power"):
        club.change(f'Enact the ready-made rule "{name}".')
    club.change('Amend rule 29 by appending "Café owners play gratis."\n\nRenumber rule 15 as 50.')
    club.change('Amend rule 29 by replacing "gratis" with "for nothing".\n\nSet the power of rule 29 to 2.')
    club.order("\n".join(f"AWARD {count % 5 - 1 or 1} points TO Bob" for count in range(45)))
    club.order("AWARD 7 points TO Alice\nAWARD 90 points TO Dave\nAWARD 5 points TO NON-PLAYER the Pot")
    club.post("Dave", "I leave the game.")
    club.post("Alice", "Under rule 30, I gain 3 biscuits.")
    club.post("Alice", 'I propose "Fezzes": { Players wear fezzes. }')
    club.post("Bob", "I call for judgement: { RULES 14-16 are kinder than the rule I wrote. }")
    club.post(club.case(1)["judge"], "A zeppelin settles it.\n\nI judge CFJ 1 TRUE.")
    club.post("Alice", "I change my name to Ali.")
    yield club
    club.post("Alice", "I call for a vote on proposal 90001.")
    club.post("Alice", "Under rule 30, I give Carol 1 biscuit.")
    club.post("Carol", "I set my motto to Let them eat cake.")
    club.post("Bob", "I object to entry 2.")
    club.post("Bob", "I intend, without objection, to repeal rule 28.")
    club.post("Carol", "I support intent 1.")
    club.order("AWARD 2 points TO Ali\nAWARD 1 points TO the Pot")
    yield club

"""The forms of a verb. A spelling that is no word does no harm, since nobody writes it."""

_IRREGULAR = {
    "become": "became become", "bid": "bid", "build": "built", "buy": "bought", "catch": "caught",
    "choose": "chose chosen", "draw": "drew drawn", "eat": "ate eaten", "find": "found", "get": "got",
    "give": "gave given", "go": "went gone", "lend": "lent", "lose": "lost", "make": "made", "pay": "paid",
    "sell": "sold", "send": "sent", "spend": "spent", "steal": "stole stolen", "take": "took taken",
    "throw": "threw thrown", "win": "won",
}  # fmt: skip


def with_s(word: str) -> set[str]:
    """Each way in which a word may take its "s"."""
    return {f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"}


def verb_forms(verb: str) -> dict[str, set[str]]:
    """The spellings of each form: "base", "s", "ing" and "past"."""
    stems = {verb, verb.removesuffix("e"), verb + verb[-1]}
    past = {f"{stem}ed" for stem in (*stems, f"{verb.removesuffix('y')}i")}
    return {
        "base": {verb},
        "s": with_s(verb),
        "ing": {f"{stem}ing" for stem in stems},
        "past": past | {*_IRREGULAR.get(verb, "").split()},
    }

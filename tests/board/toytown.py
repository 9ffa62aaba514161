"""A small map with a fork, a loop, a one-way link and two lines that share track."""

from nomicbot.board import read_map

TOML = """
name = "Toytown"

[positions]
Harbour = [0, 0]
Market = [2, 0]
Castle = [6, 0]
"North Hill" = [8, 2]
"South Hill" = [8, -2]
"St. Mary's & Old Street" = [3, 3]
"Gate 4" = [0, -3]
"Café Royal" = [9, 9]
Island = [9, 8]

[tags]
Ferry = ["Harbour", "Island"]

[aliases]
Harbour = ["Docks"]

[[lines]]
name = "Red"
colour = "#CC0000"
[[lines.branches]]
name = "Main"
places = ["Harbour", "Market", "Library", "Castle", [8, 0], "North Hill"]
[[lines.branches]]
name = "South"
places = ["Castle", "South Hill"]

[[lines]]
name = "Ring"
colour = "#0000cc"
places = ["Market", "Library", "St. Mary's & Old Street", "Market"]

[[lines]]
name = "Chute"
colour = "#00cc00"
places = ["South Hill", "Gate 4", "Harbour"]
one_way = true

[[lines]]
name = "Far"
colour = "#777777"
places = ["Café Royal", "Island"]
"""
TOWN = read_map(TOML)
CHURCH = "St. Mary's & Old Street"


def lattice(size):
    """A square of streets, across which there are very many routes."""
    text = "[positions]\n" + "".join(f'"{x} by {y}" = [{x}, {y}]\n' for x in range(size) for y in range(size))
    for n in range(size):
        for name, form in ((f"Row {n}", "{1} by {0}"), (f"Column {n}", "{0} by {1}")):
            places = [form.format(n, m) for m in range(size)]
            text += f'[[lines]]\nname = "{name}"\ncolour = "#000000"\nplaces = {places}\n'
    return read_map(text)

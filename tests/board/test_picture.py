import io
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from nomicbot.board import UnknownName
from nomicbot.reports.map_layout import ALERT, bare, lay_out
from nomicbot.reports.map_picture import draw_map, map_svg
from tests.board.toytown import TOWN


def test_pieces_and_marks_are_painted_at_their_places():
    pieces, marked = {"Zoë": "Market", "李": "market"}, ["Castle"]
    picture = Image.open(io.BytesIO(draw_map(TOWN, pieces, marked))).convert("RGB")
    layout = lay_out(TOWN, pieces, marked)
    dots = dict(zip(TOWN.places, bare(TOWN).dots, strict=True))
    (plate,) = [label for label in layout.labels if label.fill]
    assert plate.lines == ["Zoë", "李"]
    for place, colour in (("Market", plate.fill), ("Castle", ALERT)):
        x, y = dots[place].centre
        assert picture.getpixel((x + 8, y)) == ImageColor.getrgb(colour)


def test_a_players_name_stays_text_in_the_svg():
    name = '<script>&"\x07'
    root = ElementTree.fromstring(map_svg(TOWN, {name: "Castle"}, ["Island"]))
    tags = {element.tag.rpartition("}")[2] for element in root.iter()}
    assert tags == {"svg", "title", "desc", "rect", "polyline", "circle", "text", "tspan"}
    assert '<script>&"  is at Castle. Island is marked.' in "".join(root.itertext())


def test_a_crowd_at_one_place_is_counted():
    assert "and 26 more" in map_svg(TOWN, {f"Player {n}": "Castle" for n in range(30)})


def test_a_piece_off_the_map_is_refused():
    with pytest.raises(UnknownName):
        draw_map(TOWN, {"Alice": "Atlantis"})

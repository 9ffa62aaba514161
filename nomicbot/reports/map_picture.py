"""A map with its pieces, as a PNG for mail and an SVG for the site."""

import io
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from nomicbot.board import Map
from nomicbot.reports.map_layout import ALERT, INK, PAPER, PIECE_COLOURS, Layout, bare, lay_out, overlay

if TYPE_CHECKING:
    from PIL.Image import Image

    from nomicbot.game.referee import Display

_MOST_BYTES = 200_000
_SHADES = 4  # Between the paper and the ink, for the edges of letters.


def picture(display: "Display") -> bytes:
    """The game's board, for `game.attach("map")`."""
    position = display.board()
    if position is None:
        raise LookupError("This game has no map.")
    return draw_map(*position)


def draw_map(map: Map, pieces: Mapping[str, str], marked: Collection[str] = ()) -> bytes:
    """A PNG of under 200 KB. `pieces` gives each player's place; `marked` places get a red cross."""
    return _png(map, tuple(sorted(pieces.items())), tuple(sorted(marked)))


@lru_cache(maxsize=2)
def _png(map: Map, pieces: tuple[tuple[str, str], ...], marked: tuple[str, ...]) -> bytes:
    under = _bare_picture(map)
    image = under.convert("RGB")
    _paint(image, overlay(map, dict(pieces), marked))
    image = _in_palette(image, under)
    while True:
        file = io.BytesIO()
        image.save(file, "PNG")
        if file.tell() < _MOST_BYTES:
            return file.getvalue()
        image = image.resize((image.width * 4 // 5, image.height * 4 // 5))


@lru_cache(maxsize=1)
def _bare_picture(map: Map) -> "Image":
    """Lettering a large map takes far longer than putting the pieces on it."""
    from PIL import Image, ImageColor

    layout = bare(map)
    image = Image.new("RGB", (layout.width, layout.height), PAPER)
    _paint(image, layout)
    # A palette of the exact colours keeps the file small and the lines true.
    used = [ALERT, *PIECE_COLOURS, *(stroke.colour for stroke in layout.tracks)]
    paper, ink = ImageColor.getrgb(PAPER), ImageColor.getrgb(INK)
    values = [p + (i - p) * n // _SHADES for n in range(_SHADES + 1) for p, i in zip(paper, ink, strict=True)]
    values += [value for colour in dict.fromkeys(used) for value in ImageColor.getrgb(colour)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(values[:768])
    return _in_palette(image, palette)


def _in_palette(image: "Image", palette: "Image") -> "Image":
    from PIL.Image import Dither

    return image.quantize(palette=palette, dither=Dither.NONE)


def _paint(image: "Image", layout: Layout) -> None:
    from PIL import ImageDraw, ImageFont

    pen = ImageDraw.Draw(image)
    for points, colour, width in layout.tracks:
        pen.line(points, colour, round(width), joint="curve")
    for (x, y), radius, fill, edge, width in layout.dots:
        pen.ellipse(
            (x - radius - 1, y - radius - 1, x + radius + 1, y + radius + 1), fill, edge, round(width + 0.1)
        )
    for points, colour, width in layout.crosses:
        pen.line(points, colour, round(width))
    fonts = {size: ImageFont.load_default(size) for size in {label.size for label in layout.labels}}
    for label in layout.labels:
        if label.fill:
            pen.rounded_rectangle(label.box, 6, label.fill)
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[label.align]
        for (x, y), text in label.baselines():
            spot, letters, font = (round(x), round(y)), _drawable(text), fonts[label.size]
            # A rim of paper keeps a name legible where it has to cross a track.
            colour, rim = (PAPER, 0) if label.fill else (INK, 1)
            pen.text(spot, letters, colour, font, anchor, stroke_width=rim, stroke_fill=PAPER)


def _drawable(text: str) -> str:
    """Pillow's own font has little beyond ASCII, and a letter without its accent beats an empty box."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def map_svg(map: Map, pieces: Mapping[str, str], marked: Collection[str] = ()) -> str:
    """The same picture as an <svg> element. It brings its own paper, so it reads on a dark page too."""
    layout = lay_out(map, pieces, marked)
    described = "".join(f"{player} is at {map.find(place)}. " for player, place in sorted(pieces.items()))
    described += "".join(f"{place} is marked. " for place in sorted({map.find(name) for name in marked}))
    tracks, crosses = (
        [
            f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" '
            f'fill="none" stroke="{colour}" stroke-width="{width}"/>'
            for points, colour, width in strokes
        ]
        for strokes in (layout.tracks, layout.crosses)
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {layout.width} {layout.height}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{_text(map.name)}</title><desc>{_text(described.strip())}</desc>",
        f'<rect width="{layout.width}" height="{layout.height}" rx="16" fill="{PAPER}"/>',
        *tracks,
        *(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" '
            f'fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'
            for (x, y), radius, fill, edge, width in layout.dots
        ),
        *crosses,
    ]
    for label in layout.labels:
        if label.fill:
            left, top, right, bottom = label.box
            parts.append(
                f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}" '
                f'rx="6" fill="{label.fill}"/>'
            )
        rows = " ".join(
            f'<tspan x="{x:.1f}" y="{y:.1f}">{_text(row)}</tspan>' for (x, y), row in label.baselines()
        )
        rim = f'stroke="{PAPER}" stroke-width="3" paint-order="stroke"'
        paint = f'fill="{PAPER}"' if label.fill else f'fill="{INK}" {rim}'
        parts.append(f'<text font-size="{label.size}" text-anchor="{label.align}" {paint}>{rows}</text>')
    return "\n".join([*parts, "</svg>"])


def _text(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(c if c.isprintable() else " " for c in text))

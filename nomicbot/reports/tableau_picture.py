"""The grid as a PNG."""

import io
from collections.abc import Sequence

from nomicbot.game.referee import Display

SIDE, MARGIN = 24, 28
PAPER, LINE, LABEL = "#ffffff", "#cfc8b8", "#5a564c"
# By value. The first two differ in lightness alone, so that a grid of bits needs no colour.
FILLS = (
    "#f6f2e7", "#1f2a44", "#d55e00", "#009e73", "#0072b2",
    "#e69f00", "#cc79a7", "#56b4e9", "#8c510a", "#777777",
)  # fmt: skip


def draw_tableau(rows: Sequence[str]) -> bytes:
    """`rows` has a digit for each cell."""
    from PIL import Image, ImageDraw, ImageFont

    columns = len(rows[0]) if rows else 0
    size = (MARGIN + columns * SIDE + MARGIN // 2, MARGIN + len(rows) * SIDE + MARGIN // 2)
    image = Image.new("RGB", size, PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(12)
    for column in range(columns):
        pen.text((MARGIN + (column + 0.5) * SIDE, MARGIN - 11), str(column), LABEL, font, "mm")
    for row, digits in enumerate(rows):
        top = MARGIN + row * SIDE
        pen.text((MARGIN - 6, top + SIDE / 2), str(row), LABEL, font, "rm")
        for column, value in enumerate(map(int, digits)):
            left = MARGIN + column * SIDE
            pen.rectangle((left, top, left + SIDE, top + SIDE), FILLS[value], LINE)
            if value > 1:
                pen.text((left + SIDE / 2, top + SIDE / 2), str(value), PAPER, font, "mm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def picture(display: Display) -> bytes:
    return draw_tableau(display.tableau())

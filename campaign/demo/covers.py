"""A cover for each of the demo's campaigns: hills at dusk, from its name and its game's accent."""

from io import BytesIO
from itertools import chain, pairwise
from random import Random

from PIL import Image, ImageDraw, ImageOps

from campaign.store import images
from mechanics.look import Accent

_WIDTH, _HEIGHT = 1600, 480
_SKIES: dict[Accent, tuple[str, str, str]] = {
    "amber": ("#120d0a", "#8a4a22", "#ffdfae"),
    "gold": ("#14100c", "#96602a", "#ffe9a8"),
    "green": ("#0b100b", "#4c663c", "#e6f0bd"),
    "teal": ("#081014", "#1f6a72", "#ffd9b8"),
    "blue": ("#080c18", "#34568f", "#dcebff"),
    "violet": ("#0f0b18", "#5f4287", "#f5d9ee"),
}
"""What black, mid grey and white become."""


def cover(name: str, accent: Accent) -> images.Encoded:
    random = Random(name)
    size = (2 * _WIDTH, 2 * _HEIGHT)  # Pillow smooths edges only as it shrinks them.
    grey = Image.linear_gradient("L").point(lambda depth: 25 + depth * 1.3).resize(size)
    pen = ImageDraw.Draw(grey)
    for _ in range(150):
        star = (random.randrange(size[0]), random.randrange(_HEIGHT * 3 // 4))
        pen.circle(star, random.uniform(0.8, 2.2), fill=random.randrange(150, 255))
    pen.circle((random.uniform(0.3, 0.7) * size[0], _HEIGHT * 0.9), 95, fill=255)
    for distance, shade in enumerate((150, 105, 62, 24)):
        heights = _ridge(random, _HEIGHT * (1.03 + 0.16 * distance))
        crest = [(size[0] * place / (len(heights) - 1), y) for place, y in enumerate(heights)]
        pen.polygon([*crest, size, (0, size[1])], fill=shade)
    dark, middle, light = _SKIES[accent]
    ImageOps.colorize(grey.reduce(2), dark, light, middle).save(
        file := BytesIO(), "JPEG", quality=95
    )
    return images.encode(file)


def _ridge(random: Random, level: float) -> list[float]:
    """Each round puts a point between every two, and moves it less than the round before."""
    heights = [level + random.uniform(-70, 70) for _ in range(7)]
    for reach in (55, 28, 14, 7, 3):
        between = [
            (left + right) / 2 + random.uniform(-reach, reach) for left, right in pairwise(heights)
        ]
        heights = [*chain(*zip(heights, between, strict=False)), heights[-1]]
    return heights

"""What a press, a scanner or a camera does to a clean picture. `scale` is pixels a cell."""

import functools

import cv2
import numpy as np

from .clutter import words
from .dice import Dice
from .fonts import PRINTED, pick
from .pen import Lettering, Pen, stroke

NOISE_TILE = 1024


@functools.cache
def noise_tile() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((NOISE_TILE, NOISE_TILE, 3), np.float32)


def noise(dice: Dice, height: int, width: int) -> np.ndarray:
    if max(height, width) >= NOISE_TILE:
        return dice.arrays().standard_normal((height, width, 3), np.float32)
    top, left = dice.randrange(NOISE_TILE - height), dice.randrange(NOISE_TILE - width)
    return noise_tile()[top : top + height, left : left + width]


def smooth_field(dice: Dice, height: int, width: int, period: float) -> np.ndarray:
    """Random values of about unit spread that change over `period` pixels."""
    coarse = noise(dice, int(height / period) + 2, int(width / period) + 2)[..., 0]
    return cv2.resize(np.ascontiguousarray(coarse), (width, height), interpolation=cv2.INTER_CUBIC)


def reverse_side(dice: Dice, height: int, width: int, scale: float) -> np.ndarray:
    """The mirrored ink of the page's other side, from 0 to 1."""
    pen = Pen((0, 0, width / scale, height / scale), scale / 2)
    lettering = Lettering(pick(dice, PRINTED), dice.spread(0.25, 0.8), (0, 0, 0))
    pitch, is_grid = dice.spread(0.6, 1.5), dice.chance(0.6)
    thin = dice.choice([0.0001, 0.015, 0.03])
    shift_x, shift_y = dice.random(), dice.random()
    for i in range(min(40, int(max(height, width) / scale / pitch) + 1)):
        x, y = shift_x + i * pitch, shift_y + i * pitch
        if is_grid:
            paint = stroke((0, 0, 0), thin if i % 3 else 0.08)
            pen.line([(x, 0), (x, 99)], paint)
            pen.line([(0, y), (99, y)], paint)
        text = "".join(dice.choice(["     ", f" {dice.randint(1, 9)}  "]) for _ in range(20))
        if thin > 0.01 or not is_grid:
            pen.prose(text if is_grid else words(dice, 10), (0, y - 0.2), lettering)
    ink = 1 - pen.picture()[:, ::-1, 0].astype(np.float32) / 255
    return cv2.resize(cv2.GaussianBlur(ink, (0, 0), scale * 0.015 + 0.3), (width, height))


def lighting(dice: Dice, height: int, width: int, scale: float) -> np.ndarray:
    light = 1 + smooth_field(dice, height, width, scale * dice.uniform(3, 9)) * dice.uniform(0.01, 0.09)
    if dice.chance(0.45):
        shape = smooth_field(dice, height, width, scale * dice.uniform(4, 9)) - dice.uniform(0, 0.6)
        light *= 1 - dice.uniform(0.1, dice.choice([0.55, 0.55, 0.75])) * np.clip(shape * dice.spread(1, 9), 0, 1)
    if dice.chance(0.3):
        light *= 1 + smooth_field(dice, height, width, max(2, scale * dice.spread(0.06, 0.8))) * dice.uniform(0, 0.035)
    return light


def defocus(dice: Dice, picture: np.ndarray, sigma: float) -> np.ndarray:
    if sigma > 0.6 and dice.chance(0.25):
        size = int(sigma * 3.2) | 1
        kernel, angle = np.zeros((size, size), np.float32), dice.uniform(0, np.pi)
        reach = np.array([np.cos(angle), np.sin(angle)]) * (size // 2)
        start, end = (np.rint(size // 2 + sign * reach).astype(int).tolist() for sign in (-1, 1))
        cv2.line(kernel, start, end, (1.0,))
        picture, sigma = cv2.filter2D(picture, -1, kernel / kernel.sum()), sigma / 2
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.25 else picture


def compress(picture: np.ndarray, quality: int) -> np.ndarray:
    decoded = cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
    assert decoded is not None
    return decoded


def capture(dice: Dice, picture: np.ndarray, scale: float, worst_blur: float, device: str) -> np.ndarray:
    """`device` is "clean", "scan" or "photo"; `worst_blur` is in cells."""
    if device == "clean":
        picture = defocus(dice, picture, dice.choice([0, 0, dice.uniform(0, worst_blur * scale * 0.7)]))
        return compress(picture, dice.randint(40, 95)) if dice.chance(0.3) else picture
    height, width = picture.shape[:2]
    light = np.ones((height, width), np.float32) if device == "scan" else lighting(dice, height, width, scale)
    if dice.chance(0.55 if device == "scan" else 0.35):
        light *= 1 - dice.uniform(0.03, 0.17) * reverse_side(dice, height, width, scale)
    if dice.chance(0.4):  # ink that spreads or starves
        response = 255 * np.linspace(0, 1, 256) ** dice.spread(0.7, 1.5)
        picture = cv2.LUT(cv2.GaussianBlur(picture, (0, 0), 0.5), response.astype(np.uint8))
    values = picture.astype(np.float32)
    black = dice.uniform(0, 0.15 if device == "scan" else 0.5)
    paper = np.array([1 + dice.around(0.1 if device == "photo" else 0.03) for _ in range(3)]) * dice.uniform(
        0.5 if device == "photo" else 0.85, 0.95
    )
    values = cv2.transform(values, np.column_stack([np.diag(paper * (1 - black)), 255 * paper * black]))
    values = cv2.multiply(values, cv2.merge([light] * 3))
    if device == "photo" and dice.chance(0.12):
        glare = np.clip(smooth_field(dice, height, width, scale * 3) - 0.3, 0, 1)[..., None] * dice.uniform(0.2, 0.55)
        values += (255 - values) * glare
    values = defocus(dice, values, scale * worst_blur * dice.uniform(0.1, 0.7 if device == "scan" else 1))
    grain = dice.spread(0.7, 7) * (1 - black) * float(paper.mean())
    values = cv2.scaleAdd(np.ascontiguousarray(noise(dice, height, width)), grain, values)
    if dice.chance(0.25):  # a phone's sharpening
        amount = dice.uniform(0.3, 1.2)
        values = cv2.addWeighted(values, 1 + amount, cv2.GaussianBlur(values, (0, 0), dice.uniform(0.8, 2)), -amount, 0)
    result = np.clip(values, 0, 255).astype(np.uint8)
    if device == "scan" and dice.chance(0.5):
        result = cv2.cvtColor(cv2.cvtColor(result, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return compress(result, dice.randint(35, 92))


def any_device(dice: Dice) -> str:
    return dice.weighted({"clean": 27, "scan": 15, "photo": 58})

"""The `centres` model: where the cells are on a small grey picture of a page."""

import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from press import camera, clutter, colours, paint_board
from press.dice import Dice
from press.invent import invent
from press.pen import Pen
from press.scene import Scene
from press.style import Style
from press.warp import Warp

from . import views
from .alphabet import ALPHABET
from .layers import Residual, conv
from .task import Example, Task

SIZE = 192
STRIDE: int = ALPHABET["centres"]["stride"]
OFFSET_UNIT: int = ALPHABET["centres"]["offset_unit"]
OVERSAMPLING = 1.5
SMALLEST_CELL = 7.5  # pixels; smaller cells are only marked as board, for the reader to zoom in on


class Network(nn.Module):
    """Five maps: centre, board, the x and y offset to the nearest centre, and log2 of the cell size over 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(1, 8, 4, stride=2), conv(8, 24, stride=2))
        self.middle = nn.Sequential(conv(24, 40, stride=2), Residual(conv(40, 40)))
        self.coarse = nn.Sequential(
            conv(40, 64, stride=2), Residual(conv(64, 64)), Residual(conv(64, 64, dilation=2)), conv(64, 40, 1)
        )
        self.merge = nn.Sequential(conv(40, 40), conv(40, 24, 1))
        self.head = nn.Sequential(conv(24, 16), nn.Conv2d(16, 5, 1))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        return self.head(fine + functional.interpolate(middle, scale_factor=2.0))


def print_page(dice: Dice, pen: Pen, scene: Scene, held_out: bool) -> np.ndarray:
    """Paints the board among furniture, maybe with a second one beside it; returns the cell centres."""
    style, (width, height) = Style(dice, held_out), scene.extent
    if dice.chance(0.06):
        clutter.block(pen, style, pen.window)
        return np.array([[1e4, 1e4]])
    job = paint_board.paint(pen, scene, style)
    centres = [scene.centre(cell) for cell in [*scene.regions, *scene.holes]]
    if dice.chance(0.15):
        gap, window = job.margin_depth * 2 + dice.uniform(0.35, 1.5), pen.window
        x, y = dice.choice([(width + gap, 0.0), (0.0, height + gap)])
        pen.canvas.save()
        pen.canvas.translate(x, y)
        pen.window = (window[0] - x, window[1] - y, window[2] - x, window[3] - y)
        paint_board.paint(pen, scene, style)
        pen.canvas.restore()
        pen.window, width, height = window, width + x, height + y
        centres += [(cx + x, cy + y) for cx, cy in centres]
    if dice.chance(0.8):
        clutter.surround(pen, style, (0, 0, width, height), job.margin_depth)
    if dice.chance(0.2) and (width, height) == scene.extent:
        views.crop_edges(pen, dice, scene, job.margin_depth)
    clutter.blemish(pen, dice)
    return np.array(centres)


def targets(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The five maps, and a sixth that is 1 where the centre map counts."""
    count = SIZE // STRIDE
    maps = np.zeros((count, count, 6), np.float32)
    maps[..., 5] = 1
    near = (np.abs(centres - SIZE / 2) < SIZE / 2 + sizes[:, None]).all(axis=1)
    if near.any():
        centres, sizes = centres[near].astype(np.float32), sizes[near]
        axis = (np.arange(count, dtype=np.float32) + 0.5) * STRIDE
        dx, dy = centres[:, 0] - axis[:, None], centres[:, 1] - axis[:, None]
        nearest = (dx[None] ** 2 + dy[:, None] ** 2).argmin(axis=2)
        offset, size = centres[nearest] - np.stack(np.meshgrid(axis, axis), axis=-1), sizes[nearest]
        distance = np.linalg.norm(offset, axis=-1)
        maps[..., 0] = np.exp(-0.5 * (distance / np.maximum(0.17 * size, 2.2)) ** 2)
        maps[..., 1] = distance < 0.72 * size
        maps[..., 2:4], maps[..., 4] = offset / OFFSET_UNIT, np.log2(size / 16)
        maps[..., 5] = (size > SMALLEST_CELL) | (maps[..., 1] == 0)
    return maps


def draw(dice: Dice, held_out: bool) -> list[Example]:
    scene = invent(dice, plain_share=0.5)
    cell = dice.spread(4, 9) if dice.chance(0.1) else dice.spread(9, 62)
    scale, reach = cell * OVERSAMPLING, 0.72 * SIZE / cell
    x, y = (dice.uniform(0.1, 0.9) * extent + dice.around(0.2 * reach) for extent in scene.extent)
    pen = Pen((x - reach, y - reach, x + reach, y + reach), scale)
    on_page = (print_page(dice, pen, scene, held_out) - pen.window[:2]) * scale
    device, side = dice.weighted(views.DEVICES), int(SIZE * OVERSAMPLING)
    warp = Warp(dice, (side, side), (reach * scale, reach * scale), zoom=1)
    if device == "photo":
        warp.tilt(dice.around(45) if dice.chance(0.3) else dice.gauss(0, 5), perspective=0.25, squeeze=0.2)
        warp.ripple(pixels=0.25 * scale, wavelength=7 * scale)
    elif dice.chance(0.4):
        warp.tilt(dice.gauss(0, 2), perspective=0, squeeze=0.1)
    picture = warp.apply(pen.picture(), colours.grey(dice.uniform(0, 255)))
    picture = camera.capture(dice, picture, scale, 0.07, device)
    grey = views.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), SIZE, SIZE)
    centres, right, down = (warp.locate(on_page + by) / OVERSAMPLING for by in ([0, 0], [scale, 0], [0, scale]))
    sizes = np.sqrt(np.linalg.norm(right - centres, axis=1) * np.linalg.norm(down - centres, axis=1)).clip(1, 200)
    # The warp's corners can fall off the sheet, and cells there were never drawn.
    drawn = ((on_page > -scale / 2) & (on_page < (2 * reach + 0.5) * scale)).all(axis=1)
    return [(255 - grey if dice.chance(0.08) else grey, targets(centres[drawn], sizes[drawn]))]


def local_contrast(grey: np.ndarray) -> np.ndarray:
    """Departure from the local mean, over the local spread; `lattice::centres` does the same in the reader."""

    def local_mean(values: np.ndarray) -> np.ndarray:
        return cv2.blur(values, (33, 33), borderType=cv2.BORDER_REPLICATE)

    detail = grey - local_mean(grey)
    return detail / (2 * local_mean(np.abs(detail)) + 6)


def augment(dice: Dice, example: Example) -> Example:
    grey, maps = example[0].astype(np.float32), example[1].copy()
    if dice.chance(0.5):
        grey, maps = grey[:, ::-1], maps[:, ::-1] * np.array([1, 1, -1, 1, 1, 1], np.float32)
    if dice.chance(0.5):
        grey, maps = grey[::-1], maps[::-1] * np.array([1, 1, 1, -1, 1, 1], np.float32)
    if dice.chance(0.3):
        grey, maps = grey.T, maps.transpose(1, 0, 2)[..., [0, 1, 3, 2, 4, 5]]
    return local_contrast(np.ascontiguousarray(grey) * dice.spread(0.5, 1.2))[..., None], maps


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    pictures, maps = batch
    output = model(pictures).permute(0, 2, 3, 1)
    heat, board, size, counts = maps[..., 0], maps[..., 1], maps[..., 4], maps[..., 5]
    centre_cost = functional.binary_cross_entropy_with_logits(output[..., 0], heat, weight=counts)
    board_cost = functional.binary_cross_entropy_with_logits(output[..., 1], board)
    near = heat * counts
    # In cells, so that large and small cells count alike.
    miss = (output[..., 2:4] - maps[..., 2:4]).abs().sum(-1) * OFFSET_UNIT / (16 * torch.exp(size * math.log(2)))
    offset_cost = (miss * near).sum() / (near.sum() + 1)
    size_cost = ((output[..., 4] - size).abs() * board).sum() / (board.sum() + 1)
    costs = {"centre": 5 * centre_cost, "board": 0.5 * board_cost, "offset": 1.5 * offset_cost, "size": 0.2 * size_cost}
    return torch.stack(list(costs.values())).sum(), {name: float(cost.detach()) for name, cost in costs.items()}


TASK = Task(
    "centres", Network, draw, augment, loss, (1, 384, 384), batch=12, rounds=13, examples_a_round=1500, passes_a_round=5
)

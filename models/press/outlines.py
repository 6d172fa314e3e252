"""The geometry of shapes and arrows, each about the origin and one unit across."""

import math

import skia

from .dice import Dice
from .pen import Point, polyline

# Clockwise from the top, an eighth of a turn apart.
DIRECTIONS = ["up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left"]


def spokes(radii: list[float], degrees: float = 0) -> skia.Path:
    """A polygon whose vertices lie at even angles, the first one `degrees` clockwise from the top."""
    angles = [math.radians(degrees + 360 * i / len(radii)) for i in range(len(radii))]
    return polyline([(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)], closed=True)


def cross(dice: Dice) -> skia.Path:
    path, degrees = skia.Path(), dice.choice([0, 45, 45])
    half = dice.uniform(0.04 if degrees else 0.1, 0.17)  # thin upright arms would hide in the grid lines
    path.addRect(-0.5, -half, 0.5, half)
    path.addRect(-half, -0.5, half, 0.5)
    path.transform(skia.Matrix.RotateDeg(degrees))
    return skia.Simplify(path)


def oddity(dice: Dice) -> skia.Path:
    """A shape that the alphabet has no name for."""
    path, kind = skia.Path(), dice.choice(["pentagon", "heart", "moon", "hourglass", "chequer"])
    if kind == "pentagon":
        return spokes([0.53] * 5)
    if kind == "heart":
        return path.moveTo(0, 0.48).cubicTo(-1, -0.2, -0.3, -0.8, 0, -0.22).cubicTo(0.3, -0.8, 1, -0.2, 0, 0.48).close()
    if kind == "moon":
        return skia.Op(skia.Path.Circle(0, 0, 0.5), skia.Path.Circle(0.3, -0.1, 0.42), skia.kDifference_PathOp)
    if kind == "hourglass":
        return polyline([(-0.4, -0.45), (0.4, -0.45), (-0.4, 0.45), (0.4, 0.45)], closed=True)
    return path.addRect(-0.45, -0.45, 0, 0).addRect(0, 0, 0.45, 0.45)


def shape(dice: Dice, form: str) -> skia.Path:
    """A bar lies along the x axis."""
    path = skia.Path()
    match form:
        case "circle":
            path.addCircle(0, 0, 0.5)
        case "square":
            radius = dice.choice([0, 0, 0, dice.uniform(0.03, 0.12)])
            path.addRoundRect(skia.Rect(-0.46, -0.46, 0.46, 0.46), radius, radius)
        case "bar":
            half = dice.choice([dice.uniform(0.09, 0.17), dice.uniform(0.09, 0.28)])
            radius = dice.choice([0, 0, half])
            path.addRoundRect(skia.Rect(-0.5, -half, 0.5, half), radius, radius)
        case "diamond":
            path = spokes([0.55, dice.choice([0.55, 0.55, dice.uniform(0.38, 0.55)])] * 2)
        case "triangle":
            path = spokes([0.56] * 3, dice.choice([0, 0, 180, 180, 90, 270]))
        case "hexagon":
            path = spokes([0.53] * 6, dice.choice([0, 30]))
        case "star":
            path = spokes([0.55, dice.uniform(0.2, 0.3)] * dice.choice([5, 5, 5, 5, 6, 8]))
        case "cross":
            path = cross(dice)
        case _:
            path = oddity(dice)
    return path


def arrow(dice: Dice, build: str) -> tuple[skia.Path, skia.Path]:
    """The lines and the solid part of an arrow that points up; `build` is "open", "solid" or "fat"."""
    head = dice.uniform(0.35, 0.58) if build == "fat" else dice.uniform(0.22, 0.45)
    half = dice.uniform(0.27, 0.45) if build == "fat" else head * dice.uniform(0.45, 1 if build == "open" else 0.7)
    barbs: list[Point] = [(-half, head - 0.5), (0, -0.5), (half, head - 0.5)]
    if build == "fat":
        shaft = half * dice.uniform(0.3, 0.58)
        tail = [(shaft, head - 0.5), (shaft, 0.5), (-shaft, 0.5), (-shaft, head - 0.5)]
        return skia.Path(), polyline(barbs + tail, closed=True)
    if build == "open":
        return polyline(barbs).moveTo(0, -0.5).lineTo(0, 0.5), skia.Path()
    notch = (0, head * dice.choice([1, 1, 0.75]) - 0.5)
    return polyline([(0, head * 0.7 - 0.5), (0, 0.5)]), polyline([*barbs, notch], closed=True)

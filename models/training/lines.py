"""The `lines` model: a stretch of one line of text, read by connectionist temporal classification (CTC)."""

import difflib
import itertools
import re

import cv2
import numpy as np
import skia
from torch import Tensor, nn
from torch.nn import functional

from press import camera, fonts
from press.dice import Dice
from press.pen import Lettering, Pen, Point, fill, stroke

from . import prose
from .alphabet import ALPHABET
from .layers import Residual, conv
from .task import Example, Task

HEIGHT: int = ALPHABET["lines"]["height"]
WIDTH: int = ALPHABET["lines"]["width"]
CAPITAL: int = ALPHABET["lines"]["capital"]
BASELINE: int = ALPHABET["lines"]["baseline"]
CHARACTERS: str = ALPHABET["lines"]["characters"]
BLANK = len(CHARACTERS)
STEPS = WIDTH // 2
MOST_CHARACTERS = 48
FEATURES = 128
SHEET = (44, 22)  # in capital heights, like every length on it
SCREEN_FONTS = {
    "LiberationSans": 4, "Roboto-": 3, "DejaVuSans.": 2, "DejaVuSans-": 1, "OpenSans": 2, "Inter": 2, "Carlito": 2,
    "Lato": 1, "LiberationSerif": 2,
}  # fmt: skip
# A line without these is measured by its small letters, and so reaches the model larger.
TALL = set("bdfhklt()[]!?/0123456789")
SMALL_LETTER = 0.74


def unit(inputs: int, outputs: int, kernel: tuple[int, int], padding: tuple[int, int], fall: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, (fall, 1), padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """Each position covers four pixels and gives two steps, because narrow letters such as "ll" need both."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(1, 16, 4, stride=2),
            conv(16, 40, stride=2),
            unit(40, 72, (4, 3), (1, 1), fall=2),
            unit(72, FEATURES, (3, 3), (0, 1)),
            *(Residual(unit(FEATURES, FEATURES, (1, 3), (0, 1))) for _ in range(3)),
            nn.Conv2d(FEATURES, 2 * (BLANK + 1), 1),
        )

    def forward(self, strip: Tensor) -> Tensor:
        """Logits, step by step."""
        return self.layers(strip).permute(0, 2, 3, 1).reshape(-1, STEPS, BLANK + 1)


def stretch_contrast(strip: np.ndarray) -> np.ndarray:
    """Paper becomes 0 and ink about 255, as in `text::strip` in the reader."""
    ranked = np.sort(strip[::2, ::2], axis=None)
    ink, paper = float(ranked[len(ranked) // 50]), float(ranked[len(ranked) * 3 // 4])
    return np.clip((paper - strip) * (255 / (paper - ink + 8)), 0, 255).astype(np.uint8)


def choose_faces(dice: Dice, held_out: bool) -> tuple[fonts.Font, fonts.Font]:
    """Two faces of one family: for the line, and for a lead-in such as a bold "Rules:"."""
    families = fonts.HELD_OUT if held_out else SCREEN_FONTS if dice.chance(0.2) else fonts.PRINTED
    files = fonts.files(dice.weighted(families), dice.chance(0.12))
    bold = [file for file in files if "Bold" in file.name]
    return fonts.load(dice.choice(files)), fonts.load(dice.choice(bold or files))


def print_line(dice: Dice, pen: Pen, text: str, start: Point, letterings: tuple[Lettering, Lettering]) -> list[float]:
    """Sets the line word by word, maybe justified, tracked or hinted for a screen. Returns its characters' edges."""
    lead_in = dice.randint(1, 3) if dice.chance(0.12) else 0
    space = dice.spread(1, 3.5) if dice.chance(0.2) else dice.uniform(0.85, 1.1)
    tracking = dice.uniform(-0.03, 0.08) if dice.chance(0.15) else 0
    is_hinted = dice.chance(0.15)
    edges = [start[0]]
    for index, word in enumerate(re.findall(r"[^ ]+ ?", text)):
        lettering = letterings[index < lead_in]
        font = pen.prose_font(lettering)
        if is_hinted:
            font.setHinting(skia.FontHinting.kSlight)
        advances = np.array(font.getWidths(font.textToGlyphs(word))) / pen.scale + tracking
        advances[-1] *= space if word.endswith(" ") else 1
        places = edges[-1] + np.cumsum([0, *advances])
        blob = skia.TextBlob.MakeFromPosTextH(word, (places[:-1] * pen.scale).tolist(), start[1] * pen.scale, font)
        pen.canvas.save()
        pen.canvas.resetMatrix()
        pen.canvas.drawTextBlob(blob, 0, 0, fill(lettering.colour))
        pen.canvas.restore()
        edges += places[1:].tolist()
    return edges


def print_sheet(dice: Dice, held_out: bool, scale: float) -> tuple[np.ndarray, list[tuple[str, list[float], float]]]:
    """A grey picture of dark text, and each line's text, the edges of its characters and its baseline."""
    pen, is_reversed = Pen((0, 0, *SHEET), scale), dice.chance(0.1)
    ink, paper = dice.choice([0, 0, dice.randint(0, 120)]), dice.choice([255, 255, dice.randint(190, 255)])
    ink, paper = (paper, ink) if is_reversed else (ink, paper)
    pen.box((0, 0, *SHEET), fill((paper, paper, paper)))
    lines, baseline, leading = [], 2.0, dice.uniform(1.45, 2.3)
    while baseline < SHEET[1] - 1:
        face, lead_face = choose_faces(dice, held_out)
        lettering, lead_lettering = (Lettering(font, 1, (ink, ink, ink)) for font in (face, lead_face))
        manner = dice.weighted({"body": 68, "title": 14, "capitals": 10, "numbers": 8})
        text, start = prose.line(dice, manner, dice.choice([2, 8, 30, 70, 70, 70, 70])), dice.uniform(0.5, 2)
        if 0 in face.font.textToGlyphs(text) + lead_face.font.textToGlyphs(text):
            text = "".join(map(prose.plain, text))
        edges = print_line(dice, pen, text, (start, baseline), (lettering, lead_lettering))
        if dice.chance(0.06):
            under = baseline + dice.uniform(0.12, 0.45)
            pen.line([(start, under), (edges[-1], under)], stroke(lettering.colour, dice.uniform(0.04, 0.1)))
        lines.append((text, edges, baseline))
        baseline += leading
    picture = camera.capture(dice, pen.picture(), scale * 3, 0.03, camera.any_device(dice))
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return 255 - grey if is_reversed else grey, lines


def draw(dice: Dice, held_out: bool) -> list[Example]:
    scale = dice.spread(6.5, 17)
    grey, lines = print_sheet(dice, held_out, scale)
    examples: list[Example] = []
    for text, edges, baseline in lines:
        left = edges[0] - dice.uniform(0.2, 1.2)
        is_small = text.islower() and TALL.isdisjoint(text) and dice.chance(0.6)
        while left < min(edges[-1] - 2, SHEET[0] - 12):
            down = dice.spread(0.84, 1.2) * (SMALL_LETTER if is_small else 1) / CAPITAL
            across, slope = down * dice.spread(0.82, 1.2), dice.gauss(0, 0.004)
            right = min(left + WIDTH * across, SHEET[0])
            top = baseline - (BASELINE + dice.gauss(0, 0.8) + slope * WIDTH / 2) * down
            matrix = np.array([[across, dice.gauss(0, 0.04) * down, left], [slope * down, down, top]]) * scale
            matrix[:, 2] += (matrix[0, 0] - 1) / 2
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            strip = cv2.warpAffine(grey, matrix, (WIDTH, HEIGHT), flags=flags, borderValue=float(grey[1].mean()))
            spans = zip(text, edges, edges[1:], strict=False)
            seen = "".join(prose.plain(letter) for letter, start, end in spans if left < (start + end) / 2 < right)
            seen = seen.strip()
            classes = np.full(MOST_CHARACTERS, BLANK)
            if len(seen) <= MOST_CHARACTERS:
                classes[: len(seen)] = [CHARACTERS.index(character) for character in seen]
                examples.append((stretch_contrast(strip), classes))
            left += 13
    return examples


def augment(dice: Dice, example: Example) -> Example:
    strip, classes = example
    return np.roll(strip, dice.randint(-1, 1), 0)[..., None] * np.float32(dice.spread(0.8, 1.25) / 255), classes


def character_error(scores: Tensor, classes: Tensor) -> float:
    wrong = total = 0
    for best, padded in zip(scores.argmax(2).tolist(), classes.tolist(), strict=True):
        read, wanted = [c for c, _ in itertools.groupby(best) if c != BLANK], [c for c in padded if c != BLANK]
        edits = difflib.SequenceMatcher(None, read, wanted).get_opcodes()
        wrong += sum(max(a_end - a, b_end - b) for tag, a, a_end, b, b_end in edits if tag != "equal")
        total += len(wanted)
    return wrong / total


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    strips, classes = batch
    scores, lengths = model(strips).log_softmax(2), (classes != BLANK).sum(1)
    steps = lengths.new_full(lengths.shape, STEPS)
    cost = functional.ctc_loss(scores.transpose(0, 1), classes, steps, lengths, BLANK, "sum", zero_infinity=True)
    return cost / lengths.sum(), {} if model.training else {"character": character_error(scores, classes)}


TASK = Task(
    "lines",
    Network,
    draw,
    augment,
    loss,
    (1, HEIGHT, WIDTH),
    batch=32,
    rounds=64,
    examples_a_round=16000,
    passes_a_round=1,
)

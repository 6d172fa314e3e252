"""Text for the `lines` model. Much of it is nonsense, so that the model reads letters and does not guess words."""

import functools
import string
import unicodedata

from press.clutter import LETTERS
from press.dice import Dice
from press.rulebook import built_in

from .alphabet import ALPHABET
from .foreign import ACCENTED, FOREIGN

GLUE = """the the the a a in in of of to to and and is are each every that be must on by with or not no all as it at an
from such so if can may which their its any than two one once has have for this there these same you will"""
PUZZLE = """sudoku sudoku grid cell cells digit digits number numbers row rows column columns box boxes region regions
place fill insert enter empty exactly appears contain contains repeat repeated classic standard normal rules apply
additionally diagonal diagonals main marked outlined bold shaded grey gray odd even killer cage cages dotted dashed sum
sums corner small irregular jigsaw outside clue clues first three side direction corresponding renban consecutive
group groups set sequence order extra windoku dot dots white black bar bars adjacent neighbouring neighboring differ
difference double half ratio kropki possible given star stars touch diagonally orthogonally determinant product
multiplied crossnumber words list across down overlapping samurai hexagonal slanted lines line identical matching pairs
last units edge between arrow arrows circle circles circled along path equal equals operator result arithmetic
equation toroidal wrap around thermo thermometer bulb increase strictly palindrome reads both directions clone shape
position fortress greater smaller larger less quadruple four surrounding XV X V inequality sign signs skyscraper
buildings height visible seen taller X-Sums sandwich little anti knight knight's king chess move away whispers least
parity points puzzle example solution answer key round instructions booklet minutes bonus author easy medium hard
difficulty level page championship square squares area areas total value indicates represent different cannot
necessarily only also twice break fast triple spread elite eight bubble dribble non-consecutive"""
GENERAL = """about after again always because before being below best book bring city could daily day does during early
enjoy family few find follow friday game good great help here house how however important job join just keep know large
letter life like little logic look make many might month more most much never new next often other our over own people
play please prize public question quick quiz right said school should show since size some still take tell them then
they think those through time today tomorrow under until use very visit want way week well were what when where while
who why without work world would write year yesterday your zero zone"""
PATTERNS = """1-#|1 to #|#x#|#x#|(## points)|## points|#.|##.|#)|#A|#B|##A|#-#|#|##|###|#/#|##%|#+#=##|[##]|####|#:#|\
R#C#|r#c#|No. ###|###|-|&|#*#|<|>|#×#|#–#|–|#,|#.#|(#)|#:#|##,|#-#-#|=|+|### pts|####-##-##"""
WRAPPERS = """{}, {}, {}, {}. {}. {}. {}. {}: ({}) {}; {}! {}? "{}" {}'s {}- {}/ “{}” {}’s '{}' ({} {}) {})."""
SETTERS = """normal standard rules apply also don't doesn't can't isn't it's that's you're i.e. e.g. etc. and/or note
eg ie purple green blue red orange yellow pink gold silver teal turquoise peach brown lavender coloured colored thick
thin separated joined connected pointing points value values digit's cell's knight's king's top-left bottom-right
left-hand clockwise entropic modular nabner zipper lockout yin-yang negative constraint necessarily marked unmarked
Rules: Example: Note: by by by II III IV VI I I'll I've"""
VOCABULARY = {
    "glue": GLUE.split(),
    "puzzle": PUZZLE.split(),
    "general": GENERAL.split(),
    "setters": SETTERS.split(),
    "foreign": FOREIGN.split(),
}
SOURCES = {"glue": 16, "puzzle": 16, "general": 8, "setters": 6, "rulebook": 10, "letters": 17, "any": 9, "pattern": 12}
# What is printed, and the plain characters that it is read as.
PLAIN_FORMS = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "−": "-", "×": "x", "ß": "ss", "œ": "oe"}


def plain(character: str) -> str:
    """The label of a printed character: an accented letter is read as its base letter."""
    return PLAIN_FORMS.get(character) or unicodedata.normalize("NFD", character)[0]


def is_readable(text: str) -> bool:
    return all(letter in ALPHABET["lines"]["characters"] for character in text for letter in plain(character))


@functools.cache
def rulebook() -> tuple[list[list[str]], list[str]]:
    """The words of each kind's rule, and every title."""
    texts = [[word for word in kind.words.split() if is_readable(word)] for kind in built_in()]
    titles = [title for kind in built_in() for title in kind.titles if is_readable(title)]
    return [text for text in texts if text], titles


@functools.cache
def rulebook_words() -> list[str]:
    texts, titles = rulebook()
    words = {word.strip(string.punctuation) for text in [*texts, *map(str.split, titles)] for word in text}
    return sorted(words - {""})


def with_digits(dice: Dice, pattern: str) -> str:
    return "".join(dice.choice(string.digits) if character == "#" else character for character in pattern)


def word(dice: Dice, is_foreign: bool) -> str:
    source = dice.weighted({"foreign": 70, "accents": 25, "pattern": 5} if is_foreign else SOURCES)
    if source == "pattern":
        return with_digits(dice, dice.choice(PATTERNS.split("|")))
    letters = {"letters": LETTERS, "any": string.ascii_letters, "accents": LETTERS * 3 + "jzzqx" + ACCENTED}
    if source in letters:
        text = "".join(dice.choices(letters[source], k=dice.randint(1, 8)))
    else:
        text = dice.choice(rulebook_words() if source == "rulebook" else VOCABULARY[source])
    text = text[0].upper() + text[1:] if dice.chance(0.1) else text
    return dice.choice(WRAPPERS.split()).format(text) if dice.chance(0.14) else text


def phrase(dice: Dice, manner: str, is_foreign: bool, is_running: bool) -> list[str]:
    """One word, or if `is_running` several as they follow each other in the rulebook."""
    if manner == "numbers":
        return [with_digits(dice, "#" * dice.randint(2, 9))]
    if is_foreign or not is_running:
        return [word(dice, is_foreign)]
    texts, titles = rulebook()
    if manner != "body":
        return dice.choice(titles).split() if dice.chance(0.6) else [word(dice, is_foreign)]
    text = dice.choice(texts)
    start = dice.choice([0, dice.randrange(len(text))])
    return text[start : start + dice.randint(3, 12)]


def line(dice: Dice, manner: str, length: int) -> str:
    """About `length` characters; `manner` is "body", "title", "capitals" or "numbers"."""
    text, separator = "", dice.choice([" ", " ", ", "]) if manner == "numbers" else " "
    is_foreign, is_running = dice.chance(0.12), dice.chance(0.35)
    while len(text) < length:
        for next_word in phrase(dice, manner, is_foreign, is_running):
            text += (next_word[0].upper() + next_word[1:] if manner == "title" else next_word) + separator
    return text.strip().upper() if manner == "capitals" else text.strip()

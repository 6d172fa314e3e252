//! Just enough of English and six of its neighbours to tell instructions from an article, and words from garble.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words are compared without their accents, which the `lines` model does not read.
struct Language {
    common: &'static str,
    puzzle: &'static str,
}

const ENGLISH: Language = Language {
    common: "the of to and is are each every that be must with or not all it from such so if can may which their its \
        any than two one once has have this there these same you only by at cannot exactly apply between",
    puzzle: "sudoku digit number cell grid row column box boxe region square rule cage diagonal clue",
};
/// German, French, Spanish, Dutch, Czech and Italian.
const OTHERS: [Language; 6] = [
    Language {
        common: "die der das den dem und jede jeder jedem jeden mit von bis ein eine einer einmal genau dass nicht ist \
            sind es gelten muss mussen darf durfen zwischen auf im",
        puzzle: "sudoku ziffer ziffern zahl zahlen zeile zeilen spalte spalten feld felder feldern zelle zellen gitter \
            block gebiet regel regeln sudokuregeln kafig diagonale diagonalen",
    },
    Language {
        common: "le la de du un une et dans chaque par que qui ne pas est sont foi seule doit doivent avec entre sur \
            appliquent tou",
        puzzle: "sudoku chiffre nombre ligne colonne grille case carre region regle cage diagonale",
    },
    Language {
        common: "el la lo de del en cada y que se una un vez con por no es son debe deben entre aplican al",
        puzzle: "sudoku numero digito cifra fila columna casilla celda cuadricula region regla jaula diagonal",
    },
    Language {
        common: "de het een en van elk elke iedere zijn niet met tot dat keer precies moet moeten mogen op gelden",
        puzzle: "sudoku cijfer getal getallen rij rijen kolom kolommen blok vak vakje diagram regel sudokuregel",
    },
    Language {
        common: "se na je jsou tak aby kazdem kazde prave jednou plati nesmi musi mezi az od ve nebo",
        puzzle: "sudoku cislice cislo cisla cislicemi radku sloupci ctverci tabulku policko policka polich pravidla",
    },
    Language {
        common: "il lo la le gli di del della ogni che una un volta sola non con da si devono deve sono applicano",
        puzzle: "sudoku cifra cifre numero numeri riga colonna riquadro griglia casella caselle cella celle regole",
    },
];
/// Puzzle words that are the same in several languages, and so speak for none.
const SHARED: &str = "sudoku region diagonal";
/// A neighbour on a puzzle page, whose instructions are not ours.
const OTHER_PUZZLES: &str = "kakuro crossword kenken futoshiki suguru hidato codeword wordsearch nonogram hitori suko";

/// In lower case and without accents.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let plain = |word: &str| word.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(plain)
}

/// How many of the text's words are in the list, as they are or with an "s".
pub(super) fn count(text: &str, list: &str) -> usize {
    let is_listed = |word: &String| {
        let forms = [word, word.strip_suffix('s').unwrap_or(word)].map(str::as_bytes);
        list.as_bytes().split(|&letter| letter == b' ').any(|entry| forms.contains(&entry))
    };
    words(text).filter(is_listed).count()
}

impl Language {
    /// Prose has about one of its common words in three; other languages share a few by chance.
    fn is_language_of(&self, text: &str) -> bool {
        let known = count(text, self.common) + count(text, self.puzzle).saturating_sub(count(text, SHARED));
        known > 0 && known * 6 >= words(text).count()
    }
}

fn languages() -> impl Iterator<Item = &'static Language> {
    std::iter::once(&ENGLISH).chain(&OTHERS)
}

/// Whether an English word is one of those that instructions are mostly made of.
pub(super) fn is_usual_word(word: &str) -> bool {
    count(word, ENGLISH.common) + count(word, ENGLISH.puzzle) > 0
}

pub(super) fn is_english(text: &str) -> bool {
    ENGLISH.is_language_of(text)
}

pub(super) fn has_puzzle_word(text: &str) -> bool {
    count(text, ENGLISH.puzzle) > 0
}

/// Whether these words, perhaps only a line of them, may belong to instructions.
pub(super) fn speaks_of_puzzles(text: &str) -> bool {
    languages().any(|language| count(text, language.puzzle) > 0 && language.is_language_of(text))
}

pub(crate) fn is_instruction(text: &str) -> bool {
    let length = words(text).count();
    let fits = |language: &Language| count(text, language.puzzle) > length / 25 && language.is_language_of(text);
    length >= 3 && !is_title_case(text) && languages().any(fits)
}

pub(super) fn is_of_another_puzzle(text: &str) -> bool {
    count(text, OTHER_PUZZLES) > 0 && count(text, "sudoku") == 0
}

/// Whether the longer words start with capitals, and make no sentence.
pub(super) fn is_title_case(text: &str) -> bool {
    let initials = text.split_whitespace().filter(|word| word.len() > 3 && !word.starts_with("point"));
    let lower = initials.filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_shouted = !text.contains(char::is_lowercase) && words(text).count() > 8;
    !text.ends_with('.') && !is_shouted && (lower == 0 || (lower == 1 && count(text, "sudoku") > 0))
}

pub(super) fn ends_a_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"', '”', '\'', '’', '*']).ends_with(['.', '!', '?', '。'])
}

/// Whether most letters stand in words that no language could have. A font with a false table of characters gives
/// those, and so does a pattern that was taken for text.
pub(super) fn is_garbled(text: &str) -> bool {
    let is_unprintable = |c: &char| matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
    let is_garble = |word: &&str| {
        let letters: Vec<char> = word.chars().collect();
        let flips = letters.windows(2).filter(|pair| pair[0].is_lowercase() && pair[1].is_uppercase()).count();
        let is_unspeakable = word.is_ascii() && !word.to_lowercase().contains(['a', 'e', 'i', 'o', 'u', 'y']);
        let is_stutter = letters.windows(4).any(|run| run.iter().all(|&letter| letter == run[0]));
        4 * flips > letters.len() || (is_unspeakable && letters.len() > 4) || is_stutter
    };
    let words = text.split(|c: char| !c.is_alphabetic());
    let length = |word: &str| word.chars().count();
    let unprintable = text.chars().filter(is_unprintable).count();
    let garble = unprintable + words.clone().filter(is_garble).map(length).sum::<usize>();
    2 * garble > unprintable + words.map(length).sum::<usize>()
}

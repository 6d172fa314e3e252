//! The sites that can hold writing. The `sites` model says where there is some, and `strings` reads what is small.

use std::collections::BTreeMap;

use super::{
    families::weighed_by_family, handwriting::NEARLY_FULL, play::Opinions, rectify::Rectified, sites::Sites,
    strings::StringReader, symbols,
};
use crate::puzzle::transcript::{Drawing, Guesses, Mark, Site, Spot, is_printed};
use crate::{
    Error,
    puzzle::{Direction, Symbol},
};

/// Below this probability of writing, a site is not worth a run of the `strings` model.
pub(super) const WORTH_READING: f32 = 0.004;
/// The weight of "an unfamiliar mark" against the texts that make sense at a site.
const NONSENSE: f32 = 0.01;
/// Above this probability of writing, a crop in which `strings` finds nothing is illegible and not blank.
const SURELY_WRITTEN: f32 = 0.97;

/// On a board with pencil marks, a cell may hold some from this probability on.
const MAYBE_PENCILLED: f32 = 0.03;
/// How much less likely a blank or a written digit is in a grid that is a printed solution.
const GAP_IN_SOLUTION: f32 = 0.001;
/// Training shows letters in cells far more often than small grids hold them.
const LETTER_AMONG_DIGITS: f32 = 0.1;

/// Signs and numbers straddle their edge, so they are this much less likely where one side has no ink.
const INKLESS: f32 = 0.1;
const OPERATORS: [char; 4] = ['+', '-', '*', '/'];

pub(super) struct Writing<'a> {
    pub sites: &'a Sites,
    pub opinions: &'a Opinions<'a>,
    pub flat: &'a Rectified,
    pub strings: &'a StringReader<'a>,
    /// The probability that a digit in each cell is handwritten.
    pub written: BTreeMap<Spot, f32>,
}

impl Writing<'_> {
    pub fn add_clues(&self, drawing: &mut Drawing) -> Result<(), Error> {
        self.add_edges(drawing)?;
        self.add_corners(drawing)?;
        self.add_labels(drawing)
    }

    pub fn add_digits(&self, drawing: &mut Drawing) -> Result<(), Error> {
        // Only a single square grid can go beyond 9.
        let is_large = drawing.rows > 9 && drawing.rows == drawing.cols && drawing.absent.len() < drawing.rows;
        let size = if is_large { drawing.rows } else { drawing.rows.max(drawing.cols).min(9) };
        let is_printed = |&spot: &Spot| self.sites.at(spot, "digit").of("blank") < 0.5 && self.written[&spot] < 0.5;
        let cells: Vec<Spot> = drawing.spots().filter(|&spot| drawing.has_cell(spot)).collect();
        let is_solution =
            cells.iter().filter(|spot| is_printed(spot)).count() as f32 > NEARLY_FULL * cells.len() as f32;
        let unprinted = if is_solution { GAP_IN_SOLUTION } else { 1.0 };
        let fits = |symbol: &Symbol| !matches!(symbol, Symbol::Digit(digit) if usize::from(*digit) > size);
        if self.opinions.has_pencil_marks(drawing) {
            drawing.pencilled = drawing.spots().filter(|&spot| self.opinions.pencil(spot) > MAYBE_PENCILLED).collect();
            let legible = |&spot: &Spot| Some((spot, self.opinions.legible_marks(spot)?));
            drawing.play.candidates = drawing.pencilled.iter().filter_map(legible).collect();
        }
        let is_written = |spot: &Spot| self.written[spot] > 0.5 && self.opinions.has_digit(*spot) > 0.5;
        let is_played = !drawing.pencilled.is_empty() || cells.iter().any(is_written);
        for spot in drawing.spots() {
            let (digit, written) = (self.sites.at(spot, "digit"), self.written[&spot]);
            // Pencil marks and crossings-out look like letters to a model that expects print.
            let scribbled =
                if is_played { self.opinions.pencil(spot).max(self.opinions.struck(spot)).max(written) } else { 0.0 };
            let (star, text) = (digit.of("star") * (1.0 - scribbled), digit.of("text") * (1.0 - scribbled));
            let (plain, has_digit) = (1.0 - star - text, self.opinions.has_digit(spot));
            let mut guesses =
                vec![(None, plain * (1.0 - has_digit) * unprinted), (Some(Mark::Given(Symbol::Star)), star)];
            let fitting = |shares: [f32; 9]| (1..).map(Symbol::Digit).zip(shares).filter(|(symbol, _)| fits(symbol));
            let printed = self.opinions.digits(spot, false).map(|share| share * plain * has_digit * (1.0 - written));
            guesses.extend(fitting(printed).map(|(symbol, share)| (Some(Mark::Given(symbol)), share)));
            // Which digit an entry is does not change the puzzle, so only the likeliest stands for them all.
            let entry = self.opinions.digits(spot, true).map(|share| share * plain * has_digit * written * unprinted);
            let likeliest = fitting(entry).max_by(|a, b| a.1.total_cmp(&b.1));
            guesses.extend(likeliest.map(|(symbol, _)| (Some(Mark::Entry(symbol)), entry.iter().sum())));
            if is_played || written > 0.5 {
                drawing.play.entries.insert(spot, entry.map(|share| share / written.max(f32::MIN_POSITIVE)));
            }
            let beyond_nine = |text: &str| {
                let value = text.parse().ok().or_else(|| u8::from_str_radix(text, 17).ok().filter(|_| text.len() == 1));
                value.filter(|&value| value > 9).map(Symbol::Digit).filter(fits).map(Mark::Given)
            };
            if size > 9 {
                guesses.extend(self.texts("cell", spot, text, beyond_nine)?);
            } else {
                let mark = |text: &str| match text.parse().map(Symbol::Digit) {
                    Ok(symbol) if text != "0" && fits(&symbol) => Some(Mark::Given(symbol)),
                    _ => as_label(text).map(Mark::Text),
                };
                let share = text * unprinted * LETTER_AMONG_DIGITS;
                let texts = self.texts("cell", spot, share, mark)?;
                guesses.extend(if texts.is_empty() { vec![(Some(Mark::Strange), share)] } else { texts });
            }
            drawing.add(Site::Digit(spot), merged([guesses]));
        }
        Ok(())
    }

    fn add_edges(&self, drawing: &mut Drawing) -> Result<(), Error> {
        let answer = |pair| self.sites.between(pair, ["left_mark", "top_mark"]);
        if is_printed(drawing.edges().map(|pair| answer(pair).of("none"))) {
            let clue = |text: &str| match text {
                "X" => Some(Mark::X),
                "V" => Some(Mark::V),
                _ => as_result(text).or_else(|| as_label(text)).map(Mark::Text),
            };
            let mut edges = Vec::new();
            for pair @ [first, second] in drawing.edges() {
                let crop = if first.row == second.row { "left_edge" } else { "top_edge" };
                let texts = self.texts(crop, second, answer(pair).of("text"), clue)?;
                let mut guesses = merged([symbols::guesses(answer(pair)), texts]);
                if answer(pair).of("none") > 0.5 && self.flat.has_clean_side(pair) {
                    let is_wide = |mark: &Mark| !matches!(mark, Mark::WhiteDot | Mark::BlackDot | Mark::Bar);
                    guesses
                        .iter_mut()
                        .filter(|(mark, _)| mark.as_ref().is_some_and(is_wide))
                        .for_each(|(_, share)| *share *= INKLESS);
                }
                edges.push((Site::Edge(pair), guesses));
            }
            drawing.add_family(weighed_by_family(edges));
        }
        Ok(())
    }

    fn add_corners(&self, drawing: &mut Drawing) -> Result<(), Error> {
        let below_corners = drawing.spots().filter(|spot| spot.row > 0 && spot.col > 0);
        if is_printed(below_corners.clone().map(|spot| self.sites.at(spot, "corner").of("none"))) {
            let mut corners = Vec::new();
            for spot in below_corners {
                let (corner, slash, at) =
                    (self.sites.at(spot, "corner"), self.sites.at(spot, "slash"), spot.step(-1, -1));
                // "-5" is a negative number on a bare corner, and a difference where a slash points at two cells.
                let has_slash = slash.of("none") < 0.5;
                let clue = |text: &str| {
                    let number = is_number(text.strip_prefix('-').unwrap_or(text)).then(|| text.to_string());
                    if has_slash { as_result(text).or(number) } else { number.or(as_result(text)) }
                        .or_else(|| as_label(text))
                        .map(Mark::Text)
                };
                let texts = self.texts("corner", spot, corner.of("text"), clue)?;
                if !texts.is_empty() {
                    let [down, up] = [Direction::Down, Direction::Up].map(|direction| Some(Mark::Slash(direction)));
                    drawing.add(
                        Site::Slash(at),
                        vec![(None, slash.of("none")), (down, slash.of("down")), (up, slash.of("up"))],
                    );
                }
                corners.push((Site::Corner(at), merged([symbols::guesses(corner), texts])));
            }
            drawing.add_family(weighed_by_family(corners));
        }
        Ok(())
    }

    /// Small text anywhere else in a cell. A solver's pencil marks look the same, so a board with those has none.
    fn add_labels(&self, drawing: &mut Drawing) -> Result<(), Error> {
        let is_free = |spot: &Spot| {
            !drawing.marks.contains_key(&Site::Sum(*spot))
                && !matches!(drawing.marks.get(&Site::Digit(*spot)), Some(Mark::Text(_)))
        };
        let (spots, answer) =
            (drawing.spots().filter(is_free).collect::<Vec<_>>(), |spot| self.sites.at(spot, "label"));
        if drawing.pencilled.is_empty() && is_printed(spots.iter().map(|&spot| answer(spot).of("no"))) {
            for spot in spots {
                let texts = self.texts("label", spot, answer(spot).of("yes"), |text| as_label(text).map(Mark::Text))?;
                drawing.add(Site::Label(spot), merged([vec![(None, answer(spot).of("no"))], texts]));
            }
        }
        Ok(())
    }

    /// The guesses for a crop that holds writing with this probability.
    pub fn texts(
        &self,
        crop: &str,
        spot: Spot,
        probability: f32,
        mark: impl Fn(&str) -> Option<Mark>,
    ) -> Result<Guesses, Error> {
        if probability < WORTH_READING {
            return Ok(Vec::new());
        }
        Ok(shared_out(self.strings.read(crop, spot)?, probability, mark))
    }
}

/// Shares `probability` among the readings that `mark` accepts, a blank, and an unfamiliar mark.
pub(super) fn shared_out(
    readings: Vec<(String, f32)>,
    probability: f32,
    mark: impl Fn(&str) -> Option<Mark>,
) -> Guesses {
    let guess = |(text, share): (String, f32)| match mark(&text) {
        Some(mark) => (Some(mark), share),
        // The two models disagree on whether anything is written: the surer `sites` is, the less this counts.
        None if text.is_empty() && probability < SURELY_WRITTEN => (None, share * (1.0 - probability)),
        None => (Some(Mark::Strange), share * NONSENSE),
    };
    let guesses: Guesses = readings.into_iter().map(guess).collect();
    let total: f32 = guesses.iter().map(|(_, share)| share).sum();
    merged([guesses.into_iter().map(|(mark, share)| (mark, probability * share / total)).collect()])
}

/// One list in which each reading stands once.
pub(super) fn merged(parts: impl IntoIterator<Item = Guesses>) -> Guesses {
    let mut all = Guesses::new();
    for (mark, probability) in parts.into_iter().flatten() {
        match all.iter_mut().find(|(other, _)| *other == mark) {
            Some((_, total)) => *total += probability,
            None => all.push((mark, probability)),
        }
    }
    all
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) && (text == "0" || !text.starts_with('0'))
}

/// A text as setters print one: a number, a sign, letters, a fraction or a ratio, or a number with a letter or a bound.
pub(super) fn as_label(text: &str) -> Option<String> {
    let is_letters = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_sign = text.len() == 1 && "+-*/=<>".contains(text);
    let is_ratio = text.split_once(['/', ':']).is_some_and(|(first, second)| is_number(first) && is_number(second));
    let is_tagged =
        text.strip_prefix(|first: char| first.is_ascii_uppercase() || "<>".contains(first)).is_some_and(is_number);
    (is_number(text) || is_letters(text) || is_sign || is_ratio || is_tagged).then(|| text.into())
}

/// A number with an operator on either side, spelt with the operator last.
fn as_result(text: &str) -> Option<String> {
    let number =
        text.strip_suffix(OPERATORS).or_else(|| text.strip_prefix(OPERATORS)).filter(|number| is_number(number))?;
    // A small + is easily taken for a ÷, but no difference or quotient of two digits has two digits.
    if number.len() > 1 && text.contains(['-', '/']) {
        return None;
    }
    Some(number.chars().chain(text.chars().filter(|character| OPERATORS.contains(character))).collect())
}

//! The steps from a page's pixels to its transcripts.

use image::RgbImage;

use super::lattice::{Board, Finder, Findings};
use super::marks::{MarkReader, Marked};
use super::sighting::{Sighting, Way};
use super::text::{Captions, Carried, Reach, Search, Survey, TextReader, is_instruction};
use super::{gaps, vector};
use crate::input::Page;
use crate::input::geometry::Outline;
use crate::puzzle::transcript::{Caption, Drawing, Site, Standing};
use crate::{Error, Limit};

/// A crossnumber has at least so many shaded cells and at most so many givens. Only then is a word list looked for.
const CROSSNUMBER_SHADING: usize = 12;
const CROSSNUMBER_GIVENS: usize = 12;

/// Holds the models, each loaded when it is first needed.
#[derive(Default)]
pub(crate) struct Transcriber {
    finder: Finder,
    marks: MarkReader,
    text: TextReader,
    glyphs: vector::Glyphs,
}

impl Transcriber {
    /// Where the boards lie: within `outline` if there is one.
    pub fn find_boards(&self, image: &RgbImage, outline: Option<&Outline>) -> Result<Findings, Error> {
        let findings = outline.map_or_else(|| self.finder.find(image), |outline| outline.findings(image))?;
        Limit::Grids.check(findings.boards.len() as u64)?;
        Ok(findings)
    }

    /// The boards of a vector page with their marks, if its own drawing leaves the pixels nothing to add.
    pub fn read_outright(&self, page: &Page) -> Option<Vec<Marked>> {
        vector::read_outright(page, &self.marks, &self.glyphs)
            .filter(|marked| Limit::Grids.check(marked.len() as u64).is_ok())
    }

    /// The marks of each board.
    pub fn read_marks(&self, page: &Page, boards: &[Board]) -> Result<Vec<Marked>, Error> {
        let Page { image, artwork, .. } = page;
        let has_square = boards.iter().any(|board| board.rows == board.cols);
        let read = |board: &Board| {
            // What shows of a neighbour is only warned of, so its extent and its way up are not worth settling.
            if has_square && gaps::is_scrap(board, page) {
                self.marks.read_as_given(image, board.clone())
            } else {
                self.marks.read(image, board)
            }
        };
        let mut marked: Vec<Marked> = boards.iter().map(read).collect::<Result<_, _>>()?;
        for own in marked.iter_mut().filter(|own| !own.board.is_hex) {
            if let Some(turn) = vector::turn(artwork, &own.board, own.is_oriented).filter(|&turn| turn != 0) {
                *own = self.marks.read_as_given(image, own.board.unturned(turn))?;
            }
            if let Some(exact) = vector::read(artwork, &own.board, boards, &own.drawing) {
                own.drawing = exact;
            }
        }
        marked.iter_mut().for_each(|own| super::typing::take(&page.typing, &own.board, &mut own.drawing));
        Ok(marked)
    }

    /// The text of a page. Each board is given its list of words.
    ///
    /// `is_legible` tells a caption that was read the right way up.
    pub fn read_text(
        &self,
        page: &Page,
        marked: &mut [Marked],
        search: Search<'_>,
        is_legible: impl Fn(&Caption) -> bool,
    ) -> Result<Survey, Error> {
        let survey = self.survey(page, marked, search, is_legible)?;
        marked.iter_mut().try_for_each(|marked| self.add_words(page, marked))?;
        Ok(survey)
    }

    /// Every way to take each board. Without `other_placements`, a board lies only as it first seemed to.
    pub fn transcribe(
        &self,
        page: &Page,
        marked: &[Marked],
        captions: &[Caption],
        other_placements: bool,
    ) -> Result<Vec<Sighting>, Error> {
        let sight = |(place, (this, caption)): (usize, (&Marked, &Caption))| {
            let mut ways = Way::all(&[this], caption);
            let others = if other_placements { self.marks.other_placements(&page.image, this)? } else { Vec::new() };
            for mut way in others.iter().flat_map(|other| Way::all(&[other], caption)) {
                way.transcript.standing = way.transcript.standing.max(Standing::NeedsSolution);
                ways.push(way);
            }
            let next = marked.get(place + 1).filter(|next| this.board.stands_left_of(&next.board));
            let with_next = next.map(|next| Way::all(&[this, next], caption)).unwrap_or_default();
            Ok(Sighting { ways, with_next, group: caption.group, if_unread: gaps::why_not_read(this, page) })
        };
        marked.iter().zip(captions).enumerate().map(sight).collect()
    }

    /// A board with few digits may not show which way is up, and a kropki solves every way. The text on its page
    /// reads only one way, so such a board is turned to match it.
    fn survey(
        &self,
        page: &Page,
        marked: &mut [Marked],
        search: Search<'_>,
        is_legible: impl Fn(&Caption) -> bool,
    ) -> Result<Survey, Error> {
        let has_sense = |caption: &Caption| caption.rules.as_deref().is_some_and(is_instruction) || is_legible(caption);
        let is_upright = |survey: &Survey| survey.captions(&mut Carried::default()).of_boards.iter().any(has_sense);
        let boards: Vec<Board> = marked.iter().map(|marked| marked.board.clone()).collect();
        let survey = self.text.survey(page, &boards, search)?;
        let [only] = marked else { return Ok(survey) };
        if only.board.is_hex || !page.text.is_empty() || !page.has_pixels() || is_upright(&survey) {
            return Ok(survey);
        }
        // Even a board that seems sure is wrong if text is legible the way that the picture lies.
        let as_in_picture =
            Some(only.board.turn_in_picture()).filter(|&turn| turn != 0 && search.reach != Reach::CloseUp);
        for turn in (1..8).filter(|&turn| !only.is_oriented || Some(turn) == as_in_picture).collect::<Vec<_>>() {
            let board = only.board.unturned(turn);
            let turned = self.text.survey(page, std::slice::from_ref(&board), search)?;
            if is_upright(&turned) {
                *only = self.marks.read_as_given(&page.image, board)?;
                return Ok(turned);
            }
        }
        Ok(survey)
    }

    fn add_words(&self, page: &Page, Marked { board, drawing, .. }: &mut Marked) -> Result<(), Error> {
        let count = |test: fn(&Site) -> bool| drawing.marks.keys().filter(|site| test(site)).count();
        let shaded = count(|site| matches!(site, Site::Shade(_)));
        if shaded >= CROSSNUMBER_SHADING && count(|site| matches!(site, Site::Digit(_))) <= CROSSNUMBER_GIVENS {
            let words = self.text.words(page, board, drawing.is_exact)?;
            // A list fills the shaded cells, which the numbers of an example in the rules are too few to do.
            let digits: usize = words.iter().filter_map(|readings| readings.first()).map(|(word, _)| word.len()).sum();
            if 4 * digits >= 3 * shaded {
                drawing.add_words(words);
            }
        }
        Ok(())
    }
}

/// The heading and rules of each board. `carried` takes rules on to the next page, if there is one.
pub(crate) fn captions(survey: &Survey, marked: &[Marked], carried: Option<&mut Carried>) -> Captions {
    let mut nothing = Carried::default();
    let mut captions = survey.captions(carried.unwrap_or(&mut nothing));
    captions.orphan_headings.extend(nothing.last_orphan());
    captions.share_points(&marked.iter().map(|marked| is_filled(&marked.drawing)).collect::<Vec<_>>());
    captions
}

fn is_filled(drawing: &Drawing) -> bool {
    drawing.spots().all(|spot| drawing.marks.contains_key(&Site::Digit(spot)))
}

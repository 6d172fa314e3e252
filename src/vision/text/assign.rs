//! Settles which section speaks of which board.

use itertools::Itertools;

use super::{Caption, Captions, gaps, heading::Heading, ninth, sections::Section};
use crate::input::geometry::Rect;

// Distances are in ninths of the board.
/// A small board comes with type of the usual size, so a ninth counts as at least this many font sizes.
const SIZES_A_NINTH: f32 = 3.0;
/// Text further away than this belongs to something else.
const REACH: f32 = 9.0;
/// Text beside or under a board is its own only if no board stands about as close under the text.
const SIDE_HANDICAP: f32 = 2.5;
/// A heading that ends below this share of the page may have its board on the next one.
const PAGE_FOOT: f32 = 0.6;
/// Bounds the memory of a very long file.
const MOST_REMEMBERED: usize = 200;

/// The caption that a board gets from its own sections, and the one of them that leads it.
type Lead = (usize, Caption);

/// What earlier pages of a file leave for later ones.
#[derive(Default)]
pub(crate) struct Carried {
    groups: usize,
    /// Headings with rules, for a later heading that repeats the name or falls in the range of numbers.
    remembered: Vec<(Heading, Caption)>,
    /// The caption that boards without one take, and how many more of them its heading promised.
    open: Option<(Caption, usize)>,
    /// A heading at the foot of the last page, which has had no board yet.
    waiting: Option<String>,
}

impl Carried {
    /// After the last page: the heading at its foot, if that had no board.
    pub fn last_orphan(self) -> Option<String> {
        self.waiting
    }

    fn blank(&mut self) -> Caption {
        self.groups += 1;
        Caption { group: self.groups, ..Caption::default() }
    }

    fn caption(&mut self, section: &Section) -> Caption {
        let points = section.heading.as_ref().map_or(&[][..], |heading| &heading.points);
        let mut caption = Caption {
            title: section.name().map(|heading| heading.title.clone()),
            author: section.author.clone(),
            rules: Some(section.rules.clone()).filter(|rules| !rules.is_empty()),
            points: points.to_vec(),
            is_exact: section.is_exact,
            ..self.blank()
        };
        let Some(heading) = &section.heading else { return caption };
        if caption.rules.is_some() {
            self.remembered.drain(..self.remembered.len().saturating_sub(MOST_REMEMBERED));
            self.remembered.push((heading.clone(), caption.clone()));
        } else if let Some(earlier) = section.name().and_then(|heading| self.covering(heading)) {
            caption.rules.clone_from(&earlier.rules);
            caption.is_exact &= earlier.is_exact;
        }
        caption
    }

    fn covering(&self, later: &Heading) -> Option<&Caption> {
        self.remembered.iter().rev().find(|(earlier, _)| earlier.covers(later)).map(|(_, caption)| caption)
    }
}

pub(super) fn captions(sections: &[Section], frames: &[Rect], page_height: f32, carried: &mut Carried) -> Captions {
    let drafts: Vec<Caption> = sections.iter().map(|section| carried.caption(section)).collect();
    let nearest: Vec<_> = sections.iter().map(|section| nearest_board(section, frames)).collect();
    let own: Vec<Vec<usize>> = (0..frames.len()).map(|board| sections_of(board, &nearest)).collect();
    let led: Vec<_> = own.iter().map(|own| merge(own, sections, &drafts)).collect();
    let mut is_used = vec![false; sections.len()];
    let mut captions = Captions::default();
    for (board, &frame) in frames.iter().enumerate() {
        let labels = || own[board].iter().filter_map(|&index| sections[index].label());
        let mut caption = match led[board].as_ref().or_else(|| of_row(board, &led, sections, frames)) {
            Some((index, caption)) => {
                let is_second = std::mem::replace(&mut is_used[*index], true);
                let promised = sections[*index].name().map_or(1, Heading::count);
                carried.open = Some((caption.clone(), promised.saturating_sub(1 + usize::from(is_second))));
                caption.clone()
            }
            None => {
                let number = labels().find(|label| label.numbers.is_some());
                inherit(frame, number, &frames[..board], &captions.of_boards, carried)
            }
        };
        if let Some(label) = labels().find(|label| label.has_points) {
            caption.points.clone_from(&label.points);
        }
        // In a picture, a name with no title may be that of a journalist.
        let is_credible = |section: &&Section| section.is_exact || caption.title.is_some();
        let mut nearby = own[board].iter().map(|&index| &sections[index]).filter(is_credible);
        if let Some(author) = nearby.find_map(|section| section.author.clone()) {
            caption.author = Some(author);
        }
        captions.of_boards.push(caption);
    }
    let has_board = |title: &String| captions.of_boards.iter().any(|caption| caption.title.as_ref() == Some(title));
    let mut orphans: Vec<String> = carried.waiting.take().into_iter().filter(|title| !has_board(title)).collect();
    let is_puzzle = |section: &Section| {
        section.name().is_some_and(Heading::is_of_a_puzzle) && (section.is_exact || !section.rules.is_empty())
    };
    let last = sections.iter().rposition(|section| is_puzzle(section) || !section.rules.is_empty());
    for (index, section) in sections.iter().enumerate().filter(|&(index, _)| !is_used[index]) {
        let Some(heading) = section.name().filter(|heading| !has_board(&heading.title)) else { continue };
        let is_last = Some(index) == last && frames.iter().all(|frame| frame.centre().y < section.bounds.min.y);
        let title = is_puzzle(section).then(|| heading.title.clone());
        if is_last && (heading.count() > 1 || section.bounds.max.y > PAGE_FOOT * page_height) {
            (carried.open, carried.waiting) = (Some((drafts[index].clone(), heading.count())), title);
        } else {
            orphans.extend(title);
        }
    }
    let with_rules = drafts.into_iter().filter(|draft| draft.title.is_some() && draft.rules.is_some()).collect();
    Captions { orphan_headings: orphans, with_rules, ..captions }
}

/// The sections that lie nearest this board, the closest first.
fn sections_of(board: usize, nearest: &[Option<(usize, f32)>]) -> Vec<usize> {
    let own =
        nearest.iter().enumerate().filter_map(|(index, near)| Some((index, near.filter(|near| near.0 == board)?.1)));
    own.sorted_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index).collect()
}

/// The lead of another board in the same row, if its section stands over this one too.
fn of_row<'a>(board: usize, led: &'a [Option<Lead>], sections: &[Section], frames: &[Rect]) -> Option<&'a Lead> {
    let frame = frames[board];
    let mut leads = led.iter().enumerate().filter_map(|(other, lead)| Some((other, lead.as_ref()?)));
    let stands_over = |&(other, (index, _)): &(usize, &Lead)| {
        let Section { bounds, rules, is_exact, .. } = &sections[*index];
        let overlaps = gaps(*bounds, frame).0 < 0.0;
        // What went to an earlier board is inherited anyway, all but a picture's lone title.
        let reaches = match other < board {
            true => overlaps && !is_exact && rules.is_empty(),
            false => overlaps || bounds.centre().x < frames[other].min.x,
        };
        gaps(frame, frames[other]).1 < 0.0 && bounds.max.y < frame.min.y && reaches
    };
    leads.find(stands_over).map(|(_, lead)| lead)
}

/// The board that a section would belong to, and how far away it is. A heading never follows its board.
fn nearest_board(section: &Section, frames: &[Rect]) -> Option<(usize, f32)> {
    let distance = |frame: Rect| {
        let (across, down) = gaps(section.bounds, frame);
        let is_after = section.bounds.min.y > frame.centre().y;
        let is_titled = section.name().is_some_and(|heading| heading.is_of_a_puzzle() || section.rules.is_empty());
        let handicap = if is_after || across > 0.0 { SIDE_HANDICAP } else { 0.0 };
        let distance = (across.max(0.0) + down.max(0.0)) / ninth(frame).max(SIZES_A_NINTH * section.size) + handicap;
        (distance < REACH && !(is_after && is_titled)).then_some(distance)
    };
    // A paragraph over a row of boards is as near to each, and goes to the first.
    let ranked = frames.iter().enumerate().filter_map(|(board, &frame)| Some((board, distance(frame)?)));
    ranked.reduce(|best, next| if next.1 < best.1 - 1.0 { next } else { best })
}

/// One caption from a board's sections, which come nearest first.
fn merge(own: &[usize], sections: &[Section], drafts: &[Caption]) -> Option<Lead> {
    let find = |test: &dyn Fn(usize) -> bool| own.iter().copied().find(|&index| test(index));
    let is_puzzle = |i: usize| sections[i].name().is_some_and(Heading::is_of_a_puzzle);
    let lead = find(&|i| is_puzzle(i) || (drafts[i].title.is_some() && drafts[i].rules.is_some()))
        .or_else(|| find(&|i| drafts[i].title.is_some()))
        .or_else(|| find(&|i| drafts[i].rules.is_some()))?;
    let mut caption = drafts[lead].clone();
    if caption.rules.is_none() {
        caption.rules = find(&|i| !is_puzzle(i) && drafts[i].rules.is_some()).and_then(|i| drafts[i].rules.clone());
    }
    Some((lead, caption))
}

/// A board with no text of its own, or only a `number`, shares that of the board at its left or above it, or of an
/// earlier page.
fn inherit(
    frame: Rect,
    number: Option<&Heading>,
    earlier: &[Rect],
    captions: &[Caption],
    carried: &mut Carried,
) -> Caption {
    let beside = earlier.iter().rposition(|&other| gaps(other, frame).1 < 0.0);
    let above = || earlier.iter().rposition(|&other| gaps(other, frame).0 < 0.0);
    let neighbour = beside.or_else(above).or(earlier.len().checked_sub(1)).map(|index| captions[index].clone());
    let promised = carried.open.as_mut().filter(|(_, left)| *left > 0).map(|(caption, left)| {
        *left -= 1;
        caption.clone()
    });
    // In a picture, a lone title is more likely to have a neighbour whose own was not read.
    let is_shared = |caption: &Caption| caption.rules.is_some() || (caption.is_exact && caption.title.is_some());
    let shared = neighbour.or(promised).filter(is_shared);
    let Some(number) = number else { return shared.unwrap_or_else(|| carried.blank()) };
    // Numbers start again in each round, so an earlier range counts only if the heading at hand has other numbers.
    let may_serve = |caption: &&Caption| {
        let heading = Heading::parse(caption.title.as_deref().unwrap_or_default());
        heading.numbers.is_none() || heading.has_number_of(number)
    };
    let shared = shared.as_ref();
    match shared.filter(may_serve).or_else(|| carried.covering(number)).or(shared).cloned() {
        Some(caption) => caption,
        None => Caption { title: Some(number.title.clone()), ..carried.blank() },
    }
}

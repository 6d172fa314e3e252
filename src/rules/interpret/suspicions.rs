//! What speaks against the marks of a reading that has exactly one solution.

use itertools::Itertools;

use super::search::{Reading, Search};
use super::tester::Pass;
use crate::puzzle::Figure;
use crate::puzzle::transcript::{Cause, Evidence, Mark, Rival, Site, Suspicion};

pub(super) struct Suspected<'a> {
    pub evidence: &'a Evidence,
    pub reading: &'a Reading,
    /// Those of the puzzle that it makes.
    pub figures: &'a [Figure],
}

impl<'a> Suspected<'a> {
    /// `is_guessed` says that no text confirms the rules of `pass`.
    pub fn all(&self, search: &'a Search, pass: &Pass, is_guessed: bool) -> Vec<Suspicion> {
        let repairs = self.reading.changes.iter().map(|change| self.of_repair(change, is_guessed));
        // A clue that was seen and not read fails as a rival, which does not make its site blank.
        let unread =
            self.evidence.drawing.inked.iter().filter(|&(&site, _)| self.mark_at(self.reading, site).is_none());
        let unread = unread.map(|(&site, &odds)| self.at(site, Some(&Mark::Strange), Cause::UnreadInk, odds));
        let rivals = search.close_to(self.reading, pass).flat_map(|other| self.of_rival(other));
        repairs.chain(unread).chain(rivals).collect()
    }

    fn of_repair(&self, Rival { site, mark, .. }: &Rival, is_guessed: bool) -> Suspicion {
        let drawing = &self.evidence.drawing;
        let is_loose = match (site, mark) {
            // A puzzle often stays unique without a clue, so passing proves little.
            (_, None | Some(Mark::Entry(_))) => true,
            // Pencil marks that have spoilt one sum may have spoilt another, which the solver need not notice.
            (Site::Sum(_), _) => !drawing.pencilled.is_empty(),
            // These have several meanings, and so several chances to pass by luck.
            (Site::Shade(_) | Site::Contrast(_) | Site::Edge(_), _) => is_guessed,
            _ => false,
        };
        let cause = if is_loose { Cause::LooseRepair } else { Cause::Repair };
        self.at(*site, drawing.marks.get(site), cause, self.reading.cost)
    }

    fn of_rival(&self, other: &'a Reading) -> Vec<Suspicion> {
        let sites = self.reading.changes.iter().chain(&other.changes).map(|change| change.site).sorted().dedup();
        let differing = sites.filter(|&site| self.mark_at(self.reading, site) != self.mark_at(other, site));
        let odds = self.reading.total_cost() - other.total_cost();
        differing.map(|site| self.at(site, self.mark_at(other, site), Cause::Rival, odds)).collect()
    }

    /// The suspicion that a site holds `other`.
    fn at(&self, site: Site, other: Option<&Mark>, cause: Cause, strength: f32) -> Suspicion {
        cause.suspicion(strength, self.evidence.doubt_at(site, [self.mark_at(self.reading, site), other], self.figures))
    }

    fn mark_at(&self, reading: &'a Reading, site: Site) -> Option<&'a Mark> {
        let change = reading.changes.iter().find(|change| change.site == site);
        change.map_or(self.evidence.drawing.marks.get(&site), |change| change.mark.as_ref())
    }
}

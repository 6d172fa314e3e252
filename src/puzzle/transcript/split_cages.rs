//! Joins the parts of a cage that a pen stroke or a grid line seemed to cut in two. The sum shows it: only one part
//! has it, on a board whose other cages all have theirs.

use itertools::Itertools;

use super::{Drawing, Mark, Rival, Site, areas::areas};
use crate::puzzle::{Figure, Sort};

/// The log odds against a cage with no sum, on a board where most have one.
const NO_SUM: f32 = 8.0;

impl Drawing {
    /// Takes away each unsure outline that is all that keeps a cage from a sum. It stays a rival.
    pub fn join_split_cages(&mut self) {
        while let Some((outlines, cost)) = self.weakest_cut().filter(|&(_, cost)| cost < NO_SUM) {
            self.marks.retain(|site, _| !outlines.contains(site));
            self.rivals.retain(|rival| !outlines.contains(&rival.site));
            let cost = (NO_SUM - cost) / outlines.len() as f32;
            self.rivals.extend(outlines.into_iter().map(|site| Rival { site, mark: Some(Mark::Present), cost }));
        }
    }

    /// The outlines between a cage without a sum and an earlier one, with the log odds that they are there.
    fn weakest_cut(&self) -> Option<(Vec<Site>, f32)> {
        let cages = areas(self, &self.marks).into_iter().filter(|figure| figure.sort == Sort::Cage).collect_vec();
        let bare = cages.iter().filter(|cage| cage.label.is_empty());
        if 2 * bare.clone().count() >= cages.len() {
            return None;
        }
        let may_be_one = |(part, rest): &(&Figure, &Figure)| {
            rest.cells[0] < part.cells[0] && rest.cells.len() + part.cells.len() <= self.rows.max(self.cols)
        };
        let cuts = bare.cartesian_product(&cages).filter(may_be_one).filter_map(|(part, rest)| self.cut(part, rest));
        cuts.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// `None` if the cages do not touch, or an outline between them is beyond doubt.
    fn cut(&self, part: &Figure, rest: &Figure) -> Option<(Vec<Site>, f32)> {
        let pairs = part.cells.iter().cartesian_product(&rest.cells);
        let sites = pairs.map(|(&a, &b)| Site::Outline([a.min(b).into(), a.max(b).into()]));
        let outlines = sites.filter(|site| self.marks.contains_key(site)).collect_vec();
        let odds = |site: &Site| self.rivals.iter().find(|rival| rival.site == *site).map(|rival| rival.cost);
        let cost = outlines.iter().map(odds).sum::<Option<f32>>()?;
        (!outlines.is_empty()).then_some((outlines, cost))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::transcript::{Spot, yes_or_no};

    /// Each row is a cage, but the first is cut after two cells by an outline of these log odds.
    fn sizes_of_cages(cut: f32, rows_with_sums: i32) -> (Vec<usize>, Vec<f32>) {
        let mut drawing = Drawing::new(4, 4);
        let across = drawing.edges().filter(|[first, second]| first.row != second.row).map(Site::Outline);
        across.chain(drawing.spots().map(Site::Caged)).for_each(|site| drawing.add(site, yes_or_no(12.0)));
        drawing.add(Site::Outline([Spot::new(0, 1), Spot::new(0, 2)]), yes_or_no(cut));
        drawing.marks.extend((0..rows_with_sums).map(|row| (Site::Sum(Spot::new(row, 0)), Mark::Text("10".into()))));
        drawing.join_split_cages();
        let restoring = drawing.rivals.iter().filter(|rival| rival.mark.is_some()).map(|rival| rival.cost.round());
        (areas(&drawing, &drawing.marks).iter().map(|cage| cage.cells.len()).collect(), restoring.collect())
    }

    #[test]
    fn an_unsure_outline_goes_if_it_leaves_part_of_a_cage_without_a_sum() {
        assert_eq!(sizes_of_cages(2.0, 4), (vec![4; 4], vec![NO_SUM - 2.0]));
    }

    #[test]
    fn a_clear_outline_stays_and_so_does_any_where_sums_are_rare() {
        assert_eq!(sizes_of_cages(9.0, 4).0, [2, 2, 4, 4, 4]);
        assert_eq!(sizes_of_cages(2.0, 2).0, [2, 2, 4, 4, 4]);
    }
}

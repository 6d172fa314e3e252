//! A board keeps to a few families of marks. Where the model wavers between a white dot and a small 0, the other
//! edges say which it is.

use crate::puzzle::transcript::{Guesses, Mark, Site};

/// What a family that no other site shows counts for, in sites.
const STRANGER: f32 = 0.1;
/// The least share of its odds against a blank that a site keeps, whatever the other sites show.
const LEAST_KEPT: f32 = 0.25;
const FAMILIES: usize = 13;

fn family(site: Site, mark: &Mark) -> usize {
    match mark {
        Mark::WhiteDot => 0,
        Mark::BlackDot => 1,
        Mark::Bar => 2,
        Mark::X | Mark::V => 3,
        Mark::Text(text) if matches!(site, Site::Edge(_)) && text.chars().all(|letter| "IVX".contains(letter)) => 3,
        Mark::Text(text) if text.contains(char::is_alphabetic) => 10,
        Mark::Text(text) if text.trim_matches(['+', '-', '*', '/']).contains(['/', ':', '<', '>']) => 11,
        // Few cages add up to nothing or to hundreds, and few edges do.
        Mark::Text(text)
            if matches!(site, Site::Sum(_) | Site::Edge(_))
                && text.parse().is_ok_and(|sum: u32| !(1..100).contains(&sum)) =>
        {
            12
        }
        Mark::Greater | Mark::Less => 4,
        Mark::Text(text) if text.ends_with(|last: char| last.is_ascii_digit()) => 5,
        Mark::Text(text) if text.len() > 1 => 6,
        Mark::Text(_) => 7,
        Mark::Slant(..) => 8,
        _ => 9,
    }
}

/// Weighs each site's marks by how common their families are at the other sites, and a blank as the commonest.
pub(super) fn weighed_by_family(mut sites: Vec<(Site, Guesses)>) -> Vec<(Site, Guesses)> {
    let first: Vec<Guesses> = sites.iter().map(|(_, guesses)| guesses.clone()).collect();
    for _ in 0..3 {
        let mut counts = [0.0; FAMILIES];
        sites.iter().for_each(|(site, guesses)| add_shares(&mut counts, *site, guesses, 1.0));
        for ((site, guesses), first) in sites.iter_mut().zip(&first) {
            let mut others = counts;
            add_shares(&mut others, *site, guesses, -1.0);
            // A family with a third of the commonest one's marks is as established as that.
            let established = others.iter().copied().fold(STRANGER, f32::max) / 3.0;
            let weight = |mark: &Mark| ((others[family(*site, mark)].max(0.0) + STRANGER) / established).min(1.0);
            *guesses =
                first.iter().map(|(mark, share)| (mark.clone(), share * mark.as_ref().map_or(1.0, weight))).collect();
            // The other sites can settle which mark it is, and tip a faint one, but never explain a clear one away.
            let marked = |guesses: &Guesses| {
                guesses.iter().filter(|(mark, _)| mark.is_some()).map(|(_, share)| share).sum::<f32>()
            };
            let kept = (marked(guesses) / marked(first).max(1e-9)).max(1e-9);
            let lift = (LEAST_KEPT / kept).max(1.0);
            guesses.iter_mut().filter(|(mark, _)| mark.is_some()).for_each(|(_, share)| *share *= lift);
            let total: f32 = guesses.iter().map(|(_, share)| share).sum();
            guesses.iter_mut().for_each(|(_, share)| *share /= total);
        }
    }
    sites
}

fn add_shares(counts: &mut [f32; FAMILIES], site: Site, guesses: &Guesses, sign: f32) {
    for (mark, share) in guesses {
        mark.iter().for_each(|mark| counts[family(site, mark)] += sign * share);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::transcript::Spot;

    #[test]
    fn a_ring_among_dots_is_a_dot() {
        let site = |dot: f32| {
            (
                Site::Corner(Spot::new(0, 0)),
                vec![(Some(Mark::WhiteDot), dot), (Some(Mark::Text("0".into())), 1.0 - dot)],
            )
        };
        let weighed = weighed_by_family([vec![site(0.2)], vec![site(0.99); 12]].concat());
        assert!(weighed[0].1[0].1 > 0.8);
    }
}

//! One reading of a board: its marks as digits and figures.

use super::{Drawing, Frame, Mark, Marks, Site, Spot, areas::areas, looks, paths::paths};
use crate::puzzle::figure::{arithmetic_label, sign_towards};
use crate::puzzle::{Cell, Direction, Figure, Layout, Puzzle, Shape, Sort, Symbol};

/// Groups `marks`, which are the drawing's first reading or a variation of it. The puzzle has no constraints.
pub(super) fn grouped(drawing: &Drawing, marks: &Marks, frame: &Frame) -> Puzzle {
    let mut puzzle = frame.puzzle.clone();
    let mut figures = [areas(drawing, marks), paths(drawing, marks)].concat();
    let (mut words, mut labels) = (Vec::new(), Vec::new());
    for (&site, mark) in marks {
        let place =
            if let Site::Digit(spot) | Site::Label(spot) = site { Some(frame.cell(drawing, spot)) } else { None };
        match (place, site, mark) {
            (Some(None), ..) => {}
            (Some(Some(cell)), _, Mark::Given(symbol)) => {
                // The copies of a cell on a torus may disagree.
                let other = puzzle.givens.get(cell);
                if ![Symbol::Empty, *symbol].contains(&other) {
                    figures.push(Figure::new(Sort::Cell, [cell]).labelled(other.to_char()).shaped(Shape::Sum));
                }
                puzzle.givens.set(cell, *symbol);
            }
            (Some(Some(cell)), _, Mark::Entry(symbol)) => {
                puzzle.entries.get_or_insert_with(|| frame.puzzle.givens.clone()).set(cell, *symbol);
            }
            (Some(Some(cell)), _, Mark::Text(text)) => labels.push((cell, text)),
            (Some(Some(cell)), ..) => figures.push(Figure::new(Sort::Cell, [cell]).shaped(Shape::Other)),
            (_, Site::Word(_), Mark::Text(word)) => words.push(word.as_str()),
            _ => figures.extend(lone_figure(drawing, marks, site, mark)),
        }
    }
    figures.extend((!words.is_empty()).then(|| Figure::new(Sort::Words, []).labelled(words.join(" "))));
    looks::apply(drawing, &mut figures);
    let listing = (!labels.is_empty() && drawing.lists_candidates()).then_some(Shape::Candidates);
    for (cell, text) in labels {
        match figures
            .iter_mut()
            .find(|figure| figure.sort == Sort::Cell && figure.cells == [cell] && figure.label.is_empty())
        {
            Some(shape) => shape.label.clone_from(text),
            None => figures.push(Figure { shape: listing.clone(), ..Figure::new(Sort::Cell, [cell]).labelled(text) }),
        }
    }
    puzzle.figures = [figures, drawing.drawn.clone()].concat();
    drop_marks_off_the_board(&mut puzzle);
    puzzle
}

/// The gaps of a board that is no rectangle hold black, paper or text, none of which is a clue.
fn drop_marks_off_the_board(Puzzle { givens, figures, layout, .. }: &mut Puzzle) {
    let is_on_board = |cell: &Cell| givens.has_cell(*cell);
    figures.retain_mut(|figure| {
        match figure.sort {
            Sort::Shading if *layout == Layout::Torus => return false,
            Sort::Words | Sort::Cell | Sort::Edge | Sort::Corner => return figure.cells.iter().all(is_on_board),
            Sort::Margin | Sort::Pointer => {
                figure.cells.truncate(figure.cells.iter().take_while(|c| is_on_board(c)).count())
            }
            _ => figure.cells.retain(is_on_board),
        }
        figure.circle.retain(is_on_board);
        !figure.cells.is_empty()
    });
}

/// For a spot that is known to lie on the board.
fn cell(spot: Spot) -> Cell {
    Cell::new(spot.row as usize, spot.col as usize)
}

/// The figure of a mark that needs no other to make sense.
pub(super) fn lone_figure(drawing: &Drawing, marks: &Marks, site: Site, mark: &Mark) -> Option<Figure> {
    let bare = match (site, mark) {
        (Site::Edge([first, second]), Mark::Less) => Figure::new(Sort::Edge, [second, first].map(cell)),
        (Site::Edge(pair), _) => Figure::new(Sort::Edge, pair.map(cell)),
        (Site::Corner(spot), _) => {
            let shape = match (mark, marks.get(&Site::Slash(spot))) {
                (Mark::Text(_), Some(Mark::Slash(Direction::Down))) => Some(Shape::Backslash),
                (Mark::Text(_), Some(Mark::Slash(Direction::Up))) => Some(Shape::Slash),
                _ => None,
            };
            Figure { shape, ..Figure::new(Sort::Corner, cell(spot).block(2)) }
        }
        (Site::Margin(spot), Mark::Slant(down, right, _)) => in_margin(drawing, spot, (*down, *right))?,
        // The four corners of the margin stand beside no row or column.
        (Site::Margin(spot), _) => {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().find_map(|step| in_margin(drawing, spot, step))?
        }
        _ => return None,
    };
    Some(match mark {
        Mark::WhiteDot => bare.shaped(Shape::Circle).coloured("white"),
        Mark::BlackDot => bare.shaped(Shape::Circle).coloured("black"),
        Mark::Bar => bare.shaped(Shape::Bar),
        Mark::X => bare.labelled("X"),
        Mark::V => bare.labelled("V"),
        Mark::Greater | Mark::Less => Figure { label: sign_towards(bare.pair()?).into(), ..bare },
        Mark::Text(text) | Mark::Slant(_, _, text) => bare.labelled(arithmetic_label(text)),
        _ => bare.shaped(Shape::Other),
    })
}

fn in_margin(drawing: &Drawing, spot: Spot, (down, right): (i32, i32)) -> Option<Figure> {
    let first = drawing.cell(spot.step(down, right))?;
    Some(Figure::new(Sort::Margin, first.ray((down as isize, right as isize), drawing.rows, drawing.cols)))
}

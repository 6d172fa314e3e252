//! All that the page shows of one puzzle.

use gridlift::{Error, ExportFormat, PuzzleReport, Rendering};
use serde_json::{Value, json};

/// The drawing has only what is printed: the page lays over it the digits that the user has written or asked for.
pub fn of(report: &PuzzleReport) -> Result<Value, Error> {
    let puzzle = &report.puzzle;
    let link = gridlift::try_export(puzzle, report.solution.as_ref(), ExportFormat::SudokuPad)?;
    let mut printed = puzzle.clone();
    printed.entries = None;
    Ok(json!({
        "result": report,
        "drawing": Rendering::without_captions(&printed, None)?.to_svg(),
        "grids": puzzle.grids,
        "json": puzzle.to_json(),
        "sudokupad": { "link": link.text.trim(), "notes": link.notes },
    }))
}

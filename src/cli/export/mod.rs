//! `gridlift export`: prints a link or a document for each puzzle in some files, or writes an index of their links.

mod index;
mod saved;

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridlift::{DoubtCode, ExportFormat, Options, PuzzleReport, Reader, Report, Rulebook};
use serde_json::Value;

use self::index::Index;
pub use self::index::is_index;
use self::saved::Saved;
use crate::outputs::{Output, Writer};
use crate::terminal::{self, Pipe};
use crate::{Exit, args, batch, describe, inputs, job, summary};

#[derive(clap::Args)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help("Export only the Nth puzzle of each file, counted over the pages that are read")))]
pub struct Args {
    /// Pictures, PDFs, puzzles, folders of them, links, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to print for each puzzle
    #[arg(long, value_name = "FORMAT", default_value = "sudokupad", value_parser = format())]
    to: ExportFormat,
    /// Write the titles and links into this .html or .csv file, instead of printing the links
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// Replace an existing index
    #[arg(short, long, requires = "index")]
    force: bool,
    /// Leave the solution out
    #[arg(long)]
    no_solution: bool,
    #[command(flatten)]
    reading: args::Reading,
    /// Export every mark as it is printed, with no rule applied
    #[arg(long, conflicts_with = "rules")]
    transcribe: bool,
    #[command(flatten)]
    search: args::Search,
}

impl Args {
    fn options(&self, rulebook: Rulebook) -> Result<Options, String> {
        let mut options = self.reading.added_to(self.search.options(rulebook))?;
        options.transcribe = self.transcribe;
        Ok(options)
    }
}

fn format() -> impl TypedValueParser<Value = ExportFormat> {
    PossibleValuesParser::new(["sudokupad", "fpuzzles", "text", "json"]).try_map(|name| name.parse::<ExportFormat>())
}

pub fn run(args: &Args, rulebook: Rulebook) -> Result<Exit, String> {
    let mut options = args.options(rulebook)?;
    let index = args.index.as_deref().map(Index::for_file).transpose()?;
    if index.is_some() && !matches!(args.to, ExportFormat::SudokuPad | ExportFormat::FPuzzles) {
        return Err("--index lists links, so --to must be sudokupad or fpuzzles".into());
    }
    let inputs = inputs::list(&args.files, &[], inputs::is_for_people);
    options.threads = batch::threads_within(&inputs);
    let (reader, saved) = (Reader::new(), Saved::among(&inputs));
    let read = |input: &inputs::Input| {
        let read = |bytes: Vec<u8>| reader.read_with(&input.name(), bytes, &options, |_| {}).map_err(job::explain);
        let report = job::contained(|| input.read().and_then(read));
        (input.path.clone(), report.unwrap_or_else(|cause| Report::failed(input.name(), cause)))
    };
    let mut exporter = Exporter { args, index, is_one_file: inputs.len() == 1, exit: Exit::Trusted };
    let mut printed = Ok(Pipe::Open);
    batch::in_order(&inputs, read, |(path, report)| {
        printed = exporter.export(&report, |found| saved.replaces(&path, &found.puzzle));
        if printed == Ok(Pipe::Open) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    printed?;
    if let (Some(path), Some(index)) = (&args.index, exporter.index.filter(|index| index.len() > 0)) {
        let writer = Writer::new(inputs.iter().map(|input| &*input.path), args.force);
        writer.write(path, &index.to_bytes()?, Output::Picture)?;
        terminal::print_lines(&[format!("wrote {}: {}", path.display(), summary::counted(index.len(), "puzzle"))])?;
    }
    Ok(exporter.exit)
}

struct Exporter<'a> {
    args: &'a Args,
    index: Option<Index>,
    is_one_file: bool,
    exit: Exit,
}

impl Exporter<'_> {
    /// Exports one file's puzzles, but for those that another input `replaces`.
    fn export(&mut self, report: &Report, replaces: impl Fn(&PuzzleReport) -> bool) -> Result<Pipe, String> {
        let name = inputs::label(&report.file);
        if let Some(error) = &report.error {
            self.complain(Exit::Failed, &name, error);
        } else if report.puzzles.is_empty() {
            let advice = report.advice.as_ref().map(|advice| format!("; {advice}")).unwrap_or_default();
            self.complain(Exit::NeedsALook, &name, &format!("{}{advice}", describe::NO_PUZZLE));
        }
        let is_alone = report.puzzles.len() == 1;
        for found in report.puzzles.iter().filter(|found| !replaces(found)) {
            let place = match found.page {
                _ if is_alone => name.clone(),
                Some(page) => format!("{name}, page {page}, puzzle {}", found.place),
                None => format!("{name}, puzzle {}", found.place),
            };
            let solution = found.solution.as_ref().filter(|_| !self.args.no_solution);
            let export = match gridlift::try_export(&found.puzzle, solution, self.args.to) {
                Ok(export) => export,
                Err(error) => {
                    self.complain(Exit::Failed, &place, &error.to_string());
                    continue;
                }
            };
            if let Some(index) = &mut self.index {
                index.add(&report.file, found, export.text);
            } else if terminal::print_lines(&lines(&export.text, self.args.to, is_alone && self.is_one_file))?
                == Pipe::Closed
            {
                return Ok(Pipe::Closed);
            }
            caveat(found).iter().for_each(|caveat| self.complain(Exit::NeedsALook, &place, caveat));
            let left_out = found.doubts.iter().filter(|doubt| doubt.code == DoubtCode::RuleLeftOut);
            for note in left_out.map(|doubt| &doubt.message).chain(&export.notes) {
                self.complain(Exit::Trusted, &place, note);
            }
        }
        for warning in &report.warnings {
            let page = warning.page.map(|page| format!(", page {page}")).unwrap_or_default();
            self.complain(Exit::NeedsALook, &format!("{name}{page}"), &warning.message);
        }
        Ok(Pipe::Open)
    }

    fn complain(&mut self, exit: Exit, place: &str, message: &str) {
        self.exit = self.exit.max(exit);
        terminal::complain(format_args!("{place}: {message}"));
    }
}

/// Several puzzles make a file that gridlift can read again: JSON Lines, or text with a gap after each.
fn lines(text: &str, format: ExportFormat, is_only_one: bool) -> Vec<String> {
    let compact = || serde_json::from_str::<Value>(text).map_or_else(|_| text.into(), |json| json.to_string());
    match format {
        ExportFormat::Json if is_only_one => text.lines().map(terminal::safe_json).collect(),
        ExportFormat::Json => vec![terminal::safe_json(&compact())],
        ExportFormat::Text if !is_only_one => text.lines().chain([""]).map(String::from).collect(),
        _ => text.lines().map(String::from).collect(),
    }
}

fn caveat(found: &PuzzleReport) -> Option<String> {
    let status = found.status;
    (!status.is_trusted()).then(|| match found.solution {
        Some(_) => format!("the reading is {status}"),
        None => format!("exported without a solution: {status}"),
    })
}

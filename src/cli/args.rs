//! The command line.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use cpu_time::ThreadTime;
use gridlift::puzzle::AnswerLine;
use gridlift::{Kind, Options, PageSet, Reveal, Rulebook};

/// Finds the sudokus in a photo, scan or PDF, reads them and solves them.
#[derive(Parser)]
#[command(name = "gridlift", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Add the rules of this file or folder, in place of any built-in ones of the same name; may be given again
    #[arg(long, global = true, value_name = "PATH")]
    pub rulebook: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read and solve the puzzles in pictures, PDFs, JSON, links and plain text
    #[command(
        after_help = "Exit status: 0 if all is solved, filled or transcribed, 1 if something needs a look, 2 if a file \
                            could not be read or written."
    )]
    Solve(Solve),
    /// Solve as a person would, step by step, and rate each puzzle
    #[command(
        after_help = "It starts from the givens and the written digits that are right. The exit status is as for solve."
    )]
    Explain(Explain),
    /// Print a SudokuPad or f-puzzles link, plain text or JSON for each puzzle, or write an index of links
    #[command(after_help = "What a format cannot carry is said on standard error. The exit status is as for solve.")]
    Export(crate::export::Args),
    /// Draw puzzle JSON, a link or plain text as a clean SVG or PNG
    Render(Render),
    /// Serve a web page on which to photograph, correct, solve and export puzzles
    #[cfg(feature = "serve")]
    Serve(crate::serve::Args),
    /// List, search and show the kinds of sudoku that gridlift knows, and check rule files
    Rules(crate::rules::Args),
    /// Print the script that completes gridlift's arguments in a shell
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    pub batch: Batch,
    /// Show only which written digits are wrong, and not the solution; exit with 1 if any is
    #[arg(long, conflicts_with = "hint")]
    check: bool,
    /// Show the shortest way to one more digit, and not the solution
    #[arg(long)]
    hint: bool,
    /// Only write down what is printed: apply no rule, repair nothing, and keep every mark as a figure
    #[arg(long, conflicts_with_all = ["check", "hint", "rules"])]
    transcribe: bool,
}

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.value_name("PATH").help("Write an illustrated walk-through: an .html file, or a folder for them")))]
#[command(mut_arg("json", |json| json.help("Print one line of JSON for each input")))]
pub struct Explain {
    #[command(flatten)]
    pub batch: Batch,
}

// What `solve` and `explain` both take. A doc comment here would become their help.
#[derive(clap::Args)]
pub struct Batch {
    /// Pictures, PDFs, JSON, plain text, folders of them, f-puzzles or SudokuPad links, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each input, and write files only with --out
    #[arg(long)]
    pub json: bool,
    /// Write overlays and puzzles here instead of into the current folder
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace existing outputs, except puzzles that you have edited
    #[arg(short, long)]
    pub force: bool,
    #[command(flatten)]
    reading: Reading,
    /// Take the rules that a puzzle is printed without from this PDF or picture, by title
    #[arg(long, value_name = "FILE")]
    pub instructions: Option<PathBuf>,
    /// Keep the first reading of every mark, even if it does not solve
    #[arg(long)]
    no_repair: bool,
    /// Write a picture of what each stage saw into this folder
    #[arg(long, value_name = "DIR")]
    pub debug: Option<PathBuf>,
    /// Print each page's CPU time by stage on standard error
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    search: Search,
}

// Which puzzles of a file to read, and as what.
#[derive(clap::Args)]
pub struct Reading {
    /// Read only these pages of a PDF or TIFF, such as 2-5 or 1,3,7-
    #[arg(long, value_name = "PAGES", allow_hyphen_values = true)]
    pages: Option<PageSet>,
    /// Read only the Nth puzzle of each file, counted over the pages that are read
    #[arg(long, value_name = "N", value_parser = ordinal)]
    puzzle: Option<NonZero<usize>>,
    /// The password of locked PDFs
    #[arg(long, allow_hyphen_values = true)]
    password: Option<String>,
    /// The kinds in the pictures, such as kropki,diagonal, instead of working them out
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    rules: Option<Vec<String>>,
}

#[derive(clap::Args)]
pub struct Render {
    /// Puzzle JSON, JSON Lines, or - for standard input
    pub file: PathBuf,
    /// The .svg or .png file to write, a folder for it, or - for standard output [default: the current folder]
    #[arg(short, long, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// The format, if the name given to --out does not show it [default: svg]
    #[arg(long)]
    pub format: Option<Format>,
    /// Solve the puzzle and draw its solution too
    #[arg(long)]
    pub solution: bool,
    /// Replace an existing drawing
    #[arg(short, long)]
    pub force: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(clap::Args)]
pub struct Search {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The rows and columns of the answer key, such as r3,c7, instead of the marked ones
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    pub answer: Vec<AnswerLine>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

impl Solve {
    pub fn options(&self, rulebook: Rulebook) -> Result<Options, String> {
        let mut options = self.batch.options(rulebook)?;
        options.transcribe = self.transcribe;
        options.reveal = match (self.check, self.hint) {
            (true, _) => Reveal::Mistakes,
            (_, true) => Reveal::Hint,
            _ => Reveal::Solution,
        };
        Ok(options)
    }
}

impl Explain {
    pub fn options(&self, rulebook: Rulebook) -> Result<Options, String> {
        let mut options = self.batch.options(rulebook)?;
        options.reveal = Reveal::Steps;
        Ok(options)
    }
}

impl Batch {
    fn options(&self, rulebook: Rulebook) -> Result<Options, String> {
        let mut options = self.reading.added_to(self.search.options(rulebook))?;
        options.repair = !self.no_repair;
        options.debug = self.debug.is_some();
        if self.timings {
            options.stage_clock = Some(|| ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default());
        }
        Ok(options)
    }

    /// Where overlays and puzzles go; `None` if they are not written.
    pub fn out_folder(&self) -> Option<&Path> {
        self.out.as_deref().or((!self.json).then_some(Path::new("")))
    }
}

impl Reading {
    pub fn added_to(&self, mut options: Options) -> Result<Options, String> {
        options.rules = kinds(self.rules.as_deref(), &options.rulebook)?;
        options.pages.clone_from(&self.pages);
        options.puzzle = self.puzzle;
        options.password.clone_from(&self.password);
        Ok(options)
    }
}

impl Search {
    pub fn options(&self, rulebook: Rulebook) -> Options {
        let mut options = Options::default();
        options.rulebook = rulebook;
        options.timeout = Some(self.timeout);
        options.free_memory = Some(crate::memory::free);
        options.answer_lines.clone_from(&self.answer);
        options
    }
}

/// The kinds that `--rules` names.
fn kinds(names: Option<&[String]>, rulebook: &Rulebook) -> Result<Option<Vec<&'static Kind>>, String> {
    let named = |name: &String| crate::rules::named(rulebook, name).map_err(|error| format!("--rules: {error}"));
    names.map(|names| names.iter().map(named).collect()).transpose()
}

fn ordinal(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().map_err(|_| "must be a whole number from 1 up")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("must be a number of seconds above 0")
}

//! The `gridlift` command: it parses arguments, moves bytes between files and the library, and prints.

#![forbid(unsafe_code)]

mod args;
#[cfg(feature = "serve")]
#[path = "../backend/mod.rs"]
mod backend;
mod batch;
mod coaching;
mod describe;
mod export;
mod inputs;
mod job;
mod manual;
mod memory;
mod names;
mod outputs;
mod overlays;
#[path = "../parallel.rs"]
mod parallel;
mod redraw;
mod render;
mod rules;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod stamp;
mod summary;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Args, Command};

/// The system's allocator hands each large buffer back when it is freed, and faulting it in again costs a fifth of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status. The worst one in a batch counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Trusted = 0,
    NeedsALook = 1,
    Failed = 2,
}

fn main() -> ExitCode {
    let Args { command, rulebook } = Args::parse();
    let result = rules::load(&rulebook).and_then(|rulebook| match command {
        Command::Solve(args) => solve::run(&args.batch, args.options(rulebook)?),
        Command::Explain(args) => solve::run(&args.batch, args.options(rulebook)?),
        Command::Export(args) => export::run(&args, rulebook),
        Command::Render(args) => render::run(&args, rulebook),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(&args, rulebook),
        Command::Rules(args) => rules::run(&args, rulebook),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    });
    let exit = result.unwrap_or_else(|message| {
        terminal::complain(message);
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}

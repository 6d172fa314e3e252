//! `gridlift solve` and `explain`: runs the batch and prints its results.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use gridlift::{Instructions, Options, Reader, Reveal};
use indicatif::{ProgressBar, ProgressStyle};

use crate::job::{self, Done, Worker};
use crate::outputs::Writer;
use crate::summary::Summary;
use crate::terminal::{self, Pipe};
use crate::{Exit, args, batch, describe, inputs, names};

pub fn run(args: &args::Batch, mut options: Options) -> Result<Exit, String> {
    let (reader, explains) = (Reader::new(), options.reveal == Reveal::Steps);
    options.instructions =
        args.instructions.as_deref().map(|path| instructions(&reader, path, &options)).transpose()?;
    let is_page = |out: &Path| explains && names::is_web_page(out);
    let out_folder = args.out.as_deref().filter(|out| !is_page(out));
    let own_folders: Vec<_> = out_folder.into_iter().chain(args.debug.as_deref()).collect();
    for folder in &own_folders {
        fs::create_dir_all(folder).map_err(|error| format!("{}: cannot make the folder: {error}", folder.display()))?;
    }
    let inputs = inputs::list(&args.files, &own_folders, inputs::is_own_output);
    if let Some(page) = args.out.as_deref().filter(|out| is_page(out) && inputs.len() > 1) {
        return Err(format!("{}: --out must be a folder when there are several inputs", page.display()));
    }
    options.threads = batch::threads_within(&inputs);
    let worker = Worker {
        reader,
        options,
        writer: Writer::new(inputs.iter().map(|input| &*input.path).chain(args.instructions.as_deref()), args.force),
        out: args.out_folder().filter(|_| !explains),
        walkthroughs: args.out.as_deref().filter(|_| explains),
        debug: args.debug.as_deref(),
        redrawn_pdfs: Mutex::default(),
    };

    let progress = progress_bar(inputs.len());
    let mut summary = Summary::default();
    let mut printed = Ok(Pipe::Open);
    let work = |input: &_| {
        let done = worker.run(input);
        progress.inc(1);
        done
    };
    batch::in_order(&inputs, work, |done| {
        summary.add(&done, worker.options.reveal);
        printed = progress.suspend(|| print(&done, args.json, worker.options.reveal));
        // With nobody reading, the rest is worth doing only for the files that it writes.
        let is_wanted =
            printed.as_ref().is_ok_and(|&pipe| pipe == Pipe::Open || worker.out.or(worker.walkthroughs).is_some());
        if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    progress.finish_and_clear();

    if printed? == Pipe::Open && summary.is_batch() {
        if args.json {
            summary.lines().iter().for_each(terminal::note);
        } else {
            terminal::print_lines(&summary.lines())?;
        }
    }
    Ok(summary.exit())
}

fn instructions(reader: &Reader, path: &Path, options: &Options) -> Result<Instructions, String> {
    let name = path.display().to_string();
    let read =
        inputs::read(path).and_then(|bytes| reader.read_instructions(&name, bytes, options).map_err(job::explain));
    read.map_err(|cause| format!("--instructions: {name}: {cause}"))
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(files: usize) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left") {
        Ok(style) if files > 1 => ProgressBar::new(files as u64).with_style(style),
        _ => ProgressBar::hidden(),
    }
}

fn print(done: &Done, as_json: bool, reveal: Reveal) -> Result<Pipe, String> {
    let report = &done.report;
    let pipe = if as_json {
        let json = serde_json::to_string(report).map_err(|error| format!("{}: {error}", report.file))?;
        terminal::print((terminal::safe_json(&json) + "\n").as_bytes())?
    } else {
        terminal::print_lines(&describe::result(done, reveal))?
    };
    if let Some(error) = &report.error {
        terminal::complain(format_args!("{}: {error}", inputs::label(&report.file)));
    }
    done.notes.iter().chain(&done.unwritten).for_each(terminal::complain);
    Ok(pipe)
}

//! Works through jobs on several threads, and hands the results back in order. The command shares this file.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// A system may refuse more.
const MOST_THREADS: usize = 256;

/// Runs `work` on every job, and gives `finish` each result in the jobs' order until it breaks.
///
/// Jobs are made and finished on the caller's thread, and begun in their order. Results wait in memory behind a slow
/// job, so each job comes with its share of what one thread may run ahead, from 0 to 1.
pub(crate) fn in_order<J: Send, R: Send>(
    threads: usize,
    jobs: impl Iterator<Item = (J, f32)>,
    work: impl Fn(J) -> R + Sync,
    mut finish: impl FnMut(R) -> ControlFlow<()>,
) {
    if threads < 2 || cfg!(target_arch = "wasm32") {
        let _ = jobs.map(|(job, _)| work(job)).try_for_each(finish);
        return;
    }
    let threads = threads.min(MOST_THREADS);
    let (submit, queue) = mpsc::channel::<(J, mpsc::Sender<R>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        for _ in 0..threads {
            // Once a result is not wanted, the jobs after it are only dropped.
            scope.spawn(|| {
                let mut is_wanted = true;
                while let Some((job, reply)) = next_job() {
                    is_wanted = is_wanted && reply.send(work(job)).is_ok();
                }
            });
        }
        let mut unsubmitted = jobs.fuse().map(move |(job, share)| {
            let (reply, result) = mpsc::channel();
            // The queue outlives this scope, so sending cannot fail.
            let _ = submit.send((job, reply));
            (result, share)
        });
        let mut pending: VecDeque<(mpsc::Receiver<R>, f32)> = VecDeque::new();
        loop {
            let has_room = pending.iter().map(|(_, share)| share).sum::<f32>() < threads as f32;
            let result = match pending.front().map(|(result, _)| result.try_recv()) {
                Some(Ok(result)) => result,
                _ if has_room && let Some(job) = unsubmitted.next() => {
                    pending.push_back(job);
                    continue;
                }
                _ if let Some(Ok(result)) = pending.front().map(|(result, _)| result.recv()) => result,
                _ => break,
            };
            pending.pop_front();
            if finish(result).is_break() {
                break;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_the_order_of_the_jobs() {
        for (threads, share) in [(1, 0.1), (3, 0.1), (3, f32::INFINITY)] {
            let mut results = Vec::new();
            let collect = |result| {
                results.push(result);
                ControlFlow::Continue(())
            };
            in_order(threads, (0..500).map(|job| (job, share)), |job| job, collect);
            assert_eq!(results, Vec::from_iter(0..500));
        }
    }

    #[test]
    fn breaking_leaves_the_rest_undone() {
        let (done, jobs) = (AtomicUsize::new(0), std::iter::repeat_n(((), 0.125), 1_000));
        in_order(2, jobs, |()| done.fetch_add(1, Ordering::Relaxed), |_| ControlFlow::Break(()));
        assert!(done.into_inner() <= 16);
    }
}

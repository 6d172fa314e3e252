//! The routes under `api/`, and the bounds on what they take on at once.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use gridlift::{Report, Rulebook};
use hyper::body::Incoming;
use tokio::task::spawn_blocking;

use super::client::Client;
use super::http::{Lines, Refusal, Reply};
use super::pool::Pool;
use super::upload;
use crate::backend::{Backend, Query, Route};

/// A decoded picture takes many times the memory of its file, so more cores do not mean more of them.
const MOST_READERS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Page by page.
    Read,
    Answer(Route),
}

impl Task {
    pub fn at(path: &str) -> Option<Self> {
        match path.strip_prefix("api/")? {
            "read" => Some(Self::Read),
            name => Route::named(name).map(Self::Answer),
        }
    }
}

/// Stops a request's work when it is dropped.
struct Wanted(Arc<AtomicBool>);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct Api {
    pub backend: Backend,
    readers: Pool,
    /// Apart from the readers, so that a correction never waits for a booklet.
    reviewers: Pool,
}

impl Api {
    pub fn new(rulebook: Rulebook) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_READERS);
        let (readers, reviewers) = (Pool::new(cores), Pool::new(cores));
        Self { backend: Backend::new(rulebook), readers, reviewers }
    }

    pub async fn answer(&'static self, task: Task, query: &str, body: Incoming, client: Arc<Client>) -> Reply {
        let failure =
            |name: &str, refusal: Refusal| Reply::json(refusal.status, &Report::failed(name, refusal.message));
        match Query::parse(query, &self.backend.rulebook) {
            Ok(query) => {
                let name = query.name.clone();
                self.work(task, query, body, client).await.unwrap_or_else(|refusal| failure(&name, refusal))
            }
            Err(message) => failure(&Query::default().name, Refusal::new(400, message)),
        }
    }

    async fn work(
        &'static self,
        task: Task,
        mut query: Query,
        body: Incoming,
        client: Arc<Client>,
    ) -> Result<Reply, Refusal> {
        query.options.free_memory = Some(crate::memory::free);
        let wanted = Wanted(Arc::clone(query.options.stop.insert(Arc::default())));
        let (body, room) = upload::receive(body).await?;
        let pool = if task == Task::Answer(Route::Review) { &self.reviewers } else { &self.readers };
        let has_left = || Refusal::new(400, "the client seems to have left: it has closed its side of the connection");
        // The work takes a moment to stop when its client leaves, so it takes its shares along.
        let shares = (room, client.waits_for(pool.take(1), None).await.ok_or_else(has_left)?);
        let Task::Answer(route) = task else {
            let (mut lines, reply) = Lines::start(pool);
            let job = spawn_blocking(move || {
                self.backend.read(&query, body, |line| lines.send(line));
                drop(shares);
            });
            tokio::spawn(async move {
                client.stays_for(job).await;
                drop(wanted);
            });
            return Ok(reply);
        };
        let job = spawn_blocking(move || {
            let _shares = shares;
            self.backend.answer(route, &query, body).map(Reply::from)
        });
        let result = client.waits_for(job, Some(pool)).await.ok_or_else(has_left)?;
        Ok(result.map_err(|_| Refusal::new(500, "gridlift has a bug that this file sets off; please report it"))??)
    }
}

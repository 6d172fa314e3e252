//! `gridlift serve`: the page and its API. It keeps nothing from one request to the next.

mod access;
mod api;
mod assets;
mod client;
mod http;
mod lan;
mod pool;
mod upload;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use gridlift::Rulebook;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use self::access::Access;
use self::api::Api;
use self::client::{Client, Wire};
use self::http::{Refusal, Reply};
use crate::{Exit, terminal};

/// One for each connection that may be open. Others wait, unread.
static CONNECTIONS: Semaphore = Semaphore::const_new(128);
/// A failure to accept, such as a lack of file handles, tends to pass.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8781)]
    port: u16,
    /// Open the page to a phone on your network, behind a random token; on all addresses, or only on the one given
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    lan: Option<Ipv4Addr>,
}

pub fn run(args: &Args, rulebook: Rulebook) -> Result<Exit, String> {
    let bound = args.lan.unwrap_or(Ipv4Addr::LOCALHOST);
    let addresses = if bound.is_unspecified() { lan::addresses()? } else { vec![bound] };
    let cannot_listen = |cause: &dyn std::error::Error| format!("cannot listen on {bound}:{}: {cause}", args.port);
    let listener = TcpListener::bind((bound, args.port)).map_err(|cause| cannot_listen(&cause))?;
    let port = listener.local_addr().map_err(|cause| cannot_listen(&cause))?.port();
    let access = if args.lan.is_some() { Access::behind_token(&addresses)? } else { Access::loopback() };

    let urls: Vec<_> = addresses.iter().map(|address| format!("http://{address}:{port}{}", access.root())).collect();
    terminal::print_lines(&urls[..1])?;
    if args.lan.is_some() {
        lan::invite(&urls);
    }
    terminal::note("Open that address in a browser. Ctrl+C stops the server.");

    let (access, api) = Box::leak(Box::new((access, Api::new(rulebook))));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let Err(cause) = runtime.and_then(|runtime| runtime.block_on(listen(listener, access, api)));
    Err(cannot_listen(&cause))
}

async fn listen(listener: TcpListener, access: &'static Access, api: &'static Api) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(pool::PATIENCE).half_close(true).title_case_headers(true);
    loop {
        let place = CONNECTIONS.acquire().await;
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let client = Client::new(stream);
        let wire = TokioIo::new(Wire::new(Arc::clone(&client)));
        let service = service_fn(move |request| {
            let client = Arc::clone(&client);
            async move { Ok::<_, Infallible>(handle(request, client, access, api).await.0) }
        });
        let connection = protocol.serve_connection(wire, service);
        tokio::spawn(async move {
            // A client that has gone needs no answer.
            let _ = connection.await;
            drop(place);
        });
    }
}

async fn handle(request: Request<Incoming>, client: Arc<Client>, access: &Access, api: &'static Api) -> Reply {
    let (head, body) = request.into_parts();
    // A header that is not text must not pass for an absent one.
    let text = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let path = match access.admit(text(header::HOST), text(header::ORIGIN), head.uri.path()) {
        Ok(path) => path,
        Err(refusal) => return refusal.into(),
    };
    let only =
        |methods| Reply::from(Refusal::new(405, format!("this address takes {methods}"))).with(header::ALLOW, methods);
    match (&head.method, api::Task::at(path), assets::at(path, &api.backend)) {
        (&Method::POST, Some(task), _) => api.answer(task, head.uri.query().unwrap_or_default(), body, client).await,
        (&Method::GET | &Method::HEAD, _, Some(asset)) => asset,
        (_, Some(_), _) => only("POST"),
        (_, _, Some(_)) => only("GET, HEAD"),
        _ => Refusal::new(404, "there is nothing at this address").into(),
    }
}

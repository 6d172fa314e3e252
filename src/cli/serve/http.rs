//! Replies, and the headers that all of them carry.

use http_body_util::channel::{Channel, Sender};
use http_body_util::{Either, Full};
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;
use serde_json::json;
use tokio::runtime::Handle;

use super::pool::Pool;
use crate::backend::{Answer, JSON_LINES};

const ALWAYS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; \
        base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub type Body = Either<Full<Bytes>, Channel<Bytes>>;

pub struct Refusal {
    pub status: u16,
    pub message: String,
}

impl Refusal {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<gridlift::Error> for Refusal {
    fn from(error: gridlift::Error) -> Self {
        let status = match error {
            gridlift::Error::TooLarge(_) | gridlift::Error::OutOfMemory { .. } => 413,
            gridlift::Error::Model(_) | gridlift::Error::Encode(_) => 500,
            _ => 422,
        };
        Self::new(status, error)
    }
}

pub struct Reply(pub Response<Body>);

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self::of(media_type, Either::Left(Full::new(body.into())))
    }

    pub fn json(status: u16, value: &impl Serialize) -> Self {
        let mut reply = Self::from(Answer::json(value));
        *reply.0.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        reply
    }

    pub fn with(mut self, name: HeaderName, value: &'static str) -> Self {
        self.0.headers_mut().insert(name, HeaderValue::from_static(value));
        self
    }

    fn of(media_type: &'static str, body: Body) -> Self {
        let reply = Self(Response::new(body)).with(header::CONTENT_TYPE, media_type);
        ALWAYS.into_iter().fold(reply, |reply, (name, value)| reply.with(HeaderName::from_static(name), value))
    }
}

impl From<Answer> for Reply {
    fn from(Answer { media_type, bytes, warning }: Answer) -> Self {
        let mut reply = Self::new(media_type, bytes);
        let warning = warning.and_then(|message| HeaderValue::try_from(message).ok());
        reply.0.headers_mut().extend(warning.map(|message| (HeaderName::from_static("gridlift-warning"), message)));
        reply
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self::json(refusal.status, &json!({ "error": refusal.message }))
    }
}

/// Feeds a reply in JSON Lines, each sent as soon as it is known.
pub struct Lines {
    sender: Sender<Bytes>,
    /// What the work that makes the lines keeps from others while it waits.
    pool: &'static Pool,
}

impl Lines {
    pub fn start(pool: &'static Pool) -> (Self, Reply) {
        let (sender, body) = Channel::new(1);
        (Self { sender, pool }, Reply::of(JSON_LINES, Either::Right(body)))
    }

    /// Whether the client took the line. It blocks until then, so it is for a worker thread.
    #[must_use]
    pub fn send(&mut self, line: Vec<u8>) -> bool {
        let sending = self.pool.bears_with(self.sender.send_data(line.into()));
        matches!(Handle::current().block_on(sending), Some(Ok(())))
    }
}

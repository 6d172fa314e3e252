//! The page's back end as WebAssembly. `web/site/gridlift.js` calls it.

#![forbid(unsafe_code)]

#[path = "../backend/mod.rs"]
mod backend;

use std::sync::LazyLock;

use gridlift::Rulebook;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::backend::{Answer, Backend, JSON_LINES, Query, Route};

static BACKEND: LazyLock<Backend> = LazyLock::new(|| Backend::new(Rulebook::default()));

#[wasm_bindgen]
extern "C" {
    /// Takes an answer, in one piece or line by line.
    #[wasm_bindgen(js_name = Object)]
    pub type Receiver;

    #[wasm_bindgen(method)]
    fn take(this: &Receiver, bytes: Vec<u8>, media_type: &str, warning: Option<String>);
}

/// Answers as the server does under `api/`.
#[wasm_bindgen]
pub fn answer(route: &str, query: &str, body: Vec<u8>, receiver: &Receiver) -> Result<(), String> {
    let query = Query::parse(query, &BACKEND.rulebook)?;
    let Answer { media_type, bytes, warning } = match route {
        "kinds" => BACKEND.kinds(),
        "read" => {
            BACKEND.read(&query, body, |line| {
                receiver.take(line, JSON_LINES, None);
                true
            });
            return Ok(());
        }
        name => {
            let route = Route::named(name).ok_or("there is no such route")?;
            BACKEND.answer(route, &query, body).map_err(|error| error.to_string())?
        }
    };
    receiver.take(bytes, media_type, warning);
    Ok(())
}

fn main() {}

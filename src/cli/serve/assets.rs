//! The page's files, compiled in.

use include_dir::{Dir, include_dir};

use super::http::Reply;
use crate::backend::Backend;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

pub fn at(path: &str, backend: &Backend) -> Option<Reply> {
    if path == "api/kinds" {
        return Some(backend.kinds().into());
    }
    let name = if path.is_empty() { "index.html" } else { path };
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    Some(Reply::new(media_type, PAGE.get_file(name)?.contents()))
}

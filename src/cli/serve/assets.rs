//! The page's files, compiled in.

use gridlift::{Kind, Rulebook};
use serde_json::json;

use super::http::Reply;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../../../web/page/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = files!(
    "index.html" "icon.svg" "base.css" "review.css"
    "actions.js" "api.js" "board.js" "corners.js" "dom.js" "edits.js" "editor.js" "exports.js" "figures.js" "files.js"
    "geometry.js" "main.js" "mark-types.js" "marks.js" "panels.js" "photo.js" "rule-marks.js" "rule-types.js"
    "rules.js" "rules-panel.js" "search.js" "store.js" "summary.js" "symbols.js" "type-chooser.js"
);

pub fn at(path: &str, rulebook: &Rulebook) -> Option<Reply> {
    if path == "api/kinds" {
        let describe = |kind: &Kind| {
            let definition = kind.definition().filter(|_| !kind.is_coded());
            json!({ "name": kind.name(), "rule": kind.rule(), "titles": kind.titles(), "definition": definition })
        };
        let kinds: Vec<_> = rulebook.kinds().into_iter().map(describe).collect();
        return Some(Reply::json(200, &kinds));
    }
    let wanted = if path.is_empty() { "index.html" } else { path };
    let &(name, bytes) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::new(media_type, bytes))
}

//! JSON laid out for editing by hand.

use serde_json::Value;

/// Lists whose items each get a line, so that a board looks like a board.
const TALL_LISTS: [&str; 9] =
    ["givens", "entries", "solution", "regions", "grids", "constraints", "figures", "corrections", "doubts"];

pub(crate) fn format(puzzle: &Value) -> String {
    tall(puzzle, "", 0) + "\n"
}

/// One line for each item of `value`, which stands under the field `name`.
fn tall(value: &Value, name: &str, depth: usize) -> String {
    let (open, items, close): (_, Vec<String>, _) = match value {
        Value::Array(items) => {
            let item = |item| if name == "grids" { tall(item, "", depth + 1) } else { flat(item) };
            ('[', items.iter().map(item).collect(), ']')
        }
        Value::Object(fields) => {
            let field = |(name, value): (&String, &Value)| {
                let is_tall = value.is_object() || TALL_LISTS.contains(&name.as_str());
                labelled(name, if is_tall { tall(value, name, depth + 1) } else { flat(value) })
            };
            ('{', fields.iter().map(field).collect(), '}')
        }
        _ => return flat(value),
    };
    if items.is_empty() {
        return flat(value);
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", items.join(&format!(",\n{indent}  ")))
}

fn flat(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(flat).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let fields: Vec<_> = fields.iter().map(|(name, value)| labelled(name, flat(value))).collect();
            format!("{{{}}}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}

fn labelled(name: &str, text: String) -> String {
    format!("{}: {text}", Value::from(name))
}

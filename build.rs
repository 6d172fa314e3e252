//! Lists the files in `rules/` for `src/puzzle/rule/built_in.rs`, so that adding a kind is adding its file, and packs
//! the models for WebAssembly.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=rules");
    let mut items = Vec::new();
    for (name, path) in files("rules", ".toml")? {
        // A list of plain strings on one line is spelt the same in TOML and in Rust.
        let text = fs::read_to_string(&path)?;
        let titles = text.lines().find_map(|line| line.strip_prefix("titles = ")).unwrap_or("[]");
        items.push(format!("({name:?}, &{titles}, include_str!({path:?}))"));
    }
    fs::write(out.join("rules.rs"), format!("&[{}]", items.join(",\n")))?;

    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        for (name, path) in files("models", ".onnx")? {
            println!("cargo::rerun-if-changed={}", path.display());
            // In four piles, like bytes of the weights lie together, and a host compresses them a quarter better.
            let bytes = fs::read(path)?;
            let piles: Vec<u8> = (0..4).flat_map(|pile| bytes.iter().skip(pile).step_by(4)).copied().collect();
            fs::write(out.join(name + ".onnx"), piles)?;
        }
    }
    Ok(())
}

/// Those with this ending, by name without it.
fn files(folder: &str, ending: &str) -> Result<Vec<(String, PathBuf)>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder))? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(ending)) {
            files.push((name.to_owned(), path));
        }
    }
    files.sort();
    Ok(files)
}

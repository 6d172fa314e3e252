//! Puts the two modules of WebAssembly into the site, each with its bindings. wasm-bindgen's tool must be of the same
//! version as its crate, which sharing `Cargo.lock` sees to.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, built, site] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("usage: pack BUILT SITE".into());
    };
    bind(&built.join("unpack.wasm"), "unpack", site)?;
    let module = bind(&built.join("gridlift-browser.wasm"), "bindings", site)?;
    // It is a quarter smaller than with gzip, and not every host would compress it at all.
    let mut packed = XzWriter::new(Vec::new(), XzOptions::with_preset(7))?;
    packed.write_all(&fs::read(&module)?)?;
    fs::write(site.join("gridlift.wasm.xz"), packed.finish()?)?;
    Ok(fs::remove_file(module)?)
}

/// Writes `name.js`, and gives the path of the WebAssembly that goes with it.
fn bind(wasm: &Path, name: &str, site: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let keeps_names = env::var_os("KEEP_NAMES").is_some();
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.omit_default_module_path(true).reset_state_function(true);
    bindgen.demangle(keeps_names).remove_name_section(!keeps_names).remove_producers_section(true).generate(site)?;
    Ok(site.join(format!("{name}_bg.wasm")))
}

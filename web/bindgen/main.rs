//! Runs wasm-bindgen for `web/build`. Its version must be that of the crate, which sharing `Cargo.lock` sees to.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: gridlift-bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("bindings").web(true)?.omit_default_module_path(true).reset_state_function(true);
    let keeps_names = env::var_os("KEEP_NAMES").is_some();
    Ok(bindgen
        .demangle(keeps_names)
        .remove_name_section(!keeps_names)
        .remove_producers_section(true)
        .generate(folder)?)
}

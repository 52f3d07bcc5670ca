//! `sema-bindgen MODULE FOLDER` writes a WebAssembly module with its JavaScript glue.
//!
//! The tool must have exactly the version of the crate. As a dependency it always has.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: sema-bindgen MODULE FOLDER")
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .remove_name_section(true)
        .generate(folder)
}

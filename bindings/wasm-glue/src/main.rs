//! Writes the JavaScript that loads a module built with wasm-bindgen.
//!
//! wasm-bindgen's own program does the same, but must be installed in the very version that the
//! module was built with. This one shares the module's lock file.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder] = &paths[..] else { return Err("expected a module and a folder".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(false)
        .reset_state_function(true)
        .generate(folder)?)
}

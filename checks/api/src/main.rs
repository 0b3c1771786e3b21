//! Prints the public items in a file of rustdoc's JSON, one to a line.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args_os()
        .nth(1)
        .ok_or("usage: sntrup-list-api JSON")?;
    // Blanket implementations belong to other crates. `Send` and `Sync` are promises of ours.
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    print!("{}", api.build()?);
    Ok(())
}

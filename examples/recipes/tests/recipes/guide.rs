//! The guide shows the code that is tested, and no other.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[test]
fn the_guide_quotes_every_recipe() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let guide = fs::read_to_string(root.join("../../docs/tls.md")).unwrap();
    let blocks = guide.split("```rust\n").skip(1);
    let quoted =
        BTreeSet::from_iter(blocks.map(|rest| rest.split("```").next().unwrap().to_owned()));

    let files = fs::read_dir(root.join("src"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let recipes = files.filter(|path| !path.ends_with("lib.rs")).map(|path| {
        let text = fs::read_to_string(path).unwrap();
        text.split_once("\n\n").unwrap().1.to_owned()
    });
    let recipes = BTreeSet::from_iter(recipes);
    let differences = Vec::from_iter(quoted.symmetric_difference(&recipes));
    assert!(differences.is_empty(), "{differences:#?}");
}

//! The guide shows the code that is tested, and no other.

use std::fs;
use std::path::Path;

#[test]
fn the_guide_quotes_or_links_every_recipe() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let guide = fs::read_to_string(root.join("../../docs/tls.md")).unwrap();
    let mut quoted = 0;
    for file in fs::read_dir(root.join("src")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        let code = text.split_once("\n\n").unwrap().1;
        if guide.contains(&format!("```rust\n{code}```")) {
            quoted += 1;
        } else {
            let is_linked = guide.contains(&format!("recipes/src/{name})"));
            assert!(is_linked || name == "lib.rs", "{name}");
        }
    }
    assert_eq!(guide.matches("```rust").count(), quoted);
}

//! One loaded instance of the module.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::Config;
use crate::group::{GROUPS, Group};
use crate::key::Key;

/// The groups as configured, and through them the pools, which go when the last key does.
pub struct Provider {
    /// In the order of [`GROUPS`].
    blanks: [Key; GROUPS.len()],
    pub has_key_files: bool,
}

impl Provider {
    pub fn new(config: Config) -> Self {
        // A hybrid shares the pool of its parameter set.
        let mut kems = BTreeMap::new();
        let blanks = config.groups.map(|group| {
            let kem = kems.entry(group.set.degree);
            let kem = kem.or_insert_with(|| (group.set.open)(config.pool));
            Key::blank(group, Arc::clone(kem))
        });
        Self {
            blanks,
            has_key_files: config.has_key_files,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.blanks.iter().map(|blank| &blank.group)
    }

    pub fn blank_key(&self, group: usize) -> Key {
        self.blanks[group].clone()
    }
}

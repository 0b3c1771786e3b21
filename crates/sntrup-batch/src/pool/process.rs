//! Giving each process a store of its own.
//!
//! A child must not hand out its parent's keys. Nor may it wait for its parent's lock, which a
//! thread that the child does not have may hold. So it leaves the whole store behind and links a
//! new one after it, by one atomic write that a fork cannot catch half done.

use core::mem;
use std::boxed::Box;

use once_cell::race::OnceBox;
use triomphe::Arc;

use super::factory::Factory;
use super::options::PoolOptions;
use super::os::ForkMark;
use super::store::Store;
use sntrup_arith::internal::empty_box;

/// The stores of those ancestors that used the pool, and then this process's own.
pub struct Lineage<F: Factory>(OnceBox<Entry<F>>);

struct Entry<F: Factory> {
    local: Arc<Local<F>>,
    descendants: Lineage<F>,
}

/// A store, and the mark of the only process that may use it.
pub struct Local<F: Factory> {
    pub mark: ForkMark,
    pub store: Store<F>,
}

impl<F: Factory> Lineage<F> {
    pub const fn new() -> Self {
        Self(OnceBox::new())
    }

    /// This process's store, which is made on first use. `None` if there is no memory for it.
    pub fn local(&self, options: PoolOptions) -> Option<&Arc<Local<F>>>
    where
        F: Default,
    {
        let mut link = self;
        let mut parent: Option<&Local<F>> = None;
        loop {
            let entry = link.0.get_or_try_init(|| {
                if let Some(parent) = parent {
                    parent.store.try_clear();
                }
                Entry::new(options, F::default()).ok_or(())
            });
            let entry = entry.ok()?;
            if !entry.local.mark.is_inherited() {
                return Some(&entry.local);
            }
            parent = Some(&entry.local);
            link = &entry.descendants;
        }
    }
}

impl<F: Factory> Entry<F> {
    fn new(options: PoolOptions, factory: F) -> Option<Box<Self>> {
        let local = Arc::try_new(Local {
            mark: ForkMark::new()?,
            store: Store::new(options, factory),
        });
        let entry = Self {
            local: local.ok()?,
            descendants: Lineage::new(),
        };
        Some(Box::write(empty_box()?, entry))
    }
}

impl<F: Factory> Drop for Entry<F> {
    fn drop(&mut self) {
        if !self.local.mark.is_inherited() {
            // A refill guard may keep the store for longer, but not its keys.
            self.local.store.close();
        } else if !self.local.store.try_clear() {
            // A half-changed store is not safe to drop.
            mem::forget(Arc::clone(&self.local));
        }
    }
}

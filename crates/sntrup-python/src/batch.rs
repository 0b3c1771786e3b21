//! Keys that stay where their batch made them.
//!
//! Boxing each would copy it to fresh pages, which costs half as much again as making it.

#![expect(unsafe_code, reason = "each key of one allocation has its own owner")]

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::Arc;

/// Owns one item of a vector, and drops it in place. The last member frees the memory.
pub struct Member<T> {
    item: NonNull<T>,
    /// The vector, with a length of zero.
    _memory: Arc<Vec<T>>,
}

pub fn members<T>(mut items: Vec<T>) -> Vec<Member<T>> {
    let len = items.len();
    // SAFETY: it only forgets the items, which the members take over.
    unsafe { items.set_len(0) };
    let pointers = Vec::from_iter(
        items.spare_capacity_mut()[..len]
            .iter_mut()
            .map(NonNull::from),
    );
    let memory = Arc::new(items);
    let member = |item: NonNull<_>| Member {
        item: item.cast(),
        _memory: memory.clone(),
    };
    pointers.into_iter().map(member).collect()
}

impl<T> Deref for Member<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the item is initialised and this member's alone, and the memory outlives it.
        unsafe { self.item.as_ref() }
    }
}

impl<T> Drop for Member<T> {
    fn drop(&mut self) {
        // SAFETY: as above, and nothing reads the item again.
        unsafe { self.item.drop_in_place() }
    }
}

// SAFETY: a member owns its item as a box would, and shares only an empty vector.
unsafe impl<T: Send + Sync> Send for Member<T> {}
// SAFETY: likewise.
unsafe impl<T: Send + Sync> Sync for Member<T> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_drops_its_own_item_once() {
        let counts = [0, 1, 2].map(Arc::new);
        let owners = || counts.each_ref().map(Arc::strong_count);
        let mut members = members(counts.to_vec());
        drop(members.remove(0));
        assert_eq!(owners(), [1, 2, 2]);
        assert_eq!([**members[0], **members[1]], [1, 2]);
        drop(members);
        assert_eq!(owners(), [1, 1, 1]);
    }
}

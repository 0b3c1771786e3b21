//! Leaks on purpose, which the constant-time check must find.

use std::hint::black_box;

pub fn branch(secret: u8) {
    if secret > 100 {
        black_box(division(secret));
    }
}

pub fn address(secret: u8) {
    let table = black_box([0u8; 256]);
    black_box(table[usize::from(secret)]);
}

#[inline(never)]
fn division(secret: u8) -> u32 {
    u32::from(secret) / black_box(3)
}

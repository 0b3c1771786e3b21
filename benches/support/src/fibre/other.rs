//! Systems on which no fibre can be made.

use std::io;

#[derive(Debug)]
pub enum Context {}

impl Context {
    pub fn new(_: usize) -> io::Result<Self> {
        Err(io::Error::other("a fibre needs Linux with glibc"))
    }

    pub fn stack(&mut self) -> &mut [u8] {
        match *self {}
    }

    pub fn enter(&mut self, _: &mut dyn FnMut()) {
        match *self {}
    }
}

//! Telling where a secret leaks, by the names of the functions.

use std::collections::HashSet;
use std::{fmt, fs};

use iced_x86::{Instruction, Mnemonic};
use object::{Object, ObjectSymbol};

use super::process::Mapping;
use super::rules::Leak;

/// The functions named in each report.
const DEPTH: usize = 4;

pub struct Report {
    mappings: Vec<Mapping>,
    /// The addresses of the calls that have not returned.
    calls: Vec<u64>,
    leaks: HashSet<(Leak, u64)>,
    instructions: u64,
}

pub struct Summary {
    instructions: u64,
    /// The number of places that leak.
    pub leaks: usize,
}

impl Report {
    pub fn new(mappings: Vec<Mapping>) -> Self {
        Self {
            mappings,
            calls: Vec::new(),
            leaks: HashSet::new(),
            instructions: 0,
        }
    }

    /// Takes note of an instruction that has been followed.
    pub fn pass(&mut self, instruction: &Instruction) {
        self.instructions += 1;
        match instruction.mnemonic() {
            Mnemonic::Call => self.calls.push(instruction.ip()),
            Mnemonic::Ret => _ = self.calls.pop(),
            _ => {}
        }
    }

    /// Prints a leak, once for each place.
    pub fn leak(&mut self, leak: Leak, instruction: &Instruction) {
        if self.leaks.insert((leak, instruction.ip())) {
            let trail = self.trail(instruction.ip());
            eprintln!("secret {leak}: {instruction}\n{trail}");
        }
    }

    /// The function at `address` and its callers, one to a line.
    pub fn trail(&self, address: u64) -> String {
        let addresses = [&address].into_iter().chain(self.calls.iter().rev());
        let lines = addresses.take(DEPTH).map(|&address| {
            let place = self.place(address);
            format!("    in {}", place.unwrap_or(format!("{address:#x}")))
        });
        Vec::from_iter(lines).join("\n")
    }

    pub fn summary(&self) -> Summary {
        Summary {
            instructions: self.instructions,
            leaks: self.leaks.len(),
        }
    }

    /// The function and file of `address`, with the offset that `objdump` shows for it.
    fn place(&self, address: u64) -> Option<String> {
        let mappings = || self.mappings.iter();
        let file = &mappings().find(|m| m.addresses.contains(&address))?.file;
        let offset = address - mappings().find(|m| m.file == *file)?.addresses.start;

        let bytes = fs::read(file).ok()?;
        let elf = object::File::parse(&*bytes).ok()?;
        let mut symbols = elf.symbols().chain(elf.dynamic_symbols());
        let symbol = symbols.find(|s| (s.address()..s.address() + s.size()).contains(&offset));
        let name = rustc_demangle::demangle(symbol.and_then(|s| s.name().ok()).unwrap_or("?"));
        let file = file.file_name()?.display();
        Some(format!("{name:#} ({file}+{offset:#x})"))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (instructions, leaks) = (self.instructions, self.leaks);
        write!(f, "{instructions} instructions traced; leaks: {leaks}")
    }
}

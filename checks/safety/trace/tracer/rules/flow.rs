//! How secrets get from an instruction's inputs to its outputs.

use anyhow::Result;
use iced_x86::{ConditionCode, EncodingKind, Mnemonic, OpKind, Register};

use super::{Rule, Step, reads, writes};
use crate::tracer::shadow::{Bytes, all_if, first};

impl Step<'_> {
    pub fn propagate(&mut self) -> Result<()> {
        let last = self.instruction.op_count().saturating_sub(1);
        match self.rule {
            Rule::Mix | Rule::MixLanes => self.mix(),
            Rule::Cancel => self.finish(all_if(self.has_secret_flag())),
            Rule::Move { len } => {
                // The last operand of an AVX2 gather is its mask.
                let secret = self.read(if self.instruction.is_vsib() { 1 } else { last })?;
                self.write_selected(secret & first(len))
            }
            Rule::Insert { len, index } => self.insert(len, index),
            Rule::Extract { len, index } => {
                let secret = self.read(1)? >> (index * len % self.width(1));
                self.write(0, secret & first(len))
            }
            Rule::MoveIf => self.move_if(),
            Rule::Exchange => {
                let (left, right) = (self.read(0)?, self.read(1)?);
                self.write(0, right)?;
                self.write(1, left)
            }
            Rule::StoreLanes => self.store_lanes(),
            Rule::Bytewise => self.bytewise(),
            Rule::Lanewise => {
                let secret = self.sources()?;
                let lanes = self.lanes().each();
                self.write_selected(lanes.filter(|lane| lane & secret != 0).sum())
            }
            Rule::Shuffle => self.shuffle(),
            Rule::ShuffleBytes => self.shuffle_bytes(),
            Rule::Carry => {
                let secret = self.summands()?;
                self.finish(secret | secret.wrapping_neg())
            }
            Rule::Shift => self.shift(),
            Rule::Push => {
                let secret = self.read(0)?;
                self.push(secret)
            }
            Rule::Pop => self.pop(),
            Rule::Call => self.push(0),
            Rule::Return | Rule::LoadMxcsr => Ok(()),
            Rule::SaveMxcsr => self.write(0, first(1)),
            Rule::String => self.string(),
            Rule::ZeroUpper => {
                for zmm in (0..16).map(|i| Register::ZMM0 + i) {
                    let kept = self.shadow.register(zmm) & first(Register::XMM0.size());
                    self.shadow.set_register(zmm, kept);
                }
                Ok(())
            }
        }
    }

    pub fn repeats(&self) -> bool {
        self.instruction.has_rep_prefix() || self.instruction.has_repne_prefix()
    }

    fn mix(&mut self) -> Result<()> {
        let is_secret = self.has_secret_input()?;
        for used in self.info.used_memory() {
            if writes(used.access()) {
                self.store(used, Bytes::MAX, all_if(is_secret))?;
            }
        }
        for used in self.info.used_registers() {
            if writes(used.access()) {
                self.shadow.set_register(used.register(), all_if(is_secret));
            }
        }
        self.set_flags(is_secret);
        Ok(())
    }

    fn insert(&mut self, len: usize, index: usize) -> Result<()> {
        // With SSE the target is also the first source.
        let vector = u32::from(self.instruction.encoding() != EncodingKind::Legacy);
        let shift = index * len % self.width(0);
        let kept = self.read(vector)? & !(first(len) << shift);
        let part = self.read(vector + 1)? & first(len);
        self.write(0, kept | part << shift)
    }

    /// This keeps a public hash apart from the secret one that shares its vectors.
    fn shuffle(&mut self) -> Result<()> {
        let order = usize::from(self.instruction.immediate8());
        let mut secret = 0;
        for i in 0..self.width(0) / 4 {
            let (quarter, place) = (i & !3, i & 3);
            let (operand, word) = match self.instruction.mnemonic() {
                Mnemonic::Vpblendd => (1 + (order >> i & 1), i),
                Mnemonic::Vpshufd => (1, quarter + (order >> (2 * place) & 3)),
                Mnemonic::Vpunpcklqdq => (1 + place / 2, quarter + place % 2),
                Mnemonic::Vpunpckhqdq => (1 + place / 2, quarter + 2 + place % 2),
                Mnemonic::Vpbroadcastq => (1, i % 2),
                other => unreachable!("{other:?} has another rule"),
            };
            secret |= (self.read(operand as u32)? >> (4 * word) & first(4)) << (4 * i);
        }
        self.write(0, secret)
    }

    /// Likewise, for a rotation by whole bytes. Asking for the order stops the process, so this
    /// does so only if it matters.
    fn shuffle_bytes(&mut self) -> Result<()> {
        let (source, len) = (self.read(1)?, self.width(0));
        if self.read(2)? != 0 || source == 0 || source == first(len) {
            return self.mix();
        }
        let order = if self.instruction.op2_kind() == OpKind::Memory {
            let address = self.address(&self.named(), 0)?;
            self.values.memory(address, len)?
        } else {
            self.values.vector(self.instruction.op2_register())?
        };
        // An index with its top bit set gives zero.
        let copies = (0..len).filter(|&i| order[i] < 128);
        let secret = copies.map(|i| (source >> ((i & !15) + usize::from(order[i] & 15)) & 1) << i);
        self.write(0, secret.sum())
    }

    /// The operand that is not chosen may be a dead stack slot, with an old secret in it.
    fn move_if(&mut self) -> Result<()> {
        if self.has_secret_flag() {
            return self.write(0, Bytes::MAX);
        }
        let (old, new) = (self.read(0)?, self.read(1)?);
        let keeps = old == new || !holds(self.instruction.condition_code(), self.values.flags()?);
        self.write(0, if keeps { old } else { new })
    }

    fn store_lanes(&mut self) -> Result<()> {
        use Mnemonic::*;
        let selected = self.selected()?;
        let written = match self.instruction.mnemonic() {
            Vpcompressb | Vpcompressw | Vpcompressd | Vpcompressq | Vcompressps | Vcompresspd => {
                first(selected.count_ones() as usize)
            }
            _ => selected,
        };
        let secret = all_if(self.read(1)? != 0 || self.has_secret_mask());
        self.store(&self.named(), written, secret)
    }

    fn bytewise(&mut self) -> Result<()> {
        let fixed = match self.instruction.mnemonic() {
            Mnemonic::And | Mnemonic::Test => self.immediate_bytes(0),
            Mnemonic::Or => self.immediate_bytes(0xff),
            // These tables give all zeros and all ones.
            Mnemonic::Vpternlogd | Mnemonic::Vpternlogq => {
                all_if(matches!(self.instruction.immediate8(), 0 | 0xff))
            }
            _ => 0,
        };
        let secret = self.sources()? & !fixed;
        self.finish(secret)
    }

    /// The bytes of the second operand that are `value`, if it is an immediate.
    fn immediate_bytes(&self, value: u8) -> Bytes {
        self.instruction.try_immediate(1).map_or(0, |immediate| {
            let bytes = immediate.to_le_bytes().into_iter().enumerate();
            bytes.map(|(i, byte)| Bytes::from(byte == value) << i).sum()
        })
    }

    fn summands(&mut self) -> Result<Bytes> {
        let instruction = self.instruction;
        if instruction.mnemonic() != Mnemonic::Lea {
            return self.sources();
        }
        let (base, index) = (instruction.memory_base(), instruction.memory_index());
        Ok(self.shadow.register(base) | self.shadow.register(index))
    }

    fn shift(&mut self) -> Result<()> {
        let count = self.instruction.immediate8() % if self.width(0) == 8 { 64 } else { 32 };
        let (near, far) = (count / 8, count.div_ceil(8));
        let secret = self.read(0)?;
        self.set_flags(secret != 0);
        match self.instruction.mnemonic() {
            Mnemonic::Shl => self.write(0, secret << near | secret << far),
            _ => self.write(0, secret >> near | secret >> far),
        }
    }

    fn push(&mut self, secret: Bytes) -> Result<()> {
        let top = self.info.used_memory().last().expect("a push stores");
        self.store(top, Bytes::MAX, secret)
    }

    fn pop(&mut self) -> Result<()> {
        let secret = self.load(&self.info.used_memory()[0])?;
        if self.instruction.mnemonic() != Mnemonic::Leave {
            return self.write(0, secret);
        }
        self.shadow.set_register(Register::RBP, secret);
        Ok(())
    }

    fn string(&mut self) -> Result<()> {
        let count = if self.repeats() {
            self.values.integer(Register::RCX)?
        } else {
            1
        };
        let size = self.instruction.memory_size().size();
        let target = self.address(&self.named(), 0)?;
        let source = self.info.used_memory().get(1);
        let source = source.map(|memory| self.address(memory, 0)).transpose()?;
        for offset in (0..count).map(|i| i * size as u64) {
            let secret = match source {
                Some(source) => self.shadow.load(source + offset, size),
                None => self.shadow.register(Register::RAX),
            };
            self.shadow.store(target + offset, first(size), secret);
        }
        Ok(())
    }

    /// The bytes that are secret in any operand that is read.
    fn sources(&mut self) -> Result<Bytes> {
        let mut secret = 0;
        for operand in 0..self.instruction.op_count() {
            if reads(self.info.op_access(operand)) {
                secret |= self.read(operand)?;
            }
        }
        Ok(secret)
    }

    /// Sets the flags by a result, and writes it unless the instruction only tests it.
    fn finish(&mut self, secret: Bytes) -> Result<()> {
        self.set_flags(secret & first(self.width(0)) != 0);
        if writes(self.info.op0_access()) {
            self.write_selected(secret)?;
        }
        Ok(())
    }

    /// Writes the lanes of the first operand that the mask selects, if there is one.
    fn write_selected(&mut self, secret: Bytes) -> Result<()> {
        if self.has_secret_mask() {
            return self.write(0, Bytes::MAX);
        }
        let selected = self.selected()?;
        if self.instruction.op0_kind() == OpKind::Memory {
            return self.store(&self.named(), selected, secret);
        }
        if self.rule == Rule::Lanewise && self.instruction.op0_register().is_k() {
            return self.write(0, all_if(secret & selected != 0));
        }
        let kept = if self.merges() { self.read(0)? } else { 0 };
        self.write(0, secret & selected | kept & !selected)
    }

    fn set_flags(&mut self, is_secret: bool) {
        let instruction = self.instruction;
        let computed = instruction.rflags_written() | instruction.rflags_undefined();
        // An undefined flag may keep its value, and all do in a shift by a `cl` of zero.
        if !self.shifts_by_register() {
            self.shadow.flags &= !instruction.rflags_modified() | instruction.rflags_undefined();
        }
        if is_secret {
            self.shadow.flags |= computed;
        }
    }

    fn shifts_by_register(&self) -> bool {
        use Mnemonic::*;
        let instruction = self.instruction;
        matches!(
            instruction.mnemonic(),
            Shl | Sal | Shr | Sar | Shld | Shrd | Rol | Ror
        ) && instruction.op_kinds().last() == Some(OpKind::Register)
    }
}

fn holds(condition: ConditionCode, flags: u64) -> bool {
    let [carry, parity, zero, sign, overflow] = [0, 2, 6, 7, 11].map(|bit| flags >> bit & 1 == 1);
    match condition {
        ConditionCode::None => true,
        ConditionCode::o => overflow,
        ConditionCode::no => !overflow,
        ConditionCode::b => carry,
        ConditionCode::ae => !carry,
        ConditionCode::e => zero,
        ConditionCode::ne => !zero,
        ConditionCode::be => carry || zero,
        ConditionCode::a => !carry && !zero,
        ConditionCode::s => sign,
        ConditionCode::ns => !sign,
        ConditionCode::p => parity,
        ConditionCode::np => !parity,
        ConditionCode::l => sign != overflow,
        ConditionCode::ge => sign == overflow,
        ConditionCode::le => zero || sign != overflow,
        ConditionCode::g => !zero && sign == overflow,
    }
}

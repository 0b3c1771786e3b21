//! A message in pieces, read as padded blocks.

pub(super) type Block = [u8; 128];

/// One byte, followed by up to three slices.
#[derive(Clone, Copy)]
pub(super) struct Message<'a> {
    pub(super) prefix: u8,
    pub(super) parts: [&'a [u8]; 3],
}

impl Message<'_> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        1 + self.parts[0].len() + self.parts[1].len() + self.parts[2].len()
    }

    /// The number of blocks, with the padding: one byte and a 16-byte length, at least.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        (self.len() + 17).div_ceil(128)
    }

    /// Block `index`. It is built in `spare` unless one slice has all of it.
    #[inline(always)]
    pub(super) fn block<'b>(&'b self, index: usize, spare: &'b mut Block) -> &'b Block {
        let mut start = (128 * index).wrapping_sub(1);
        for part in self.parts {
            if let Some(block) = part.get(start..).and_then(<[u8]>::first_chunk) {
                return block;
            }
            start = start.wrapping_sub(part.len());
        }
        self.build(index, spare);
        spare
    }

    #[inline(never)]
    fn build(&self, index: usize, block: &mut Block) {
        block.fill(0);
        let [first, second, third] = self.parts;
        let (mut to_skip, mut room) = (128 * index, &mut block[..]);
        for piece in [&[self.prefix][..], first, second, third, &[0x80]] {
            let skipped = to_skip.min(piece.len());
            to_skip -= skipped;
            let len = room.len().min(piece.len() - skipped);
            if len > 0 {
                room[..len].copy_from_slice(&piece[skipped..][..len]);
                room = &mut room[len..];
            }
        }
        if index + 1 == self.blocks() {
            block[120..].copy_from_slice(&(8 * self.len() as u64).to_be_bytes());
        }
    }
}

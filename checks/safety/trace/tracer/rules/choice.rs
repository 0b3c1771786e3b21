//! Which rule each instruction follows.

use iced_x86::{Instruction, Mnemonic, OpKind};

use crate::tracer::shadow::LINE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Every output depends on every input.
    Mix,
    /// The same, but a mask is known to have no more lanes than the operands have elements.
    MixLanes,
    /// The operands are one register, whose value cancels out.
    Cancel,
    /// Copies at most `len` bytes, and pads them with zeros.
    Move {
        len: usize,
    },
    /// Replaces the part of a vector with that index.
    Insert {
        len: usize,
        index: usize,
    },
    /// Copies the part of a vector with that index.
    Extract {
        len: usize,
        index: usize,
    },
    MoveIf,
    Exchange,
    /// Stores the lanes that a mask selects, after narrowing or packing them.
    StoreLanes,
    /// Each byte depends on the same byte of the inputs.
    Bytewise,
    /// Each lane depends on the same lane of the inputs.
    Lanewise,
    /// Each 32-bit word is a copy of one that the instruction itself names.
    Shuffle,
    /// Each byte is a copy of the one that the last operand names.
    ShuffleBytes,
    /// Each byte depends on the same and the lower bytes of the inputs.
    Carry,
    /// A logical shift of an integer by a constant.
    Shift,
    Push,
    Pop,
    Call,
    Return,
    /// `movs` and `stos`, repeated or not.
    String,
    ZeroUpper,
    /// MXCSR has no shadow. Any arithmetic may raise the flags in its first byte, so that counts as secret.
    SaveMxcsr,
    /// Its other bytes steer later instructions, so they must be public.
    LoadMxcsr,
}

impl Rule {
    #[rustfmt::skip]
    pub fn of(instruction: &Instruction) -> Self {
        use Mnemonic::*;
        let has_mask = instruction.has_op_mask();
        let is_store = instruction.op0_kind() == OpKind::Memory;
        let is_load = instruction.op1_kind() == OpKind::Memory;
        let part = instruction.memory_size().size();
        let chosen = usize::from(instruction.immediate8());
        let move_scalar = |len| if is_load || is_store {
            Self::Move { len }
        } else {
            Self::Insert { len, index: 0 }
        };
        let move_half = |index| if is_store {
            Self::Extract { len: 8, index }
        } else {
            Self::Insert { len: 8, index }
        };

        match instruction.mnemonic() {
            Stmxcsr | Vstmxcsr => Self::SaveMxcsr,
            Ldmxcsr | Vldmxcsr => Self::LoadMxcsr,
            _ if instruction.is_string_instruction() => Self::String,
            _ if instruction.is_vsib() => Self::Move { len: LINE },

            Mov | Movzx | Movnti | Lddqu | Vlddqu
            | Movaps | Movapd | Movups | Movupd | Movdqa | Movdqu | Movntdq | Movntdqa | Movntps
            | Vmovaps | Vmovapd | Vmovups | Vmovupd | Vmovdqa | Vmovdqu | Vmovntdq | Vmovntdqa
            | Vmovntps | Vmovdqa32 | Vmovdqa64 | Vmovdqu8 | Vmovdqu16 | Vmovdqu32 | Vmovdqu64
            | Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq => Self::Move { len: LINE },
            _ if has_mask && is_store => Self::StoreLanes,
            Kmovb => Self::Move { len: 1 },
            Kmovw => Self::Move { len: 2 },
            Kmovd | Movd | Vmovd => Self::Move { len: 4 },
            Kmovq | Movq | Vmovq => Self::Move { len: 8 },
            Movss | Vmovss if !has_mask => move_scalar(4),
            Movsd | Vmovsd if !has_mask => move_scalar(8),
            Movlps | Movlpd | Vmovlps | Vmovlpd => move_half(0),
            Movhps | Movhpd | Vmovhps | Vmovhpd | Movlhps | Vmovlhps | Punpcklqdq => move_half(1),
            Pinsrb | Pinsrw | Pinsrd | Pinsrq | Vpinsrb | Vpinsrw | Vpinsrd | Vpinsrq
            | Vinsertf128 | Vinserti128 | Vinsertf32x4 | Vinserti32x4 | Vinsertf64x4 | Vinserti64x4
                if !has_mask => Self::Insert { len: part, index: chosen },
            Pextrw | Vpextrw => Self::Extract { len: 2, index: chosen },
            Pextrb | Pextrd | Pextrq | Vpextrb | Vpextrd | Vpextrq | Extractps | Vextractps
            | Vextractf128 | Vextracti128 | Vextractf32x4 | Vextracti32x4 | Vextractf64x4
            | Vextracti64x4 if !has_mask => Self::Extract { len: part, index: chosen },
            Cmova | Cmovae | Cmovb | Cmovbe | Cmove | Cmovne | Cmovg | Cmovge | Cmovl | Cmovle
            | Cmovo | Cmovno | Cmovp | Cmovnp | Cmovs | Cmovns => Self::MoveIf,
            Xchg => Self::Exchange,

            // The decoder knows the other idioms for zero, and lists no inputs for them.
            Sbb | Kxorb | Kxorw | Kxord | Kxorq | Kxnorb | Kxnorw | Kxnord | Kxnorq
            | Pcmpeqb | Pcmpeqw | Pcmpeqd | Pcmpeqq | Vpcmpeqb | Vpcmpeqw | Vpcmpeqd | Vpcmpeqq
                if !has_mask && has_equal_sources(instruction) => Self::Cancel,

            And | Andn | Or | Xor | Not | Test
            | Pand | Pandn | Por | Pxor | Vpand | Vpandn | Vpor | Vpxor
            | Vpandd | Vpandq | Vpandnd | Vpandnq | Vpord | Vporq | Vpxord | Vpxorq
            | Vpternlogd | Vpternlogq => Self::Bytewise,

            Vpaddb | Vpaddw | Vpaddd | Vpaddq | Vpsubb | Vpsubw | Vpsubd | Vpsubq
            | Vpmullw | Vpmulld | Vpmullq | Vpmulhw | Vpmulhuw | Vpmulhrsw
            | Vpminub | Vpminuw | Vpminud | Vpminuq | Vpminsb | Vpminsw | Vpminsd | Vpminsq
            | Vpmaxub | Vpmaxuw | Vpmaxud | Vpmaxuq | Vpmaxsb | Vpmaxsw | Vpmaxsd | Vpmaxsq
            | Vpcmpb | Vpcmpw | Vpcmpd | Vpcmpq | Vpcmpub | Vpcmpuw | Vpcmpud | Vpcmpuq
            | Vpcmpeqb | Vpcmpeqw | Vpcmpeqd | Vpcmpeqq | Vpcmpgtb | Vpcmpgtw | Vpcmpgtd | Vpcmpgtq
            | Vprold | Vprolq | Vprord | Vprorq
            | Vpsllvd | Vpsllvq | Vpsrlvd | Vpsrlvq | Vpsravd | Vpsravq
            | Vptestmb | Vptestmw | Vptestmd | Vptestmq
            | Vptestnmb | Vptestnmw | Vptestnmd | Vptestnmq => Self::Lanewise,
            // In their other form, one count serves every lane.
            Vpsllq | Vpsrlq if instruction.op2_kind() == OpKind::Immediate8 => Self::Lanewise,

            Vpblendd | Vpshufd | Vpunpcklqdq | Vpunpckhqdq | Vpbroadcastq if !has_mask => Self::Shuffle,
            Vpshufb if !has_mask => Self::ShuffleBytes,
            Valignd | Valignq | Vpblendmw | Vpblendmd | Vpblendmq | Vblendmps | Vblendmpd
            | Vpbroadcastw | Vpbroadcastd | Vpbroadcastq | Vpexpandw | Vpexpandd | Vpexpandq
            | Vpermw | Vpermd | Vpermq | Vpermi2w | Vpermi2d | Vpermi2q | Vpermt2w | Vpermt2d
            | Vpermt2q | Vpshufd | Vshufi32x4 | Vshufi64x2 | Vinserti32x4 | Vinserti64x4
            | Vpunpckldq | Vpunpckhdq | Vpunpcklqdq | Vpunpckhqdq => Self::MixLanes,

            Add | Sub | Inc | Dec | Neg | Lea => Self::Carry,
            Shl | Shr if instruction.op1_kind() == OpKind::Immediate8 => Self::Shift,
            Push => Self::Push,
            Pop | Leave if !is_store => Self::Pop,
            Call => Self::Call,
            Ret => Self::Return,
            Vzeroupper => Self::ZeroUpper,
            _ => Self::Mix,
        }
    }
}

fn has_equal_sources(instruction: &Instruction) -> bool {
    let last = instruction.op_count() - 1;
    instruction.op_kinds().all(|kind| kind == OpKind::Register)
        && instruction.op_register(last - 1) == instruction.op_register(last)
}

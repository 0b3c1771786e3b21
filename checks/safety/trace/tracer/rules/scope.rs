//! The instructions whose whole effect is on what the shadow holds.

use iced_x86::{
    CpuidFeature, FlowControl, Instruction, InstructionInfo, Mnemonic, OpKind, Register, RflagsBits,
};

use super::writes;
use crate::tracer::shadow::LINE;

/// The extensions with no state of their own, such as x87 and AMX have.
#[rustfmt::skip]
const EXTENSIONS: &[CpuidFeature] = {
    use CpuidFeature::*;
    &[
        INTEL8086, INTEL186, INTEL386, INTEL486, X64, CMOV, CX8, CMPXCHG16B, CPUID, CET_IBT,
        MULTIBYTENOP, PAUSE, PREFETCHW, SYSCALL, XSAVE,
        ADX, BMI1, BMI2, LZCNT, MOVBE, POPCNT,
        SSE, SSE2, SSE3, SSSE3, SSE4_1, SSE4_2, AVX, AVX2, AVX_VNNI, FMA,
        AES, GFNI, PCLMULQDQ, SHA, SHA512, VAES, VPCLMULQDQ,
        AVX512F, AVX512BW, AVX512CD, AVX512DQ, AVX512VL, AVX512_BITALG, AVX512_IFMA, AVX512_VBMI,
        AVX512_VBMI2, AVX512_VNNI, AVX512_VPOPCNTDQ,
    ]
};

pub fn is_modelled(instruction: &Instruction, info: &InstructionInfo) -> bool {
    let mut extensions = instruction.cpuid_features().iter();
    let mut registers = info.used_registers().iter();
    let mut sizes = info.used_memory().iter().map(|m| m.memory_size().size());
    extensions.all(|extension| EXTENSIONS.contains(extension))
        && registers.all(|used| has_shadow(used.register(), writes(used.access())))
        && (instruction.is_string_instruction() || sizes.all(|size| (1..=LINE).contains(&size)))
        && !is_exception(instruction)
}

fn has_shadow(register: Register, is_written: bool) -> bool {
    register.is_gpr()
        || register.is_vector_register()
        || register.is_k()
        || register.is_segment_register() && !is_written
}

fn is_exception(instruction: &Instruction) -> bool {
    use FlowControl::{Exception, Interrupt};
    use Mnemonic::*;
    match instruction.mnemonic() {
        // On a real CPU, these do more or less than the decoder says.
        Enter | Maskmovdqu | Vmaskmovdqu | Rcl | Rcr | Sldt | Smsw | Str | Xlatb => true,
        Pause => instruction.len() > 2,
        Bt | Btc | Btr | Bts => {
            (instruction.op0_kind(), instruction.op1_kind()) == (OpKind::Memory, OpKind::Register)
        }
        // A far jump could change how the code is decoded.
        Retf => true,
        Call | Jmp => instruction.is_call_far_indirect() || instruction.is_jmp_far_indirect(),
        // The rule for strings knows `movs` and `stos`, which write to `[rdi]`, and only upwards.
        _ if instruction.is_string_instruction() => {
            instruction.op0_kind() != OpKind::MemoryESRDI || instruction.is_privileged()
        }
        Cld | Syscall => false,
        _ => {
            instruction.rflags_modified() & RflagsBits::DF != 0
                || instruction.is_privileged()
                || matches!(instruction.flow_control(), Exception | Interrupt)
        }
    }
}

//! The rules, on code that is assembled but never run, so that any CPU can test them all.

#![expect(unsafe_code, reason = "inline assembly")]

use anyhow::Result;
use iced_x86::Register::{self, *};

use super::{Leak, Operation, Values};
use crate::tracer::shadow::{Bytes, Shadow, first};

const ALL: Bytes = Bytes::MAX;
/// Where `rsi`, `rdi` and `rsp` point. Vectors there straddle two lines of the shadow.
const SOURCE: u64 = 0x1030;
const TARGET: u64 = 0x2038;
const STACK: u64 = 0x3000;

/// The machine code of some lines of assembly.
macro_rules! code {
    ($($line:literal),+) => {{
        let (start, end): (*const u8, *const u8);
        // SAFETY: the block jumps over the lines, whose bytes are then only read.
        unsafe {
            std::arch::asm!(
                "lea rax, [rip + 2f]", "lea rdx, [rip + 3f]", "jmp 3f", "2:", $($line,)+ "3:",
                out("rax") start, out("rdx") end, options(raw, nomem, nostack),
            );
            std::slice::from_raw_parts(start, end.offset_from_unsigned(start))
        }
    }};
}

/// Follows the lines from the state of [`secrets`], and returns the shadow and the leaks.
macro_rules! follow {
    ($($line:literal),+) => { follow(code!($($line),+)) };
}

/// Asserts the secret bytes of a register, or of the 64 at an address, after lines that do not leak.
macro_rules! flows {
    ($($($line:literal),+ => $place:tt == $secret:expr;)+) => {$(
        let (shadow, leaks) = follow!($($line),+);
        assert_eq!((flows!(@read shadow $place), leaks), ($secret, vec![]), "{:?}", [$($line),+]);
    )+};
    (@read $shadow:ident [$address:expr]) => { $shadow.load($address, 64) };
    (@read $shadow:ident $register:ident) => { $shadow.register($register) };
}

macro_rules! leaks {
    ($leaks:expr => $($($line:literal),+;)+) => {$(
        assert_eq!(follow!($($line),+).1, $leaks, "{:?}", [$($line),+]);
    )+};
}

/// `rax`, `zmm0` and `k7` are secret, and so are bytes 4 to 7 of `rbx`, `zmm1` and `[rsi]`.
fn secrets() -> Shadow {
    let mut shadow = Shadow::default();
    for register in [RAX, ZMM0, K7] {
        shadow.set_register(register, ALL);
    }
    shadow.set_register(RBX, 0xf0);
    shadow.set_register(ZMM1, 0xf0);
    shadow.fill(SOURCE + 4, 4, true);
    shadow
}

/// `rcx` is 6, masks select lanes 1 and 3, and the double words of vectors are 2, −1, 1, −2 and zeros.
struct Fixed;

impl Values for Fixed {
    fn integer(&mut self, register: Register) -> Result<u64> {
        Ok(match register {
            RSI => SOURCE,
            RDI => TARGET,
            RSP | RBP => STACK,
            RCX => 6,
            _ if register.is_k() => 0b1010,
            _ => 0,
        })
    }

    fn vector(&mut self, register: Register) -> Result<Vec<u8>> {
        let mut bytes = [2, -1, 1, -2].map(i32::to_le_bytes).concat();
        bytes.resize(register.size(), 0);
        Ok(bytes)
    }

    fn memory(&mut self, _: u64, len: usize) -> Result<Vec<u8>> {
        Ok(vec![5; len])
    }

    /// Only the zero flag is set.
    fn flags(&mut self) -> Result<u64> {
        Ok(1 << 6)
    }
}

fn follow(code: &[u8]) -> (Shadow, Vec<Leak>) {
    let (mut shadow, mut leaks, mut at) = (secrets(), Vec::new(), 0);
    while at < code.len() {
        let operation = Operation::decode(&code[at..], at as u64).unwrap();
        leaks.extend(operation.follow(&mut shadow, &mut Fixed).unwrap());
        at += operation.instruction.len();
    }
    (shadow, leaks)
}

#[test]
fn by_default_any_input_reaches_every_output() {
    flows! {
        "popcnt rdx, rbx" => RDX == 0xff;
        "popcnt eax, ebx" => RAX == 0;
        "mul rcx" => RDX == 0xff;
        "xadd [rdi], rbx" => [TARGET] == 0xff;
        "vpermb zmm2, zmm3, [rsi]" => ZMM2 == ALL;
        "vpermt2w zmm1, zmm2, zmm3" => ZMM1 == ALL;
        "vpdpwssd zmm1, zmm2, zmm3" => ZMM1 == ALL;
        "vpshldw zmm20, zmm2, zmm1, 3" => ZMM20 == ALL;
        "valignd zmm0, zmm2, zmm3, 1" => ZMM0 == 0;
        "vpmovw2m k1, zmm1" => K1 == 0xff;
        "vpmovm2w zmm2, k7" => ZMM2 == ALL;
        "vpblendmw zmm2 {k7}, zmm3, zmm4" => ZMM2 == ALL;
    }
}

#[test]
fn partial_and_conditional_writes_keep_the_rest() {
    flows! {
        "mov al, 1" => RAX == 0xfe;
        "mov ah, 1" => RAX == 0xfd;
        "mov ax, 1" => RAX == 0xfc;
        "mov eax, 1" => RAX == 0;
        "movaps xmm0, xmm2" => ZMM0 == !first(16);
        "vmovaps xmm0, xmm2" => ZMM0 == 0;
        "bsf rax, rcx" => RAX == 0xff;
        "cmovne rbx, rcx" => RBX == 0xf0;
        "cmovbe rbx, rcx" => RBX == 0;
        "cmovg rdx, rbx" => RDX == 0;
        "cmove rdx, rbx" => RDX == 0xf0;
        "vpermw zmm0 {k1}, zmm2, zmm3" => ZMM0 == ALL;
        "vpermw zmm0 {k1}{z}, zmm2, zmm3" => ZMM0 == 0;
        "vzeroupper" => ZMM0 == first(16);
        "vmovdqa64 zmm16, zmm0", "vzeroupper" => ZMM16 == ALL;
    }
}

#[test]
fn flags_carry_secrets() {
    flows! {
        "cmp eax, 1", "setb dl" => RDX == 1;
        "cmp eax, 1", "cmovb edx, ecx" => RDX == 0x0f;
        "cmp eax, 1", "sbb edx, edx" => RDX == 0x0f;
        "cmp ecx, 1", "sbb eax, eax" => RAX == 0;
        "cmp eax, 1", "inc ecx", "setb dl" => RDX == 1;
        "cmp eax, 1", "inc ecx", "setz dl" => RDX == 0;
        "cmp eax, 1", "shl edx, cl", "setz dl" => RDX == 1;
        "cmp eax, 1", "xor edx, edx", "setb dl" => RDX == 0;
    }
}

#[test]
fn constants_are_public() {
    flows! {
        "xor eax, eax" => RAX == 0;
        "sub rax, rax" => RAX == 0;
        "or rax, -1" => RAX == 0;
        "vpxord xmm0, xmm0, xmm0" => ZMM0 == 0;
        "vpxord zmm0 {k1}, zmm2, zmm2" => ZMM0 == ALL;
        "vpcmpeqd ymm0, ymm0, ymm0" => ZMM0 == 0;
        "vpcmpeqd k1 {k7}, zmm2, zmm2" => K1 == 0xff;
        "vpternlogd zmm0, zmm0, zmm0, 0xff" => ZMM0 == 0;
        "vpternlogd zmm1, zmm2, zmm3, 0x96" => ZMM1 == 0xf0;
        "kxorw k7, k7, k7" => K7 == 0;
        "kxnorw k7, k7, k7" => K7 == 0;
        "kxnorw k1, k2, k7" => K1 == 0xff;
    }
}

#[test]
fn moves_are_exact() {
    flows! {
        "vmovdqu64 zmm2, [rsi]", "vmovdqu64 [rdi + 1], zmm2" => [TARGET] == 0x1e0;
        "mov [rsi + 3], cx" => [SOURCE] == 0xe0;
        "movzx edx, word ptr [rsi + 3]" => RDX == 2;
        "vmovd edx, xmm1" => RDX == 0;
        "vmovq xmm0, xmm0" => ZMM0 == 0xff;
        "kmovw k1, eax" => K1 == 3;
        "xchg rbx, [rdi]" => [TARGET] == 0xf0;
        "xchg rdx, [rsi]" => RDX == 0xf0;
        "movsd xmm0, xmm1" => XMM0 == 0xfff0;
        "vmovss xmm2, xmm1, xmm0" => ZMM2 == 0xff;
        "movhps xmm2, [rsi]" => ZMM2 == 0xf000;
        "vpinsrd xmm2, xmm0, ecx, 2" => ZMM2 == 0xf0ff;
        "vpextrw edx, xmm1, 2" => RDX == 3;
        "vinserti64x4 zmm2, zmm1, ymm1, 1" => ZMM2 == 0xf0_0000_00f0;
        "vextracti128 [rdi], ymm1, 1" => [TARGET] == 0;
        "rep movsb" => [TARGET] == 0x30;
        "rep stosw" => [TARGET] == 0xfff;
        "movsq" => [TARGET] == 0xf0;
    }
}

#[test]
fn the_stack_is_memory_and_its_pointer_stays_public() {
    flows! {
        "push rbx" => [STACK - 8] == 0xf0;
        "push qword ptr [rsi]" => [STACK - 8] == 0xf0;
        "push rax" => RSP == 0;
        "mov [rsp], rbx", "pop rax" => RAX == 0xf0;
        "mov [rsp], rbx", "pop rax" => RSP == 0;
        "mov [rbp], rbx", "leave" => RBP == 0xf0;
        "push rax", "call rdx" => [STACK - 8] == 0;
    }
}

#[test]
fn arithmetic_spreads_no_further_than_it_can() {
    flows! {
        "and rax, 0x100" => RAX == 2;
        "mov dh, al", "add rdx, rcx" => RDX == 0xfe;
        "lea rdx, [rcx + 2 * rbx]" => RDX == 0xf0;
        "shr rbx, 12" => RBX == 0x7c;
        "shl rbx, 8" => RBX == 0xe0;
        "vpaddq zmm2, zmm1, zmm3" => ZMM2 == 0xff;
        "vprolq zmm2, zmm1, 40" => ZMM2 == 0xff;
        "vpsrlq ymm2, ymm1, 7" => ZMM2 == 0xff;
        "vpsrlq zmm2, zmm3, xmm1" => ZMM2 == ALL;
        "vpblendd ymm2, ymm1, ymm0, 0x90" => ZMM2 == 0xf00f_00f0;
        "vpshufd xmm2, xmm1, 0x4e" => ZMM2 == 0xf000;
        "vpunpcklqdq ymm2, ymm1, ymm0" => ZMM2 == 0xff00_fff0;
        "vpunpckhqdq ymm2, ymm0, ymm1" => ZMM2 == 0x00ff_00ff;
        "vpshufb ymm2, ymm1, [rdi]" => ZMM2 == 0xffff;
        "vpshufb ymm2, ymm1, ymm3" => ZMM2 == 0;
        "vpshufb ymm2, ymm3, ymm1" => ZMM2 == ALL;
        "vpbroadcastq ymm2, xmm1" => ZMM2 == 0xf0f0_f0f0;
        "vpaddd zmm2, zmm3, dword ptr [rsi + 4]{1to16}" => ZMM2 == ALL;
    }
}

#[test]
fn public_masks_select_lanes() {
    flows! {
        "vmovdqu8 [rdi] {k1}, zmm0" => [TARGET] == 0b1010;
        "vmovdqu16 [rsi] {k1}, zmm2" => [SOURCE] == 0x30;
        "vmovups [rdi] {k1}, zmm0" => [TARGET] == 0xf0f0;
        "vmovdqu16 zmm0 {k1}{z}, [rsi]" => ZMM0 == 0xc0;
        "vmovdqu16 ymm0 {k1}, [rsi]" => ZMM0 == 0xffff_fff3;
        "vpmaskmovd [rdi], ymm2, ymm0" => [TARGET] == 0xf0f0;
        "vpmaskmovd ymm0, ymm2, [rsi]" => ZMM0 == 0xf0;
        "vpmovdw [rdi] {k1}, zmm1" => [TARGET] == 0xcc;
        "vextracti64x4 [rdi] {k1}, zmm0, 1" => [TARGET] == 0xff00_ff00;
        "vpcompressw [rdi] {k1}, zmm0" => [TARGET] == 0x0f;
        "vpcmpb k2 {k1}, ymm1, [rsi], 4" => K2 == 0;
        "vpcmpw k2 {k1}, ymm2, [rsi], 4" => K2 == 0xff;
        "mov ax, 10", "kmovd k1, eax", "vmovdqu32 [rdi] {k1}, zmm0" => [TARGET] == 0xf0f0;
        "vmovdqu16 zmm2 {k7}, zmm3" => ZMM2 == ALL;
    }
}

#[test]
fn gathers_and_scatters_follow_public_indices() {
    flows! {
        "vpgatherdd zmm2 {k1}, [rsi + 4 * zmm3 + 12]" => ZMM2 == 0xf000;
        "vpgatherdd xmm0, [rsi + 4 * xmm3 + 8], xmm4" => ZMM0 == 0x0fff;
        "vpscatterdd [rdi + 4 * zmm3 + 8] {k1}, zmm1" => [TARGET] == 0xf0;
    }
}

#[test]
fn secret_branches_leak() {
    leaks! { [Leak::Branch] =>
        "test al, 1", "jz 3f";
        "vptest ymm0, ymm0", "jz 3f";
        "vpcmpeqw k1, zmm1, zmm2", "kortestd k1, k1", "jc 3f";
        "mov ecx, eax", "jrcxz 3f";
        "jmp rbx";
        "call qword ptr [rsi]";
        "mov [rsp], rax", "ret";
        "mov ecx, eax", "rep stosb";
    }
}

#[test]
fn secret_addresses_leak() {
    leaks! { [Leak::Address] =>
        "mov edx, [rbx]";
        "mov [rdi + rax], edx";
        "prefetcht0 [rax]";
        "mov rsp, rax", "push rdx";
        "mov rsi, rax", "rep movsb";
        "vpgatherdd ymm2, [rsi + 4 * ymm1], ymm3";
        "vpscatterqq [rdi + zmm1] {k1}, zmm2";
    }
}

#[test]
fn secret_divisions_leak() {
    leaks! { [Leak::Division] =>
        "div ecx";
        "xor eax, eax", "idiv qword ptr [rsi]";
        "xchg eax, edx", "div ecx";
        "vdivps zmm2, zmm3, zmm1";
        "sqrtpd xmm2, xmm1";
    }
}

#[test]
fn secret_masks_of_memory_leak() {
    leaks! { [Leak::Mask] =>
        "vmovdqu8 zmm2 {k7}{z}, [rsi]";
        "vmovdqu16 [rdi] {k7}, zmm2";
        "vpmovwb [rdi] {k7}, zmm2";
        "vpaddw zmm2 {k7}, zmm3, [rsi]";
        "vpgatherdd zmm2 {k7}, [rsi + zmm3]";
        "vpgatherdd ymm2, [rsi + ymm3], ymm0";
        "vmaskmovps [rdi], ymm1, ymm2";
        "kmovq k1, rbx", "vmovdqu8 [rdi] {k1}, zmm2";
        "mov ax, 10", "kmovd k1, eax", "vpackssdw zmm2 {k1}, zmm3, [rsi]";
    }
}

#[test]
fn public_values_beside_secrets_do_not_leak() {
    leaks! { [] =>
        "test ebx, ebx", "jz 3f";
        "mov edx, [ebx]";
        "nop dword ptr [rax + rax]";
        "mov eax, ebx", "div ecx";
        "mov ax, 10", "kmovd k1, eax", "vpermd zmm2 {k1}, zmm3, [rsi]";
    }
}

#[test]
fn mxcsr_has_secret_flags_and_public_modes() {
    flows! { "stmxcsr [rdi]", "ldmxcsr [rdi]" => [TARGET] == 1; }
    leaks! { [Leak::Branch] => "ldmxcsr [rsi + 4]"; }
}

#[test]
fn what_has_no_model_is_refused() {
    for code in [
        code!("fld qword ptr [rsi]"),
        code!("movq mm0, rax"),
        code!("cvtpi2ps xmm0, mm0"),
        code!("xsave [rdi]"),
        code!("wrfsbase rax"),
        code!("mov fs, ax"),
        code!("std"),
        code!("popfq"),
        code!("repe cmpsb"),
        code!("bt [rsi], rax"),
        code!("maskmovdqu xmm0, xmm1"),
        code!("repne scasb"),
        code!("enter 8, 2"),
        code!("retfq"),
        code!("int 0x80"),
        code!(".byte 0x06"),
    ] {
        assert!(Operation::decode(code, 0).is_err(), "{code:x?}");
    }
}

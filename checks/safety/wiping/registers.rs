//! Reading the registers that a call need not preserve, and leaving a secret in one.

#![expect(unsafe_code, reason = "assembly")]

use std::arch::asm;

/// Integer registers, and then vector and mask registers in the CPU's own layout.
#[repr(C, align(64))]
pub struct Registers(pub [u8; 4096]);

/// The places in which [`plant`] can leave a byte on this CPU.
pub fn hiding_places() -> Vec<&'static str> {
    let places = [
        Some("an integer register"),
        Some("a vector register"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("the top of a vector register"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512f").then_some("zmm31"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512f").then_some("a mask register"),
    ];
    places.into_iter().flatten().collect()
}

#[cfg(target_arch = "x86_64")]
impl Registers {
    #[inline(always)]
    pub fn capture(&mut self) {
        // SAFETY: every CPU with AVX has `xsave`, and the check runs on no other. The buffer is
        // aligned, and has room for the SSE, AVX and AVX-512 state.
        unsafe {
            asm!(
                ".set place, 0",
                ".irp r, rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11",
                r"mov [r12 + place], \r",
                ".set place, place + 8",
                ".endr",
                "mov eax, 0xE6",
                "xor edx, edx",
                "xsave [r12 + 128]",
                // The header says which parts were in use, and so varies with the scheduler.
                "mov qword ptr [r12 + 128 + 512], 0",
                in("r12") &raw mut self.0,
                out("rax") _,
                out("rdx") _,
                options(nostack),
            );
        }
    }
}

/// Leaves `secret` in the hiding place with this index.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn plant(place: usize, secret: &u8) {
    macro_rules! run {
        ($($line:literal),+) => {
            asm!("movzx eax, byte ptr [rcx]", $($line,)+ "xor eax, eax", in("rcx") secret, clobber_abi("C"))
        };
    }
    // SAFETY: the CPU has each place that `hiding_places` lists, and a call may change them all.
    unsafe {
        match place {
            0 => run!("mov r10, rax"),
            1 => run!("movd xmm14, eax"),
            2 => run!("vmovd xmm14, eax", "vperm2i128 ymm14, ymm14, ymm14, 8"),
            3 => run!("vmovd xmm31, eax"),
            _ => run!("kmovw k6, eax"),
        }
    }
}

#[cfg(target_arch = "aarch64")]
impl Registers {
    #[inline(always)]
    pub fn capture(&mut self) {
        // SAFETY: the buffer has room for all that is stored.
        unsafe {
            asm!(
                ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
                r"str x\i, [x20], 8",
                ".endr",
                ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"str q\i, [x20], 16",
                ".endr",
                inout("x20") &raw mut self.0 => _,
                options(nostack),
            );
        }
    }
}

/// Leaves `secret` in the hiding place with this index.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn plant(place: usize, secret: &u8) {
    // SAFETY: a call may change these registers.
    unsafe {
        match place {
            0 => asm!("ldrb w14, [x0]", in("x0") secret, clobber_abi("C")),
            _ => asm!("ldr b30, [x0]", in("x0") secret, clobber_abi("C")),
        }
    }
}

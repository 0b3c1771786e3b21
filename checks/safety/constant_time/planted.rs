//! Leaks on purpose, which the constant-time checks must find. Each is of one kind only.

use std::hint::black_box;

#[inline(never)]
pub fn branch(secret: u8) {
    if secret > 100 {
        black_box(secret);
    }
}

#[inline(never)]
pub fn address(secret: u8) {
    let table = black_box([0u8; 256]);
    black_box(table[usize::from(secret)]);
}

#[inline(never)]
pub fn division(secret: u8) {
    black_box(u32::from(secret) / black_box(3));
}

/// A load whose lanes are chosen by the signs of a vector.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the compiler must not choose another load")]
#[inline(never)]
pub fn mask_avx2(secret: u8) {
    assert!(is_x86_feature_detected!("avx2"));
    // SAFETY: the CPU has the instructions, which read within the array.
    unsafe {
        std::arch::asm!(
            "vmovd xmm0, {secret:e}",
            "vpbroadcastb ymm0, xmm0",
            "vpmaskmovd ymm0, ymm0, [{table}]",
            secret = in(reg) u32::from(secret),
            table = in(reg) &[0u32; 8],
            clobber_abi("C"),
        );
    }
}

/// A store whose lanes are chosen by a comparison, by way of a mask register.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the compiler must not choose another store")]
#[inline(never)]
pub fn mask_avx512(secret: u8) {
    assert!(is_x86_feature_detected!("avx512f"));
    // SAFETY: the CPU has the instructions, which write within the array.
    unsafe {
        std::arch::asm!(
            "vpbroadcastd zmm16, {secret:e}",
            "vptestmd k1, zmm16, zmm16",
            "vmovdqu32 [{table}] {{k1}}, zmm16",
            secret = in(reg) u32::from(secret),
            table = in(reg) &mut [0u32; 16],
            clobber_abi("C"),
        );
    }
}

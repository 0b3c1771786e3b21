//! Clearing the registers that a callee may leave as it likes.
//!
//! This goes by the CPU and not by the back end. The C library's `memcpy` and the hash use the
//! widest registers that they find.

#![allow(unsafe_code, reason = "wiping, on the targets that have the code")]

/// Zeroes the vector, mask and integer registers that a call need not preserve.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
#[inline(never)]
pub fn clear_registers() {
    use core::arch::asm;

    cpufeatures::new!(avx, "avx");
    cpufeatures::new!(avx512, "avx512f", "avx512vl");

    // SAFETY: each block runs only if the CPU has its instructions, and declares all that it writes.
    unsafe {
        if avx512::get() {
            // Writing the low part zeroes the rest, and does not slow the clock as 512 bits would.
            asm!(
                ".irp i, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\i, xmm\i, xmm\i",
                ".endr",
                ".irp i, 0,1,2,3,4,5,6,7",
                r"kxorw k\i, k\i, k\i",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        if avx::get() {
            asm!("vzeroupper", clobber_abi("sysv64"), options(nomem, nostack));
        }
        asm!(
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"xorps xmm\i, xmm\i",
            ".endr",
            ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \r, \r",
            ".endr",
            clobber_abi("sysv64"),
            options(nomem, nostack),
        );
    }
}

/// Zeroes the vector and integer registers that a call need not preserve.
#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
#[inline(never)]
pub fn clear_registers() {
    // SAFETY: the target has NEON, and the block declares all that it writes. The compiler then
    // restores the caller's halves of v8 to v15.
    unsafe {
        core::arch::asm!(
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\i\().2d, #0",
            ".endr",
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\i, xzr",
            ".endr",
            clobber_abi("C"),
            options(nomem, nostack),
        );
    }
}

/// Other targets' registers stay as they are.
#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2", not(miri)),
    all(target_arch = "aarch64", target_feature = "neon", not(miri)),
)))]
pub fn clear_registers() {}

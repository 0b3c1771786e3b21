//! Randomness from the operating system. All of it comes through here.

/// Fills `out`, which has at most 256 bytes.
pub(crate) fn fill(out: &mut [u8]) -> Result<(), getrandom::Error> {
    // The `getrandom` crate looks glibc's function up by name, which finds nothing in a static program.
    // It would then open /dev/urandom, which a chroot lacks and a sandbox forbids.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "a system call")]
    // SAFETY: the slice is writable for its length.
    if unsafe { libc::getrandom(out.as_mut_ptr().cast(), out.len(), 0) } == out.len() as isize {
        return Ok(());
    }
    getrandom::fill(out)
}

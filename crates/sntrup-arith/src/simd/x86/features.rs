//! What each back end needs of the CPU. One list serves both detection and compilation.

macro_rules! features {
    ($name:ident: $($feature:tt),+) => {
        pub(super) mod $name {
            use core::hint::black_box;
            use core::mem::MaybeUninit;

            use crate::simd::Aligned;

            cpufeatures::new!(cpuid, $($feature),+);

            /// Whether the CPU and the OS support every feature.
            #[inline]
            pub(crate) fn is_detected() -> bool {
                cpuid::get()
            }

            /// Calls `body` in a frame of its own, with the features enabled.
            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            pub(crate) fn enter<T>(body: impl FnOnce() -> T) -> T {
                // An aligned local aligns the frame. Otherwise half the spills may straddle cache
                // lines, which makes some kernels half as fast, by the luck of the caller's depth.
                black_box(&MaybeUninit::<Aligned<u8>>::uninit());
                body()
            }
        }
    };
}

features!(avx2: "avx2", "bmi1", "bmi2");

// Asking for VBMI2 keeps us off the early CPUs that slow their clocks for 512-bit vectors.
features!(
    avx512: "avx2", "bmi1", "bmi2", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi",
    "avx512vbmi2", "avx512vnni"
);

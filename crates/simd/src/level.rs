/// A set of vector instructions that this processor has. It displays as its name, such as `AVX2`.
#[derive(Clone, Copy, Debug)]
pub struct Level(pub(crate) fearless_simd::Level, &'static str);

impl Level {
    /// The best set that this processor has.
    pub fn detect() -> Level {
        Level::available().pop().expect("there is always one")
    }

    /// Every set that this processor has, from the oldest to the best.
    pub fn available() -> Vec<Level> {
        let best = fearless_simd::Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(sse2) = best.as_sse2() {
            use fearless_simd::Level::{Avx2, Avx512, Sse2, Sse4_2};
            let levels = [
                Some(Level(Sse2(sse2), "SSE2")),
                best.as_sse4_2().map(|it| Level(Sse4_2(it), "SSE4.2")),
                best.as_avx2().map(|it| Level(Avx2(it), "AVX2")),
                best.as_avx512().map(|it| Level(Avx512(it), "AVX-512")),
            ];
            return levels.into_iter().flatten().collect();
        }
        let name = if cfg!(target_feature = "simd128") { "SIMD128" } else { "scalar" };
        vec![Level(best, if cfg!(target_arch = "aarch64") { "NEON" } else { name })]
    }
}

ninefold_core::impl_display!(Level, |level, f| f.pad(level.1));

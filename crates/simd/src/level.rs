/// A set of vector instructions that this processor has. It displays as its name, such as `AVX2`.
#[derive(Clone, Copy, Debug)]
pub struct Level(pub(crate) fearless_simd::Level);

impl Level {
    /// The best set that this processor has.
    pub fn detect() -> Level {
        Level(fearless_simd::Level::new())
    }

    /// Every set that this processor has, from the oldest to the best.
    pub fn available() -> Vec<Level> {
        let best = Level::detect();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(sse2) = best.0.as_sse2() {
            use fearless_simd::Level::{Avx2, Avx512, Sse2, Sse4_2};
            let levels = [
                Some(Sse2(sse2)),
                best.0.as_sse4_2().map(Sse4_2),
                best.0.as_avx2().map(Avx2),
                best.0.as_avx512().map(Avx512),
            ];
            return levels.into_iter().flatten().map(Level).collect();
        }
        vec![best]
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse2(_) => "SSE2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::WasmSimd128(_) => "SIMD128",
            _ => "scalar",
        }
    }
}

ninefold_core::impl_display!(Level, |level, f| f.pad(level.name()));

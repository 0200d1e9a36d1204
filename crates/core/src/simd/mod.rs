//! Vector kernels. Each has an AVX2, a NEON, a WebAssembly and a portable version, with identical
//! results.
//!
//! Code that uses a kernel is generic over a [`Cpu`], and `with_cpu!` picks one at run time,
//! once for a whole search.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod cell_tables;
pub mod lines;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod network;
mod node;
mod portable;
pub(crate) mod rotations;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod shuffle;
#[cfg(target_feature = "simd128")]
mod simd128;
pub(crate) mod sparse;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

pub use node::Node;
pub use portable::Portable;

/// Set to anything but `0` to use the portable kernels on any processor.
const PORTABLE_VARIABLE: &str = "PENTAGO_PORTABLE";

/// Proof that the processor has the instructions that a set of kernels needs.
pub trait Cpu:
    Copy
    + Send
    + Sync
    + lines::LineKernel
    + network::NetworkKernel
    + sparse::SparseKernel
    + rotations::RotationKernel
{
    /// The name that `run.json` records.
    const NAME: &str;
    /// Without vectors the leaves take most of the time, so more copies of the loops gain little.
    const HAS_VECTORS: bool = true;

    /// Calls `work` in a function compiled for this processor. Kernels are only fast when they
    /// are inlined into such a function, so `work` and all that it calls on a hot path are marked
    /// `#[inline(always)]`, and recursion passes through here.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.enter_with(
            &mut (),
            #[inline(always)]
            |()| work(),
        )
    }

    /// Like [`Cpu::enter`]. The compiler knows that nothing else touches `state`, so it can keep
    /// parts of it in registers. It cannot do that with what a closure captures.
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R;
}

/// The kernels to run.
#[derive(Clone, Copy, Debug)]
pub enum CodePath {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(simd128::Simd128),
    Portable,
}

impl CodePath {
    /// The fastest path, unless the environment asks for the portable one.
    pub fn chosen() -> CodePath {
        static CHOSEN: LazyLock<CodePath> = LazyLock::new(|| {
            let forced =
                std::env::var_os(PORTABLE_VARIABLE).is_some_and(|v| !v.is_empty() && v != "0");
            if forced { CodePath::Portable } else { CodePath::fastest() }
        });
        *CHOSEN
    }

    fn fastest() -> CodePath {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = avx2::Avx2::detect() {
            return CodePath::Avx2(cpu);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(cpu) = neon::Neon::detect() {
            return CodePath::Neon(cpu);
        }
        #[cfg(target_feature = "simd128")]
        return CodePath::Simd128(simd128::Simd128);
        #[cfg(not(target_feature = "simd128"))]
        CodePath::Portable
    }

    /// The paths that a test can run on this processor, the fastest first. If there is only the
    /// portable one, nothing is compared, so this prints a warning that the test harness does not
    /// capture.
    #[cfg(test)]
    pub fn available() -> Vec<CodePath> {
        use std::io::Write;
        let CodePath::Portable = CodePath::fastest() else {
            return vec![CodePath::fastest(), CodePath::Portable];
        };
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let warning = format!("warning: no vector path here, so {test} tries no vector kernel");
        writeln!(std::io::stderr(), "{warning}").unwrap();
        vec![CodePath::Portable]
    }
}

impl fmt::Display for CodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn name<C: Cpu>(_: C) -> &'static str {
            C::NAME
        }
        f.write_str(with_cpu!(*self, |cpu| name(cpu)))
    }
}

/// Evaluates an expression with `$cpu` bound to the [`Cpu`] of a [`CodePath`].
#[macro_export]
macro_rules! with_cpu {
    ($path:expr, |$cpu:ident| $work:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::CodePath::Avx2($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::CodePath::Neon($cpu) => $work,
            #[cfg(target_feature = "simd128")]
            $crate::simd::CodePath::Simd128($cpu) => $work,
            // A browser would download a second copy of every search, and never run it.
            #[cfg(target_feature = "simd128")]
            $crate::simd::CodePath::Portable => unreachable!("nothing asks for it in a browser"),
            #[cfg(not(target_feature = "simd128"))]
            $crate::simd::CodePath::Portable => {
                let $cpu = $crate::simd::Portable;
                $work
            }
        }
    };
}
pub use with_cpu;

//! The clock. WebAssembly has none of its own, so there the host supplies `host.milliseconds`.

use std::time::Duration;

/// The time since some moment that stays the same while the program runs.
#[cfg(not(target_family = "wasm"))]
pub fn now() -> Duration {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The time since some moment that stays the same while the program runs.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
pub fn now() -> Duration {
    // SAFETY: the function takes nothing, and WebAssembly makes a number of whatever it returns.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

//! Engines on this machine: they may read files, and may be other people's programs.

use std::path::Path;
use std::sync::Once;

use anyhow::Result;
use pentago_core::engine::{EngineSpec, registry};
use pentago_core::memory;

use crate::files::Disk;
use crate::machine;
use crate::program::{oneshot, ugi};

/// Tells the core crate what it cannot find out for itself.
pub(crate) fn set_up() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        machine::memory_limit().inspect(|&bytes| memory::set_limit(bytes));
        for kind in [ugi::kind(), oneshot::kind()] {
            // A library's user may have taken the name for a player of its own.
            if registry::kind(kind.name).is_err() {
                registry::add(kind);
            }
        }
    });
}

pub(crate) fn parse(text: &str) -> Result<EngineSpec> {
    parse_with_keys(text, &[], None)
}

/// With some keys set as well. The paths of files start from `folder`.
pub(crate) fn parse_with_keys(
    text: &str,
    keys: &[(String, String)],
    folder: Option<&Path>,
) -> Result<EngineSpec> {
    set_up();
    EngineSpec::parse_with_keys(text, keys, &Disk(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_program_is_an_engine_with_a_command() {
        let spec = parse("ugi:cmd=\"java -jar p.jar\",name=x").unwrap();
        assert_eq!(spec.command(), ["java", "-jar", "p.jar"]);
        assert_eq!(parse(&spec.full_spec()).unwrap().name(), "x");
        assert!(format!("{:#}", parse("ugi").unwrap_err()).contains("needs a command"));
    }
}

//! Engines on this machine: they may read files, and may be other people's programs.

use std::path::Path;
use std::sync::Once;

use anyhow::{Context, Result};
use pentago_coach::play::level::Level;
use pentago_core::engine::{EngineSpec, registry};
use pentago_core::memory;
use pentago_core::spec_text::SpecText;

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
    let spec = with_level_written_out(text).with_context(|| format!("engine {:?}", text.trim()))?;
    EngineSpec::parse_with_keys(spec.as_deref().unwrap_or(text), keys, &Disk(folder))
}

/// The spec that `level:NAME[,key=value,…]` stands for, or `None` for any other engine.
fn with_level_written_out(text: &str) -> Result<Option<String>> {
    let (word, rest) = text.split_once(':').unwrap_or((text, ""));
    if !word.trim().eq_ignore_ascii_case("level") {
        return Ok(None);
    }
    let (name, keys) = rest.split_once(',').unwrap_or((rest, ""));
    let level = Level::named(name.trim()).with_context(|| {
        let names = Vec::from_iter(Level::all().map(|level| level.name));
        format!("expected a level after the colon, as in level:3: one of {}", names.join(", "))
    })?;
    let mut spec: SpecText = level.engine()?.to_string().parse()?;
    spec.set("name", text.trim());
    for (key, value) in format!("level:{keys}").parse::<SpecText>()?.family("") {
        spec.set(key, value);
    }
    Ok(Some(spec.to_string()))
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

    #[test]
    fn python_is_refused_with_a_word_on_what_runs_it() {
        for spec in ["pvs:heuristic=mine.py", "mcts:network=NET.PY", "pvs:heuristic=python:f@1"] {
            assert!(format!("{:#}", parse(spec).unwrap_err()).contains("pip"), "{spec}");
        }
    }

    #[test]
    fn a_level_is_the_engine_that_play_uses() {
        for level in Level::all() {
            let name = format!("level:{}", level.name);
            let played = level.engine().unwrap().renamed(name.clone());
            assert_eq!(parse(&name).unwrap().full_spec(), played.full_spec());
        }
        let quicker = parse("Level: best, time=100ms, name=quick").unwrap();
        assert_eq!((quicker.name(), quicker.key("time")), ("quick", Some("100ms")));
        let levels = "one of 1, 2, 3, 4, easy, 5, 6, 7, medium, 8, hard, 9, 10, best";
        for wrong in ["level", "level:11", "level:depth=3"] {
            assert!(format!("{:#}", parse(wrong).unwrap_err()).ends_with(levels));
        }
    }
}

//! The engines of a run, from specs and a grid of keys.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pentago_core::engine::EngineSpec;
use pentago_core::error::UsageError;
use pentago_core::text::name_key;

use super::pattern;
use crate::engines;

pub(crate) const MAX_ENGINES: usize = 256;

/// Keys with the values to try for each.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(try_from = "toml::Table")]
pub(crate) struct Grid(pub Vec<(String, Vec<String>)>);

impl TryFrom<toml::Table> for Grid {
    type Error = anyhow::Error;

    fn try_from(table: toml::Table) -> Result<Grid> {
        let text =
            |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let axis = |(key, values): (String, toml::Value)| match values.as_array() {
            Some(values) if !values.is_empty() => Ok((key, values.iter().map(text).collect())),
            _ => bail!("{key} in the grid needs a list of values, as in depth = [1, 2, 3]"),
        };
        table.into_iter().map(axis).collect::<Result<_>>().map(Grid)
    }
}

/// The engines of the flags, or else those of an experiment file in the folder `base`. A file's
/// grid goes with its own engines only.
pub(crate) fn lineup(
    flags: (&[String], &Grid),
    file: (&[String], &Grid),
    base: Option<&Path>,
) -> Result<Vec<EngineSpec>> {
    match flags {
        // A weights file that the flags name is looked for from here.
        ([], grid) if grid.0.iter().any(|(key, _)| key == "heuristic") => {
            combine(file.0, grid, None)
        }
        ([], grid) => combine(file.0, if grid.0.is_empty() { file.1 } else { grid }, base),
        (spec_texts, grid) => combine(spec_texts, grid, None).map_err(UsageError::from_error),
    }
}

/// Each spec with each combination of the grid's values, all under different names.
fn combine(spec_texts: &[String], grid: &Grid, base: Option<&Path>) -> Result<Vec<EngineSpec>> {
    let spec_texts = pattern::expand(spec_texts, base)?;
    let count =
        grid.0.iter().map(|axis| axis.1.len()).fold(spec_texts.len(), usize::saturating_mul);
    ensure!(
        (1..=MAX_ENGINES).contains(&count),
        "a run takes 1 to {MAX_ENGINES} engines, not {count}"
    );
    let mut combinations = vec![Vec::new()];
    for (key, values) in &grid.0 {
        for keys in std::mem::take(&mut combinations) {
            let with = |value: &String| [&keys[..], &[(key.clone(), value.clone())]].concat();
            combinations.extend(values.iter().map(with));
        }
    }
    let mut engines = Vec::new();
    for spec_text in &spec_texts {
        for keys in &combinations {
            engines.push(engines::parse_with_keys(spec_text, keys, base)?);
        }
    }
    let has_name = |engine: &EngineSpec| !name_key(engine.name()).is_empty();
    ensure!(engines.iter().all(has_name), "name= has nothing visible");
    let names = distinct_names(engines.iter().map(EngineSpec::name));
    Ok(engines.into_iter().zip(names).map(|(engine, name)| engine.renamed(name)).collect())
}

/// The names, with ` #2`, ` #3`, … after each repeat. Case does not tell two names apart.
pub(crate) fn distinct_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    let distinct = |name: &'a str| {
        let mut candidate = name.to_owned();
        while !taken.insert(name_key(&candidate)) {
            let count = repeats.entry(name).or_insert(1);
            *count += 1;
            candidate = format!("{name} #{count}");
        }
        candidate
    };
    names.map(distinct).collect()
}

//! `keys`: the algorithms and their keys, from the tables that parse them.

use anyhow::Result;

use crate::engine::registry;
use crate::lab::report::Table;
use crate::support::error::WrongCall;

/// The keys of one algorithm, or else the list of algorithms.
pub(crate) fn describe(algorithm: Option<&str>) -> Result<String> {
    let Some(algorithm) = algorithm else {
        let mut table =
            Table::new("", &["Algorithm", "What it is"]).with_text_columns(2).with_note(
                "An engine is ALGORITHM[:key=value,...]. For the keys of one: pentago keys pvs",
            );
        for kind in registry::kinds() {
            table.push([kind.name, kind.help].map(str::to_owned));
        }
        return Ok(table.to_text());
    };
    let kind = registry::kind(&algorithm.to_lowercase()).map_err(WrongCall::from_error)?;
    let mut text = format!("{}: {}\n\n", kind.name, kind.help);
    for key in kind.keys {
        let default = if key.default.is_empty() {
            String::new()
        } else {
            format!(" [default: {}]", key.default)
        };
        text += &format!("  {}={}{default}\n", key.name, key.values);
        text.extend((!key.help.is_empty()).then(|| format!("      {}\n", key.help)));
    }
    Ok(text)
}

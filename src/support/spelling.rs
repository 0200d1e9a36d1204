//! The syntax of `ALGORITHM[:key=value,…]`, and typed access to its values.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub algorithm: String,
    keys: Vec<(String, String)>,
}

impl FromStr for Spelling {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Spelling> {
        let text = text.replace(char::is_whitespace, " ");
        let (algorithm, mut rest) = text.split_once(':').unwrap_or((&text, ""));
        let mut spelling =
            Spelling { algorithm: algorithm.trim().to_lowercase(), keys: Vec::new() };
        while !rest.trim().is_empty() {
            let pair = rest.split_once('=').filter(|(key, _)| !key.contains(','));
            let (key, tail) =
                pair.with_context(|| format!("expected key=value at {:?}", rest.trim()))?;
            let key = key.trim().to_lowercase();
            let (value, tail) =
                split_value(tail.trim_start()).with_context(|| format!("in {key}="))?;
            ensure!(spelling.get(&key).is_none(), "{key}= is given twice");
            ensure!(!value.is_empty(), "{key}= has no value");
            spelling.keys.push((key, value));
            rest = tail;
        }
        Ok(spelling)
    }
}

/// The value at the start of `text`, and what follows its comma. Within quotation marks, a doubled
/// one stands for itself.
fn split_value(text: &str) -> Result<(String, &str)> {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        let (value, tail) = text.split_once(',').unwrap_or((text, ""));
        return Ok((value.trim().to_owned(), tail));
    };
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, tail) = rest.split_once(quote).context("a quotation mark is never closed")?;
        value.push_str(part);
        match (tail.strip_prefix(quote), tail.trim_start()) {
            (Some(more), _) => {
                value.push(quote);
                rest = more;
            }
            (None, "") => return Ok((value, "")),
            (None, tail) => {
                return Ok((
                    value,
                    tail.strip_prefix(',')
                        .context("expected a comma after the closing quotation mark")?,
                ));
            }
        }
    }
}

impl Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.algorithm)?;
        for (index, (key, value)) in self.keys.iter().enumerate() {
            write!(f, "{}{key}=", if index == 0 { ':' } else { ',' })?;
            if value.contains([',', '"', '\'', ' ']) {
                write!(f, "\"{}\"", value.replace('"', "\"\""))?;
            } else {
                f.write_str(value)?;
            }
        }
        Ok(())
    }
}

impl Spelling {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match self.keys.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.keys.push((key.to_owned(), value.to_owned())),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.keys.retain(|(name, _)| name != key);
    }

    pub fn sort(&mut self) {
        self.keys.sort();
    }

    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        match self.keys.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => {
                bail!("unknown key {key:?}: {} takes {}", self.algorithm, known.join(", "))
            }
            None => Ok(()),
        }
    }

    pub fn parse_with<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.get(key)
            .map(|value| parse(value).map_err(|error| anyhow!("{key}={value}: {error}")))
            .transpose()
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.parse_with(key, |value| {
            let number =
                value.replace('_', "").parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!("expected a number from {} to {}", range.start(), range.end())
            })
        })
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.parse_with(key, |value| {
            let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
            let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
            chosen.map(|&(_, choice)| choice).ok_or_else(|| format!("expected one of {}", names()))
        })
    }

    pub fn switch(&self, key: &str, default: bool) -> Result<bool> {
        Ok(self
            .choice(key, &[("on", true), ("off", false), ("true", true), ("false", false)])?
            .unwrap_or(default))
    }
}

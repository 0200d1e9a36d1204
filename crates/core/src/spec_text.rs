//! An engine's *spec*: the syntax of `ALGORITHM[:key=value,…]`, and typed access to its values.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::threads::{MAX_THREADS, all_cores};

/// A key that a spec may have, as help shows it.
#[derive(Clone, Debug)]
pub struct Key {
    /// One that ends in `.NAME` stands for a family of keys.
    pub name: &'static str,
    pub values: Cow<'static, str>,
    pub default: Cow<'static, str>,
    pub help: &'static str,
}

impl Key {
    pub const fn new(
        name: &'static str,
        values: &'static str,
        default: &'static str,
        help: &'static str,
    ) -> Key {
        Key { name, values: Cow::Borrowed(values), default: Cow::Borrowed(default), help }
    }

    pub fn with_default(self, default: impl Into<Cow<'static, str>>) -> Key {
        Key { default: default.into(), ..self }
    }

    fn covers(&self, key: &str) -> bool {
        let family = self.name.strip_suffix("NAME");
        family
            .map_or(self.name == key, |family| key.len() > family.len() && key.starts_with(family))
    }
}

/// Refuses a name that no spec could hold.
pub(crate) fn check_word(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c);
    ensure!(
        !name.is_empty() && name.chars().all(is_plain),
        "{name:?} is no valid name: use lower-case letters, digits, _ and -"
    );
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecText {
    pub algorithm: String,
    keys: Vec<(String, String)>,
}

impl FromStr for SpecText {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<SpecText> {
        let text = text.replace(char::is_whitespace, " ");
        let (algorithm, mut rest) = text.split_once(':').unwrap_or((&text, ""));
        let mut spec_text =
            SpecText { algorithm: algorithm.trim().to_lowercase(), keys: Vec::new() };
        while !rest.trim().is_empty() {
            let pair = rest.split_once('=').filter(|(key, _)| !key.contains(','));
            let (key, tail) =
                pair.with_context(|| format!("expected key=value at {:?}", rest.trim()))?;
            // What follows a dot is another program's word, which may mind its case.
            let (own, foreign) =
                key.trim().split_at(key.trim().find('.').unwrap_or(key.trim().len()));
            let key = own.to_lowercase() + foreign;
            let (value, tail) =
                split_value(tail.trim_start()).with_context(|| format!("in {key}="))?;
            ensure!(spec_text.get(&key).is_none(), "{key}= is given twice");
            ensure!(!value.is_empty(), "{key}= has no value");
            spec_text.keys.push((key, value));
            rest = tail;
        }
        Ok(spec_text)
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

impl Display for SpecText {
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

impl SpecText {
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

    /// The keys that begin with `family`, without it, and their values.
    pub fn family<'a>(&'a self, family: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.keys
            .iter()
            .filter_map(move |(key, value)| Some((key.strip_prefix(family)?, &value[..])))
    }

    pub fn allow_only(&self, known: &[Key]) -> Result<()> {
        let is_unknown =
            |(key, _): &&(String, String)| !known.iter().any(|known| known.covers(key));
        let Some((key, _)) = self.keys.iter().find(is_unknown) else { return Ok(()) };
        let names = Vec::from_iter(known.iter().map(|key| key.name)).join(", ");
        bail!("unknown key {key:?}: {} takes {names}", self.algorithm)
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

    /// A number of threads, or `all`.
    pub fn threads(&self, key: &str) -> Result<Option<usize>> {
        match self.get(key) {
            Some(all) if all.eq_ignore_ascii_case("all") => Ok(Some(all_cores())),
            _ => self.number(key, 1..=MAX_THREADS),
        }
    }

    pub fn switch(&self, key: &str, default: bool) -> Result<bool> {
        Ok(self
            .choice(key, &[("on", true), ("off", false), ("true", true), ("false", false)])?
            .unwrap_or(default))
    }
}

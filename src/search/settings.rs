//! The keys of the techniques: what each may be, and what a spelling has made of it.

use anyhow::Result;

use crate::support::spelling::{Key, Spelling};

/// A row of the table in [`super::technique`].
pub(crate) struct TechniqueRow {
    /// The technique is off while this has its textbook default.
    pub switch: Parameter,
    pub exactness: Exactness,
    pub constants: &'static [Parameter],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exactness {
    /// The value stays that of minimax at the same depth.
    Exact,
}

pub(crate) struct Parameter {
    pub key: &'static str,
    pub values: Values,
    /// For a textbook algorithm, and for a tuned one.
    pub defaults: [&'static str; 2],
    pub help: &'static str,
}

pub(crate) enum Values {
    Switch,
    Words(&'static [&'static str]),
    /// The least and the most.
    Number(i64, i64),
}

impl TechniqueRow {
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        std::iter::once(&self.switch).chain(self.constants)
    }
}

impl Parameter {
    pub fn as_key(&self, is_tuned: bool) -> Key {
        let values = match self.values {
            Values::Switch => "on|off".to_owned(),
            Values::Words(words) => words.join("|"),
            Values::Number(least, most) => format!("{least}..{most}"),
        };
        let default = self.defaults[usize::from(is_tuned)];
        Key { values: values.into(), ..Key::new(self.key, "", default, self.help) }
    }

    /// Its value in standard form, if the spelling gives one.
    fn read(&self, spelling: &Spelling) -> Result<Option<String>> {
        Ok(match self.values {
            _ if spelling.get(self.key).is_none() => None,
            Values::Switch => Some(switch_word(spelling.switch(self.key, false)?).to_owned()),
            Values::Words(words) => {
                let choices = Vec::from_iter(words.iter().map(|&word| (word, word)));
                spelling.choice(self.key, &choices)?.map(str::to_owned)
            }
            Values::Number(least, most) => {
                spelling.number(self.key, least..=most)?.map(|number| number.to_string())
            }
        })
    }
}

fn switch_word(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

#[derive(Clone)]
struct Setting {
    parameter: &'static Parameter,
    value: String,
    is_given: bool,
}

/// A value for every key of the table. Asking for any other key is a bug, and panics.
#[derive(Clone)]
pub(crate) struct Settings(Vec<Setting>);

impl Settings {
    pub fn read(
        table: &'static [TechniqueRow],
        spelling: &Spelling,
        is_tuned: bool,
    ) -> Result<Settings> {
        let read = |parameter: &'static Parameter| {
            let given = parameter.read(spelling)?;
            let is_given = given.is_some();
            let value =
                given.unwrap_or_else(|| parameter.defaults[usize::from(is_tuned)].to_owned());
            Ok(Setting { parameter, value, is_given })
        };
        table
            .iter()
            .flat_map(TechniqueRow::parameters)
            .map(read)
            .collect::<Result<_>>()
            .map(Settings)
    }

    fn place(&self, key: &str) -> usize {
        let place = self.0.iter().position(|setting| setting.parameter.key == key);
        place.unwrap_or_else(|| panic!("{key} is not in the table of techniques"))
    }

    pub fn word(&self, key: &str) -> &str {
        &self.0[self.place(key)].value
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> T {
        self.word(key).parse().unwrap_or_else(|_| panic!("{key} is no number of this type"))
    }

    pub fn is_on(&self, key: &str) -> bool {
        let Setting { parameter, value, .. } = &self.0[self.place(key)];
        value != parameter.defaults[0]
    }

    pub fn is_given(&self, key: &str) -> bool {
        self.0[self.place(key)].is_given
    }

    /// Whether it is on because the spelling says so, and not by default.
    pub fn is_asked_for(&self, key: &str) -> bool {
        self.is_on(key) && self.is_given(key)
    }

    pub fn switch(&mut self, key: &str, is_on: bool) {
        let place = self.place(key);
        self.0[place].value = switch_word(is_on).to_owned();
    }
}

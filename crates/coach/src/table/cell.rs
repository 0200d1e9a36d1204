//! One cell of a table, as a spreadsheet treats it.

use std::borrow::Cow;
use std::str::FromStr;

use serde::de::{self, Deserializer, IntoDeserializer, Visitor};

const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A cell of a user's text, written so that no spreadsheet runs it as a formula. Readers undo this.
pub fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadCell(String);

impl de::Error for BadCell {
    fn custom<T: std::fmt::Display>(message: T) -> BadCell {
        BadCell(message.to_string())
    }

    fn missing_field(column: &'static str) -> BadCell {
        BadCell(format!("the {column} is missing"))
    }
}

/// Gives serde a cell that is not empty, and takes `12.0`, `0,5` and `TRUE` for what they mean.
pub(super) struct FilledCell<'a> {
    pub column: &'a str,
    pub text: &'a str,
}

impl FilledCell<'_> {
    fn expected(&self, what: &str) -> BadCell {
        BadCell(format!("{} {:?}: expected {what}", self.column, self.text))
    }

    fn whole<T: FromStr>(&self) -> Result<T, BadCell> {
        let zeros = [".0", ",0", ".00", ",00"];
        let digits = zeros.iter().find_map(|zeros| self.text.strip_suffix(zeros));
        let number = digits.unwrap_or(self.text).parse();
        number.map_err(|_| self.expected("a whole number in range, in plain digits"))
    }
}

impl<'de> Deserializer<'de> for FilledCell<'de> {
    type Error = BadCell;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        visitor.visit_str(self.text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        visitor.visit_some(self)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        visitor.visit_u8(self.whole()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        visitor.visit_u32(self.whole()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        visitor.visit_u64(self.whole()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        match self.text.replace(',', ".").parse() {
            Ok(number @ 0.0..1e18) => visitor.visit_f64(number),
            _ => Err(self.expected("a number from zero up")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadCell> {
        match self.text.to_lowercase().as_str() {
            "true" | "yes" | "1" => visitor.visit_bool(true),
            "false" | "no" | "0" => visitor.visit_bool(false),
            _ => Err(self.expected("true or false")),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 f32 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, BadCell> for FilledCell<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

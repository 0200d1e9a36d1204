//! Reads and writes the `[[pattern]]` entries of a weights file.
//!
//! Each check is made while its part is being read, so that the error names that part's line.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::drawing::{Drawing, Region};
use super::{DrawnPattern, MatchOn, Sides};
use crate::heuristic::term::{TERMS, checked_weight};
use crate::text::{canonical, printable};

/// This limit keeps the tables quick to build, and the points of one placement within an `i32`.
const MOST_PATTERNS: usize = 1000;
const SIDES: [(&str, Sides); 3] =
    [("both", Sides::Both), ("mover", Sides::Mover), ("opponent", Sides::Opponent)];

/// All the patterns of a file.
#[derive(Default)]
pub(in crate::heuristic) struct PatternList(pub Vec<DrawnPattern>);

impl<'de> Visitor<'de> for PatternList {
    type Value = PatternList;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[[pattern]], in double brackets, above each pattern")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<PatternList, A::Error> {
        while let Some(pattern) = entries.next_element()? {
            if self.0.len() == MOST_PATTERNS {
                return Err(Error::custom(format!("a file has at most {MOST_PATTERNS} patterns")));
            }
            self.0.push(pattern);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for PatternList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PatternList, D::Error> {
        deserializer.deserialize_seq(PatternList::default())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
enum PatternKey {
    Name,
    Side,
    Drawing(Region),
    Weight(MatchOn),
}

impl TryFrom<String> for PatternKey {
    type Error = String;

    fn try_from(key: String) -> Result<PatternKey, String> {
        let region = Region::ALL.into_iter().find(|region| region.key() == key);
        let match_on = MatchOn::ALL.into_iter().find(|match_on| match_on.key() == key);
        let is_of_the_file = key == "version" || TERMS.iter().any(|term| term.key == key);
        match (&key[..], region, match_on) {
            ("name", ..) => Ok(PatternKey::Name),
            ("side", ..) => Ok(PatternKey::Side),
            (_, Some(region), _) => Ok(PatternKey::Drawing(region)),
            (_, _, Some(match_on)) => Ok(PatternKey::Weight(match_on)),
            _ => Err(format!(
                "unknown key {key:?}: a pattern takes name, line, block, board, side, weight and twist_weight{}",
                if is_of_the_file { "; this one belongs above the first [[pattern]]" } else { "" }
            )),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ParsedSides(Sides);

impl TryFrom<String> for ParsedSides {
    type Error = String;

    fn try_from(word: String) -> Result<ParsedSides, String> {
        let found = SIDES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        let found = found.map(|&(_, sides)| ParsedSides(sides));
        found.ok_or_else(|| format!("side is both, mover or opponent, not {word:?}"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct ParsedWeight(i32);

impl TryFrom<i64> for ParsedWeight {
    type Error = String;

    fn try_from(weight: i64) -> Result<ParsedWeight, String> {
        checked_weight("the pattern", weight).map(ParsedWeight)
    }
}

/// The keys of one entry, as far as it has been read.
#[derive(Default)]
struct PatternEntry {
    name: String,
    sides: Option<Sides>,
    drawings: Vec<(Region, Drawing)>,
    weights: Vec<(MatchOn, i32)>,
}

impl PatternEntry {
    fn finish(mut self) -> Result<DrawnPattern, String> {
        let Ok([(region, drawing)]) = <[_; 1]>::try_from(self.drawings) else {
            return Err("a pattern takes one drawing: a line, a block or a board".to_owned());
        };
        let ((rows, columns), (most_rows, most_columns)) = (drawing.size(), region.size());
        if rows > most_rows || columns > most_columns {
            return Err(format!(
                "this pattern is {rows} by {columns} cells, and a {} is {most_rows} by {most_columns}",
                region.key()
            ));
        }
        if self.weights.is_empty() {
            return Err("this pattern needs a weight, a twist_weight or both".to_owned());
        }
        self.weights.sort();
        let name = if self.name.is_empty() { drawing.in_one_line() } else { self.name };
        let sides = self.sides.unwrap_or(Sides::Both);
        let pattern = DrawnPattern { name, region, drawing, sides, weights: self.weights };
        if pattern.counter(MatchOn::Board).0.is_empty() {
            return Err("this pattern looks the same to both sides, so it would always count 0: add side = \"mover\" to count it for one".to_owned());
        }
        Ok(pattern)
    }
}

impl<'de> Visitor<'de> for PatternEntry {
    type Value = DrawnPattern;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a pattern with its drawing and its weight")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<DrawnPattern, A::Error> {
        while let Some(key) = map.next_key()? {
            match key {
                PatternKey::Name => self.name = printable(&canonical(&map.next_value::<String>()?)),
                PatternKey::Side => self.sides = Some(map.next_value::<ParsedSides>()?.0),
                PatternKey::Drawing(region) => self.drawings.push((region, map.next_value()?)),
                PatternKey::Weight(match_on) => {
                    self.weights.push((match_on, map.next_value::<ParsedWeight>()?.0));
                }
            }
        }
        self.finish().map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for DrawnPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<DrawnPattern, D::Error> {
        deserializer.deserialize_map(PatternEntry::default())
    }
}

/// The standard form. A run's identity follows from it, so it may never change.
impl fmt::Display for DrawnPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(f, "[[pattern]]\nname = \"{name}\"\n{} = {}", self.region.key(), self.drawing)?;
        if self.sides != Sides::Both {
            writeln!(f, "side = \"{}\"", SIDES[self.sides as usize].0)?;
        }
        self.weights
            .iter()
            .try_for_each(|(match_on, weight)| writeln!(f, "{} = {weight}", match_on.key()))
    }
}

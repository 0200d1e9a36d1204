//! Engines that differ only in the number that one key has, as a numeric grid makes them.

use std::collections::BTreeSet;

use pentago_core::limits::parse_time;
use pentago_core::spec_text::SpecText;

use crate::report::{Axis, Scale, Series};

/// An engine of a run, as `run.json` has it.
pub(crate) struct Entrant {
    pub name: String,
    /// Without the name, and with the keys in order.
    pub spec_text: SpecText,
}

impl Entrant {
    pub fn parse(full_spec: &str) -> Option<Entrant> {
        let mut spec_text: SpecText = full_spec.parse().ok()?;
        let name = spec_text.get("name").unwrap_or(full_spec).to_owned();
        spec_text.remove("name");
        Some(Entrant { name, spec_text })
    }

    /// A number or a time. An engine that does not say has one thread.
    fn number(&self, key: &str) -> Option<f64> {
        let text = self.spec_text.get(key).or((key == THREADS).then_some("1"))?;
        let number = text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
        number.or_else(|| Some(parse_time(text).ok()?.as_secs_f64()))
    }

    /// The name of its family: its own name, or else its settings, with the key left out.
    fn name_without(&self, key: &str) -> String {
        let from_grid = format!(" {key}={}", self.spec_text.get(key).unwrap_or_default());
        if self.name.contains(&from_grid) {
            return self.name.replacen(&from_grid, "", 1);
        }
        let named = self.name.parse::<SpecText>().ok();
        let named = named.filter(|named| named.algorithm == self.spec_text.algorithm);
        without(&named.unwrap_or_else(|| self.spec_text.clone()), key).to_string()
    }
}

fn without(spec_text: &SpecText, key: &str) -> SpecText {
    let mut rest = spec_text.clone();
    rest.remove(key);
    rest
}

pub(crate) const THREADS: &str = "threads";

/// Engines that are the same but for one key.
pub(crate) struct KeyFamily {
    pub name: String,
    /// The number of each and its name, from the least up. There are two or more.
    pub members: Vec<(f64, String)>,
}

pub(crate) struct KeyGrid {
    pub key: String,
    pub families: Vec<KeyFamily>,
}

impl KeyGrid {
    /// A grid for each key that has one, with the longest curves first.
    pub fn all(entrants: &[Entrant]) -> Vec<KeyGrid> {
        let keys = entrants.iter().flat_map(|entrant| entrant.spec_text.family(""));
        let keys = BTreeSet::from_iter(keys.map(|(key, _)| key));
        let mut grids = Vec::from_iter(keys.into_iter().map(|key| KeyGrid::of(key, entrants)));
        grids.retain(|grid| !grid.families.is_empty());
        grids.sort_by_key(|grid| std::cmp::Reverse(grid.families[0].members.len()));
        grids
    }

    fn of(key: &str, entrants: &[Entrant]) -> KeyGrid {
        let mut found: Vec<(SpecText, KeyFamily)> = Vec::new();
        for entrant in entrants {
            let Some(number) = entrant.number(key) else { continue };
            let (rest, member) = (without(&entrant.spec_text, key), (number, entrant.name.clone()));
            match found.iter_mut().find(|(other, _)| *other == rest) {
                Some((_, family)) => family.members.push(member),
                None => {
                    let name = entrant.name_without(key);
                    found.push((rest, KeyFamily { name, members: vec![member] }))
                }
            }
        }
        let curve = |(_, mut family): (SpecText, KeyFamily)| {
            family.members.sort_by(|a, b| a.0.total_cmp(&b.0));
            family.members.dedup_by_key(|member| member.0);
            (family.members.len() > 1).then_some(family)
        };
        KeyGrid { key: key.to_owned(), families: found.into_iter().filter_map(curve).collect() }
    }

    /// Whether the key takes more than two values, so that the run is probably about it.
    pub fn has_many_values(&self) -> bool {
        self.families[0].members.len() > 2
    }

    /// The name of the files of a chart of this figure against the key.
    pub fn chart_name(&self, figure: &str) -> String {
        format!("{figure}-by-{}", self.key.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
    }

    pub fn axis(&self) -> Axis {
        let numbers =
            || self.families.iter().flat_map(|family| &family.members).map(|member| member.0);
        let (least, most) =
            (numbers().fold(f64::MAX, f64::min), numbers().fold(f64::MIN, f64::max));
        let label = if self.key == "hash" { "hash in MiB" } else { &self.key };

        match label {
            "time" => Axis::new(label, Scale::LogSeconds),
            _ if least > 0.0 && most > 20.0 * least => Axis::new(label, Scale::Log),
            _ if numbers().all(|number| number.fract() == 0.0) => Axis::new(label, Scale::Whole),
            _ => Axis::new(label, Scale::Linear),
        }
    }

    /// Joins the series that are one point each, where their engines are of a family.
    pub fn join_points(grid: Option<&KeyGrid>, mut series: Vec<Series>) -> Vec<Series> {
        let Some(KeyGrid { key, families }) = grid else { return series };
        for family in families {
            let place = |(_, name): &(f64, String)| {
                series.iter().position(|series| series.name == *name && series.points.len() == 1)
            };
            let places = Vec::from_iter(family.members.iter().filter_map(place));
            if let [first, _, ..] = places[..] {
                let points =
                    Vec::from_iter(places.iter().filter_map(|&place| series[place].points.pop()));
                series[first] = Series::line(&format!("{} by {key}", family.name), points);
            }
        }
        series.retain(|series| !series.points.is_empty());
        series
    }
}

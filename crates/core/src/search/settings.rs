//! The kinds of value that the keys of the techniques take.
//!
//! The table in [`super::technique`] gives each key one of these, and a field in `Settings`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;

use super::visit::Depth;
use crate::spec_text::SpecText;

/// The values that one key may have.
pub(super) trait Values<T> {
    /// As help lists them, such as `on|off`.
    fn describe(&self) -> String;

    /// One of them as a user writes it.
    fn show(&self, value: &T) -> String;

    /// The key's value, if the user gave one.
    fn read(&self, given: &SpecText, key: &str) -> Result<Option<T>>;
}

pub(super) struct Switch;

impl Values<bool> for Switch {
    fn describe(&self) -> String {
        "on|off".to_owned()
    }

    fn show(&self, &is_on: &bool) -> String {
        if is_on { "on" } else { "off" }.to_owned()
    }

    fn read(&self, given: &SpecText, key: &str) -> Result<Option<bool>> {
        given.get(key).map(|_| given.switch(key, false)).transpose()
    }
}

impl<T: Copy + Display + FromStr + PartialOrd> Values<T> for RangeInclusive<T> {
    fn describe(&self) -> String {
        format!("{}..{}", self.start(), self.end())
    }

    fn show(&self, value: &T) -> String {
        value.to_string()
    }

    fn read(&self, given: &SpecText, key: &str) -> Result<Option<T>> {
        given.number(key, self.clone())
    }
}

/// Words, and what each stands for.
impl<T: Copy + PartialEq, const N: usize> Values<T> for [(&str, T); N] {
    fn describe(&self) -> String {
        self.map(|(word, _)| word).join("|")
    }

    fn show(&self, value: &T) -> String {
        self.iter().filter(|(_, meaning)| meaning == value).map(|&(word, _)| word).collect()
    }

    fn read(&self, given: &SpecText, key: &str) -> Result<Option<T>> {
        given.choice(key, self)
    }
}

pub(super) struct ThreadCount;

impl Values<usize> for ThreadCount {
    fn describe(&self) -> String {
        "N|all".to_owned()
    }

    fn show(&self, count: &usize) -> String {
        count.to_string()
    }

    fn read(&self, given: &SpecText, key: &str) -> Result<Option<usize>> {
        given.threads(key)
    }
}

/// Which techniques an algorithm has by default, and which it can use at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As [`Style::Textbook`], and it has no window that a technique could narrow.
    Unpruned,
    /// Every technique is off unless it is asked for, and it has code of its own for that case.
    Textbook,
    /// The usual techniques are on.
    Tuned,
    /// As [`Style::Tuned`], and it chooses the root's windows itself.
    NullWindows,
}

impl Style {
    pub const fn is_tuned(self) -> bool {
        matches!(self, Style::Tuned | Style::NullWindows)
    }
}

/// A constant that grows with the depth that is left.
#[derive(Clone, Copy)]
pub(super) struct PerDepth {
    pub base: i32,
    pub per_ply: i32,
}

impl PerDepth {
    #[inline(always)]
    pub fn at(self, depth: Depth) -> i32 {
        self.base + self.per_ply * i32::from(depth)
    }
}

//! What the text of a student's file says about how to start it.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    Java,
    Jar,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Some(Language::Python),
            "java" => Some(Language::Java),
            "jar" => Some(Language::Jar),
            _ => None,
        }
    }
}

pub(super) struct Source {
    /// Within the submission's folder.
    pub path: PathBuf,
    pub language: Language,
    pub is_utf8: bool,
    text: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Source {
    pub fn read(folder: &Path, path: &Path) -> Option<Source> {
        let language = Language::of(path)?;
        let bytes = if language == Language::Jar {
            Vec::new()
        } else {
            fs::read(folder.join(path)).ok()?
        };
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Some(Source {
            path: path.to_owned(),
            language,
            is_utf8: str::from_utf8(&bytes).is_ok(),
            text,
        })
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_beside(&self, other: &Source) -> bool {
        self.language == other.language && self.path.parent() == other.path.parent()
    }

    /// The lines that are neither comments nor within Python's long strings, without their indent.
    fn code(&self) -> impl Iterator<Item = &str> {
        let parts =
            self.text.split("\"\"\"").step_by(2).flat_map(|part| part.split("'''").step_by(2));
        parts.flat_map(str::lines).map(str::trim).filter(|line| !line.starts_with(['#', '/', '*']))
    }

    /// Itself, and the files that it uses, directly or through others.
    pub fn with_imports<'a>(&'a self, all: &'a [Source]) -> Vec<&'a Source> {
        let (mut parts, mut next) = (vec![self], 0);
        while let Some(&part) = parts.get(next) {
            let may_import =
                |line: &&str| part.language == Language::Java || line.contains("import");
            let names = Vec::from_iter(part.code().filter(may_import).flat_map(words));
            // Of several files with one name, the nearest is meant.
            let beside = all.iter().filter(|source| source.is_beside(part));
            for source in beside.chain(all).filter(|source| source.language == self.language) {
                let stem = source.stem();
                if names.contains(&&*stem) && parts.iter().all(|known| known.stem() != stem) {
                    parts.push(source);
                }
            }
            next += 1;
        }
        parts
    }

    pub fn speaks_ugi(&self) -> bool {
        self.text.contains("ugiok")
    }

    pub fn has_main(&self) -> bool {
        self.code().any(|line| line.contains("__main__") || line.contains("void main"))
    }

    /// Whether it reads its arguments and asks nobody anything, as a program for one move does.
    pub fn takes_a_position(&self) -> bool {
        let has =
            |marks: &[&str]| self.code().any(|line| marks.iter().any(|mark| line.contains(mark)));
        has(&["argv", "parse_args", "args[", "arguments["]) && !has(&["input(", "System.in"])
    }

    pub fn is_python_2(&self) -> bool {
        let prints = |line: &str| {
            let printed = line.strip_prefix("print ").unwrap_or_default().trim_start();
            printed.starts_with(|c: char| c.is_alphanumeric() || "\"'>".contains(c))
        };
        // A program for both versions defines these names for itself.
        let calls = |name: &str| {
            let mut uses = self.code().flat_map(|line| line.split(name).skip(1)).peekable();
            uses.peek().is_some() && uses.all(|rest| rest.starts_with('('))
        };
        let first_line = self.text.lines().next().unwrap_or_default();
        (first_line.starts_with("#!") && first_line.contains("python2"))
            || self.code().any(prints)
            || ["raw_input", "xrange"].into_iter().any(calls)
    }

    fn package(&self) -> Option<&str> {
        self.code().find_map(|line| Some(line.strip_prefix("package ")?.split(';').next()?.trim()))
    }

    /// The folder that a Java file's package starts from.
    pub fn package_root(&self) -> &Path {
        let levels = self.package().map_or(0, |package| package.split('.').count());
        self.path.ancestors().nth(1 + levels).unwrap_or(Path::new(""))
    }

    pub fn public_class(&self) -> Option<&str> {
        top_classes(&self.text).find(|(line, _)| line.starts_with("public ")).map(|(_, name)| name)
    }

    /// With its package.
    pub fn main_class(&self) -> String {
        let before_main = self.text.split("void main").next().unwrap_or_default();
        let class = top_classes(before_main)
            .last()
            .map_or_else(|| self.stem(), |(_, name)| name.to_owned());
        self.package().map_or(class.clone(), |package| format!("{package}.{class}"))
    }
}

/// The lines that declare a class without an indent, each with the class's name.
fn top_classes(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().filter(|line| line.starts_with(char::is_lowercase));
    let outer = lines.filter(|line| !words(line).any(|word| word == "static"));
    outer.filter_map(|line| Some((line, words(line).skip_while(|&word| word != "class").nth(1)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(path: &str, text: &str) -> Source {
        let language = Language::of(path.as_ref()).unwrap();
        Source { path: path.into(), language, is_utf8: true, text: text.to_owned() }
    }

    #[test]
    fn python_2_is_told_from_python_3() {
        for (text, is_old) in [
            ("def show(board):\n    print board\n", true),
            ("print 'Your move'", true),
            ("move = raw_input('Your move')", true),
            ("#!/usr/bin/env python2\n", true),
            ("print ('Your move')", false),
            ("\"\"\"\nprint the board\n\"\"\"\n# print it\n", false),
            ("xrange = range\nfor row in xrange(6): pass", false),
        ] {
            assert_eq!(source("game.py", text).is_python_2(), is_old, "{text}");
        }
    }

    #[test]
    fn a_program_consists_of_what_it_imports_and_not_of_its_neighbours() {
        let all = [
            source("adapter.py", include_str!("../../../../examples/adapter.py")),
            source("ben.py", "print 'hello'"),
            source("board.py", ""),
            source("game.py", "from board import Board\nben = 1"),
        ];
        let parts = all[0].with_imports(&all).into_iter().map(Source::stem);
        assert_eq!(Vec::from_iter(parts), ["adapter", "game", "board"]);
    }

    #[test]
    fn a_java_class_is_found_in_a_file_that_was_renamed() {
        let text = "package ai.hw2;\nclass Board {}\npublic final class Game {\n  static class Node {}\n  \
                    public static void main(String[] args) {}\n}\nclass Move {}\n";
        let file = source("src/ai/hw2/ann_1234_Game.java", text);
        assert_eq!((file.public_class(), &*file.main_class()), (Some("Game"), "ai.hw2.Game"));
        assert_eq!(file.package_root(), Path::new("src"));
    }
}

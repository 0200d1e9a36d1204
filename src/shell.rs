//! Commands as text: those that a user gives for a program, and those that we print to be pasted.

use std::path::Path;

pub(crate) const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

/// Stands in for a backslash while POSIX rules split a command. No command can hold it.
const HIDDEN_BACKSLASH: &str = "\0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    /// A backslash is a part of a path, and commands are pasted into cmd.exe.
    Windows,
}

impl Shell {
    pub const HERE: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Posix };

    /// The words of a `cmd=`. Both kinds of quotation marks hold a word together.
    pub fn split(self, command: &str) -> Result<Vec<String>, shell_words::ParseError> {
        if self == Shell::Posix {
            return shell_words::split(command);
        }
        let words = shell_words::split(&command.replace('\\', HIDDEN_BACKSLASH))?;
        Ok(words.iter().map(|word| word.replace(HIDDEN_BACKSLASH, "\\")).collect())
    }

    /// The `cmd=` that [`Shell::split`] takes apart into these words.
    pub fn unsplit(self, words: &[String]) -> String {
        let word = |word: &String| match self {
            Shell::Windows if word.contains('\'') => {
                format!("'{}'", word.replace('\'', r#"'"'"'"#))
            }
            _ => shell_words::quote(word).into_owned(),
        };
        Vec::from_iter(words.iter().map(word)).join(" ")
    }

    /// One word of a command for the user to paste.
    pub fn quote(self, word: &str) -> String {
        if self == Shell::Posix {
            return shell_words::quote(word).into_owned();
        }
        if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"-_.:=/\".contains(c)) {
            return word.to_owned();
        }
        // A program's runtime halves the backslashes before a quotation mark.
        let enclosed = |part: &str| {
            let pieces = part
                .split('"')
                .map(|piece| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]));
            format!("\"{}\"", Vec::from_iter(pieces).join("\"\""))
        };
        // cmd.exe expands %NAME% even within quotation marks.
        Vec::from_iter(word.split('%').map(enclosed)).join("^%")
    }

    pub fn join(self, words: &[String]) -> String {
        Vec::from_iter(words.iter().map(|word| self.quote(word))).join(" ")
    }
}

/// A path as a word of a command for the user to paste.
pub(crate) fn quoted(path: &Path) -> String {
    Shell::HERE.quote(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::Shell::{Posix, Windows};

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = Windows.split(r#"C:\engines\bot.exe "C:\My Bots\" '\\host\a b' -x"#).unwrap();
        assert_eq!(words, [r"C:\engines\bot.exe", r"C:\My Bots\", r"\\host\a b", "-x"]);
        assert_eq!(Posix.split(r"my\ bot -x").unwrap(), ["my bot", "-x"]);
        assert!(Windows.split(r#""C:\bot.exe"#).is_err());
    }

    #[test]
    fn words_survive_being_joined_and_split() {
        let words = [r"C:\Users\O'Brien\a b.py", r"end\", "", "say \"hi\"", "#1", "plain"];
        let words = words.map(str::to_owned);
        for shell in [Posix, Windows] {
            assert_eq!(shell.split(&shell.unsplit(&words)).unwrap(), words);
        }
    }

    #[test]
    fn printed_words_are_quoted_as_cmd_exe_reads_them() {
        for (word, quoted) in [
            (r"results\run-1", r"results\run-1"),
            ("pvs:depth=3,hash=64", r#""pvs:depth=3,hash=64""#),
            ("a & b", r#""a & b""#),
            (r"my run\", r#""my run\\""#),
            (r#"ugi:cmd="py bot.py""#, r#""ugi:cmd=""py bot.py""""#),
            ("5%x%y", r#""5"^%"x"^%"y""#),
            ("", r#""""#),
        ] {
            assert_eq!(Windows.quote(word), quoted);
        }
        assert_eq!(Posix.quote("a & b"), "'a & b'");
    }
}

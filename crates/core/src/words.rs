//! Nouns that agree with their numbers.

use std::fmt::Display;

/// `1 game`, `2 games`, `1,200 plies`. The count is written as it is given.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    match noun {
        _ if count == "1" => format!("1 {noun}"),
        "ply" => format!("{count} plies"),
        "leaf" => format!("{count} leaves"),
        "search" => format!("{count} searches"),
        _ => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        let texts = [counted(0, "node"), counted(1, "leaf"), counted("1,001", "ply")];
        assert_eq!(texts, ["0 nodes", "1 leaf", "1,001 plies"]);
    }
}

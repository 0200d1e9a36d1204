use std::fmt;
use std::ops::Not;
use std::str::FromStr;

/// The colour of a stone, and of the player who owns it. Written `w` or `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// `w`
    White,
    /// `b`
    Black,
}

impl Color {
    #[doc(hidden)]
    pub const BOTH: [Color; 2] = [Color::White, Color::Black];

    #[doc(hidden)]
    pub fn index(self) -> usize {
        self as usize
    }

    #[doc(hidden)]
    pub fn token(self) -> char {
        ['w', 'b'][self.index()]
    }

    /// The name at the start of a sentence.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        ["White", "Black"][self.index()]
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["white", "black"][self.index()]
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.token())
    }
}

/// Why a text is not a [`Color`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write w or b")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Color, ParseColorError> {
        match text.trim().to_lowercase().as_str() {
            "w" | "white" => Ok(Color::White),
            "b" | "black" => Ok(Color::Black),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

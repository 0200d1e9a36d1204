//! Reading moves as people write them.

use std::str::FromStr;

use super::{Block, Cell, Direction, Move, Twist};

/// Why a text is not a [`Move`] or a [`Twist`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text does not have the shape of a move.
    #[error("a move is BLOCK/POSITION and then a twist, as in 3/8 1R")]
    Shape,
    /// The twist does not have the shape of one.
    #[error("a twist is a block and then L or R, as in 1R")]
    Twist,
    /// The block is not 1 to 4.
    #[error("there is no block {0}: blocks are 1 to 4")]
    Block(char),
    /// The position is not 1 to 9.
    #[error("there is no position {0}: positions are 1 to 9")]
    Position(char),
}

fn significant_characters(text: &str) -> Vec<char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect()
}

fn digit(character: char) -> Option<u8> {
    character.to_digit(10).map(|digit| digit as u8)
}

fn block(character: char) -> Result<Block, ParseMoveError> {
    digit(character).and_then(Block::new).ok_or(ParseMoveError::Block(character))
}

fn twist(characters: &[char]) -> Result<Twist, ParseMoveError> {
    match *characters {
        [number @ '0'..='9', 'L'] => Ok(Twist::new(block(number)?, Direction::Left)),
        [number @ '0'..='9', 'R'] => Ok(Twist::new(block(number)?, Direction::Right)),
        _ => Err(ParseMoveError::Twist),
    }
}

impl FromStr for Twist {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Twist, ParseMoveError> {
        twist(&significant_characters(text))
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        let characters = significant_characters(text);
        let [number @ '0'..='9', '/', position @ '0'..='9', ref rest @ ..] = *characters else {
            return Err(ParseMoveError::Shape);
        };
        let block = block(number)?;
        let cell = digit(position)
            .and_then(|position| Cell::new(block, position))
            .ok_or(ParseMoveError::Position(position))?;
        match rest {
            [] => Ok(Move::placement(cell)),
            [',' | '-', rest @ ..] | rest => Ok(Move::new(cell, twist(rest)?)),
        }
    }
}

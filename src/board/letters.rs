//! Boards whose tiles are written as letters, of which several may be alike.

use itertools::Itertools;

use super::colours::BLANK;
use super::{Board, BoardError, ColourGrid, Colours};

/// Rows of letters with one blank, such as `A B A/B . A`.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) struct Letters(ColourGrid);

impl Letters {
    /// Whether `text` has only what the rows of such a board have.
    pub fn may_be_rows(text: &str) -> bool {
        let fits = |it: char| it.is_alphabetic() || it.is_whitespace() || "._/,[]\"'".contains(it);
        !text.is_empty() && text.chars().all(fits)
    }

    pub fn parse(text: &str) -> Option<Letters> {
        let text = Letters::may_be_rows(text).then(|| text.replace('_', "."))?;
        let colours = Colours::parse_listed(&text).or_else(|_| text.replace(',', "").parse());
        let Ok(Colours::Grid(grid)) = colours else { return None };
        (grid.letters.iter().filter(|&&it| it == BLANK).count() == 1).then_some(Letters(grid))
    }

    /// The tiles are numbered in the order of the alphabet, so a number has the same letter on every
    /// board of the same tiles.
    pub fn numbered(&self) -> Board {
        let ColourGrid { shape, letters } = &self.0;
        let mut tiles = vec![0; letters.len()];
        for (cell, tile) in (0..letters.len()).sorted_by_key(|&cell| letters[cell]).zip(0..) {
            tiles[cell] = tile;
        }
        Board::new(*shape, tiles).expect("the blank sorts before every letter")
    }

    /// Fails unless `goal` is a board of the same tiles.
    pub fn check_goal(&self, goal: Option<&Letters>) -> Result<(), BoardError> {
        let (start, goal) = (&self.0, &goal.ok_or(BoardError::LettersAndNumbers)?.0);
        if start.shape != goal.shape {
            return Err(BoardError::GoalShape { board: start.shape, goal: goal.shape });
        }
        let pairs = start.letters.iter().sorted().zip(goal.letters.iter().sorted());
        let Some(&letter) =
            pairs.filter(|(one, other)| one != other).map(|it| it.0.min(it.1)).next()
        else {
            return Ok(());
        };
        let [board, goal] =
            [start, goal].map(|it| it.letters.iter().filter(|&&it| it == letter).count());
        Err(BoardError::LetterCount { letter, board, goal })
    }
}

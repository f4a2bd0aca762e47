//! Reading and shuffling sliding boards.

use serde::{Deserialize, Serialize};

use super::reply::{ApiError, Line, Reply, computed};
use super::request::{Fields, in_field, optional};
use crate::{Board, BoardReader, Goal, Puzzle, RandomBoards, ReadError, ReadOptions};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardRequest {
    pub board: String,
    pub size: Option<String>,
    pub goal: Option<String>,
    pub blank: Option<String>,
    pub columns: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RandomRequest {
    size: String,
    goal: Option<String>,
    seed: Option<u64>,
}

/// A puzzle, and its goal as the user named it.
pub(super) struct Entry {
    pub puzzle: Puzzle,
    pub goal: Goal,
}

#[derive(Serialize)]
struct BoardJson {
    size: String,
    width: usize,
    height: usize,
    board: String,
    tiles: Vec<u16>,
    goal: String,
    goal_tiles: Vec<u16>,
    solvable: bool,
    reaches: Vec<String>,
}

fn asked_goal(text: Option<&str>, options: &ReadOptions) -> Result<Option<Goal>, ApiError> {
    text.map(|text| Goal::parse(text, options)).transpose().map_err(in_field("goal"))
}

impl BoardRequest {
    pub fn read(self) -> Result<Entry, ApiError> {
        let options = ReadOptions {
            size: optional("size", &self.size)?,
            columns: optional("columns", &self.columns)?,
            blank: self.blank,
        };
        let mut records = BoardReader::new(self.board.as_bytes(), options.clone());
        let record = records.next().unwrap_or(Err(ReadError::NoBoard))?;
        if let Some(second) = records.next().transpose()? {
            return Err(ApiError::SecondBoard { line: second.line });
        }
        let asked = asked_goal(self.goal.as_deref(), &options)?;
        let goal = asked.or(record.goal).unwrap_or_default();
        Ok(Entry { puzzle: Puzzle::new(record.board, &goal)?, goal })
    }
}

impl Entry {
    fn described(&self) -> Line {
        let (start, shape) = (self.puzzle.start(), self.puzzle.shape());
        let numbers = |board: &Board| board.tiles().iter().map(|tile| tile.0).collect();
        let reached = Goal::NAMED
            .iter()
            .filter(|goal| Puzzle::new(start.clone(), goal).is_ok_and(|it| it.is_solvable()));
        Line::of(&BoardJson {
            size: shape.to_string(),
            width: shape.width(),
            height: shape.height(),
            board: start.to_string(),
            tiles: numbers(start),
            goal: self.goal.to_string(),
            goal_tiles: numbers(self.puzzle.goal()),
            solvable: self.puzzle.is_solvable(),
            reaches: reached.map(Goal::to_string).collect(),
        })
    }
}

pub(super) async fn parse(Fields(request): Fields<BoardRequest>) -> Reply {
    computed(|| Ok(request.read()?.described())).await
}

pub(super) async fn random(Fields(request): Fields<RandomRequest>) -> Reply {
    computed(move || {
        let shape = request.size.parse().map_err(in_field("size"))?;
        let options = ReadOptions { size: Some(shape), ..ReadOptions::default() };
        let goal = asked_goal(request.goal.as_deref(), &options)?.unwrap_or_default();
        let mut boards = RandomBoards::new(goal.board(shape)?, request.seed);
        let board = boards.next().expect("the stream is endless");
        Ok(Entry { puzzle: Puzzle::new(board, &goal)?, goal }.described())
    })
    .await
}

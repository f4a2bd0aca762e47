//! Pairing each board with its goal.
//!
//! The goal that the user asks for wins over one that the text carries, and without either it is
//! `last`. So it is with the metric, the colours and the costs. A goal that is written out also has a say in
//! shapes: `1 2 3/4 5 0` makes flat lists 3×2, and the flat `1 2 3 4 5 0` takes the shape of each board.

use serde::Serialize;

use super::error::ApiError;
use crate::board::Letters;
use crate::{
    Board, BoardError, Colours, Costs, Goal, Puzzle, ReadOptions, Record, Shape, SlideMetric,
};

/// A puzzle, and its goal as the user named it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The start and the goal, as boards.
    pub puzzle: Puzzle,
    /// The goal, by its name if it was given so.
    pub goal: Goal,
}

impl From<Puzzle> for Problem {
    /// Its goal goes by its name, if it has one.
    fn from(puzzle: Puzzle) -> Problem {
        let is_its = |goal: &Goal| goal.board(puzzle.shape()).is_ok_and(|it| it == *puzzle.goal());
        let goal = Goal::NAMED.iter().find(|it| is_its(it)).cloned();
        Problem { goal: goal.unwrap_or_else(|| Goal::Board(puzzle.goal().clone())), puzzle }
    }
}

impl Problem {
    /// The names of the goals with which the start makes a puzzle that `suits`.
    pub fn named_goals(&self, suits: impl Fn(&Puzzle) -> bool) -> Vec<String> {
        let is_suitable = |goal: &&Goal| {
            let (start, colours) = (self.puzzle.start().clone(), self.puzzle.colours());
            puzzle_of(start, goal, self.puzzle.metric(), colours, self.puzzle.costs())
                .is_ok_and(|puzzle| suits(&puzzle))
        };
        Goal::NAMED.iter().filter(is_suitable).map(Goal::to_string).collect()
    }

    /// The same goal and rules, from another start.
    ///
    /// # Panics
    ///
    /// If that has another shape.
    pub fn starting_at(&self, start: Board) -> Problem {
        Problem { puzzle: self.puzzle.starting_at(start), goal: self.goal.clone() }
    }
}

/// The fields of a reply that state its problem, as a request takes them. All are null if the board
/// could not be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProblemReply {
    /// `WxH`.
    pub size: Option<String>,
    /// The start.
    pub board: Option<String>,
    /// The goal.
    pub goal: Option<String>,
    /// The colours of the goal, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<String>,
    /// What the tiles cost to move, if that is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<String>,
    /// What counts as one move.
    pub metric: Option<String>,
}

impl ProblemReply {
    pub(crate) fn new(Problem { puzzle, goal }: &Problem) -> ProblemReply {
        ProblemReply {
            size: Some(puzzle.shape().to_string()),
            board: Some(puzzle.start().to_string()),
            goal: Some(goal.to_string()),
            colours: puzzle.colours().map(ToString::to_string),
            costs: puzzle.costs().map(ToString::to_string),
            metric: Some(puzzle.metric().to_string()),
        }
    }
}

/// How a user's boards are read, and the goal asked for them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conventions {
    /// For the reader of the boards.
    pub reading: ReadOptions,
    /// What counts as a move, if the user says.
    pub metric: Option<SlideMetric>,
    /// The colours of the goal's cells, if the user gives any.
    pub colours: Option<Colours>,
    /// What the tiles cost to move, if the user says.
    pub costs: Option<Costs>,
    goal: Option<Goal>,
    /// The goal's text, if it is a flat list that takes the shape of each board.
    flat_goal: Option<String>,
}

impl Conventions {
    /// `goal` is a name or a board. A bad one is blamed on the field `goal`.
    pub(super) fn new(
        mut reading: ReadOptions,
        goal: Option<&str>,
    ) -> Result<Conventions, ApiError> {
        let Some(text) = goal else {
            return Ok(Conventions { reading, ..Conventions::default() });
        };
        (reading.has_goal, reading.goal_letters) = (true, Letters::parse(text));
        if let Some(letters) = &reading.goal_letters {
            let goal = Some(Goal::Board(letters.numbered()));
            return Ok(Conventions { reading, goal, ..Conventions::default() });
        }
        let (goal, goal_is_flat) = match Goal::parse(text, &reading) {
            Ok(goal) => (goal, false),
            Err(error) => {
                let blamed =
                    ApiError::Field { name: "goal", cause: error.reason(), remedy: error.remedy() };
                (flat_goal(text, &reading).ok_or(blamed)?, true)
            }
        };
        if let (Goal::Board(board), false) = (&goal, goal_is_flat) {
            let oblong = Some(board.shape()).filter(|shape| shape.width() != shape.height());
            reading.size = reading.size.or(oblong);
        }
        let flat_goal = goal_is_flat.then(|| text.to_owned());
        Ok(Conventions { reading, goal: Some(goal), flat_goal, ..Conventions::default() })
    }

    /// For a board that was made.
    pub fn problem(&self, board: Board) -> Result<Problem, BoardError> {
        self.check_letters(false)?;
        self.with_own(board, None, None, None, None)
    }

    /// For a board that was read, with the goal and the rules that its text states.
    pub fn problem_of(&self, record: Record) -> Result<Problem, BoardError> {
        self.check_letters(record.is_lettered)?;
        self.with_own(
            record.board,
            record.goal,
            record.metric,
            record.colours.as_ref(),
            record.costs.as_ref(),
        )
    }

    /// The numbers that letters are given mean nothing under another goal or other colours.
    fn check_letters(&self, is_lettered: bool) -> Result<(), BoardError> {
        let is_other_kind =
            self.goal.is_some() && self.reading.goal_letters.is_some() != is_lettered;
        if is_other_kind || is_lettered && self.colours.is_some() {
            return Err(BoardError::LettersAndNumbers);
        }
        Ok(())
    }

    fn with_own(
        &self,
        board: Board,
        goal: Option<Goal>,
        metric: Option<SlideMetric>,
        colours: Option<&Colours>,
        costs: Option<&Costs>,
    ) -> Result<Problem, BoardError> {
        let goal = self.asked_goal(board.shape()).or(goal).unwrap_or_default();
        let metric = self.metric.or(metric).unwrap_or_default();
        let puzzle = puzzle_of(
            board,
            &goal,
            metric,
            self.colours.as_ref().or(colours),
            self.costs.as_ref().or(costs),
        )?;
        Ok(Problem { puzzle, goal })
    }

    /// The goal as a board of this shape.
    pub fn goal_board(&self, shape: Shape) -> Result<Board, BoardError> {
        self.asked_goal(shape).unwrap_or_default().board(shape)
    }

    fn asked_goal(&self, shape: Shape) -> Option<Goal> {
        let in_shape = |text: &str| {
            Goal::parse(text, &ReadOptions { size: Some(shape), ..self.reading.clone() }).ok()
        };
        self.flat_goal.as_deref().and_then(in_shape).or_else(|| self.goal.clone())
    }
}

fn puzzle_of(
    start: Board,
    goal: &Goal,
    metric: SlideMetric,
    colours: Option<&Colours>,
    costs: Option<&Costs>,
) -> Result<Puzzle, BoardError> {
    let puzzle = Puzzle::new(start, goal)?.with_metric(metric);
    let puzzle = colours.into_iter().try_fold(puzzle, Puzzle::with_colours)?;
    Ok(costs.into_iter().try_fold(puzzle, Puzzle::with_costs)?)
}

/// The goal in any shape that its cells fill, if no size is given.
fn flat_goal(text: &str, reading: &ReadOptions) -> Option<Goal> {
    let cells = text.split([' ', ',', ';', '\t']).filter(|cell| !cell.is_empty()).count();
    let mut shapes = (2..cells).filter_map(|width| Shape::new(width, cells / width).ok());
    let size = reading.size.or(shapes.find(|shape| shape.area() == cells));
    Goal::parse(text, &ReadOptions { size, ..reading.clone() }).ok()
}

//! One result, in each output format.

use std::io::{self, Write};

use clap::ValueEnum;
use indicatif::HumanCount;
use serde::Serialize;
use tilestar::{Answer, Board, Goal, Length, Limit, Notation, Outcome, Puzzle, Tile};

use crate::common::{counted, shown};
use crate::input::{Entry, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Moves,
    Length,
    Steps,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Unsolvable,
    Stopped,
    #[default]
    Error,
}

#[derive(Default, Serialize)]
pub struct Json<'a> {
    id: Option<&'a str>,
    line: Option<usize>,
    size: Option<String>,
    status: Status,
    length: Option<Length>,
    optimal: bool,
    lower_bound: Option<Length>,
    moves: Option<String>,
    notation: String,
    goal: Option<String>,
    expanded: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Clone, Copy)]
pub struct Renderer {
    pub format: Format,
    pub notation: Notation,
    pub all: bool,
}

impl Renderer {
    fn blank_json<'a>(&self, origin: &'a Origin, entry: Option<&Entry>) -> Json<'a> {
        Json {
            id: origin.id.as_deref(),
            line: origin.line,
            size: entry.map(|entry| entry.puzzle.shape().to_string()),
            notation: self.notation.to_string(),
            goal: entry.map(|entry| entry.goal.to_string()),
            solutions: self.all.then(Vec::new),
            complete: self.all.then_some(false),
            ..Json::default()
        }
    }

    pub fn json<'a>(&self, entry: &'a Entry, outcome: &Outcome) -> Json<'a> {
        let is_unsolvable = outcome.answer == Answer::Unsolvable;
        Json {
            status: match outcome.moves() {
                Some(_) => Status::Solved,
                None if is_unsolvable => Status::Unsolvable,
                None => Status::Stopped,
            },
            length: outcome.length(),
            optimal: outcome.is_optimal(),
            lower_bound: (!is_unsolvable).then_some(outcome.lower_bound),
            moves: outcome.moves().map(|moves| self.notation.write(entry.puzzle.start(), moves)),
            expanded: outcome.expanded,
            seconds: outcome.time.as_secs_f64(),
            solutions: self.all.then(|| self.listed(entry, outcome)),
            complete: self
                .all
                .then(|| is_unsolvable || outcome.all.as_ref().is_some_and(|all| all.complete)),
            ..self.blank_json(&entry.origin, Some(entry))
        }
    }

    fn listed(&self, entry: &Entry, outcome: &Outcome) -> Vec<String> {
        let solutions = outcome.all.iter().flat_map(|all| &all.solutions);
        solutions.map(|moves| self.notation.write(entry.puzzle.start(), moves)).collect()
    }

    /// Keeps the lines in step with the boards. The message itself goes to standard error.
    pub fn failure(
        &self,
        out: &mut impl Write,
        origin: &Origin,
        entry: Option<&Entry>,
        message: &str,
    ) -> io::Result<()> {
        match self.format {
            Format::Json => {
                json_line(out, &Json { error: Some(message), ..self.blank_json(origin, entry) })
            }
            Format::Moves | Format::Length => writeln!(out, "?"),
            Format::Text | Format::Steps => Ok(()),
        }
    }

    pub fn outcome(
        &self,
        out: &mut impl Write,
        entry: &Entry,
        outcome: &Outcome,
    ) -> io::Result<()> {
        match (self.format, outcome.moves()) {
            (Format::Json, _) => json_line(out, &self.json(entry, outcome)),
            (Format::Text | Format::Steps, _) => self.text(out, entry, outcome),
            (Format::Length, Some(moves)) => writeln!(out, "{}", moves.len()),
            (Format::Moves, Some(moves)) => match self.listed(entry, outcome) {
                listed if listed.is_empty() => {
                    writeln!(out, "{}", self.notation.write(entry.puzzle.start(), moves))
                }
                listed => writeln!(out, "{}", listed.join("\n")),
            },
            (Format::Length, None) if outcome.answer == Answer::Unsolvable => writeln!(out, "-1"),
            (Format::Moves, None) if outcome.answer == Answer::Unsolvable => writeln!(out, "N"),
            (Format::Length | Format::Moves, None) => writeln!(out, "?"),
        }
    }

    fn text(&self, out: &mut impl Write, entry: &Entry, outcome: &Outcome) -> io::Result<()> {
        let start = entry.puzzle.start();
        if let Some(id) = &entry.origin.id {
            writeln!(out, "Board:    {}", shown(id))?;
        }
        let Some(moves) = outcome.moves() else {
            writeln!(out, "Result:   {}", shortfall(entry, outcome).unwrap_or_default())?;
            return if outcome.answer == Answer::Unsolvable {
                Ok(())
            } else {
                effort(out, outcome)
            };
        };
        if self.format == Format::Steps {
            let mut board = start.clone();
            writeln!(out, "Move 0\n{}", drawn(&board))?;
            for (number, step) in (1..).zip(moves) {
                let name = self.notation.write(&board, &[*step]);
                board.slide(*step);
                writeln!(out, "Move {number}: {name}\n{}", drawn(&board))?;
            }
        }
        writeln!(
            out,
            "Length:   {} ({})",
            moves.len(),
            shortfall(entry, outcome).as_deref().unwrap_or("proved optimal")
        )?;
        writeln!(out, "Moves:    {}", self.notation.write(start, moves))?;
        if let Some(all) = outcome.all.as_ref().filter(|all| !all.solutions.is_empty()) {
            writeln!(
                out,
                "All:      {} optimal{}",
                all.solutions.len(),
                if all.complete { "" } else { ", and maybe more" }
            )?;
            self.listed(entry, outcome)
                .iter()
                .try_for_each(|moves| writeln!(out, "          {moves}"))?;
        }
        self.conventions(out, entry)?;
        effort(out, outcome)
    }

    pub fn conventions(&self, out: &mut impl Write, entry: &Entry) -> io::Result<()> {
        let meaning = match self.notation {
            Notation::Tile => "where the tiles go",
            Notation::Numbers => "the tiles moved",
            _ => "where the blank goes",
        };
        writeln!(out, "Goal:     {}\nNotation: {} ({meaning})", entry.goal, self.notation)
    }
}

pub fn effort(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    writeln!(
        out,
        "Expanded: {}\nTime:     {:.6} s",
        HumanCount(outcome.expanded),
        outcome.time.as_secs_f64()
    )
}

/// How an outcome falls short of a proved solution.
pub fn shortfall(entry: &Entry, outcome: &Outcome) -> Option<String> {
    let at_least = outcome.lower_bound;
    Some(match &outcome.answer {
        Answer::Optimal(_) => return None,
        Answer::Unsolvable => {
            let reached = named_goals(entry.puzzle.start(), Puzzle::is_solvable);
            let others =
                reached.map_or("none of the named goals".into(), |names| format!("--goal {names}"));
            format!("unsolvable for goal {}; it reaches {others}", shown(&entry.goal.to_string()))
        }
        Answer::Stopped(limit) => {
            let cause = match limit {
                Limit::Memory(memory) => {
                    format!("stopped at the memory limit of {memory} (--memory)")
                }
                Limit::Time => "stopped at the time limit".into(),
                _ => "interrupted".into(),
            };
            format!(
                "{cause} with no solution; it needs at least {}",
                counted(at_least.0 as usize, "move")
            )
        }
        _ => format!("not proved optimal; the lower bound is {at_least}"),
    })
}

/// The named goals for which `suits` holds, joined by "or".
pub fn named_goals(start: &Board, suits: impl Fn(&Puzzle) -> bool) -> Option<String> {
    let suitable = Goal::NAMED
        .iter()
        .filter(|goal| Puzzle::new(start.clone(), goal).is_ok_and(|puzzle| suits(&puzzle)));
    suitable.map(Goal::to_string).reduce(|names, name| format!("{names} or {name}"))
}

/// The rows, each ending in a new line.
pub fn drawn(board: &Board) -> String {
    let width = (board.shape().area() - 1).to_string().len();
    let cell = |&tile: &Tile| {
        if tile == Tile::BLANK { format!("{:>width$}", "_") } else { format!("{tile:>width$}") }
    };
    let row = |tiles: &[Tile]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n";
    board.tiles().chunks(board.shape().width()).map(row).collect()
}

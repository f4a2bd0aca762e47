//! One result, in each output format.

use std::io::{self, Write};

use clap::ValueEnum;
use indicatif::HumanCount;
use serde::Serialize;
use tilestar::api::{Problem, SolveReply};
use tilestar::{Answer, Board, Limit, Move, Notation, Outcome, Puzzle, SlideMetric, Tile};

use crate::common::{counted, shown};
use crate::input::{InputBoard, Origin};
use crate::sheet::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Moves,
    Length,
    Steps,
}

/// A reply, after the `id` and `line` of its board.
#[derive(Serialize)]
pub struct WithOrigin<'a, T> {
    #[serde(flatten)]
    pub origin: &'a Origin,
    #[serde(flatten)]
    pub reply: T,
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
    /// Writes a line for a board with no result, so that each board has one. The caller also puts
    /// the message on standard error.
    pub fn failure(
        &self,
        out: &mut impl Write,
        origin: &Origin,
        entry: Option<&InputBoard>,
        message: &str,
    ) -> io::Result<()> {
        match self.format {
            Format::Json | Format::Csv => {
                let problem = entry.map(|entry| &entry.problem);
                let reply =
                    SolveReply::failed(message.to_owned(), problem, self.notation, self.all);
                self.record(out, &WithOrigin { origin, reply })
            }
            Format::Moves | Format::Length => writeln!(out, "?"),
            Format::Text | Format::Steps => Ok(()),
        }
    }

    pub fn outcome(
        &self,
        out: &mut impl Write,
        entry: &InputBoard,
        outcome: &Outcome,
    ) -> io::Result<()> {
        match (self.format, outcome.length()) {
            (Format::Json | Format::Csv, _) => {
                let state = if self.all { SolveReply::listing } else { SolveReply::new };
                let reply = state(&entry.problem, outcome, self.notation);
                self.record(out, &WithOrigin { origin: &entry.origin, reply })
            }
            (Format::Text | Format::Steps, _) => self.text(out, entry, outcome),
            (Format::Length, Some(length)) => writeln!(out, "{length}"),
            (Format::Moves, Some(_)) => {
                let written =
                    |moves: &[Move]| self.notation.write(entry.problem.puzzle.start(), moves);
                match outcome.all.as_ref().filter(|all| !all.solutions.is_empty()) {
                    Some(all) => all
                        .solutions
                        .iter()
                        .try_for_each(|moves| writeln!(out, "{}", written(moves))),
                    None => writeln!(out, "{}", written(outcome.moves().unwrap_or_default())),
                }
            }
            (Format::Length, None) if outcome.answer == Answer::Unsolvable => writeln!(out, "-1"),
            (Format::Moves, None) if outcome.answer == Answer::Unsolvable => writeln!(out, "N"),
            (Format::Length | Format::Moves, None) => writeln!(out, "?"),
        }
    }

    fn record(&self, out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
        if self.format == Format::Csv {
            Sheet::SOLVE.row(out, record)
        } else {
            json_line(out, record)
        }
    }

    fn text(&self, out: &mut impl Write, entry: &InputBoard, outcome: &Outcome) -> io::Result<()> {
        let start = entry.problem.puzzle.start();
        title(out, entry)?;
        let Some((moves, length)) = outcome.moves().zip(outcome.length()) else {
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
            for (number, step) in (1..).zip(entry.problem.puzzle.metric().moves(moves)) {
                let name = self.notation.write(&board, step);
                board = board.after(step).expect("a solution has been replayed");
                writeln!(out, "Move {number}: {name}\n{}", drawn(&board))?;
            }
        }
        writeln!(
            out,
            "Length:   {length} ({})",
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
            for moves in &all.solutions {
                writeln!(out, "          {}", self.notation.write(start, moves))?;
            }
        }
        self.conventions(out, entry)?;
        effort(out, outcome)
    }

    pub fn conventions(&self, out: &mut impl Write, entry: &InputBoard) -> io::Result<()> {
        let meaning = match self.notation {
            Notation::Tile => "where the tiles go",
            Notation::Numbers => "the tiles moved",
            _ => "where the blank goes",
        };
        writeln!(
            out,
            "Goal:     {}\nNotation: {} ({meaning})",
            goal_and_rules(&entry.problem),
            self.notation
        )
    }
}

/// Names the board, if its file does.
pub fn title(out: &mut impl Write, entry: &InputBoard) -> io::Result<()> {
    entry.origin.id.iter().try_for_each(|id| writeln!(out, "Board:    {}", shown(id)))
}

/// The goal, with its colours and the metric if those are not the usual ones.
pub fn goal_and_rules(Problem { puzzle, goal, .. }: &Problem) -> String {
    let colours = puzzle.colours().map(|colours| format!(", by colours {colours}"));
    let metric = (puzzle.metric() == SlideMetric::MultiTile).then_some(", in multi-tile moves");
    format!("{goal}{}{}", colours.unwrap_or_default(), metric.unwrap_or_default())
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
pub fn shortfall(entry: &InputBoard, outcome: &Outcome) -> Option<String> {
    let at_least = outcome.lower_bound;
    Some(match &outcome.answer {
        Answer::Optimal(_) => return None,
        Answer::Unsolvable => {
            let reached = named_goals(&entry.problem, Puzzle::is_solvable);
            let others =
                reached.map_or("none of the named goals".into(), |names| format!("--goal {names}"));
            format!(
                "unsolvable for goal {}: its parity differs, and no move changes that. \
                 Swapping any two tiles mends it. As it is, it reaches {others}",
                shown(&entry.problem.goal.to_string())
            )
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
pub fn named_goals(problem: &Problem, suits: impl Fn(&Puzzle) -> bool) -> Option<String> {
    Some(problem.named_goals(suits).join(" or ")).filter(|names| !names.is_empty())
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

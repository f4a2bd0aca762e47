//! One result, in each output format.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};

use crate::api::{Problem, SolveReply, StatusReply};
use crate::cli::common::{counted, shown};
use crate::cli::tilestar::input::InputBoard;
use crate::cli::tilestar::output::{Format, Output};
use crate::{
    Answer, Board, IterationStatus, Limit, Listing, Move, Notation, Outcome, ProofStatus, Puzzle,
    SlideMetric, Tile,
};

/// Those of a solve in CSV, but for the last, which is the error.
pub const COLUMNS: &str = "id line size board goal colours status length optimal lower_bound moves \
                           notation algorithm heuristic metric expanded generated seconds";

/// Only some boards have these, so the first reply cannot tell whether they are needed.
pub const COST_COLUMNS: &str = ".. costs cost cost_lower_bound";

/// `all` tells whether every optimal solution was asked for.
pub fn outcome(
    out: &mut Output,
    entry: &InputBoard,
    outcome: &Outcome,
    notation: Notation,
    all: bool,
) -> io::Result<()> {
    let is_unsolvable = outcome.answer == Answer::Unsolvable;
    let written = |moves: &[Move]| notation.write(entry.problem.puzzle.start(), moves);
    if all && out.format == Format::Moves {
        out.begin_paragraph()?;
    }
    match (out.format, outcome.moves().zip(outcome.length())) {
        (Format::Json | Format::Csv, _) => {
            let reply = if all { SolveReply::listing } else { SolveReply::new };
            out.reply(&entry.origin, reply(&entry.problem, outcome, notation))
        }
        (Format::Text | Format::Steps, _) => in_words(out, entry, outcome, notation),
        (Format::Length, Some((_, length))) if outcome.is_optimal() => writeln!(out, "{length}"),
        // A bare number would pass for the optimum.
        (Format::Length, Some((_, length))) => writeln!(out, "<={length}"),
        (Format::Moves, Some((moves, _))) => match listing(outcome) {
            Some(all) => all.solutions.iter().try_for_each(|it| writeln!(out, "{}", written(it))),
            None => writeln!(out, "{}", written(moves)),
        },
        (Format::Length, None) if is_unsolvable => writeln!(out, "-1"),
        (Format::Moves, None) if is_unsolvable => writeln!(out, "N"),
        (Format::Length | Format::Moves, None) => writeln!(out, "?"),
    }
}

fn listing(outcome: &Outcome) -> Option<&Listing> {
    outcome.all.as_ref().filter(|all| !all.solutions.is_empty())
}

fn in_words(
    out: &mut Output,
    entry: &InputBoard,
    outcome: &Outcome,
    notation: Notation,
) -> io::Result<()> {
    let (puzzle, proof) = (&entry.problem.puzzle, proof(entry, outcome));
    title(out, entry)?;
    let Some((moves, length)) = outcome.moves().zip(outcome.length()) else {
        writeln!(out, "Result:   {proof}")?;
        return if outcome.answer == Answer::Unsolvable { Ok(()) } else { effort(out, outcome) };
    };
    if out.format == Format::Steps {
        let mut board = puzzle.start().clone();
        writeln!(out, "Move 0\n{}", drawn(&board))?;
        for (number, step) in (1..).zip(puzzle.metric().moves(moves)) {
            let name = notation.write(&board, step);
            board = board.after(step).expect("a solution has been replayed");
            writeln!(out, "Move {number}: {name}\n{}", drawn(&board))?;
        }
    }
    match outcome.costs.and_then(|costs| costs.best) {
        Some(cost) => writeln!(out, "Cost:     {cost} ({proof})\nLength:   {length}")?,
        None => writeln!(out, "Length:   {length} ({proof})")?,
    }
    writeln!(out, "Moves:    {}", notation.write(puzzle.start(), moves))?;
    if let Some(Listing { solutions, complete, .. }) = listing(outcome) {
        let caveat = if *complete { "" } else { ", and maybe more" };
        writeln!(out, "All:      {} optimal{caveat}", solutions.len())?;
        for moves in solutions {
            writeln!(out, "          {}", notation.write(puzzle.start(), moves))?;
        }
    }
    conventions(out, entry, notation)?;
    effort(out, outcome)
}

/// Begins a board's paragraph, with its name if its file gives one.
pub fn title(out: &mut Output, entry: &InputBoard) -> io::Result<()> {
    out.begin_paragraph()?;
    entry.origin.id.iter().try_for_each(|id| writeln!(out, "Board:    {}", shown(id)))
}

pub fn conventions(out: &mut Output, entry: &InputBoard, notation: Notation) -> io::Result<()> {
    let meaning = match notation {
        Notation::Tile => "where the tiles go",
        Notation::Numbers => "the tiles moved",
        _ => "where the blank goes",
    };
    writeln!(out, "Goal:     {}\nNotation: {notation} ({meaning})", goal_and_rules(&entry.problem))
}

/// The goal, with its colours, the metric and the costs if those are not the usual ones.
pub fn goal_and_rules(Problem { puzzle, goal, .. }: &Problem) -> String {
    let colours = puzzle.colours().map(|colours| format!(", by colours {colours}"));
    let metric = (puzzle.metric() == SlideMetric::MultiTile).then_some(", in multi-tile moves");
    let costs = puzzle.costs().map(|costs| format!(", with costs {costs}"));
    format!("{goal}{}{}", colours.or(costs).unwrap_or_default(), metric.unwrap_or_default())
}

pub fn effort(out: &mut Output, outcome: &Outcome) -> io::Result<()> {
    let (expanded, seconds) = (HumanCount(outcome.expanded), outcome.time.as_secs_f64());
    writeln!(out, "Expanded: {expanded}\nTime:     {seconds:.6} s")
}

/// What is proved of an outcome.
pub fn proof(entry: &InputBoard, outcome: &Outcome) -> String {
    shortfall(entry, outcome).unwrap_or_else(|| "proved optimal".into())
}

/// How an outcome falls short of a proved solution.
pub fn shortfall(entry: &InputBoard, outcome: &Outcome) -> Option<String> {
    let (at_least, _) = outcome.range();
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
                Limit::Bound => "stopped past --max-bound".into(),
                Limit::Time => "stopped at the time limit".into(),
                _ => "interrupted".into(),
            };
            let least = match outcome.costs {
                Some(_) => format!("a cost of {at_least}"),
                None => counted(at_least.0 as usize, "move"),
            };
            format!("{cause} with no solution; it needs at least {least}")
        }
        _ => format!("not proved optimal; the lower bound is {at_least}"),
    })
}

/// Where a saved proof stands.
pub fn status(out: &mut Output, status: &ProofStatus) -> io::Result<()> {
    if out.format.is_record() {
        return out.record(&StatusReply::new(status));
    }
    let problem = Problem::from(status.puzzle.clone());
    out.begin_paragraph()?;
    writeln!(out, "Board:    {}\nGoal:     {}", status.puzzle.start(), goal_and_rules(&problem))?;
    writeln!(out, "Status:   {}\nExpanded: {}", proof_status(status), HumanCount(status.expanded))
}

/// The same in one line.
pub fn proof_status(status: &ProofStatus) -> String {
    let ((least, best), measure) = (status.range(), status.costs.map_or("length", |_| "cost"));
    let mut words = vec![match best {
        _ if !status.puzzle.is_solvable() => "unsolvable".into(),
        Some(best) if status.is_optimal() => format!("{measure} {best}, proved optimal"),
        Some(best) => format!("lower bound {least}, best {measure} {best}"),
        None => format!("lower bound {least}, no solution yet"),
    }];
    if let Some(IterationStatus { bound, share_done, seconds_left, .. }) = status.iteration {
        let part = status.part.map(|it| format!("part {} of {} of ", it.number, it.parts));
        let state = match seconds_left {
            _ if status.part.is_some_and(|part| part.is_complete) => "complete".into(),
            Some(left) => {
                format!("{:.1}% done, with about {} left", 100.0 * share_done, long_time(left))
            }
            None => format!("{:.1}% done", 100.0 * share_done),
        };
        let bound = status.puzzle.cost_of_bound(bound);
        words.push(format!("{}bound {bound} is {state}", part.unwrap_or_default()));
    }
    words.join("; ")
}

/// A time that may be far more than a `Duration` holds.
pub fn long_time(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    match seconds {
        ..1.0 => format!("{seconds:.2} s"),
        ..10.0 => format!("{seconds:.1} s"),
        _ if seconds < 100.0 * YEAR => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => format!("{:.1e} years", seconds / YEAR),
    }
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

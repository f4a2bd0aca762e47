//! A board's name in a checkpoint, which says all about its puzzle.

use std::collections::BTreeSet;
use std::hash::Hasher;

use twox_hash::XxHash3_64;

use crate::board::{Board, Puzzle};

pub(super) fn key(puzzle: &Puzzle) -> String {
    let rules = rules(puzzle).map(|rules| format!(" in {rules}")).unwrap_or_default();
    format!("{} to {}{rules}", puzzle.start(), puzzle.goal())
}

/// `None` for single-tile moves without colours or costs.
fn rules(puzzle: &Puzzle) -> Option<String> {
    let colours = puzzle.colours().map(|colours| format!(" with colours {colours}"));
    let costs = puzzle.costs().map(|costs| format!(" with costs {costs}"));
    (!puzzle.is_plain() || costs.is_some())
        .then(|| format!("metric {}{}", puzzle.metric(), colours.or(costs).unwrap_or_default()))
}

/// The puzzle that has exactly this key.
pub(super) fn puzzle_of(text: &str) -> Option<Puzzle> {
    let (rest, costs) = split(text, " with costs ");
    let (rest, colours) = split(rest, " with colours ");
    let (boards, metric) = split(rest, " in metric ");
    let (start, goal) = boards.split_once(" to ")?;
    let (start, goal): (Board, Board) = (start.parse().ok()?, goal.parse().ok()?);
    let mut puzzle = (start.shape() == goal.shape()).then(|| Puzzle::between(start, goal))?;
    if let Some(metric) = metric {
        puzzle = puzzle.with_metric(metric.parse().ok()?);
    }
    if let Some(colours) = colours {
        puzzle = puzzle.with_colours(&colours.parse().ok()?).ok()?;
    }
    if let Some(costs) = costs {
        puzzle = puzzle.with_costs(&costs.parse().ok()?).ok()?;
    }
    (key(&puzzle) == text).then_some(puzzle)
}

fn split<'t>(text: &'t str, joint: &str) -> (&'t str, Option<&'t str>) {
    text.split_once(joint).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// What tells one batch from another: a hash of its keys in order, and its rules unless all are the
/// usual ones.
pub(super) fn identity(puzzles: &[Puzzle]) -> (u64, Option<String>) {
    let mut hasher = XxHash3_64::new();
    puzzles.iter().for_each(|puzzle| hasher.write((key(puzzle) + "\n").as_bytes()));
    let rules = Vec::from_iter(BTreeSet::from_iter(puzzles.iter().filter_map(rules)));
    (hasher.finish(), (!rules.is_empty()).then(|| rules.join(" and ")))
}

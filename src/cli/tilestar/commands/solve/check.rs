//! Holding results against the lengths or costs that a file states.

use crate::cli::common::{Exit, shown};
use crate::cli::tilestar::input::InputBoard;
use crate::cli::tilestar::results::{goal_and_rules, named_goals};
use crate::{Answer, Cost, Length, Outcome, Puzzle};

/// What `--check` has against a result: its exit code, and the words after the flag's name.
pub fn objection(entry: &InputBoard, outcome: &Outcome) -> Option<(Exit, String)> {
    let puzzle = &entry.problem.puzzle;
    let (column, stated) = match puzzle.costs() {
        Some(_) if entry.stated_cost.is_some() || puzzle.is_priced() => ("cost", entry.stated_cost),
        _ => ("length", entry.stated.map(Cost::from)),
    };
    let (least, found) = match column {
        "cost" => outcome.range(),
        _ => (outcome.lower_bound.into(), outcome.length().map(Cost::from)),
    };
    Some(match (stated, found) {
        _ if entry.has_other_rules => (
            Exit::BadInput,
            format!(
                ": the file's {column} is for its own metric, colours and costs, which a flag has replaced"
            ),
        ),
        (None, Some(found)) if entry.is_marked_unsolvable => {
            (Exit::Failed, format!(": the file says unsolvable, and the search found {found}"))
        }
        (None, Some(_)) => (
            Exit::BadInput,
            format!(" needs a {column} column, and this line has no {column}; see --columns"),
        ),
        (Some(stated), found) if !found.is_some_and(|found| agrees(stated, found)) => {
            (Exit::Failed, against(stated, (least, found), outcome))
        }
        _ => return None,
    })
}

/// A file may have rounded a cost to the decimals that it gives, but not to a whole number.
fn agrees(stated: Cost, found: Cost) -> bool {
    let decimals = stated.to_string().split_once('.').map(|(_, decimals)| decimals.len() as i32);
    let rounding = decimals.map_or(0.0, |decimals| 0.5 * 0.1_f64.powi(decimals));
    (stated.0 - found.0).abs() <= rounding + 1e-10 * found.0
}

/// Only what is proved speaks against a file.
fn against(stated: Cost, (least, found): (Cost, Option<Cost>), outcome: &Outcome) -> String {
    let found = match found {
        _ if outcome.answer == Answer::Unsolvable => "no solution".into(),
        Some(found) if outcome.is_optimal() || found < stated => found.to_string(),
        _ if stated < least => format!("at least {least}"),
        _ => {
            return format!(
                " is not settled: the search ended before it reached the file's {stated}"
            );
        }
    };
    format!(": the file says {stated}, and the search found {found}")
}

/// A warning if the file's length cannot be right for the goal, going by the bounds known so far.
pub fn goal_warning(
    entry: &InputBoard,
    lower_bound: Length,
    best: Option<Length>,
) -> Option<String> {
    let own = &entry.problem.puzzle;
    let stated = entry.stated.filter(|_| !entry.has_other_rules && own.costs().is_none())?;
    let allows = |puzzle: &Puzzle| {
        let fits_manhattan =
            || stated >= puzzle.manhattan() && stated.0 % 2 == puzzle.manhattan().0 % 2;
        puzzle.is_solvable() && (!puzzle.is_plain() || fits_manhattan())
    };
    if allows(own) && stated >= lower_bound && best.is_none_or(|best| stated <= best) {
        return None;
    }
    // Under other rules nothing but solvability tells one goal from another.
    let others = named_goals(&entry.problem, |puzzle| {
        (puzzle.is_plain() || !own.is_solvable()) && puzzle != own && allows(puzzle)
    });
    let advice = others.map(|names| format!("; try --goal {names}")).unwrap_or_default();
    let (origin, goal) = (&entry.origin, shown(&goal_and_rules(&entry.problem)));
    Some(format!("{origin}: the file's length {stated} cannot be right for goal {goal}{advice}"))
}

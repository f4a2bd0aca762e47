//! Holding results against the lengths that a file states.

use crate::cli::common::{Exit, shown};
use crate::cli::tilestar::input::InputBoard;
use crate::cli::tilestar::results::{goal_and_rules, named_goals};
use crate::{Answer, Length, Outcome, Puzzle};

/// What `--check` has against a result: its exit code, and the words after the flag's name.
pub fn objection(entry: &InputBoard, outcome: &Outcome) -> Option<(Exit, String)> {
    Some(match (entry.stated, outcome.length()) {
        _ if entry.has_other_rules => (
            Exit::BadInput,
            ": the file's length is for its own metric and colours, which a flag has replaced"
                .into(),
        ),
        (None, Some(found)) if entry.is_marked_unsolvable => {
            (Exit::Failed, format!(": the file says unsolvable, and the search found {found}"))
        }
        (None, Some(_)) => (
            Exit::BadInput,
            " needs a length column, and this line has no length; see --columns".into(),
        ),
        (Some(stated), found) if found != Some(stated) => (Exit::Failed, against(stated, outcome)),
        _ => return None,
    })
}

/// Only what is proved speaks against a file's length.
fn against(stated: Length, outcome: &Outcome) -> String {
    let found = match outcome.length() {
        _ if outcome.answer == Answer::Unsolvable => "no solution".into(),
        Some(length) if outcome.is_optimal() || length < stated => length.to_string(),
        _ if stated < outcome.lower_bound => format!("at least {}", outcome.lower_bound),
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
    let (own, stated) = (&entry.problem.puzzle, entry.stated.filter(|_| !entry.has_other_rules)?);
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

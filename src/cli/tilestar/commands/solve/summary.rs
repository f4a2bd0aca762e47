//! The means and totals of a batch.

use std::fmt;

use crate::cli::common::counted;
use crate::{Answer, Outcome};

#[derive(Default)]
pub struct Summary {
    optimal: usize,
    unproved: usize,
    unsolvable: usize,
    /// Boards that were unreadable, or had no solution at a limit.
    pub failed: usize,
    /// The sums over the solved boards.
    length: u64,
    cost: Option<f64>,
    expanded: u64,
    generated: u64,
    seconds: f64,
}

impl Summary {
    pub fn add(&mut self, outcome: &Outcome) {
        match outcome.answer {
            Answer::Optimal(_) => self.optimal += 1,
            Answer::Unproved(_) => self.unproved += 1,
            Answer::Unsolvable => self.unsolvable += 1,
            _ => self.failed += 1,
        }
        if let Some(length) = outcome.length() {
            self.length += u64::from(length.0);
            if let Some(cost) = outcome.costs.and_then(|costs| costs.best) {
                *self.cost.get_or_insert_default() += cost.0;
            }
            self.expanded += outcome.expanded;
            self.generated += outcome.generated;
            self.seconds += outcome.time.as_secs_f64();
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { optimal, unproved, unsolvable, failed, .. } = *self;
        let solved = optimal + unproved;
        let boards = counted(solved + unsolvable + failed, "board");
        write!(
            f,
            "{boards}: {optimal} optimal, {unproved} unproved, {unsolvable} unsolvable, {failed} failed"
        )?;
        if solved == 0 {
            return Ok(());
        }
        write!(f, "\n{:<10}{:>18}{:>18}", "", "Mean", "Total")?;
        if let Some(total) = self.cost {
            write!(f, "\n{:<10}{:>18.6}{total:>18.6}", "Cost", total / solved as f64)?;
        }
        for (name, total) in
            [("Length", self.length), ("Expanded", self.expanded), ("Generated", self.generated)]
        {
            write!(f, "\n{name:<10}{:>18.2}{total:>18}", total as f64 / solved as f64)?;
        }
        write!(f, "\n{:<10}{:>18.6}{:>18.6}", "Seconds", self.seconds / solved as f64, self.seconds)
    }
}

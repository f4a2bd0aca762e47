//! The mean and the range of each value over the solvable boards of a batch.

use std::fmt;

use crate::Cost;
use crate::api::Evaluation;
use crate::cli::common::counted;

const NAMES: [&str; 7] =
    ["Hamming", "Manhattan", "Linear conflict", "Walking", "Tables (pdb)", "Expansions", "Seconds"];

#[derive(Default)]
pub struct EstimateSummary {
    solvable: usize,
    unsolvable: usize,
    pub failed: usize,
    tallies: [ValueTally; NAMES.len()],
}

#[derive(Default)]
struct ValueTally {
    count: usize,
    total: f64,
    least: f64,
    most: f64,
}

impl EstimateSummary {
    pub fn add(&mut self, is_solvable: bool, evaluation: &Evaluation) {
        if !is_solvable {
            self.unsolvable += 1;
            return;
        }
        self.solvable += 1;
        let [hamming, linear_conflict, walking] =
            evaluation.estimates.as_ref().map_or([None; 3], |it| {
                [Some(it.hamming), Some(it.linear_conflict), it.walking]
                    .map(|it| it.map(Cost::from))
            });
        let (manhattan, pdb) = evaluation.manhattan_and_pdb();
        let bounds = [hamming, manhattan, linear_conflict, walking, pdb].map(|it| Some(it?.0));
        let costs = evaluation.forecast.iter().flat_map(|it| [it.expansions, it.seconds]);
        for (tally, value) in self.tallies.iter_mut().zip(bounds.into_iter().chain(costs)) {
            value.into_iter().for_each(|value| tally.add(value));
        }
    }
}

impl ValueTally {
    fn add(&mut self, value: f64) {
        self.least = if self.count == 0 { value } else { self.least.min(value) };
        (self.count, self.total, self.most) =
            (self.count + 1, self.total + value, self.most.max(value));
    }
}

impl fmt::Display for EstimateSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let EstimateSummary { solvable, unsolvable, failed, tallies } = self;
        let boards = counted(solvable + unsolvable + failed, "board");
        write!(f, "{boards}: {solvable} solvable, {unsolvable} unsolvable, {failed} failed")?;
        if *solvable > 0 {
            write!(
                f,
                "\n{:<16}{:>9}{:>18}{:>18}{:>18}",
                "", "Boards", "Mean", "Least", "Greatest"
            )?;
        }
        for (name, tally) in NAMES.iter().zip(tallies).filter(|(_, tally)| tally.count > 0) {
            let ValueTally { count, total, least, most } = tally;
            let mean = total / *count as f64;
            write!(f, "\n{name:<16}{count:>9}{mean:>18.2}{least:>18.2}{most:>18.2}")?;
        }
        Ok(())
    }
}

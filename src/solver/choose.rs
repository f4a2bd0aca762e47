//! Choosing partitions from a pool by sampling, and putting a price on the result.

use std::sync::Arc;

use super::setting::{LoadedSetting, Setting};
use crate::board::{Length, Puzzle};
use crate::container::TableError;
use crate::heuristic::{Additive, Choice, expansion_cost};
use crate::ida::{Automaton, Root, Rules, Sample};
use crate::sys::{Isa, Stop, Stopped};

const MOST_ROUNDS: u64 = 12;
/// A choice is judged on a sample this many times as large as those that made it.
const APPRAISAL: usize = 4;

/// What an iteration would cost under some setting.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub size: f64,
    /// The size, weighted by the time of an expansion.
    pub cost: f64,
    /// The expansions that it took to find this out.
    pub expanded: u64,
}

/// The iteration to choose for, and how thoroughly.
pub(super) struct Chooser {
    pub bound: Length,
    pub population: usize,
    pub automaton: Arc<Automaton>,
    pub isa: Isa,
    pub stop: Stop,
    /// If not, all partitions are taken.
    pub may_choose: bool,
}

impl Chooser {
    pub fn appraise(&self, root: &Root<'_>) -> Result<Appraisal, Stopped> {
        let sample =
            Sample::take(root, self.bound, APPRAISAL * self.population, MOST_ROUNDS, &self.stop)?;
        let (size, each) = (sample.size(), expansion_cost(&root.rules().additive().patterns));
        Ok(Appraisal { size, cost: size * each, expanded: sample.expanded() })
    }

    /// The best setting for one direction. `pool` is for the goal of that direction.
    pub fn choose(
        &self,
        pool: &Additive,
        puzzle: &Puzzle,
        reversed: bool,
    ) -> Result<(LoadedSetting, Appraisal), TableError> {
        let puzzle = &if reversed { puzzle.reversed() } else { puzzle.clone() };
        let (chosen, expanded) = match self.may_choose {
            true => self.choose_by_sampling(pool, puzzle)?,
            false => ((0..pool.partitions.len()).collect(), 0),
        };
        let rules = self.rules(pool, &chosen);
        let appraisal = self.appraise(&Root::new(&rules, puzzle)?)?;
        let partitions = rules.additive().partitions.clone();
        let setting = Setting { reversed, partitions, automaton_depth: self.automaton.depth() };
        Ok((
            LoadedSetting { setting, rules },
            Appraisal { expanded: appraisal.expanded + expanded, ..appraisal },
        ))
    }

    /// Samples the tree under the partitions so far, adds those that cut it most, and repeats.
    /// Also returns the expansions that this took.
    fn choose_by_sampling(
        &self,
        pool: &Additive,
        puzzle: &Puzzle,
    ) -> Result<(Vec<usize>, u64), TableError> {
        let (mut choice, mut expanded) = (Choice::new(pool, &puzzle.homes(), self.isa)?, 0);
        for round in 0..MOST_ROUNDS {
            // The pool's first partition gives the first sample, and must then earn its place.
            let rules = self.rules(pool, if round == 0 { &[0] } else { &choice.chosen });
            let root = Root::new(&rules, puzzle)?;
            let sample = Sample::take(&root, self.bound, self.population, round, &self.stop)?;
            expanded += sample.expanded();
            if sample.expanded() == 0 {
                break;
            }
            if !choice.extend(&sample.into_trees(), self.bound, &self.stop)? && round > 0 {
                break;
            }
        }
        Ok((if choice.chosen.is_empty() { vec![0] } else { choice.chosen }, expanded))
    }

    fn rules(&self, pool: &Additive, chosen: &[usize]) -> Rules {
        Rules::new(pool.subset(chosen), self.automaton.clone(), self.isa)
    }
}

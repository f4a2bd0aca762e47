//! Choosing partitions from a pool by sampling, and putting a price on the result.

use crate::board::{Length, Puzzle};
use crate::container::TableError;
use crate::heuristic::{Additive, Choice, expansion_cost};
use crate::search::Sample;
use crate::search::kernel::{Pruning, Root, Rules};
use crate::solver::engine::LoadedSetting;
use crate::sys::{Isa, Stop, Stopped};

const MOST_ROUNDS: u64 = 12;
/// A choice is judged on a sample this many times as large as those that made it.
const APPRAISAL: usize = 4;

/// What one direction has to choose from.
pub(super) struct Direction {
    pub reversed: bool,
    pub pool: Additive,
    pub pruning: Pruning,
}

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
    pub isa: Isa,
    pub stop: Stop,
    /// If not, all partitions are taken.
    pub may_choose: bool,
}

impl Chooser {
    pub fn appraise(&self, root: &Root<'_>) -> Result<Appraisal, Stopped> {
        let sample =
            Sample::take(root, self.bound, APPRAISAL * self.population, MOST_ROUNDS, &self.stop)?;
        let (size, rules) = (sample.size(), root.rules());
        let each = expansion_cost(&rules.additive().patterns, rules.pruning().walking.is_some());
        Ok(Appraisal { size, cost: size * each, expanded: sample.expanded() })
    }

    /// The best setting for one direction.
    pub fn choose(
        &self,
        direction: &Direction,
        puzzle: &Puzzle,
    ) -> Result<(LoadedSetting, Appraisal), TableError> {
        let &Direction { reversed, ref pool, .. } = direction;
        let puzzle = &if reversed { puzzle.reversed() } else { puzzle.clone() };
        let (chosen, expanded) = match self.may_choose {
            true => self.choose_by_sampling(direction, puzzle)?,
            false => ((0..pool.partitions.len()).collect(), 0),
        };
        let rules = self.rules(direction, &chosen);
        let appraisal = self.appraise(&Root::new(&rules, puzzle)?)?;
        Ok((
            LoadedSetting::of_rules(rules, reversed),
            Appraisal { expanded: appraisal.expanded + expanded, ..appraisal },
        ))
    }

    /// Samples the tree under the partitions so far, adds those that cut it most, and repeats.
    /// Also returns the expansions that this took.
    fn choose_by_sampling(
        &self,
        direction: &Direction,
        puzzle: &Puzzle,
    ) -> Result<(Vec<usize>, u64), TableError> {
        let has_walking = direction.pruning.walking.is_some();
        let mut choice = Choice::new(&direction.pool, &puzzle.homes(), has_walking, self.isa)?;
        let mut expanded = 0;
        for round in 0..MOST_ROUNDS {
            // The pool's first partition gives the first sample, and must then earn its place.
            let rules = self.rules(direction, if round == 0 { &[0] } else { &choice.chosen });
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

    fn rules(&self, direction: &Direction, chosen: &[usize]) -> Rules {
        Rules::new(direction.pool.subset(chosen), direction.pruning.clone(), self.isa)
    }
}

//! Adding up what files cost.

use std::collections::BTreeSet;
use std::time::Duration;

use super::holdings::Holdings;
use super::kinds;
use super::plan::BuildPlan;
use crate::container::Label;

const TIME_A_FILE: Duration = Duration::from_millis(2);

/// The files, with those that they cannot be used without.
pub(super) fn with_graphs(labels: impl IntoIterator<Item = Label>) -> BTreeSet<Label> {
    labels.into_iter().flat_map(|label| kinds::graph_of(label).into_iter().chain([label])).collect()
}

/// A plan that grows a few files at a time.
pub(crate) struct Tally<'s> {
    holdings: &'s Holdings,
    /// Whether even the files that are not worth storing go to disk.
    stores_all: bool,
    counted: BTreeSet<Label>,
    pub plan: BuildPlan,
}

impl<'s> Tally<'s> {
    pub(super) fn new(holdings: &'s Holdings, stores_all: bool) -> Tally<'s> {
        Tally { holdings, stores_all, counted: BTreeSet::new(), plan: BuildPlan::default() }
    }

    /// The plan if these files were added.
    pub fn plan_with(&self, labels: impl IntoIterator<Item = Label>) -> BuildPlan {
        let mut plan = self.plan;
        for &label in with_graphs(labels).difference(&self.counted) {
            plan.tables += kinds::tables_in(label);
            if let Some(size) = self.holdings.size_if_ready(label) {
                plan.total_disk = plan.total_disk + size;
                continue;
            }
            let (size, (time, memory)) = kinds::cost(label, |it| self.holdings.graph_size(it));
            plan.missing += kinds::tables_in(label);
            plan.total_disk = plan.total_disk + size;
            plan.peak_memory = plan.peak_memory.max(memory);
            plan.time += time;
            if self.stores_all || kinds::is_worth_storing(label) {
                plan.new_disk = plan.new_disk + size;
                plan.time += TIME_A_FILE;
            }
        }
        plan
    }

    pub fn add(&mut self, labels: impl IntoIterator<Item = Label> + Clone) {
        self.plan = self.plan_with(labels.clone());
        self.counted.append(&mut with_graphs(labels));
    }
}

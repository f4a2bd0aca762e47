//! Adding up what tables cost.

use std::collections::BTreeSet;
use std::time::Duration;

use super::holdings::Holdings;
use super::plan::BuildPlan;
use crate::container::{Kind, Label};
use crate::pdb::index::Graph;
use crate::pdb::table::TableId;
use crate::sys::parallel;

/// What one thread gets through, on the slow side, so that estimates err towards caution.
const ENTRIES_A_SECOND: f64 = 200e6;
const BLOCKS_A_SECOND: f64 = 1.5e6;

/// A plan that grows a few tables at a time.
pub(crate) struct Tally<'s> {
    holdings: &'s Holdings,
    counted: BTreeSet<Label>,
    pub plan: BuildPlan,
}

impl<'s> Tally<'s> {
    pub fn new(holdings: &'s Holdings) -> Tally<'s> {
        Tally { holdings, counted: BTreeSet::new(), plan: BuildPlan::default() }
    }

    fn uncounted(&self, tables: impl IntoIterator<Item = TableId>) -> BTreeSet<Label> {
        let files = tables.into_iter().flat_map(|id| [id.0, id.graph_label()]);
        files.filter(|label| !self.counted.contains(label)).collect()
    }

    /// The plan if these tables were added.
    pub fn plan_with(&self, tables: impl IntoIterator<Item = TableId>) -> BuildPlan {
        // Writing the files does not get faster with more threads.
        let threads = parallel::threads().min(8) as f64;
        let time = |work: u64, rate: f64| Duration::from_secs_f64(work as f64 / rate / threads);
        let mut plan = self.plan;
        for label in self.uncounted(tables) {
            let is_table = label.kind == Kind::Table;
            plan.tables += usize::from(is_table);
            if let Some(size) = self.holdings.size_if_ready(&label) {
                plan.add_file(size, None);
                continue;
            }
            let counts = self.holdings.graph_size(Graph::label(label.shape, label.size));
            let (blocks, orders) = (counts.blocks as u64, counts.orders as u64);
            let walk = time(blocks + orders, BLOCKS_A_SECOND);
            if is_table {
                let time = walk + time(blocks * orders, ENTRIES_A_SECOND);
                plan.add_file(counts.table_bytes(), Some((time, counts.generator_bytes())));
                plan.missing += 1;
            } else {
                plan.add_file(counts.graph_bytes(), Some((walk, counts.graph_bytes())));
            }
        }
        plan
    }

    pub fn add(&mut self, tables: impl IntoIterator<Item = TableId> + Clone) {
        self.plan = self.plan_with(tables.clone());
        self.counted.append(&mut self.uncounted(tables));
    }
}

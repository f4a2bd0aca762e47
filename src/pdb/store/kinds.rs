//! All that the store must know about each kind of file. A new kind gets an arm in each function.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::job::Job;
use crate::container::{Blob, Damage, FileKind, Label, MAX_WALKING_SIDE, TableError};
use crate::pdb::automaton::Automaton;
use crate::pdb::colours::ColourTable;
use crate::pdb::costs::CostTable;
use crate::pdb::generate::generate;
use crate::pdb::index::{Graph, GraphSize};
use crate::pdb::quads::Quads;
use crate::pdb::table::Pdb;
use crate::pdb::verify::has_right_distances;
use crate::pdb::walking::WalkingTable;
use crate::sys::{ByteSize, parallel};

/// What one thread gets through, on the slow side, so that estimates err towards caution.
const ENTRIES_A_SECOND: f64 = 200e6;
const BLOCKS_A_SECOND: f64 = 1.5e6;
/// A smaller colour table is built faster than it could be stored.
const LEAST_STORED: ByteSize = ByteSize(1 << 20);
/// The same goes for the quads of a board of up to so many cells.
const SMALL_FRAME: usize = 25;
/// And for its cost tables.
const SMALL_COST_FRAME: usize = 9;

/// A file's body as the type of its kind.
pub(super) type Contents = Arc<dyn Any + Send + Sync>;

/// The graph of a pattern table, which must be loaded before it.
pub(super) fn graph_of(label: Label) -> Option<Label> {
    matches!(label.kind, FileKind::Table | FileKind::Costs)
        .then(|| Graph::label(label.shape, label.size))
}

pub(super) fn is_worth_storing(label: Label) -> bool {
    match label.kind {
        FileKind::Costs => label.shape.area() > SMALL_COST_FRAME && label.size > 4,
        FileKind::Automaton | FileKind::CostAutomaton => label.size > Automaton::UNDO_ONLY,
        FileKind::Quads => label.shape.area() > SMALL_FRAME,
        FileKind::Colours => ColourTable::size(label) >= LEAST_STORED,
        FileKind::Walking => label.shape.height() == MAX_WALKING_SIDE && label.shape.width() > 2,
        FileKind::Table | FileKind::Graph | FileKind::Checkpoint | FileKind::Part => true,
    }
}

/// How many tables users are told that the file holds.
pub(super) fn tables_in(label: Label) -> usize {
    match label.kind {
        FileKind::Table | FileKind::Colours | FileKind::Walking | FileKind::Costs => 1,
        FileKind::Quads => Quads::count(label),
        FileKind::Graph
        | FileKind::Automaton
        | FileKind::CostAutomaton
        | FileKind::Checkpoint
        | FileKind::Part => 0,
    }
}

/// The file's size, and the time and the memory that building it takes.
pub(super) fn cost(
    label: Label,
    graph_size: impl Fn(Label) -> GraphSize,
) -> (ByteSize, (Duration, ByteSize)) {
    // Writing the files does not get faster with more threads.
    let threads = parallel::threads().min(8) as f64;
    let time = |work: f64, rate: f64| Duration::from_secs_f64(work / rate / threads);
    let walk = |graph: GraphSize| time((graph.blocks + graph.orders) as f64, BLOCKS_A_SECOND);
    match label.kind {
        FileKind::Graph => {
            let graph = graph_size(label);
            (graph.graph_bytes(), (walk(graph), graph.graph_bytes()))
        }
        FileKind::Table => {
            let graph = graph_size(Graph::label(label.shape, label.size));
            let filling = time(graph.blocks as f64 * graph.orders as f64, ENTRIES_A_SECOND);
            (graph.table_bytes(), (walk(graph) + filling, graph.generator_bytes()))
        }
        FileKind::Costs => CostTable::cost(graph_size(Graph::label(label.shape, label.size))),
        FileKind::Automaton | FileKind::CostAutomaton => Automaton::cost(label),
        FileKind::Quads => (Quads::size(label), Quads::cost(label)),
        FileKind::Colours => (ColourTable::size(label), ColourTable::cost(label)),
        FileKind::Walking => WalkingTable::cost(label),
        FileKind::Checkpoint | FileKind::Part => Default::default(),
    }
}

/// `progress` hears the share done.
pub(super) fn build(
    label: Label,
    graph: Option<&Graph>,
    job: &Job<'_>,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Blob, TableError> {
    let Job { stop, isa, .. } = job;
    match (label.kind, graph) {
        (FileKind::Table, Some(graph)) => generate(label, graph, *isa, stop, progress),
        (FileKind::Graph, _) => Graph::build(label.shape, label.size, stop),
        (FileKind::Costs, Some(graph)) => CostTable::build(label, graph, *isa, stop, progress),
        (FileKind::Automaton | FileKind::CostAutomaton, _) => Automaton::build(label, stop),
        (FileKind::Quads, _) => Quads::build(label, stop, progress),
        (FileKind::Colours, _) => ColourTable::build(label, *isa, stop, progress),
        (FileKind::Walking, _) => WalkingTable::build(label, *isa, stop, progress),
        (FileKind::Table | FileKind::Costs | FileKind::Checkpoint | FileKind::Part, _) => {
            unreachable!("nothing asks for it")
        }
    }
}

/// Checks what searches rely on in a body, and gives it its type.
pub(super) fn interpret(blob: Blob, graph: Option<Arc<Graph>>) -> Result<Contents, Damage> {
    Ok(match (blob.label.kind, graph) {
        (FileKind::Table, Some(graph)) => Arc::new(Pdb::new(blob, graph)?),
        (FileKind::Graph, _) => Arc::new(Graph::new(blob)?),
        (FileKind::Costs, Some(graph)) => Arc::new(CostTable::new(blob, graph)?),
        (FileKind::Automaton | FileKind::CostAutomaton, _) => Arc::new(Automaton::new(blob)?),
        (FileKind::Quads, _) => Arc::new(Quads::new(blob)?),
        (FileKind::Colours, _) => Arc::new(ColourTable::new(blob)?),
        (FileKind::Walking, _) => Arc::new(WalkingTable::new(blob)?),
        (FileKind::Table | FileKind::Costs | FileKind::Checkpoint | FileKind::Part, _) => {
            return Err(Damage::Mislabelled);
        }
    })
}

/// The deep check. Distances are recomputed by another route than the one that built them.
pub(super) fn is_as_recomputed(blob: Blob, graph: Option<Arc<Graph>>) -> Result<bool, TableError> {
    Ok(match (blob.label.kind, graph) {
        (FileKind::Table, Some(graph)) => {
            Pdb::new(blob, graph).is_ok_and(|it| has_right_distances(&it))
        }
        (FileKind::Costs, Some(graph)) => {
            CostTable::new(blob, graph).is_ok_and(|it| it.has_right_entries())
        }
        (FileKind::Graph | FileKind::Automaton | FileKind::CostAutomaton, _) => {
            build(blob.label, None, &Job::silent(), &|_| ())?.body() == blob.body()
        }
        (FileKind::Quads, _) => Quads::new(blob).is_ok_and(|quads| quads.has_right_entries()),
        (FileKind::Colours, _) => {
            ColourTable::new(blob).is_ok_and(|table| table.recount().is_some())
        }
        (FileKind::Walking, _) => {
            WalkingTable::new(blob).is_ok_and(|table| table.has_right_entries())
        }
        (FileKind::Table | FileKind::Costs, None) => false,
        (FileKind::Checkpoint | FileKind::Part, _) => true,
    })
}

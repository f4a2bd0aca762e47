//! Tables against a plain search over placements, and against published counts.

use std::collections::{HashMap, VecDeque};

use super::generate::generate;
use super::index::Graph;
use super::pattern::Pattern;
use super::store::{Job, TableStore};
use super::table::Pdb;
use super::verify::has_right_distances;
use crate::board::{Board, CellSet, Geometry, Goal, Length, Shape, Tile};
use crate::container::{Blob, Draft, Label, TableError};
use crate::reference;
use crate::sys::{Isa, Level, Stop, Workers};

/// The cells of the pattern's tiles, then that of the blank.
type Cells = Vec<usize>;

/// Breadth-first search in which only the pattern's tiles cost a move.
fn plain_distances(goal: &Board, tiles: &[Tile]) -> HashMap<Cells, u32> {
    let (width, homes) = (goal.shape().width(), goal.cells_of_tiles());
    let start = tiles.iter().chain([&Tile::BLANK]).map(|tile| homes[tile.index()].index());
    let mut queue = VecDeque::from([(start.collect::<Cells>(), 0)]);
    let mut distances = HashMap::new();
    while let Some((placement, distance)) = queue.pop_front() {
        if distances.contains_key(&placement) {
            continue;
        }
        let blank = placement[tiles.len()];
        let is_beside = |&cell: &usize| {
            (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
        };
        for cell in (0..homes.len()).filter(is_beside) {
            let mut next = placement.clone();
            next[tiles.len()] = cell;
            match placement.iter().position(|&taken| taken == cell) {
                Some(tile) => {
                    next[tile] = blank;
                    queue.push_back((next, distance + 1));
                }
                None => queue.push_front((next, distance)),
            }
        }
        distances.insert(placement, distance);
    }
    distances
}

fn board_with(shape: Shape, tiles: &[Tile], placement: &Cells) -> Board {
    let mut others = (1..shape.area() as u16).filter(|&tile| !tiles.contains(&Tile(tile)));
    let tile_on = |cell| match placement.iter().position(|&taken| taken == cell) {
        Some(index) => tiles.get(index).map_or(0, |tile| tile.0),
        None => others.next().unwrap(),
    };
    Board::new(shape, (0..shape.area()).map(tile_on)).unwrap()
}

#[test]
fn small_tables_equal_a_plain_search_entry_for_entry() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let mut rng = fastrand::Rng::with_seed(1);
    let cases = [
        ("2x2", 1..=3),
        ("3x2", 1..=5),
        ("2x4", 4..=7),
        ("3x3", 5..=7),
        ("4x3", 4..=4),
        ("4x4", 3..=3),
        ("12x2", 2..=2),
        ("5x5", 2..=2),
    ];
    for (shape, sizes) in cases {
        for (goal, size) in reference::goals(shape).iter().zip(sizes.cycle()) {
            let mut tiles: Vec<Tile> = (1..goal.shape().area() as u16).map(Tile).collect();
            rng.shuffle(&mut tiles);
            tiles.truncate(size);
            let table = store.pattern_table(goal, &tiles, &Job::silent()).unwrap();
            let distances = plain_distances(goal, &tiles);
            for (placement, &distance) in &distances {
                let board = board_with(goal.shape(), &tiles, placement);
                assert_eq!(table.value(&board).unwrap(), Length(distance), "{tiles:?} on {board}");
            }
            assert_eq!(table.histogram().len() as u32, distances.values().max().unwrap() + 1);
        }
    }
}

#[test]
fn a_table_of_all_tiles_leaves_out_the_unreachable_half() {
    let folder = tempfile::tempdir().unwrap();
    let goal = Goal::Last.board("3x3".parse().unwrap()).unwrap();
    let tiles: Vec<Tile> = (1..9).map(Tile).collect();
    let table =
        TableStore::new(folder.path()).pattern_table(&goal, &tiles, &Job::silent()).unwrap();
    assert_eq!(table.histogram().iter().sum::<u64>(), 181_440);
    for (board, distance) in reference::distances(&goal) {
        assert_eq!(table.value(&board).unwrap(), distance);
    }
    let swapped = "2 1 3/4 5 6/7 8 0".parse().unwrap();
    assert!(matches!(table.value(&swapped), Err(TableError::Unreachable)));
}

#[test]
fn a_five_by_five_table_has_the_counts_of_clauseckers_generator() {
    let folder = tempfile::tempdir().unwrap();
    let goal = Goal::First.board("5x5".parse().unwrap()).unwrap();
    let tiles = [13, 14, 18, 19, 23, 24].map(Tile);
    let table =
        TableStore::new(folder.path()).pattern_table(&goal, &tiles, &Job::silent()).unwrap();
    let published = [
        1, 5, 22, 103, 397, 1385, 4320, 12651, 34384, 88761, 213419, 482235, 1009584, 1964433,
        3538326, 5890359, 9042318, 12705389, 16327060, 19118948, 20512342, 20216127, 18447110,
        15659774, 12377348, 9116498, 6200945, 3895004, 2216440, 1135170, 508256, 202524, 65498,
        16890, 3350, 624,
    ];
    assert_eq!(table.histogram(), published);
}

fn graph_and_label(shape: &str, cells: CellSet) -> (Graph, Label) {
    let grid = Geometry::new(shape.parse().unwrap());
    let label = Pattern::new(&grid, crate::board::Cell(0), cells).table;
    (Graph::new(Graph::build(label.shape, cells.len(), &Stop::default()).unwrap()).unwrap(), label)
}

fn generated(label: Label, graph: &Graph, isa: Isa) -> Blob {
    generate(label, graph, isa, &Stop::default(), &|_| {}).unwrap()
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_instructions() {
    let build = |threads, isa| {
        Workers::start(std::num::NonZeroUsize::new(threads)).unwrap().run(|| {
            let (graph, label) = graph_and_label("4x4", CellSet(0b1100_1100_1100_0000));
            generated(label, &graph, isa).body().to_vec()
        })
    };
    let expected = build(1, Isa::at_most(Level::Portable));
    for threads in [1, 2, 9] {
        assert!(Isa::all().all(|isa| build(threads, isa) == expected), "{threads} threads");
    }
}

#[test]
fn the_deep_check_finds_a_wrong_bit_under_a_right_checksum() {
    let (graph, label) = graph_and_label("3x4", CellSet(0b111_011_000_000));
    let (counts, graph) = (graph.counts, std::sync::Arc::new(graph));
    let body = generated(label, &graph, Isa::best()).body().to_vec();
    let passes = |body: &[u8]| {
        let blob = Draft::with_body(label, body).unwrap().seal();
        has_right_distances(&Pdb::new(blob, graph.clone()).unwrap())
    };
    assert!(passes(&body));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let bit = rng.usize(..counts.orders) * counts.row_bits() + rng.usize(..counts.blocks);
        let mut wrong = body.clone();
        wrong[bit / 8] ^= 1 << (bit % 8);
        assert!(!passes(&wrong), "bit {bit}");
    }
}

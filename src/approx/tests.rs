use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::board::{Board, Colours, Goal, Length, RandomBoards, Shape, SlideMetric};
use crate::pdb::Quads;
use crate::search::classic::{Budget, Ends, breadth_first};
use crate::sys::{ByteSize, Isa, Workers};

fn random_puzzles(shape: &str, goal: &Goal) -> impl Iterator<Item = Puzzle> {
    let goal = goal.board(shape.parse().unwrap()).unwrap();
    RandomBoards::new(goal.clone(), Some(7))
        .map(move |start| Puzzle::new(start, &Goal::Board(goal.clone())).unwrap())
}

/// The lengths that are announced until one is `enough`, which must come.
fn lengths_down_to(enough: Length, puzzle: &Puzzle, isa: Isa, memory: ByteSize) -> Vec<Length> {
    let stop = &Stop::default().within(Duration::from_secs(60));
    let tables = &Quads::of(scoring_frame(puzzle.shape()));
    let first = quick(puzzle, stop).unwrap();
    assert!(puzzle.is_solved_by(&first));
    let heard = Mutex::new(vec![puzzle.metric().length(&first)]);
    let listen = |moves: &[Move]| {
        assert!(puzzle.is_solved_by(moves), "{puzzle:?}");
        heard.lock().unwrap().push(puzzle.metric().length(moves));
    };
    let record = BestSoFar::new(first, puzzle, enough, &listen);
    let workers = Workers::start(std::num::NonZeroUsize::new(2)).unwrap();
    workers.run(|| improve(puzzle, BeamResources { tables, memory, isa, stop }, &record));
    assert!(!stop.is_due() && puzzle.metric().length(&record.moves()) <= enough, "{puzzle:?}");
    heard.into_inner().unwrap()
}

fn reaches(enough: Length, puzzle: &Puzzle) {
    let lengths = lengths_down_to(enough, puzzle, Isa::best(), ByteSize(1 << 28));
    assert!(lengths.is_sorted_by(|earlier, later| earlier > later), "{lengths:?}");
}

fn times_manhattan(puzzle: &Puzzle, ratio: f32) -> Length {
    Length((puzzle.manhattan().0 as f32 * ratio) as u32)
}

#[test]
fn beams_come_near_the_manhattan_distance_for_any_goal() {
    for (shape, ratio) in [("6x6", 1.6), ("5x8", 1.65), ("8x5", 1.65), ("9x9", 1.65)] {
        for goal in [Goal::Last, Goal::First, Goal::Snail] {
            let puzzle = random_puzzles(shape, &goal).next().unwrap();
            reaches(times_manhattan(&puzzle, ratio), &puzzle);
        }
    }
}

#[test]
fn narrow_and_large_boards_go_by_stages() {
    for (shape, ratio) in [("2x20", 3.2), ("30x3", 2.1), ("15x15", 1.75)] {
        let puzzle = random_puzzles(shape, &Goal::Last).next().unwrap();
        reaches(times_manhattan(&puzzle, ratio), &puzzle);
    }
}

#[test]
fn sweeps_alone_shorten_a_constructed_path_on_any_board() {
    for shape in ["2x30", "7x7", "25x6", "14x14"] {
        for puzzle in under_all_rules(random_puzzles(shape, &Goal::Snail).next().unwrap()) {
            let (stop, metric) = (&Stop::default(), puzzle.metric());
            let first = quick(&puzzle, stop).unwrap();
            let enough = Length(metric.length(&first).0 * 19 / 20);
            let record = BestSoFar::new(first, &puzzle, enough, &|_| ());
            let tables = &Quads::of(scoring_frame(puzzle.shape()));
            let resources =
                BeamResources { tables, memory: ByteSize(1 << 28), isa: Isa::best(), stop };
            Rounds::new(&puzzle, resources, &record).shorten_ending();
            assert!(
                puzzle.is_solved_by(&record.moves()) && metric.length(&record.moves()) <= enough,
                "{puzzle:?}"
            );
        }
    }
}

fn under_all_rules(puzzle: Puzzle) -> [Puzzle; 4] {
    let coloured = puzzle.clone().with_colours(&Colours::Fringe).unwrap();
    let multi = |puzzle: &Puzzle| puzzle.clone().with_metric(SlideMetric::MultiTile);
    [multi(&puzzle), multi(&coloured), puzzle, coloured]
}

#[test]
fn beams_come_near_the_optimum_of_a_small_board_under_all_rules() {
    for puzzle in random_puzzles("3x3", &Goal::Last).take(3).flat_map(under_all_rules) {
        let optimum =
            breadth_first::solve(&puzzle, Ends::Start, &Budget::unlimited()).lower_bound.length();
        reaches(if puzzle.has_twins() { optimum + 6 } else { optimum }, &puzzle);
    }
}

#[test]
fn every_instruction_set_works_and_in_little_memory() {
    let puzzle = random_puzzles("6x6", &Goal::Last).next().unwrap();
    for isa in Isa::all() {
        let enough = times_manhattan(&puzzle, 1.7);
        assert!(lengths_down_to(enough, &puzzle, isa, ByteSize(1)).len() > 1);
    }
}

#[test]
fn a_board_that_only_colours_make_solvable_is_constructed() {
    for (width, height) in [(2, 2), (2, 3), (5, 4), (40, 40)] {
        let goal: Board = Goal::Last.board(Shape::new(width, height).unwrap()).unwrap();
        for mut start in RandomBoards::new(goal, Some(1)).take(4) {
            start.swap_two_tiles();
            for colours in [Colours::Rows, Colours::Columns, Colours::Fringe, Colours::Checkerboard]
            {
                let puzzle = Puzzle::new(start.clone(), &Goal::Last)
                    .unwrap()
                    .with_colours(&colours)
                    .unwrap();
                assert!(puzzle.is_solved_by(&quick(&puzzle, &Stop::default()).unwrap()));
            }
        }
    }
}

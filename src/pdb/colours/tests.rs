use super::*;
use crate::board::{Goal, Length, Puzzle};
use crate::container::{Draft, Label, MAX_CLASSES};
use crate::reference::Ruled;
use crate::sys::{Isa, Stop};

fn build(label: Label, isa: Isa) -> ColourTable {
    ColourTable::new(ColourTable::build(label, isa, &Stop::default(), &|_| ()).unwrap()).unwrap()
}

fn solved(shape: &str, metric: &str, colours: &str) -> Puzzle {
    let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
    let puzzle = Puzzle::new(goal, &Goal::Last).unwrap().with_metric(metric.parse().unwrap());
    puzzle.with_colours(&colours.parse().unwrap()).unwrap()
}

#[test]
fn a_table_is_exact_for_few_colours_and_a_bound_for_more() {
    for ruled in ["2x2", "2x3", "4x2", "2x4"].into_iter().flat_map(Ruled::all) {
        let puzzle = ruled.puzzle(ruled.distances.keys().next().unwrap());
        let colours = std::collections::BTreeSet::from_iter(puzzle.goal_colours()).len() - 1;
        for classes in 2..=MAX_CLASSES {
            for abstraction in abstractions(&puzzle, classes) {
                let table = build(abstraction.label, Isa::best());
                for (board, &distance) in ruled.distances.iter().step_by(37) {
                    let (arrangement, blank) =
                        abstraction.state(&ruled.puzzle(board).start_colours());
                    let found = Length(table.distance(arrangement, blank).unwrap().into());
                    assert!(
                        found == distance || (colours > classes && found < distance),
                        "{board}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_instruction_set_builds_the_table_that_a_plain_search_does() {
    for (shape, metric, colours, states) in [
        ("4x3", "mtm", "rows", 138_600),
        ("3x4", "stm", "fringe", 27_720),
        ("2x8", "mtm", "checkerboard", 102_960),
    ] {
        let label = abstractions(&solved(shape, metric, colours), MAX_CLASSES)[0].label;
        for isa in Isa::all() {
            assert_eq!(build(label, isa).recount().unwrap().iter().sum::<u64>(), states);
        }
    }
}

#[test]
fn any_flipped_bit_fails_the_recount() {
    let label = abstractions(&solved("3x2", "mtm", "columns"), MAX_CLASSES)[0].label;
    let whole = build(label, Isa::best()).blob.body().to_vec();
    for bit in 0..8 * whole.len() {
        let mut draft = Draft::new(label, whole.len()).unwrap();
        draft.body().copy_from_slice(&whole);
        draft.body()[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(ColourTable::new(draft.seal()).unwrap().recount(), None);
    }
}

#[test]
fn mirrored_goals_share_their_tables() {
    let labels = |shape: &str, goal: Goal| {
        let puzzle = Puzzle::new(goal.board(shape.parse().unwrap()).unwrap(), &goal).unwrap();
        let abstractions = abstractions(&puzzle.with_metric("mtm".parse().unwrap()), MAX_CLASSES);
        std::collections::BTreeSet::from_iter(
            abstractions.iter().map(|abstraction| abstraction.label),
        )
    };
    assert_eq!(labels("4x4", Goal::First), labels("4x4", Goal::Last));
    assert_eq!(labels("5x3", Goal::First), labels("5x3", Goal::Last));
}

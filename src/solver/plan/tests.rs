//! The step that each situation gets.

use std::time::Duration;

use super::*;
use crate::board::{Length, Move, Puzzle};
use crate::reference::goals;
use crate::search::LowerBound;
use crate::solver::engine::Improver;
use crate::solver::state::SearchState;

/// A 5×5 board with 100 proved, whose next iteration would take 7 million expansions.
fn hard() -> (SearchState, Findings, Resources) {
    let state = SearchState {
        proved: LowerBound::assumed(100),
        best: None,
        sizes: [0, 1_000_000],
        ..SearchState::new(&Puzzle::from(&goals("5x5")[0]))
    };
    let sizes = [(100, 7e6), (102, 50e6), (104, 350e6)].map(|(bound, size)| (Length(bound), size));
    let resources = Resources {
        threads: 2,
        own_threads: 2,
        time_left: None,
        last_bound: Length(u32::MAX),
        beam_room: 30_000,
        highest_bound: Length(300),
        is_two_way: false,
        improver: Improver::Beams,
        may_pass: true,
        most_tuned_work: f64::INFINITY,
        may_resume: true,
        may_add_walking: false,
        has_walking: false,
    };
    (state, Findings { sizes: sizes.to_vec(), ..Findings::default() }, resources)
}

/// Gives it a solution, after searches of this width.
fn solved_in(state: &mut SearchState, length: usize, width: usize) {
    (state.best, state.width, state.width_at_best) = (Some(vec![Move::Up; length]), width, 64);
}

#[test]
fn each_situation_has_its_step() {
    type Change = fn(&mut SearchState, &mut Resources);
    let iterate =
        |bound, expected| Step::Iterate { bound: Length(bound), expected, quota: Quota::ALL };
    let tune = |bound, work| Step::Tune { bound: Length(bound), work };
    let improve = |width| Step::Beam { width };
    let cases: [(&str, Change, Step); 22] = [
        (
            "a small iteration is run",
            |s, _| (s.proved, s.sizes) = (LowerBound::assumed(90), [0, 1000]),
            iterate(90, 7000.0),
        ),
        ("a hard board first gets some solution", |_, _| {}, improve(64)),
        ("a beam that found none widens", |s, _| s.width = 64, improve(256)),
        ("after too many of those, IDA* takes over", |s, _| s.width = 16_384, iterate(100, 7e6)),
        (
            "plain IDA* only iterates",
            |_, m| (m.improver, m.most_tuned_work) = (Improver::None, 0.0),
            iterate(100, 7e6),
        ),
        ("an unknown proof is sized", |s, _| solved_in(s, 110, 64), Step::Sample(Length(108))),
        ("narrow beams come before tuning", |s, _| solved_in(s, 106, 256), improve(1024)),
        ("a wide one gets a quick choice first", |s, _| solved_in(s, 106, 4096), tune(102, 15e6)),
        (
            "an iteration that is cheap beside the next beam comes first",
            |s, _| {
                solved_in(s, 106, 100_000);
                s.tuned_for = 50e6
            },
            iterate(100, 7e6),
        ),
        (
            "the last search takes what is left of its share",
            |s, _| {
                solved_in(s, 104, 20_000);
                s.tuned_for = 50e6
            },
            improve(58_823),
        ),
        (
            "a far larger proof is tuned for again",
            |s, _| {
                solved_in(s, 106, 400_000);
                s.tuned_for = 50e6
            },
            tune(104, 350e6),
        ),
        (
            "the proof skips the iteration below it",
            |s, _| {
                solved_in(s, 104, 60_000);
                s.tuned_for = 50e6
            },
            iterate(102, 50e6),
        ),
        (
            "but not after a recent improvement",
            |s, _| {
                solved_in(s, 104, 60_000);
                (s.tuned_for, s.width_at_best) = (50e6, 16_384)
            },
            iterate(100, 7e6),
        ),
        (
            "without passes, memory bounds the width",
            |s, m| {
                solved_in(s, 104, 16_384);
                (m.most_tuned_work, m.may_pass) = (0.0, false)
            },
            improve(30_000),
        ),
        (
            "the last search in a time limit takes all of it",
            |s, m| {
                solved_in(s, 106, 256);
                m.time_left = Some(Duration::from_millis(52))
            },
            improve(1800),
        ),
        (
            "walking distance is tried before partitions are chosen",
            |s, m| {
                solved_in(s, 106, 4096);
                m.may_add_walking = true
            },
            Step::AddWalking { bound: Length(102), work: 50e6 },
        ),
        (
            "with the proof out of reach, the bound gets its share",
            |s, m| {
                solved_in(s, 106, 16_384);
                (m.time_left, m.most_tuned_work) = (Some(Duration::from_secs(10)), 0.0)
            },
            Step::Iterate {
                bound: Length(100),
                expected: 7e6,
                quota: Quota::of_time(Duration::from_millis(1170)),
            },
        ),
        (
            "but no more than that",
            |s, m| {
                solved_in(s, 106, 16_384);
                (s.proved, s.sizes) = (LowerBound::assumed(102), [0, 7_000_000]);
                (m.time_left, m.most_tuned_work) = (Some(Duration::from_secs(10)), 0.0)
            },
            improve(30_000),
        ),
        (
            "a deep board gives its bound a larger share",
            |s, m| {
                solved_in(s, 106, 4096);
                (m.time_left, m.most_tuned_work) = (Some(Duration::from_secs(5)), 0.0);
                m.has_walking = true
            },
            Step::Iterate {
                bound: Length(100),
                expected: 7e6,
                quota: Quota::of_time(Duration::from_secs(3)),
            },
        ),
        (
            "and the rest to sweeps",
            |s, m| {
                solved_in(s, 106, 4096);
                (m.time_left, m.most_tuned_work) = (Some(Duration::from_secs(1)), 0.0);
                m.has_walking = true
            },
            Step::Shorten(Duration::from_secs(1)),
        ),
        (
            "a last bound stands in for the proof",
            |s, m| {
                solved_in(s, 110, 60_000);
                (m.last_bound, m.most_tuned_work) = (Length(100), 0.0)
            },
            iterate(100, 7e6),
        ),
        (
            "many threads do not wait for a choice that saves little",
            |s, m| {
                solved_in(s, 104, 60_000);
                m.threads = 128
            },
            iterate(102, 50e6),
        ),
    ];
    for (what, change, step) in cases {
        let (mut state, findings, mut resources) = hard();
        change(&mut state, &mut resources);
        assert_eq!(next_step(&state, &findings, &resources), step, "{what}");
    }
}

/// Plays a plan in turns for 100 s, in which no iteration ends. Returns the seconds of each step,
/// negative for proving.
fn turns(limit: Option<u64>, best: usize) -> Vec<i64> {
    let (mut state, mut findings, mut resources) = hard();
    (resources.improver, resources.most_tuned_work) = (Improver::InTurns, 0.0);
    solved_in(&mut state, best, 0);
    let (mut left, mut steps) = (Duration::from_secs(limit.unwrap_or(100)), Vec::new());
    while !left.is_zero() {
        resources.time_left = limit.map(|_| left);
        let (time, spent, sign) = match next_step(&state, &findings, &resources) {
            Step::Iterate { quota, .. } => (quota.time.min(left), &mut findings.proving_time, -1.0),
            Step::Shorten(time) => {
                findings.shortenings += 1;
                (time.min(left), &mut findings.shortening_time, 1.0)
            }
            step => panic!("{step:?}"),
        };
        (*spent, left) = (*spent + time, left - time);
        steps.push((sign * time.as_secs_f64()).round() as i64);
    }
    steps
}

#[test]
fn in_turns_the_time_goes_to_the_proof_only_if_that_is_within_reach() {
    assert_eq!(turns(Some(100), 140), [3, -5, 92]);
    assert_eq!(turns(Some(100), 110), [3, -5, 14, 78]);
    assert_eq!(turns(Some(100), 104), [3, -5, 14, -78]);
    assert!(turns(None, 140).ends_with(&[-1, 1, -13, 7, -77]));
}

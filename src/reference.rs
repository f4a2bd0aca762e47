//! Plain, slow answers for tests to compare with. They share no code with the searches.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::board::{Board, Goal, Length, Move, Puzzle, RandomBoards, Shape};

/// The named goals, and a shuffled one with the blank's home on the top edge.
pub(crate) fn goals(shape: &str) -> Vec<Board> {
    let shape: Shape = shape.parse().unwrap();
    let mut goals: Vec<Board> = Goal::NAMED.iter().map(|goal| goal.board(shape).unwrap()).collect();
    let mut shuffled = RandomBoards::new(goals[0].clone(), Some(7)).next().unwrap();
    for step in [Move::Up, Move::Left] {
        while shuffled.slide(step).is_some() {}
    }
    shuffled.slide(Move::Right);
    goals.push(shuffled);
    goals
}

pub(crate) fn puzzle(start: &Board, goal: &Board) -> Puzzle {
    Puzzle::new(start.clone(), &Goal::Board(goal.clone())).unwrap()
}

/// The distance of every board that reaches `goal`.
pub(crate) fn distances(goal: &Board) -> FxHashMap<Board, Length> {
    let mut distances = FxHashMap::from_iter([(goal.clone(), Length(0))]);
    let mut queue = VecDeque::from([(goal.clone(), Length(0))]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok()) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    distances
}

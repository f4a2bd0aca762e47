//! Hints for many boards: the easy ones side by side, a group to a thread.
//!
//! Once a board's distance `d` is proved, another first move keeps it exactly when the board after
//! it has a solution within `d` less its price. No such solution begins by going back, so that branch is left out.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::hint::{Hint, hint_board, neighbours};
use crate::board::{Length, Move, Puzzle};
use crate::search::kernel::Query;
use crate::solver::{
    Context, Control, Group, MOST_SIDE_BY_SIDE, Options, SearchState, SearchTree, SolveError,
    Solver, in_order, solve_board,
};

/// What one thread has made of a board.
struct HeadStart {
    state: SearchState,
    /// All of its optimal first moves, if those were easy too.
    slides: Option<Vec<Vec<Move>>>,
}

impl Solver {
    /// Gives [hints](Solver::hint) for many boards, and delivers them as
    /// [`solve_batch`](Solver::solve_batch) does its results.
    pub fn hint_batch(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        mut deliver: impl FnMut(usize, Result<Hint, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let options = &Options { all: false, ..options.clone() };
        let control = &control.unsaved();
        let context = self.context(options, control);
        let finish = |context: Context<'_>, puzzle: &Puzzle, head: Option<HeadStart>| match head {
            Some(HeadStart { state, slides: Some(slides) }) => {
                Ok(Hint::new(solve_board(context, puzzle, Some(state))?, slides, true))
            }
            head => hint_board(context, puzzle, head.map(|it| it.state)),
        };
        in_order(context, puzzles, find_first_moves, finish, &mut deliver)
    }
}

/// A first move that may keep a board's distance, and the puzzle that it leaves.
struct Rival {
    board: usize,
    slide: Vec<Move>,
    next: Puzzle,
    /// The distance that it must leave.
    rest: Length,
}

fn find_first_moves(Group { loaded, boards, stop }: Group<'_>) -> Vec<HeadStart> {
    let (mut heads, mut rivals) = (Vec::new(), Vec::new());
    for (board, (puzzle, state)) in boards.into_iter().enumerate() {
        let best = state.best.as_deref().filter(|_| state.is_proved());
        let known = best.map(|best| puzzle.metric().moves(best).next());
        if let Some(Some(known)) = known {
            // The kernel has found the first solution, so no earlier move begins one.
            let is_open =
                |slide: &[Move]| slide > known || (slide < known && loaded.additive().is_none());
            let open = neighbours(puzzle).filter(|(slide, _)| is_open(slide));
            rivals.extend(open.filter_map(|(slide, next)| {
                let rest = state.lower_bound().0.checked_sub(puzzle.measure(&slide) as u32)?;
                Some(Rival { board, slide, next, rest: Length(rest) })
            }));
        }
        let slides = known.map(|known| Vec::from_iter(known.map(<[Move]>::to_vec)));
        heads.push(HeadStart { state, slides });
    }
    let nexts = rivals.iter().map(|rival| &rival.next).collect_vec();
    let Ok(trees) = loaded.trees(&nexts, Default::default()) else { return Vec::new() };
    let (mut asked, mut queries) = (Vec::new(), Vec::new());
    for (rival, tree) in rivals.iter().zip(&trees) {
        let head = &mut heads[rival.board];
        let (bound, first) = (rival.rest, tree.tree().first_bound());
        if first > bound || loaded.is_exact() {
            head.note(rival, Some(first <= bound));
        } else if bound > tree.tree().highest_bound() {
            head.note(rival, None);
        } else {
            let not_first = Some(rival.slide[0].inverse());
            queries.push(Query { tree, bound, not_first, most: 2 * MOST_SIDE_BY_SIDE });
            asked.push(rival);
        }
    }
    for (rival, result) in asked.into_iter().zip(SearchTree::answer_all(&queries, &stop)) {
        let head = &mut heads[rival.board];
        head.state.count(result.effort);
        head.state.time += result.busy;
        let keeps = match result.solutions.first() {
            Some(path) => rival.next.is_solved_by(&path.0).then_some(true),
            None => result.left.is_empty().then_some(false),
        };
        head.note(rival, keeps);
    }
    heads
}

impl HeadStart {
    /// Takes in whether a move keeps the distance, or that this is not known.
    fn note(&mut self, rival: &Rival, keeps: Option<bool>) {
        match (&mut self.slides, keeps) {
            (Some(slides), Some(true)) => slides.push(rival.slide.clone()),
            (_, None) => self.slides = None,
            _ => {}
        }
    }
}

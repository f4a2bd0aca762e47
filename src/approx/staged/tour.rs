//! A tree of moves, stored as a walk round it.
//!
//! The beam's boards are the leaves. Walking the tour on one grid visits them all, so no board is
//! ever copied, and a node costs the same on 100×100 as on 5×5.

use super::grid::PaddedBoard;
use crate::board::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum TourKind {
    Leave,
    Leaf,
    Enter,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(2))]
struct TourToken {
    kind: TourKind,
    /// What the blank does, whether going down the tree or up. A leaf is one move down, which is
    /// taken back at once.
    step: Move,
}

impl TourToken {
    fn descent(self) -> isize {
        self.kind as isize - TourKind::Leaf as isize
    }
}

/// The paths from a grid's position to the leaves, which are all equally deep. An empty tour has
/// that position as its only leaf.
#[derive(Clone, Debug, Default)]
pub(super) struct Tour(Vec<TourToken>);

impl Tour {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn copy_from(&mut self, other: &Tour) {
        self.0.clone_from(&other.0);
    }

    /// Shows `visit` the grid at each leaf, and leaves it as it was.
    #[inline(always)]
    pub fn visit_leaves(&self, grid: &mut PaddedBoard, mut visit: impl FnMut(&PaddedBoard)) {
        if self.0.is_empty() {
            return visit(grid);
        }
        for token in &self.0 {
            grid.slide(token.step);
            if token.kind == TourKind::Leaf {
                visit(grid);
                grid.slide(token.step.inverse());
            }
        }
    }

    /// For each leaf, the sum of `cost` over the moves to it. `cost` sees the grid before the
    /// move, and must give the opposite for the move back.
    pub fn path_costs(
        &self,
        grid: &mut PaddedBoard,
        cost: impl Fn(&PaddedBoard, Move) -> i32,
    ) -> Vec<i32> {
        let mut costs = if self.0.is_empty() { vec![0] } else { Vec::new() };
        let mut sum = 0;
        for token in &self.0 {
            if token.kind == TourKind::Leaf {
                costs.push(sum + cost(grid, token.step));
            } else {
                sum += cost(grid, token.step);
                grid.slide(token.step);
            }
        }
        costs
    }

    /// Becomes `parent` one level deeper, less the branches that end there. `children` has a
    /// mask for each leaf, with a bit for each move that it keeps.
    pub fn grow_from(&mut self, parent: &Tour, children: &[u8]) {
        let tokens = &mut self.0;
        tokens.clear();
        let add_leaves = |tokens: &mut Vec<TourToken>, mut mask: u8| {
            while mask != 0 {
                let step = Move::ALL[mask.trailing_zeros() as usize % 4];
                tokens.push(TourToken { kind: TourKind::Leaf, step });
                mask &= mask - 1;
            }
        };
        if parent.0.is_empty() {
            return add_leaves(tokens, children[0]);
        }
        let mut leaf = 0;
        for &token in &parent.0 {
            if token.kind == TourKind::Leaf {
                if children[leaf] != 0 {
                    tokens.push(TourToken { kind: TourKind::Enter, step: token.step });
                    add_leaves(tokens, children[leaf]);
                    tokens.push(TourToken { kind: TourKind::Leave, step: token.step.inverse() });
                }
                leaf += 1;
            } else if token.kind == TourKind::Leave
                && tokens.last().is_some_and(|last| last.kind == TourKind::Enter)
            {
                tokens.pop();
            } else {
                tokens.push(token);
            }
        }
    }

    /// Plays the moves that all paths begin with, and takes them off the tour.
    pub fn play_trunk(&mut self, grid: &mut PaddedBoard) {
        let is_leaf = |token: &TourToken| token.kind == TourKind::Leaf;
        let (Some(first), Some(last)) =
            (self.0.iter().position(is_leaf), self.0.iter().rposition(is_leaf))
        else {
            return;
        };
        let (mut depth, mut trunk) = (first as isize, first as isize);
        for token in &self.0[first..last] {
            depth += token.descent();
            trunk = trunk.min(depth);
        }
        self.0.truncate(self.0.len() - trunk as usize);
        self.0.drain(..trunk as usize).for_each(|token| grid.play(token.step));
    }

    /// Plays the path to the leaf with this number.
    pub fn play_to(&self, leaf: usize, grid: &mut PaddedBoard) {
        let mut path = Vec::new();
        let mut passed = 0;
        for token in &self.0 {
            match token.kind {
                TourKind::Enter => path.push(token.step),
                TourKind::Leave => drop(path.pop()),
                TourKind::Leaf if passed < leaf => passed += 1,
                TourKind::Leaf => {
                    path.push(token.step);
                    break;
                }
            }
        }
        path.into_iter().for_each(|step| grid.play(step));
    }
}

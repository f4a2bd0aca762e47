//! The hot loop: expanding a batch of nodes, in stages without branches.
//!
//! 0. On a deep board, drop the moves that walking distance cuts. That is in `walking.rs`.
//! 1. List the moves that the automaton allows. A move that takes a tile away from home while
//!    some partition is tight is *doubtful*.
//! 2. Probe each doubtful move with one look-up in that partition. Most die here.
//! 3. For each remaining move, look up all patterns that hold the moved tile.
//! 4. Make each child, spend the slack of the partitions that rose, and keep it if none cut it.
//!
//! Children come in their parents' order, and each parent's last move comes first. So a stack of
//! nodes stays sorted, with the earliest path on top.
//!
//! The unchecked accesses rest on one invariant: each parent descends from a root of these rules
//! under this bound, so its entries, cells and state are in range, and it has room for a move.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use itertools::izip;

use super::lanes::{self, Lanes};
use super::lookups::Lookups;
use super::node::{CacheLine, Head, LINE_WORDS, MOST_LINES, NodeLayout, NodeSlot};
use super::rules::{Group, HotRules, Rules, Slide, TileRules};
use crate::board::{Length, Move};
use crate::pdb::State;
use crate::search::ida::Effort;
use crate::sys::{Level, prefetch};

/// Enough nodes to keep the memory busy, and few enough to stay in the nearest caches.
pub(crate) const BATCH: usize = 96;
/// A forest wastes nothing on a wider batch, and has few look-ups for each node.
pub(super) const WIDE_BATCH: usize = 192;
const MOST_MOVES: usize = 4 * WIDE_BATCH;

/// A move from one of the batch's parents: the parent's place, above two bits for the move.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct Candidate(u16);

impl Candidate {
    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.0 >> 2)
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        usize::from(self.0 & 3)
    }

    /// Its place in a list that has one for every move of a batch.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether its child would come before that of `other` among a batch's children.
    pub fn precedes(self, other: Candidate) -> bool {
        self.0 ^ 3 < other.0 ^ 3
    }

    /// Writes a candidate for each of a parent's `moves`, and returns how many those are.
    ///
    /// # Safety
    /// `out` has room for four.
    #[inline(always)]
    pub unsafe fn list(parent: usize, moves: u32, out: *mut Candidate) -> usize {
        let four = MOVES_IN[moves as usize] + parent as u64 * 0x0004_0004_0004_0004;
        // SAFETY: the caller's promise.
        unsafe { out.cast::<u64>().write_unaligned(four) };
        moves.count_ones() as usize
    }
}

/// For each set of moves, its members as four candidates of parent 0, the last move first.
const MOVES_IN: [u64; 16] = {
    let mut lists = [[0_u16; 4]; 16];
    let mut place = 0_usize;
    while place < 64 {
        let (set, step) = (place / 4, place % 4);
        if set >> step & 1 != 0 {
            lists[set][(set >> (step + 1)).count_ones() as usize] = step as u16;
        }
        place += 1;
    }
    bytemuck::must_cast(lists)
};

/// A path to the goal, and the move of its batch that completed it.
pub(super) struct Solution {
    pub last: Candidate,
    pub path: Vec<Move>,
}

/// The lists of one batch, and what all batches have found.
pub(super) struct Scratch<'r> {
    rules: &'r Rules,
    bound: Length,
    layout: NodeLayout,
    /// The moves to make, and afterwards those that made the children.
    pub candidates: [Candidate; MOST_MOVES + 4],
    doubtful: [Candidate; MOST_MOVES + 4],
    /// By parent: a bit for each move that is to be made.
    moves: [u8; WIDE_BATCH],
    /// By candidate: the tile that it slides, and the number of its slide.
    tiles: [u8; MOST_MOVES],
    slides: [u8; MOST_MOVES],
    lookups: Lookups,
    pub effort: Effort,
    pub solutions: Vec<Solution>,
}

impl<'r> Scratch<'r> {
    pub fn new(rules: &'r Rules, bound: Length, layout: NodeLayout) -> Scratch<'r> {
        Scratch {
            rules,
            bound,
            layout,
            candidates: [Candidate::default(); _],
            doubtful: [Candidate::default(); _],
            moves: [0; _],
            tiles: [0; _],
            slides: [0; _],
            lookups: Lookups::new(MOST_MOVES * rules.hot.most_holders.max(1)),
            effort: Effort::default(),
            solutions: Vec::new(),
        }
    }

    /// # Safety
    /// Stage 1 has listed the candidate for these parents.
    #[inline(always)]
    unsafe fn unfold(
        &self,
        rules: &'r HotRules,
        parents: &[NodeSlot],
        candidate: Candidate,
    ) -> (NodeSlot, &'r TileRules, &'r Slide) {
        let number = candidate.index();
        // SAFETY: the caller's promise, and the invariant.
        unsafe {
            (
                *parents.get_unchecked(candidate.parent()),
                rules.tiles.get_unchecked(usize::from(*self.tiles.get_unchecked(number))),
                rules.slides.get_unchecked(usize::from(*self.slides.get_unchecked(number))),
            )
        }
    }
}

/// The work of one call.
#[derive(Clone, Copy)]
pub(super) struct Batch<'b> {
    /// At most [`WIDE_BATCH`].
    pub parents: &'b [NodeSlot],
    /// For each parent, a bit for each move that may be made.
    pub wanted: &'b [u8; WIDE_BATCH],
    /// Room for the children: four slots for each parent, and none of them a parent's.
    pub free: &'b [NodeSlot],
}

/// Expands a batch into the first of its free slots, and returns the number of children.
///
/// # Safety
/// The function was selected for the scratch's rules, the invariant holds for the batch, and all
/// of its slots have the scratch's layout.
pub(super) type Expand = for<'b> unsafe fn(&mut Scratch<'_>, Batch<'b>) -> usize;

/// The stages as compiled for the rules' instruction set and size of node.
pub(super) fn select(rules: &Rules) -> Expand {
    fn by_lines<L: Lanes, const PLANES: usize>(rules: &HotRules) -> Expand {
        match (rules.is_simple, rules.lines) {
            (true, 1) => Stages::<L, PLANES, 1, true>::expand,
            (true, 2) => Stages::<L, PLANES, 2, true>::expand,
            (true, 3) => Stages::<L, PLANES, 3, true>::expand,
            (true, MOST_LINES) => Stages::<L, PLANES, MOST_LINES, true>::expand,
            (false, MOST_LINES) => Stages::<L, PLANES, MOST_LINES, false>::expand,
            _ => unreachable!("the rules make no other size"),
        }
    }
    fn by_planes<L: Lanes>(rules: &HotRules) -> Expand {
        if rules.planes == 1 { by_lines::<L, 1>(rules) } else { by_lines::<L, 2>(rules) }
    }
    match rules.isa().level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => by_planes::<lanes::Avx512>(&rules.hot),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => by_planes::<lanes::Avx2>(&rules.hot),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Level::Neon => by_planes::<lanes::Neon>(&rules.hot),
        Level::Portable => by_planes::<lanes::Portable>(&rules.hot),
        level => unreachable!("no processor of this kind has {level:?}"),
    }
}

/// Stage 1. Returns the number of doubtful moves.
///
/// # Safety
/// That of [`Expand`].
#[inline(always)]
unsafe fn list_moves(scratch: &mut Scratch<'_>, batch: Batch<'_>) -> usize {
    let rules = &*scratch.rules.hot;
    let (mut generated, mut doubtful) = (0, 0);
    let (tiles, slides) = (scratch.tiles.as_chunks_mut::<4>().0, scratch.slides.as_chunks_mut().0);
    for (place, (parent, &wanted, sure, tiles, slides)) in
        izip!(batch.parents, batch.wanted, &mut scratch.moves, tiles, slides).enumerate()
    {
        // SAFETY: the invariant. Each list has room for four moves of each parent.
        unsafe {
            let head = &*parent.head();
            let (exits, mut away) = (rules.exits.get_unchecked(usize::from(head.blank)), 0);
            for ((tile, &to), away_bits) in tiles.iter_mut().zip(&exits.to).zip(&exits.away) {
                *tile = *head.tiles.get_unchecked(usize::from(to));
                away |= away_bits.get_unchecked(usize::from(*tile));
            }
            *slides = exits.slides;
            let allowed = head.state.allowed() & u32::from(wanted);
            let doubts =
                select_unpredictable(head.tight == Head::NOT_TIGHT, 0, allowed & u32::from(away));
            *sure = (allowed ^ doubts) as u8;
            generated += allowed.count_ones();
            doubtful += Candidate::list(place, doubts, scratch.doubtful.as_mut_ptr().add(doubtful));
        }
    }
    scratch.effort += Effort { expanded: batch.parents.len() as u64, generated: generated.into() };
    doubtful
}

/// The end of stage 2: a doubtful move whose probe did not rise is to be made too. Returns the
/// number of candidates.
///
/// # Safety
/// So many doubtful moves of so many parents have been probed.
#[inline(always)]
unsafe fn list_candidates(scratch: &mut Scratch<'_>, parents: usize, doubtful: usize) -> usize {
    let (risen, mut count) = (scratch.lookups.columns.risen, 0);
    // SAFETY: the caller's promise. The list has room for four moves of each parent.
    unsafe {
        for (index, probed) in scratch.doubtful.get_unchecked(..doubtful).iter().enumerate() {
            *scratch.moves.get_unchecked_mut(probed.parent()) |=
                (*risen.add(index) ^ 1) << probed.direction();
        }
        for (place, &moves) in scratch.moves.get_unchecked(..parents).iter().enumerate() {
            let out = scratch.candidates.as_mut_ptr().add(count);
            count += Candidate::list(place, u32::from(moves & 15), out);
        }
    }
    count
}

/// `PLANES` is 2 for wide nodes, `LINES` counts the lines of one plane, and `SIMPLE` is
/// [`HotRules::is_simple`]. All functions need the promise of [`Expand`].
struct Stages<L, const PLANES: usize, const LINES: usize, const SIMPLE: bool>(PhantomData<L>);

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of `Expand`")]
impl<L: Lanes, const PLANES: usize, const LINES: usize, const SIMPLE: bool>
    Stages<L, PLANES, LINES, SIMPLE>
{
    unsafe fn expand(scratch: &mut Scratch<'_>, batch: Batch<'_>) -> usize {
        let (rules, columns) = (scratch.rules, scratch.lookups.columns);
        let doubtful = L::run(
            #[inline(always)]
            || list_moves(scratch, batch),
        );
        L::run(
            #[inline(always)]
            || Self::list_probes(scratch, batch.parents, doubtful),
        );
        let rows = rules.automaton().rows().as_ptr();
        batch.parents.iter().for_each(|parent| prefetch(rows.add((*parent.head()).state.row())));
        columns.run::<L, PLANES>(&rules.hot.graphs, doubtful);
        let count = L::run(
            #[inline(always)]
            || list_candidates(scratch, batch.parents.len(), doubtful),
        );

        let listed = L::run(
            #[inline(always)]
            || Self::list_look_ups(scratch, batch.parents, count),
        );
        columns.run::<L, PLANES>(&rules.hot.graphs, listed);
        L::run(
            #[inline(always)]
            || Self::make_children(scratch, batch, count),
        )
    }

    #[inline(always)]
    fn plane(node: NodeSlot, plane: usize) -> *mut CacheLine {
        node.entries(PLANES * LINES).wrapping_add(plane * LINES)
    }

    #[inline(always)]
    fn groups<'t>(rules: &HotRules, tile: &'t TileRules) -> &'t [Group] {
        &tile.groups[..if SIMPLE { 1 } else { rules.most_holders.div_ceil(LINE_WORDS).max(1) }]
    }

    /// Stage 2.
    #[inline(always)]
    unsafe fn list_probes(scratch: &Scratch<'_>, parents: &[NodeSlot], count: usize) {
        let (rules, columns) = (&*scratch.rules.hot, scratch.lookups.columns);
        for index in 0..count {
            let (parent, tile, slide) =
                scratch.unfold(rules, parents, *scratch.doubtful.get_unchecked(index));
            let pattern =
                usize::from(*tile.probes.get_unchecked(usize::from((*parent.head()).tight)));
            let table = *rules.tables.get_unchecked(pattern);
            let edge = slide.edges[table.details as usize % slide.edges.len()];
            for plane in 0..PLANES {
                *columns.entries[plane].add(index) =
                    *Self::plane(parent, plane).cast::<u32>().add(pattern);
            }
            *columns.tables.add(index) = table.start;
            *columns.details.add(index) = table.details & !0xff | u32::from(edge);
        }
    }

    /// Stage 3. Returns the number of look-ups.
    #[inline(always)]
    unsafe fn list_look_ups(scratch: &Scratch<'_>, parents: &[NodeSlot], count: usize) -> usize {
        let (rules, columns) = (&*scratch.rules.hot, scratch.lookups.columns);
        let mut listed = 0;
        for index in 0..count {
            let (parent, tile, slide) =
                scratch.unfold(rules, parents, *scratch.candidates.get_unchecked(index));
            for group in Self::groups(rules, tile) {
                for plane in 0..PLANES {
                    L::pack::<LINES>(
                        &group.entries,
                        Self::plane(parent, plane),
                        columns.entries[plane].add(listed),
                    );
                }
                *columns.tables.add(listed).cast() = group.starts;
                L::translate(&group.details, &slide.edges, columns.details.add(listed));
                listed += usize::from(group.entries.count);
            }
        }
        listed
    }

    /// Stage 4. A child that is cut leaves its slot to the next one.
    #[inline(always)]
    unsafe fn make_children(
        scratch: &mut Scratch<'_>,
        Batch { parents, free, .. }: Batch<'_>,
        count: usize,
    ) -> usize {
        let (rules, columns) = (&*scratch.rules.hot, scratch.lookups.columns);
        let rows = scratch.rules.automaton().rows().as_ptr();
        let (mut listed, mut kept) = (0, 0);
        for index in 0..count {
            let candidate = *scratch.candidates.get_unchecked(index);
            let (parent, tile, slide) = scratch.unfold(rules, parents, candidate);
            let (child, moved) =
                (*free.get_unchecked(kept), *scratch.tiles.get_unchecked(candidate.index()));
            *scratch.candidates.get_unchecked_mut(kept) = candidate;
            let room = Self::move_head(parent, child, slide, moved, rows, scratch.layout);

            let (mut source, mut is_cut, mut zeros) = (parent, false, 0);
            for group in Self::groups(rules, tile) {
                for plane in 0..PLANES {
                    let moved = columns.entries[plane].add(listed);
                    L::merge::<LINES>(
                        &group.entries,
                        Self::plane(source, plane),
                        moved,
                        Self::plane(child, plane),
                    );
                }
                let spent = L::spend(
                    source.slack(),
                    &group.followed,
                    columns.risen.add(listed),
                    rules.partitions,
                    child.slack(),
                );
                (source, is_cut, zeros) = (child, is_cut | spent.0, spent.1);
                listed += usize::from(group.entries.count);
            }
            if !SIMPLE {
                let away = rules.exits[usize::from(slide.from)].away[usize::from(slide.direction)]
                    [usize::from(moved)];
                let risen = [u8::from(away != 0); LINE_WORDS];
                let spent = L::spend(
                    child.slack(),
                    &tile.left_out,
                    risen.as_ptr(),
                    rules.partitions,
                    child.slack(),
                );
                (is_cut, zeros) = (is_cut | spent.0, spent.1 & rules.probeable);
            }
            (*child.head()).tight = zeros.trailing_zeros() as u16;

            // Only at the goal is a value zero. This also ends every path that has no room left.
            if 2 * usize::from((*child.slack()).0[0]) < room {
                kept += usize::from(!is_cut);
            } else if !is_cut {
                scratch
                    .solutions
                    .push(Solution { last: candidate, path: child.path(scratch.bound) });
            }
        }
        kept
    }

    /// Makes all of the child's head but `tight`, and returns its room.
    #[inline(always)]
    unsafe fn move_head(
        parent: NodeSlot,
        child: NodeSlot,
        slide: &Slide,
        moved: u8,
        rows: *const [State; 4],
        layout: NodeLayout,
    ) -> usize {
        for first in (0..LINE_WORDS).step_by(L::WIDTH) {
            L::load(parent.head().cast::<u32>().add(first))
                .store(child.head().cast::<u32>().add(first));
        }
        if layout.path_lines > 0 {
            child.line(1).copy_from_nonoverlapping(parent.line(1), layout.path_lines);
        }
        let (before, head) = (&*parent.head(), child.head());
        let (room, direction) = (usize::from(before.room) - 1, slide.direction);
        *child.path_byte(room) = (*parent.path_byte(room) << 2).wrapping_add(direction);
        let head = &mut *head;
        head.state = *(*rows.add(before.state.row())).get_unchecked(usize::from(direction));
        *head.tiles.get_unchecked_mut(usize::from(slide.from)) = moved;
        let to = slide.to;
        *head.tiles.get_unchecked_mut(usize::from(to)) = Head::BLANK;
        (head.blank, head.room) = (to, room as u16);
        room
    }
}

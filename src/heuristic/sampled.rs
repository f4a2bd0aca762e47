//! A sample of a search tree, and each pattern's distance on its nodes.

use super::additive::Reading;
use crate::board::{Cell, Edge};
use crate::pdb::Placed;

/// A node of a sampled tree. Nodes come level by level, and the root is first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sampled {
    pub parent: u32,
    /// The goal cell of the tile that moved.
    pub tile: Cell,
    pub edge: Edge,
    pub depth: u16,
    /// How many nodes of the real tree it stands for.
    pub weight: f64,
}

/// The move that leads to a node.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    tile: Cell,
    edge: Edge,
}

/// Nodes that stand for equal shares of a tree, with the paths that lead to them.
pub(super) struct Draws {
    /// The nodes of those paths by level, without the root, which is node 0.
    levels: Vec<Vec<Arrival>>,
    nodes: Vec<u32>,
    pub depths: Vec<u16>,
}

/// Room that [`Draws::distances`] uses again for each pattern.
#[derive(Default)]
pub(super) struct Workspace {
    /// The root's reading, and one for each move of a tile of the pattern.
    readings: Vec<Reading>,
    /// For each node, the place of its reading.
    latest: Vec<u32>,
    sources: Vec<u32>,
    edges: Vec<Edge>,
}

impl Draws {
    /// Draws about `count` nodes in proportion to their weights, from samples of one tree.
    pub fn new(trees: &[Vec<Sampled>], count: usize) -> Draws {
        let spacing = trees.iter().flatten().map(|node| node.weight).sum::<f64>() / count as f64;
        let mut owed = spacing / 2.0;
        let mut times_drawn = |node: &Sampled| {
            owed += node.weight;
            let times = (owed / spacing) as usize;
            owed -= times as f64 * spacing;
            times
        };
        // Until all levels are whole, a node is known by its place in its own level.
        let (mut levels, mut drawn) = (Vec::<Vec<Arrival>>::new(), Vec::new());
        for tree in trees {
            let times: Vec<usize> = tree.iter().map(&mut times_drawn).collect();
            let mut is_needed: Vec<bool> = times.iter().map(|&times| times > 0).collect();
            for (index, node) in tree.iter().enumerate().rev() {
                is_needed[node.parent as usize] |= is_needed[index];
            }
            let mut places = vec![0; tree.len()];
            for (index, node) in tree.iter().enumerate().filter(|&(index, _)| is_needed[index]) {
                if let Some(level) = usize::from(node.depth).checked_sub(1) {
                    levels.resize(levels.len().max(level + 1), Vec::new());
                    places[index] = levels[level].len() as u32;
                    let parent = places[node.parent as usize];
                    levels[level].push(Arrival { parent, tile: node.tile, edge: node.edge });
                }
                drawn.extend(std::iter::repeat_n((node.depth, places[index]), times[index]));
            }
        }
        let mut firsts = vec![0, 1];
        for (depth, level) in levels.iter_mut().enumerate() {
            level.iter_mut().for_each(|arrival| arrival.parent += firsts[depth]);
            firsts.push(firsts[depth + 1] + level.len() as u32);
        }
        let number = |&(depth, place): &(u16, u32)| (firsts[usize::from(depth)] + place, depth);
        let (nodes, depths) = drawn.iter().map(number).unzip();
        Draws { levels, nodes, depths }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// One pattern's distance on each draw. A table tells only whether a move rises, so the
    /// distance is carried down from the root.
    #[inline(always)]
    pub fn distances(&self, placed: &Placed, root: Reading, workspace: &mut Workspace) -> Vec<u8> {
        let Workspace { readings, latest, sources, edges } = workspace;
        readings.clear();
        readings.push(root);
        latest.resize(1 + self.levels.iter().map(Vec::len).sum::<usize>(), 0);
        let (cells, mut first_node) = (placed.pattern.cells, 1);
        for level in &self.levels {
            sources.resize(level.len().max(sources.len()), 0);
            edges.resize(sources.len(), Edge::default());
            let (before, own) = latest.split_at_mut(first_node);
            let (first, mut count) = (readings.len(), 0);
            // Without branches, since a quarter of the moves concern the pattern, at random.
            for (arrival, own) in level.iter().zip(own) {
                let (moves, source) =
                    (cells.contains(arrival.tile), before[arrival.parent as usize]);
                *own = std::hint::select_unpredictable(moves, (first + count) as u32, source);
                (sources[count], edges[count]) = (source, arrival.edge);
                count += usize::from(moves);
            }
            readings.resize(first + count, root);
            let (known, new) = readings.split_at_mut(first);
            new.iter_mut().zip(&*sources).for_each(|(new, &source)| *new = known[source as usize]);
            placed.step_all(new, &edges[..count]);
            first_node += level.len();
        }
        let distance = |&node: &u32| readings[latest[node as usize] as usize].1.0.min(255) as u8;
        self.nodes.iter().map(distance).collect()
    }
}

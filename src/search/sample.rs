//! Estimating a search tree from a few of its nodes.
//!
//! The sample goes down level by level. Each level is thinned at random to a fixed population, and
//! a node that is kept with chance `p` has its weight divided by `p`, so the total weight estimates
//! the tree's size without bias (after Knuth, 1975, and Chen, 1992). Nodes with more slack have
//! far larger subtrees, so they get higher chances.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ida::Score;
use super::kernel::{BATCH, Nodes, Root};
use crate::board::{Cell, Length, Move};
use crate::heuristic::Sampled;
use crate::sys::{Stop, Stopped, parallel};

/// About how many times larger a subtree is for one more unit of slack.
const GROWTH: f64 = 6.0;
/// Levels that add less than this share to the estimate end it.
const NEGLIGIBLE: f64 = 1e-4;

struct Survivor {
    /// In the list of its level.
    place: usize,
    score: Score,
    slack: f64,
    node: Sampled,
}

/// One descent of the tree.
#[derive(Debug, Default)]
struct Descent {
    /// Empty if the bound cuts the root.
    tree: Vec<Sampled>,
    /// By depth, the lowest score that was let in.
    floors: Vec<Score>,
}

/// Independent descents of one tree. They are taken side by side, and are the same on any number
/// of threads.
pub(crate) struct Sample(Vec<Descent>);

impl Sample {
    /// Keeps about `population` nodes of each level in all.
    pub fn take(
        root: &Root<'_>,
        bound: Length,
        population: usize,
        seed: u64,
        stop: &Stop,
    ) -> Result<Sample, Stopped> {
        Sample::in_parts(population, BATCH, |each, part| {
            Descent::take(root, bound, &[], each, None, seed << 32 | part, stop)
        })
    }

    /// The estimated number of nodes from the one at the end of `path` down.
    pub fn size_below(
        root: &Root<'_>,
        bound: Length,
        path: &[Move],
        population: usize,
        stop: &Stop,
    ) -> Result<f64, Stopped> {
        let seed = FxBuildHasher.hash_one(path);
        let sample = Sample::in_parts(population, BATCH, |each, part| {
            Descent::take(root, bound, path, each, None, seed ^ part, stop)
        });
        Ok(sample?.size())
    }

    /// Samples only the best nodes of each level, as a beam of this `width` would keep.
    pub fn of_best(
        root: &Root<'_>,
        bound: Length,
        population: usize,
        width: usize,
        stop: &Stop,
    ) -> Result<Sample, Stopped> {
        // Telling the best from the rest takes a larger population than counting does.
        Sample::in_parts(population, 512, |each, part| {
            Descent::take(root, bound, &[], each, Some(width as f64), width as u64 + part, stop)
        })
    }

    fn in_parts(
        population: usize,
        most_each: usize,
        take: impl Fn(usize, u64) -> Result<Descent, Stopped> + Sync,
    ) -> Result<Sample, Stopped> {
        let parts = population.div_ceil(most_each).max(2);
        let descents =
            parallel::map(0..parts as u64, |part| take(population.div_ceil(parts), part));
        descents.into_iter().collect::<Result<_, _>>().map(Sample)
    }

    /// The estimated number of nodes in the tree.
    pub fn size(&self) -> f64 {
        self.0.iter().flat_map(|it| &it.tree).map(|node| node.weight).sum::<f64>()
            / self.0.len() as f64
    }

    pub fn expanded(&self) -> u64 {
        self.0.iter().map(|it| it.tree.len() as u64).sum()
    }

    /// By depth, the lowest score that was let in, as the median of the descents.
    pub fn floors(&self) -> Vec<Score> {
        let median_at = |depth: usize| {
            let mut floors: Vec<Score> =
                self.0.iter().filter_map(|it| it.floors.get(depth).copied()).collect();
            floors.sort_unstable();
            floors.get(floors.len() / 2).copied()
        };
        (0..).map_while(median_at).collect()
    }

    /// Up to `count` nodes that stand for equal shares of the tree, each as its depth and its board.
    pub fn boards(&self, root: &Root<'_>, count: usize) -> Vec<(u32, Vec<Cell>)> {
        let spacing = self.size() * self.0.len() as f64 / count as f64;
        let (edges, mut owed) = (&root.rules().additive().grid.edges, spacing / 2.0);
        let mut boards = Vec::new();
        for Descent { tree, .. } in &self.0 {
            for node in tree {
                owed += node.weight;
                while owed >= spacing {
                    owed -= spacing;
                    let up =
                        std::iter::successors(Some(node), |it| Some(&tree[it.parent as usize]));
                    let mut homes = root.homes().to_vec();
                    for step in Vec::from_iter(up.take(node.depth.into())).into_iter().rev() {
                        let (one, other) = edges[usize::from(step.edge.0)];
                        homes.swap(one.index(), other.index());
                    }
                    boards.push((node.depth.into(), homes));
                }
            }
        }
        boards
    }

    pub fn into_trees(self) -> Vec<Vec<Sampled>> {
        self.0.into_iter().map(|it| it.tree).collect()
    }
}

impl Descent {
    fn take(
        root: &Root<'_>,
        bound: Length,
        path: &[Move],
        population: usize,
        width: Option<f64>,
        seed: u64,
        stop: &Stop,
    ) -> Result<Descent, Stopped> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (additive, bound) = (root.rules().additive(), bound.min(root.highest_bound()));
        let (mut nodes, mut children) = (Nodes::new(root, bound), Nodes::new(root, bound));
        let mut sample = Descent::default();
        let first = Survivor {
            place: 0,
            score: Score(0),
            slack: 0.0,
            node: Sampled { weight: 1.0, ..Sampled::default() },
        };
        let mut level = Vec::from_iter(nodes.push_paths(&[path]).then_some(first));
        let mut total = 0.0;
        while !level.is_empty() {
            stop.check()?;
            sample.floors.push(width.map_or(Score(0), |width| narrow(&mut level, width)));
            thin(&mut level, population, rng.f64());
            let weight: f64 = level.iter().map(|member| member.node.weight).sum();
            total += weight;
            if weight < NEGLIGIBLE * total {
                break;
            }
            children.clear();
            for parents in std::mem::take(&mut level).chunks(BATCH) {
                let first_parent = sample.tree.len();
                sample.tree.extend(parents.iter().map(|member| member.node));
                for (parent, child) in
                    children.push_children(parents.iter().map(|it| nodes.get(it.place)))
                {
                    let Survivor { place, node, .. } = parents[parent];
                    let blank = nodes.get(place).blank();
                    let node = Sampled {
                        parent: (first_parent + parent) as u32,
                        tile: child.tile_on(blank),
                        edge: additive.grid.edge_between(blank, child.blank()),
                        depth: node.depth + 1,
                        ..node
                    };
                    let (score, slack) = (child.score(), child.slack());
                    level.push(Survivor { place: level.len(), score, slack, node });
                }
            }
            std::mem::swap(&mut nodes, &mut children);
        }
        Ok(sample)
    }
}

/// Keeps the best members up to a total weight of `width`, with their ties. Returns the floor.
fn narrow(level: &mut Vec<Survivor>, width: f64) -> Score {
    level.sort_by_key(|member| Reverse(member.score));
    let mut weight = 0.0;
    let last = level.iter().find(|member| {
        weight += member.node.weight;
        weight >= width
    });
    let floor = last.map_or(Score(0), |member| member.score);
    level.retain(|member| member.score >= floor);
    floor
}

/// Systematic sampling: `offset` from 0 to 1 is all the chance that it needs.
fn thin(level: &mut Vec<Survivor>, population: usize, offset: f64) {
    if level.len() <= population {
        return;
    }
    let promise = |member: &Survivor| member.node.weight * GROWTH.powf(member.slack);
    let promises: Vec<f64> = level.iter().map(promise).collect();
    // Members that are sure to stay leave more of the population to the others.
    let mut scale = population as f64 / promises.iter().sum::<f64>();
    for _ in 0..3 {
        scale *= population as f64
            / promises.iter().map(|promise| (promise * scale).min(1.0)).sum::<f64>();
    }
    let mut chances = promises.iter().map(|promise| (promise * scale).min(1.0));
    let mut owed = offset;
    level.retain_mut(|member| {
        let chance = chances.next().unwrap_or(1.0);
        owed += chance;
        let kept = owed >= 1.0;
        if kept {
            owed -= 1.0;
            member.node.weight /= chance;
        }
        kept
    });
}

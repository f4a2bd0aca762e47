//! Estimating a search tree from a few of its nodes.
//!
//! The sample goes down level by level. Each level is thinned at random to a fixed population, and
//! a node that is kept with chance `p` has its weight divided by `p`, so the total weight estimates
//! the tree's size without bias (after Knuth, 1975, and Chen, 1992). Nodes with more slack have
//! far larger subtrees, so they get higher chances.

use std::cmp::Reverse;

use super::{Kernel, NodeId, Root, Score};
use crate::board::Length;
use crate::heuristic::Sampled;

/// About how many times larger a subtree is for one more unit of slack.
const GROWTH: f64 = 6.0;
/// Levels that add less than this share to the estimate end it.
const NEGLIGIBLE: f64 = 1e-4;

struct Member {
    id: NodeId,
    score: Score,
    node: Sampled,
}

#[derive(Debug, Default)]
pub(crate) struct Sample {
    /// Empty if the bound cuts the root.
    pub tree: Vec<Sampled>,
    /// By depth, the lowest score that was let in.
    pub floors: Vec<Score>,
}

impl Sample {
    /// With a `width`, samples only the best nodes of each level, as a beam that wide would keep.
    pub fn take(
        root: &Root<'_>,
        bound: Length,
        population: usize,
        width: Option<f64>,
        seed: u64,
    ) -> Sample {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut kernel = Kernel::new(root, bound.min(root.highest_bound()));
        let mut sample = Sample::default();
        let first = |id: NodeId| Member {
            id,
            score: Score(0),
            node: Sampled { weight: 1.0, ..Sampled::default() },
        };
        let mut level: Vec<Member> = kernel.plant().map(first).into_iter().collect();
        let (mut total, mut family) = (0.0, Vec::new());
        while !level.is_empty() {
            sample
                .floors
                .push(width.map_or(Score(0), |width| narrow(&mut kernel, &mut level, width)));
            thin(
                &mut kernel,
                &mut level,
                population,
                root.rules.additive.partitions.len(),
                rng.f64(),
            );
            let weight: f64 = level.iter().map(|member| member.node.weight).sum();
            total += weight;
            if weight < NEGLIGIBLE * total {
                break;
            }
            for Member { id, node, .. } in std::mem::take(&mut level) {
                let blank = kernel.blank(id);
                family.push(id);
                kernel.expand_anywhere(&mut family);
                level.extend(family.drain(..).map(|id| {
                    let (tile, edge) = (
                        kernel.moved(id),
                        root.rules.additive.grid.edge_between(blank, kernel.blank(id)),
                    );
                    let parent = sample.tree.len() as u32;
                    Member {
                        id,
                        score: kernel.score(id),
                        node: Sampled { parent, tile, edge, depth: node.depth + 1, ..node },
                    }
                }));
                sample.tree.push(node);
            }
        }
        sample
    }

    /// The estimated number of nodes in the tree.
    pub fn size(&self) -> f64 {
        self.tree.iter().map(|node| node.weight).sum()
    }

    pub fn expanded(&self) -> u64 {
        self.tree.len() as u64
    }
}

/// Keeps the best members up to a total weight of `width`, with their ties. Returns the floor.
fn narrow(kernel: &mut Kernel<'_>, level: &mut Vec<Member>, width: f64) -> Score {
    level.sort_by_key(|member| Reverse(member.score));
    let mut weight = 0.0;
    let last = level.iter().find(|member| {
        weight += member.node.weight;
        weight >= width
    });
    let floor = last.map_or(Score(0), |member| member.score);
    level
        .extract_if(.., |member| member.score < floor)
        .for_each(|member| kernel.release(member.id));
    floor
}

/// Systematic sampling: `offset` from 0 to 1 is all the chance that it needs.
fn thin(
    kernel: &mut Kernel<'_>,
    level: &mut Vec<Member>,
    population: usize,
    partitions: usize,
    offset: f64,
) {
    if level.len() <= population {
        return;
    }
    let promise =
        |member: &Member| member.node.weight * GROWTH.powf(member.score.in_slack(partitions));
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
        } else {
            kernel.release(member.id);
        }
        kept
    });
}

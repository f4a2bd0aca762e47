//! What the ranks tell each other. Messages between two ranks arrive in order.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Goal, Length, Puzzle, Shape};
use crate::search::ida::{Aim, TaskResult, Unit};
use crate::solver::{Assignment, Setting};
use crate::sys::{Binding, Level};

/// It rises whenever a message changes its form or its meaning, also between releases.
const PROTOCOL: u32 = 4;

/// What all ranks of a job must agree on.
pub(super) fn version() -> String {
    format!("{}, protocol {PROTOCOL}", env!("CARGO_PKG_VERSION"))
}

/// One rank's means.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rank {
    /// Its number, from 0.
    pub number: usize,
    /// How many threads it searches on.
    pub threads: usize,
    /// How many cores it may use.
    pub cores: usize,
    /// How many cores the job has on its machine that no rank may use.
    pub unused_cores: usize,
}

/// Each follower's first message.
#[derive(Serialize, Deserialize)]
pub(super) struct Hello {
    pub version: String,
    pub catalogue: u64,
    pub rank: Rank,
    pub binding: Binding,
}

impl Hello {
    /// Its rank, as seen beside all ranks of the job.
    pub fn rank_among(&self, all: &[Hello]) -> Rank {
        let neighbours = || all.iter().filter(|it| it.binding.machine == self.binding.machine);
        let is_unused = |core: &&usize| !neighbours().any(|it| it.binding.own.contains(core));
        Rank { unused_cores: self.binding.launcher.iter().filter(is_unused).count(), ..self.rank }
    }
}

/// All that a rank needs to set a task up.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Brief {
    sides: (usize, usize),
    start: Vec<u16>,
    goal: Vec<u16>,
    metric: String,
    colours: Option<String>,
    costs: Option<String>,
    pub setting: Setting,
    pub bound: Length,
    pub aim: Aim,
    /// The highest instruction set to use.
    pub level: Level,
}

impl Brief {
    pub fn new(Assignment { task, origin: (puzzle, loaded) }: Assignment<'_>) -> Brief {
        let numbers = |board: &Board| board.tiles().iter().map(|tile| tile.0).collect();
        Brief {
            sides: (puzzle.shape().width(), puzzle.shape().height()),
            start: numbers(puzzle.start()),
            goal: numbers(puzzle.goal()),
            metric: puzzle.metric().to_string(),
            colours: puzzle.colours().map(ToString::to_string),
            costs: puzzle.costs().map(ToString::to_string),
            setting: loaded.setting.clone(),
            bound: task.bound,
            aim: task.aim.clone(),
            level: loaded.isa.level(),
        }
    }

    /// None unless the brief is a sound one.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let shape = Shape::new(self.sides.0, self.sides.1).ok()?;
        let board = |tiles: &[u16]| Board::new(shape, tiles.iter().copied()).ok();
        let mut puzzle = Puzzle::new(board(&self.start)?, &Goal::Board(board(&self.goal)?)).ok()?;
        if let Some(colours) = &self.colours {
            puzzle = puzzle.with_colours(&colours.parse().ok()?).ok()?;
        }
        if let Some(costs) = &self.costs {
            puzzle = puzzle.with_costs(&costs.parse().ok()?).ok()?;
        }
        Some(puzzle.with_metric(self.metric.parse().ok()?))
            .filter(|it| self.setting.is_sound_for(it))
    }
}

/// From the leader.
#[derive(Serialize, Deserialize)]
pub(super) enum Directive {
    /// Answered by `Ready` or `Failed`, unless the task ends first.
    Begin(Brief),
    /// Sent only to an idle rank, which owes an `Idle` for it.
    Search(Vec<Unit>),
    /// Answered by `Spare` or `Idle`.
    Share,
    /// Ends the task. Answered by `Ended`, the task's last message.
    End,
    Quit,
}

/// From a follower.
#[derive(Serialize, Deserialize)]
pub(super) enum RankReport {
    /// With the checksum of its tables. The rank is idle.
    Ready(u64),
    Failed(String),
    /// All units that it was given are searched, or have been sent back.
    Idle,
    Spare(Vec<Unit>),
    Expanded(u64),
    /// It has met the task's aim.
    Met,
    /// It has caught a signal.
    Interrupted,
    Ended(TaskResult),
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, raise [`PROTOCOL`] along with the messages here.
    #[test]
    fn the_messages_are_those_of_this_protocol() {
        fn round_trip<T: Serialize + serde::de::DeserializeOwned>(text: &str) {
            assert_eq!(
                serde_json::to_string(&serde_json::from_str::<T>(text).unwrap()).unwrap(),
                text
            );
        }
        assert_eq!(PROTOCOL, 4);
        round_trip::<Vec<Directive>>(concat!(
            r#"[{"Begin":{"sides":[2,2],"start":[1,2,0,3],"goal":[1,2,3,0],"metric":"stm","colours":null,"#,
            r#""costs":null,"setting":{"reversed":false,"partitions":[[7]],"automaton_depth":2,"#,
            r#""walking":true,"symmetry":true},"#,
            r#""bound":1,"aim":"Any","level":"Portable"}},{"Search":["UL"]},"Share","End","Quit"]"#
        ));
        round_trip::<Vec<RankReport>>(concat!(
            r#"[{"Ready":1},{"Failed":""},"Idle",{"Spare":["R"]},{"Expanded":1},"Met","Interrupted","#,
            r#"{"Ended":{"effort":{"expanded":1,"generated":2},"solutions":["R"],"left":[""],"#,
            r#""busy":{"secs":0,"nanos":0}}}]"#
        ));
    }

    #[test]
    fn cores_are_unused_if_no_rank_of_their_machine_has_them() {
        let hello = |(machine, own): (u32, [usize; 2])| Hello {
            version: String::new(),
            catalogue: 0,
            rank: Rank { number: 0, threads: 2, cores: 2, unused_cores: 0 },
            binding: Binding { machine, own: own.to_vec(), launcher: vec![0, 1, 2, 3] },
        };
        let all = [(1, [0, 1]), (1, [2, 3]), (2, [0, 1])].map(hello);
        assert_eq!(all.each_ref().map(|it| it.rank_among(&all).unused_cores), [0, 0, 2]);
    }
}

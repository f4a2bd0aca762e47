//! `pdbgen build`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use tilestar::api::Conventions;
use tilestar::{Control, Event, Shape};

use crate::common::{self, Console, Exit, Failure, Global, LimitFlags, RuleFlags};

#[derive(Args, Debug)]
pub struct BuildArgs {
    /// The board's width and height, up to 64 cells
    #[arg(value_name = "WxH")]
    size: Shape,

    /// default, full, 7-8, 6-6-3, multi, 6-6-6-6, or a catalogue file
    #[arg(long, value_name = "NAME|FILE")]
    catalogue: Option<String>,

    /// last, first, snail or a board; only the blank's place matters
    #[arg(long, value_name = "G", default_value = "last", allow_hyphen_values = true)]
    goal: String,

    /// State the disk and memory needed, and build nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl BuildArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let conventions = self.rules.apply(Conventions::for_shape(self.size, Some(&self.goal))?);
        let solved = conventions.problem(conventions.goal_board(self.size)?, None)?.puzzle;
        let catalogue = common::catalogue(self.catalogue.as_deref())?;
        let solver = global.solver(&self.limits)?;
        let plan = solver.plan_tables_for(&solved, &catalogue)?;
        let folder = solver.store().folder().display();
        let mut out = io::stdout();
        if self.dry_run {
            writeln!(
                out,
                "Tables: {}, of which {} must be built, in {folder}",
                plan.tables, plan.missing
            )?;
            writeln!(out, "Disk:   {} in all, {} new", plan.total_disk, plan.new_disk)?;
            writeln!(out, "Memory: {} at most while building", plan.peak_memory)?;
            writeln!(out, "Time:   up to {:.1} s", plan.time.as_secs_f64())?;
            solver.check_plan(&plan)?;
            return Ok(Exit::Success);
        }
        let console = Console::new(global.quiet);
        let listener = |event: Event<'_>| console.show(&event);
        let control =
            Control::new().cancelled_by(common::cancel_on_signal()).reporting_to(&listener);
        let start = Instant::now();
        solver.build_tables_for(&solved, &catalogue, &control)?;
        let seconds = start.elapsed().as_secs_f64();
        console.clear();
        if !global.quiet {
            let size = solver.plan_tables_for(&solved, &catalogue)?.total_disk;
            writeln!(
                out,
                "Tables ready: {} ({size}) in {folder}, after {seconds:.2} s",
                plan.tables
            )?;
        }
        Ok(Exit::Success)
    }
}

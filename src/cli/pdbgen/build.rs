//! `pdbgen build`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;

use crate::api::{RuleOptions, SolveRequest};
use crate::cli::common::{self, Exit, Failure, Global, LimitFlags, Session};
use crate::{BuildPlan, Control, Shape, Solver, TableError};

#[derive(Args, Debug)]
pub struct BuildArgs {
    /// The board's width and height, up to 64 cells
    #[arg(value_name = "WxH")]
    size: Shape,

    /// default, full, 7-8, 6-6-3, multi, 6-6-6-6, or a catalogue file
    #[arg(long, value_name = "NAME|FILE")]
    catalogue: Option<String>,

    /// Build the table of walking distance, which deep boards use; alone, unless there is a --catalogue
    #[arg(long, conflicts_with_all = ["metric", "colours", "costs"])]
    walking: bool,

    /// last, first, snail or a board; without --costs only the blank's place matters
    #[arg(long, value_name = "G", default_value = "last", allow_hyphen_values = true)]
    goal: String,

    /// State the disk and memory needed, and build nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    limits: LimitFlags,
}

impl BuildArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let request = SolveRequest::for_shape(self.size, self.goal.clone(), self.rules.clone());
        let solved = &request.solved_problem()?.puzzle;
        let catalogue = &common::catalogue(self.catalogue.as_deref())?;
        let solver = &global.solver(&self.limits)?;
        if self.walking {
            let build = |control: &Control<'_>| solver.build_walking(solved.goal(), control);
            self.carry_out(solver, global, || solver.plan_walking(solved.goal()), build)?;
        }
        if !self.walking || self.catalogue.is_some() {
            let build =
                |control: &Control<'_>| solver.build_tables(solved.clone(), catalogue, control);
            self.carry_out(
                solver,
                global,
                || solver.plan_tables(solved.clone(), catalogue),
                build,
            )?;
        }
        Ok(Exit::Success)
    }

    fn carry_out(
        &self,
        solver: &Solver,
        global: &Global,
        plan: impl Fn() -> Result<BuildPlan, TableError>,
        build: impl FnOnce(&Control<'_>) -> Result<(), TableError>,
    ) -> Result<(), Failure> {
        let (folder, mut out, before) = (solver.store().folder().display(), io::stdout(), plan()?);
        let BuildPlan { tables, missing, total_disk, new_disk, peak_memory, time, .. } = before;
        if self.dry_run {
            writeln!(out, "Tables: {tables}, of which {missing} must be built, in {folder}")?;
            writeln!(out, "Disk:   {total_disk} in all, {new_disk} new")?;
            writeln!(out, "Memory: {peak_memory} at most while building")?;
            writeln!(out, "Time:   up to {:.1} s", time.as_secs_f64())?;
            return Ok(solver.check_plan(&before)?);
        }
        let (session, start) = (Session::start(global), Instant::now());
        build(&session.control())?;
        let seconds = start.elapsed().as_secs_f64();
        session.console.clear();
        if !global.quiet {
            let size = plan()?.total_disk;
            writeln!(out, "Tables ready: {tables} ({size}) in {folder}, after {seconds:.2} s")?;
        }
        Ok(())
    }
}

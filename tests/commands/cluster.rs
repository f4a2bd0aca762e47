//! Real MPI jobs, on this machine only.

use std::time::Duration;

use mpi::traits::{Communicator, Destination, Source};

use crate::costs::PLAIN_HEAVY;
use crate::interruptions::{
    NEAR_THE_END, SLOW, SLOW_BY_OTHER_RULES, last_iteration, stop_kill_and_resume,
};
use crate::sandbox::{EASY_5X5, HARDER_5X5, Running, Sandbox, is_root, signal, wait_until};

fn mpirun(job: &str) -> String {
    let as_root = if is_root() { "--allow-run-as-root" } else { "" };
    let local = "--host localhost:8 --mca btl self,vader --mca oob_tcp_if_include lo";
    format!("mpirun {as_root} {local} --bind-to none --timeout 300 {job}")
}

fn on_ranks(ranks: usize, line: &str) -> String {
    mpirun(&format!("-n {ranks} {line} --cluster --threads 1"))
}

fn last_rank(job: &Running) -> u32 {
    let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", job.child.id()));
    children.unwrap().split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
fn any_number_of_ranks_gives_the_published_lengths() {
    let sandbox = Sandbox::warm();
    sandbox.write("two", format!("{EASY_5X5}\n{HARDER_5X5}\n"));
    for ranks in [1, 2, 4] {
        let line = "tilestar solve -f two --goal first --require-optimal --format length";
        assert_eq!(sandbox.out(&on_ranks(ranks, line)), "81\n96\n");
    }
}

#[test]
fn ranks_find_the_cheapest_solution() {
    let found = Sandbox::warm().run(&on_ranks(3, PLAIN_HEAVY)).exits(0).json().remove(0);
    assert!(found["cost"] == 340 && found["optimal"] == true, "{found}");
}

#[test]
fn completed_iterations_expand_the_same_nodes_as_on_threads() {
    let sandbox = Sandbox::warm();
    let on_threads = sandbox.run(SLOW).exits(0);
    for ranks in [1, 2, 4] {
        let ran = sandbox.run(&on_ranks(ranks, SLOW)).exits(0);
        assert_eq!(ran.iterations(), on_threads.iterations());
        assert_eq!(ran.err.contains("served 0 messages"), ranks == 1);
    }
}

#[test]
fn a_signal_to_any_rank_saves_the_work_of_all() {
    let sandbox = Sandbox::warm();
    let whole = sandbox.run(SLOW).exits(0);
    let saving = format!("{SLOW} --checkpoint saved");
    let mut job = sandbox.start(&on_ranks(3, &saving));
    job.until_it_says(NEAR_THE_END);
    std::thread::sleep(Duration::from_millis(30));
    signal(last_rank(&job), libc::SIGTERM);
    job.finish().exits(130);
    let resumed = sandbox.run(&saving).exits(0);
    assert_eq!(resumed.iterations(), [last_iteration(&whole).unwrap()]);
}

#[test]
fn a_killed_rank_ends_the_job_and_a_resume_loses_nothing() {
    let sandbox = Sandbox::warm();
    let whole = sandbox.run(SLOW).exits(0);
    let saving = format!("{SLOW} --checkpoint saved");
    let mut first = sandbox.start(&saving);
    first.until_it_says("bound 76");
    signal(first.child.id(), libc::SIGINT);
    first.finish().exits(130);

    let mut job = sandbox.start(&on_ranks(3, &saving));
    job.until_it_says(NEAR_THE_END);
    signal(last_rank(&job), libc::SIGKILL);
    wait_until(|| job.has_ended());
    assert_ne!(job.finish().code, Some(0));

    let resumed = sandbox.run(&on_ranks(2, &saving)).exits(0);
    assert!(resumed.iterations().len() <= 2 && resumed.json()[0]["length"] == 82);
    assert_eq!(last_iteration(&resumed), last_iteration(&whole));
}

#[test]
fn bad_input_or_a_failure_on_one_rank_ends_all_ranks() {
    let sandbox = Sandbox::warm();
    sandbox.run(&on_ranks(2, "tilestar solve -f missing")).exits(2).says("cannot open missing");
    let with_second_rank = |line: &str| {
        sandbox.run(&mpirun(&format!("-n 1 {SLOW} --cluster : -n 1 {line} --cluster"))).exits(3)
    };
    with_second_rank(&SLOW.replace("6-6-6-6", "multi")).says("rank 1 has another catalogue");
    with_second_rank(&format!("{SLOW} --memory 1M")).says("rank 1 failed").says("--memory");
}

#[test]
fn a_rank_with_fewer_cores_than_threads_is_warned_of() {
    let job = mpirun("-n 1 tilestar solve 123456708 --cluster --threads 2");
    let ran = Sandbox::empty().run(&job.replace("--bind-to none", "--bind-to hwthread"));
    ran.exits(0).says("--bind-to none");
}

#[test]
fn the_others_search_on_while_a_rank_waits_for_its_tables() {
    let sandbox = Sandbox::warm();
    std::fs::create_dir(sandbox.path("own")).unwrap();
    let lock = std::fs::File::create(sandbox.path("own/tilestar.lock")).unwrap();
    lock.lock().unwrap();
    let rank = format!("{SLOW} --cluster --threads 1");
    let ran = sandbox.run(&mpirun(&format!("-n 2 {rank} : -n 1 {rank} --pdb-dir own"))).exits(0);
    assert_eq!(ran.iterations(), sandbox.run(SLOW).iterations());
    assert_eq!(ran.json()[0]["length"], 82);
}

#[test]
fn a_multi_tile_search_a_colour_search_and_a_deep_one_go_on_across_ranks() {
    for line in SLOW_BY_OTHER_RULES.into_iter().chain([crate::deep::SLOW_AND_DEEP]) {
        stop_kill_and_resume(line, |saving| on_ranks(3, saving));
        let ran = Sandbox::empty().run(&on_ranks(2, line)).exits(0);
        assert!(!ran.err.contains("served 0 messages"), "{ran:?}");
    }
}

/// A rank of another protocol. It says each line of the file `script`, and for a `?` hears one
/// message, which it keeps in the file `heard`.
#[test]
#[ignore = "other tests start it as a rank"]
fn scripted_rank() {
    let Ok(script) = std::fs::read_to_string("script") else { return };
    let universe = mpi::initialize().unwrap();
    let world = universe.world();
    let other = world.process_at_rank(1 - world.rank());
    for line in script.lines() {
        match line {
            "?" => std::fs::write("heard", other.receive_vec::<u8>().0).unwrap(),
            line => other.send(line.as_bytes()),
        }
    }
}

#[test]
fn a_message_that_is_not_understood_ends_the_job_and_rules_nothing_out() {
    let sandbox = Sandbox::warm();
    let whole = sandbox.run(SLOW).exits(0);
    let real = format!("-n 1 {SLOW} --cluster --threads 1 --checkpoint saved");
    let this = std::env::current_exe().unwrap();
    let scripted = format!("-n 1 {} --ignored --exact cluster::scripted_rank", this.display());
    let job = |ranks: [&str; 2], script: &[&str]| {
        sandbox.write("script", script.join("\n"));
        sandbox.run(&mpirun(&ranks.join(" : "))).exits(3)
    };
    job([&scripted, &real], &["?", r#"{"Commence":1}"#]).says("rank 0 sent a message");
    let hello = sandbox.read("heard");
    job([&real, &scripted], &[&hello.replace("protocol", "dialect")]).says("rank 1 runs another");
    job([&real, &scripted], &["{}"]).says("rank 1 sent a message");

    // Within an iteration, as the leader and as a follower.
    let ran = job([&real, &scripted], &[&hello, "?", r#""Dozing""#]).says("rank 1 sent a message");
    let begin = sandbox.read("heard");
    job([&scripted, &real], &["?", &begin, "?", r#"{"Seek":["U"]}"#]).says("rank 0 sent a message");
    let resumed = sandbox.run(&format!("{SLOW} --checkpoint saved")).exits(0);
    assert_eq!([ran.iterations(), resumed.iterations()].concat(), whole.iterations());
}

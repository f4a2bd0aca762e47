//! How much of the machine this process may use: memory and cores.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;

use super::memory::ByteSize;

impl ByteSize {
    /// The machine's memory, or the lowest limit that the process is under.
    pub(crate) fn of_machine() -> ByteSize {
        const WHEN_UNKNOWN: u64 = 4_000_000_000;
        static TOTAL: OnceLock<u64> = OnceLock::new();
        ByteSize(*TOTAL.get_or_init(|| {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            let installed = Some(system.total_memory()).filter(|&total| total > 0);
            let environment = |name: &str| std::env::var(name).ok()?.parse().ok();
            let limits =
                [cgroup_limit(Path::new("/")), address_space_limit(), slurm_limit(environment)];
            limits.into_iter().flatten().fold(installed.unwrap_or(WHEN_UNKNOWN), u64::min)
        }))
    }
}

/// The lowest memory limit of the process's control group and of those above it. Slurm and systemd
/// set theirs on a group in between, and sysinfo reads only the topmost.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let memberships = std::fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let limit_of = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
        let (mount, names): (_, &[_]) = match controllers {
            "" => ("sys/fs/cgroup", &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|it| it == "memory") => {
                ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let groups = Path::new(group).ancestors();
        let files = groups.flat_map(|group| names.iter().map(move |name| group.join(name)));
        let read = |file| std::fs::read_to_string(root.join(mount).join(file)).ok();
        files.filter_map(|file| read(file)?.trim().parse().ok()).min()
    };
    memberships.lines().filter_map(limit_of).min()
}

/// What Slurm has granted, which not every site enforces by a control group. It counts in MiB, and 0
/// stands for all.
fn slurm_limit(variable: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let by_cores = || variable("SLURM_MEM_PER_CPU")?.checked_mul(variable("SLURM_CPUS_ON_NODE")?);
    variable("SLURM_MEM_PER_NODE").or_else(by_cores).filter(|&it| it > 0)?.checked_mul(1 << 20)
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> Option<u64> {
    None
}

/// glibc reserves 64 MiB of addresses for each thread's heap. Under a limit on addresses, this has
/// the threads share heaps, so that those reserve at most an eighth of it.
///
/// It changes the allocator of the whole process, so the library never calls it. A program that
/// may run under `ulimit -v` or `-d` calls it before it starts any thread.
pub fn share_heaps_under_a_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = address_space_limit() {
        let heaps = (limit / 8 / (64 << 20) + 1).min(1024);
        // SAFETY: the call only sets one of the allocator's parameters, under its own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps as libc::c_int) };
    }
}

/// How many cores the process may use.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// Tells this machine from others that share its files or its job.
pub(super) fn machine_id() -> u32 {
    rustc_hash::FxBuildHasher.hash_one(sysinfo::System::host_name()) as u32
}

/// The cores that a process may run on, and those that the process which started it may.
/// Both are empty where the system does not tell.
#[cfg(feature = "cluster")]
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Binding {
    pub machine: u32,
    pub own: Vec<usize>,
    pub launcher: Vec<usize>,
}

#[cfg(feature = "cluster")]
impl Binding {
    #[cfg(target_os = "linux")]
    pub fn of_this_process() -> Binding {
        use rustix::thread::{CpuSet, sched_getaffinity};
        let cores_of = |process| {
            let set = sched_getaffinity(process).unwrap_or_default();
            (0..CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect()
        };
        let [own, launcher] = [Some(rustix::process::getpid()), rustix::process::getppid()];
        Binding { machine: machine_id(), own: cores_of(own), launcher: cores_of(launcher) }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of_this_process() -> Binding {
        Binding::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), memberships)]) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{text}\n")).unwrap();
        }
        cgroup_limit(root.path())
    }

    #[test]
    fn the_lowest_limit_above_the_process_counts() {
        let job = [
            ("slurm/memory.max", "900"),
            ("slurm/job_7/memory.max", "500"),
            ("slurm/job_7/step_0/memory.max", "max"),
            ("slurm/job_8/memory.max", "100"),
        ];
        assert_eq!(limit_with("0::/slurm/job_7/step_0", &job), Some(500));
        assert_eq!(limit_with("0::/other", &job), None);
        assert_eq!(limit_with("0::/unit", &[("unit/memory.high", "300")]), Some(300));
    }

    #[test]
    fn the_older_layout_and_containers_are_read_too() {
        let older = [("memory/job/memory.limit_in_bytes", "700"), ("cpu_job/memory.max", "1")];
        assert_eq!(limit_with("5:cpu:/cpu_job\n4:memory:/job/task\n0::/", &older), Some(700));
        // A container sees its own group at the top, under whatever name.
        let container = [("memory/memory.limit_in_bytes", "200"), ("memory.max", "400")];
        assert_eq!(limit_with("4:memory:/docker/1f", &container), Some(200));
        assert_eq!(limit_with("0::/", &container), Some(400));
    }
}

//! What the system says of this machine.

use std::fs::read_to_string;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// The processor's name, or else its architecture.
pub(crate) fn processor() -> String {
    let name = match std::env::consts::OS {
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let answer = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            answer.ok().and_then(|answer| String::from_utf8(answer.stdout).ok())
        }
        _ => field("/proc/cpuinfo", "model name"),
    };
    let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    name.unwrap_or(std::env::consts::ARCH).to_owned()
}

/// The bytes that this process can hold before Linux kills it: the machine's memory, or the limit
/// of its container or its batch job. Other systems do not say.
pub(crate) fn memory_limit() -> Option<usize> {
    static LIMIT: LazyLock<Option<usize>> = LazyLock::new(|| {
        let kibibytes = |text: String| text.trim_end_matches("kB").trim().parse::<usize>().ok();
        let installed = field("/proc/meminfo", "MemTotal").and_then(kibibytes)?;
        let installed = installed.saturating_mul(1024);
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        Some(cgroup_limit(Path::new("/sys/fs/cgroup"), &groups).unwrap_or(installed).min(installed))
    });
    *LIMIT
}

/// The value of a `name: value` line.
fn field(path: &str, name: &str) -> Option<String> {
    let text = read_to_string(path).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
}

/// The least limit of the control groups in `groups`, a line each, and of those that hold them.
fn cgroup_limit(root: &Path, groups: &str) -> Option<usize> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group: &Path| read_to_string(root.join(group).join(file)).ok();
        let limits = Path::new(group.trim_start_matches('/')).ancestors().filter_map(read);
        limits.filter_map(|text| text.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_above_a_control_group_holds() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "500\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "300\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, limit).unwrap();
        }
        let limit = |groups| cgroup_limit(root.path(), groups);
        assert_eq!(limit("0::/job/step\n"), Some(500));
        assert_eq!(limit("5:cpu:/job\n4:memory:/docker/abc\n0::/\n"), Some(300));
        assert_eq!(limit("0::/other\n"), None);
    }
}

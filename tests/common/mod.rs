//! Runs the real binary in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_pentago");

pub type Row = HashMap<String, String>;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_csv(path: &Path) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Finished {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Finished { code: output.status.code(), stdout, stderr }
    }
}

impl Finished {
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        let with_slashes = |text: &str| text.replace(std::path::MAIN_SEPARATOR, "/");
        let has_it = with_slashes(&self.stderr).contains(&with_slashes(message));
        assert!(has_it, "expected {message:?} in {:?}", self.stderr);
    }
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn with_copy_of(folder: &Path) -> Sandbox {
        fn copy(from: &Path, to: &Path) {
            if from.is_file() {
                return std::fs::copy(from, to).map(drop).unwrap();
            }
            std::fs::create_dir_all(to).unwrap();
            from.read_dir()
                .unwrap()
                .map(Result::unwrap)
                .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
        }
        let sandbox = Sandbox::new();
        copy(folder, sandbox.0.path());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        read_csv(&self.path(name))
    }

    /// The arguments are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn run_with(&self, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
        let mut child = self.spawn(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.run_with(arguments, "")
    }

    /// The JSON lines of a command that succeeds.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<serde_json::Value> {
        self.run(&format!("{arguments} --json"))
            .succeeds()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Waits until a file that a running command writes satisfies `is_ready`.
    pub fn wait_for(&self, name: &str, is_ready: impl Fn(&str) -> bool) {
        wait_until(|| std::fs::read_to_string(self.path(name)).is_ok_and(|text| is_ready(&text)));
    }
}

#[track_caller]
pub fn wait_until(is_ready: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_ready() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The status of a program that was killed.
pub const KILLED: Option<i32> = if cfg!(unix) { None } else { Some(1) };

/// The ways in which a test can end a program. Windows has no signal for one process alone.
pub const SIGNALS: &[&str] = if cfg!(unix) { &["INT", "TERM", "KILL"] } else { &["KILL"] };

/// Sends one of [`SIGNALS`], and waits for the end.
pub fn signal(mut child: Child, name: &str) -> Finished {
    let _keep_open = child.stdin.take();
    if name == "KILL" {
        child.kill().unwrap();
    } else {
        let script = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
    child.wait_with_output().unwrap().into()
}

/// A JSON value as a CSV cell would hold it.
pub fn plain(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

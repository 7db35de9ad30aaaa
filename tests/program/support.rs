//! Runs the built program in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const LIFECUBE: &str = env!("CARGO_BIN_EXE_lifecube");

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("XDG_STATE_HOME", self.path("state"))
            .env_remove("LIFECUBE_SITE");
        command
    }

    pub fn output(&self, arguments: &str) -> Output {
        self.command(LIFECUBE, arguments).output().unwrap()
    }

    /// Returns what a successful run prints.
    pub fn run(&self, arguments: &str) -> String {
        printed(&mut self.command(LIFECUBE, arguments))
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Returns the message of a run that must end with this exit code and print no result.
    pub fn refusal(&self, arguments: &str, code: i32) -> String {
        let output = self.output(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {message}");
        assert_eq!(output.stdout.len(), 0, "{arguments}: {message}");
        message
    }

    /// Returns the cells after a run, as `[x, y, z, state]`.
    pub fn cells(&self, arguments: &str) -> Vec<[i64; 4]> {
        self.run(&format!("run {arguments} -o cells.csv"));
        let row = |line: &str| {
            line.split(',')
                .map(|field| field.parse().unwrap())
                .collect::<Vec<_>>()
                .try_into()
                .unwrap()
        };
        self.read("cells.csv").lines().skip(1).map(row).collect()
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Polls `check` until it gives a result. Machines differ too much in speed for fixed delays.
pub fn until<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(result) = check() {
            return result;
        }
        assert!(
            began.elapsed() < Duration::from_secs(45),
            "timed out waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn printed(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Moves cells so that their lowest corner is at the origin.
pub fn cropped(cells: &[[i64; 4]]) -> Vec<[i64; 4]> {
    let corner = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    cells
        .iter()
        .map(|&[x, y, z, state]| [x - corner[0], y - corner[1], z - corner[2], state])
        .collect()
}

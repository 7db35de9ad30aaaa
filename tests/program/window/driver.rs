//! Drives the real window on a private Xvfb display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Folder, LIFECUBE, printed, until};

/// The part of the screen that the panels leave to the world, and its middle.
const WORLD: &str = "900x520+340+110";
pub const MIDDLE: [i32; 2] = [798, 360];

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct App {
    app: Option<Process>,
    _display_server: Process,
    display: String,
    pub folder: Folder,
}

impl App {
    pub fn start(arguments: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Process(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let mut app = Self {
            app: None,
            _display_server: server,
            display: format!(":{number}"),
            folder: Folder::new(),
        };
        app.restart(arguments);
        app
    }

    /// Kills the app, as a crash would, and starts it again in the same folder.
    pub fn restart(&mut self, arguments: &str) {
        self.app = None;
        until("the old window to go", || {
            self.window().is_none().then_some(())
        });
        let mut command = self.command(LIFECUBE, arguments);
        command
            .env("WGPU_SETTINGS_PRIO", "webgl2")
            .env("XDG_RUNTIME_DIR", self.folder.path(""));
        self.app = Some(Process(command.spawn().unwrap()));
        let window = until("a window titled Lifecube", || self.window());
        self.xdotool(&format!(
            "windowmove {window} 0 0 windowfocus {window} mousemove 1000 150"
        ));
        until("a picture", || {
            self.pixels()
                .iter()
                .any(|&channel| channel > 200)
                .then_some(())
        });
    }

    pub fn window(&self) -> Option<String> {
        let found = self
            .command("xdotool", "search --onlyvisible --name ^Lifecube$")
            .output();
        String::from_utf8(found.unwrap().stdout)
            .ok()
            .filter(|id| !id.is_empty())
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.command(program, arguments);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
    }

    pub fn xdotool(&self, arguments: &str) {
        printed(&mut self.command("xdotool", arguments));
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Clicks as a person does, with the press and the release in different frames.
    pub fn click(&self, [x, y]: [i32; 2]) {
        self.xdotool(&format!(
            "mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.15 mouseup 1"
        ));
    }

    /// Clicks a button until it is lit, since on a busy machine a click is now and then lost.
    pub fn switch_on(&self, place @ [x, y]: [i32; 2]) {
        let above_label = format!("-window root -crop 1x1+{x}+{} -depth 8 rgb:-", y - 9);
        let mut clicked_at: Option<Instant> = None;
        until("a button to light up", || {
            let pixel = self
                .command("import", &above_label)
                .output()
                .unwrap()
                .stdout;
            if pixel[0] > pixel[2].saturating_add(30) {
                return Some(());
            }
            if clicked_at.is_none_or(|time| time.elapsed() > Duration::from_secs(8)) {
                self.click(place);
                clicked_at = Some(Instant::now());
            }
            None
        });
    }

    pub fn drag(&self, button: u8, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown {button} mousemove {to_x} {to_y} mouseup {button}"
        ));
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.command(
            "import",
            &format!("-window root -crop {WORLD} -depth 8 rgb:-"),
        )
        .output()
        .unwrap()
        .stdout
    }

    /// Returns the picture once it has stopped changing.
    pub fn still_pixels(&self) -> Vec<u8> {
        let mut last = Vec::new();
        let mut since = Instant::now();
        until("the picture to settle", || {
            let pixels = self.pixels();
            if pixels != last {
                last = pixels;
                since = Instant::now();
            }
            (since.elapsed() > Duration::from_millis(900)).then(|| last.clone())
        })
    }

    pub fn gold(&self) -> usize {
        count_gold(&self.pixels())
    }

    /// Presses S, and returns the name of the new file.
    pub fn screenshot(&self) -> String {
        let before = self.folder.names();
        self.keys("s");
        until("a screenshot", || {
            self.folder
                .names()
                .into_iter()
                .find(|name| name.ends_with(".png") && !before.contains(name))
        })
    }

    /// Takes a screenshot, and returns the JSON report of the world in it, including its link.
    pub fn state(&self) -> Value {
        self.folder
            .json(&format!("run {} --link", self.screenshot()))
    }

    /// Returns a field of the current world's link, such as `cam`.
    pub fn link_field(&self, key: &str) -> String {
        let state = self.state();
        state["link"]
            .as_str()
            .unwrap()
            .split('&')
            .find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
            .unwrap_or_default()
            .to_owned()
    }

    /// Returns the text of every autosave, joined.
    pub fn autosaves(&self) -> String {
        let entries = std::fs::read_dir(self.folder.path("state/lifecube"))
            .into_iter()
            .flatten();
        let paths = entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_none());
        paths
            .map(|path| std::fs::read_to_string(path).unwrap_or_default())
            .collect()
    }

    /// Returns the app's processor time so far, in hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.app.as_ref().unwrap().0.id()))
                .unwrap();
        stat.split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap())
            .sum()
    }

    pub fn is_running(&mut self) -> bool {
        self.app.as_mut().unwrap().0.try_wait().unwrap().is_none()
    }
}

pub fn count_gold(rgb: &[u8]) -> usize {
    let is_gold =
        |&&[red, green, blue]: &&[u8; 3]| red > 150 && red > green && green > 100 && blue < red / 2;
    rgb.as_chunks().0.iter().filter(is_gold).count()
}

//! Asks the desktop whether its user wants less motion.

use std::process::Command;

use super::files::in_background;
use crate::app::action::SettingsAction;
use crate::app::platform::ActionSender;

/// A program, its arguments, and the last word that it prints if the user wants reduced motion.
const QUERY: (&str, &[&str], &str) = if cfg!(target_os = "macos") {
    (
        "defaults",
        &["read", "com.apple.universalaccess", "reduceMotion"],
        "1",
    )
} else if cfg!(windows) {
    (
        "reg",
        &[
            "query",
            r"HKCU\Control Panel\Desktop\WindowMetrics",
            "/v",
            "MinAnimate",
        ],
        "0",
    )
} else {
    (
        "gsettings",
        &["get", "org.gnome.desktop.interface", "enable-animations"],
        "false",
    )
};

pub fn detect_reduced_motion(sender: &ActionSender) {
    in_background(sender, || {
        let (program, arguments, reduced) = QUERY;
        let printed = Command::new(program).args(arguments).output().ok()?.stdout;
        let is_reduced =
            String::from_utf8_lossy(&printed).split_whitespace().last() == Some(reduced);
        is_reduced.then(|| SettingsAction::ReduceMotion.into())
    });
}

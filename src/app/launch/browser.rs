//! Starts the app in the page.

use std::process::ExitCode;

use bevy::prelude::*;

use super::page_status;
use crate::app::action::{Action, Toast};
use crate::app::platform::page;
use crate::app::plugins;
use crate::editor::Budget;
use crate::formats::{FormatError, link};
use crate::scene::{Options, Preset};
use crate::session::{Session, Snapshot};

/// Starts the app in the page, on the world in the address if there is one.
pub fn main() -> ExitCode {
    if page::has_failed() {
        return ExitCode::FAILURE;
    }
    let mut problem = None;
    let linked = open_address().unwrap_or_else(|error| {
        problem = Some(Toast::error(format!("Cannot open the link: {error}.")));
        None
    });
    let start_up = || Session::new(Preset::start_up().story(), Budget::BROWSER).ok();
    let Some((session, snapshot)) = linked.or_else(start_up) else {
        return ExitCode::FAILURE;
    };

    let mut app = plugins::build(session, snapshot);
    app.add_systems(Last, page_status::update_page);
    if let Some(problem) = problem {
        app.world_mut().write_message(Action::from(problem));
    }
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        page::crash();
        log_panic(panic);
    }));
    app.run();
    ExitCode::SUCCESS
}

fn open_address() -> Result<Option<(Session, Snapshot)>, FormatError> {
    let fragment = page::fragment();
    if fragment.is_empty() {
        return Ok(None);
    }
    let story = link::read(&fragment, &Options::default())?;
    Ok(Some(Session::new(story, Budget::BROWSER)?))
}

//! Starts the app in the page.

use std::process::ExitCode;

use super::{budget, page};
use crate::app::action::Action;
use crate::app::ui::Toast;
use crate::editor::Session;
use crate::formats::link;
use crate::scene::{Options, Preset};

/// Starts the app in the page, on the world in the address if there is one.
pub fn main() -> ExitCode {
    if page::has_failed() {
        return ExitCode::FAILURE;
    }
    let from_link = |fragment: String| {
        anyhow::Ok(Session::new(link::read(&fragment, &Options::default())?, budget())?)
    };
    let linked =
        Some(page::fragment()).filter(|fragment| !fragment.is_empty()).map(from_link).transpose();
    let problem =
        linked.as_ref().err().map(|error| Toast::error(format!("Cannot open the link: {error}.")));
    let Ok((session, snapshot)) = linked
        .ok()
        .flatten()
        .map_or_else(|| Session::new(Preset::start_up().story(), budget()), Ok)
    else {
        return ExitCode::FAILURE;
    };
    let mut app = crate::app::build(session, snapshot);
    app.world_mut().write_message_batch(problem.map(Action::Tell));
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        page::crash();
        log_panic(panic);
    }));
    app.run();
    ExitCode::SUCCESS
}

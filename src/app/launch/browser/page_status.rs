//! Tells the page when the app is ready, and what it shows.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use scene::Ports;
use session::{Answer, Event, Snapshot};

use crate::app::action::{Dispatch, PlaybackAction};
use crate::app::input::{KeyboardOwner, Tools};
use crate::app::lessons::CurrentLesson;
use crate::app::platform;
use crate::app::platform::page;
use crate::app::render_sync::DrawPlan;
use crate::app::simulation::{Playback, SessionEvent, Simulation};
use crate::app::storage::Autosave;
use crate::app::ui::UiState;

pub(super) fn update_page(
    frames: Res<FrameCount>,
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    state: Res<UiState>,
    tools: Res<Tools>,
    plan: Res<DrawPlan>,
    autosave: Res<Autosave>,
    lesson: Res<CurrentLesson>,
    keyboard: Res<KeyboardOwner>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // The first frames only lay out the panels.
    const FIRST_SHOWN: u32 = 3;
    if frames.0 < FIRST_SHOWN {
        redraw.write(RequestRedraw);
    } else if frames.0 == FIRST_SHOWN {
        page::reveal();
    }
    if platform::is_embedded() && page::has_failed() {
        return page::describe("", false, false);
    }
    page::describe(
        &description(&simulation, &playback, &state, &tools, &plan),
        matches!(*keyboard, KeyboardOwner::TextBox | KeyboardOwner::Gallery),
        playback.is_playing(),
    );
    let mut messages = state.announcements(autosave.autosaves.offers());
    messages.extend(
        lesson
            .0
            .as_ref()
            .map(|progress| progress.words().to_owned()),
    );
    page::announce(&messages.join("\n"));
}

/// Covers an embedded page with the error if its link fails, since any other world would be mistaken for the author's.
/// An embedded page has no controls that can fail, so every failure is the link's.
pub(super) fn show_link_failure(event: On<SessionEvent>, mut commands: Commands) {
    if let Event::Failed(failure) = &event.0 {
        page::fail(&failure.to_string());
        commands.dispatch(PlaybackAction::Pause);
    }
}

/// A description of the canvas for screen readers.
fn description(
    simulation: &Simulation,
    playback: &Playback,
    state: &UiState,
    tools: &Tools,
    plan: &DrawPlan,
) -> String {
    let Snapshot {
        title,
        rule,
        generation,
        population,
        circuit,
        ..
    } = simulation.snapshot();
    let title = title.text();
    let pace = match (playback.is_playing(), simulation.is_busy()) {
        _ if simulation.is_opening_large_file() => "Opening a file",
        (true, _) => "Playing",
        (false, true) => "Working",
        (false, false) => "Paused",
    };
    let answer = match state.answer() {
        Some(Answer::Identity { words, .. }) => format!(" {words}"),
        Some(Answer::Shape(offer)) => format!(" Start from {}, or grow inside it.", offer.title),
        _ => String::new(),
    };
    let inspected = tools
        .explanation(simulation.snapshot())
        .map_or_else(String::new, |cell| {
            format!(
                " {}. {} {}",
                cell.heading,
                cell.reason,
                cell.conway_rule.unwrap_or_default()
            )
        });
    let ports = circuit.as_ref().map_or_else(String::new, |circuit| {
        let Ports {
            inputs, outputs, ..
        } = &*circuit.ports;
        let names = (inputs.iter().map(|it| &it.name)).chain(outputs.iter().map(|it| &it.name));
        let values = names.zip(circuit.inputs.iter().chain(&circuit.outputs));
        let values = values.map(|(name, &is_on)| format!(" {name} = {}.", u8::from(is_on)));
        String::from_iter(values) + if circuit.is_settled { " Settled." } else { "" }
    });
    let traced = plan.samples().map_or_else(String::new, |samples| {
        format!(" Traced with {samples} samples.")
    });
    format!(
        "{title}, under {rule}. Generation {generation}: {} alive, {} fading. {pace}.{ports}{answer}{inspected}{traced}",
        population.alive, population.fading
    )
}

//! Applies a command to the editor, and makes the events that report what changed.

use life::UniverseError;
use scene::{Ports, Story};

use crate::Event;
use crate::editor::{Command, Editor};

/// Returns the events to send, or `None` if the command changed nothing.
pub fn apply(editor: &mut Editor, command: Command) -> Result<Option<Vec<Event>>, UniverseError> {
    let record = editor.timeline.record();
    let scene = record.scene.clone();
    let world_id = editor.world_id();
    let edits_if_none_lost = match &command {
        // No undo notice is due for restored work, since undo would first go through that work's own changes.
        Command::Open(story) if story.is_user_work && !story.record.changes.is_empty() => 0,
        Command::Undo | Command::Redo | Command::Revisit(_) => 0,
        // The only edits of a circuit that is not the user's work are flips of its inputs.
        _ if !editor.is_user_work() && editor.timeline.title().ports().is_some() => 0,
        Command::Edit(_) => record.edit_count() + 1,
        _ => record.edit_count(),
    };
    let opened = match &command {
        Command::Open(story) => Some(opening_events(story)),
        _ => None,
    };
    let draws_outside = match &command {
        Command::Edit(edit) if scene.inside.is_some() => {
            let universe = editor.timeline.finish_generation().universe;
            let mut cells = edit.added.cells();
            cells.any(|cell| universe.is_outside_shape(cell.position))
        }
        _ => false,
    };
    if !editor.apply(command)? {
        return Ok(None);
    }

    let record = editor.timeline.record();
    let is_other_world = editor.world_id() != world_id;
    let mut events = match opened {
        Some(events) => events,
        None if is_other_world => vec![Event::Opened(
            None,
            editor.timeline.title().presentation().without_end(),
        )],
        None if record.scene.topology != scene.topology => vec![Event::Resized],
        None if record.scene != scene => vec![Event::Restarted],
        None => Vec::new(),
    };
    let edits_kept = if is_other_world {
        0
    } else {
        record.edit_count()
    };
    if edits_kept < edits_if_none_lost {
        let lost = if edits_kept == 0 {
            "drawing"
        } else {
            "later edits"
        };
        events.push(Event::Notice(format!("Undo brings your {lost} back.")));
    }
    if draws_outside {
        events.push(Event::Notice(
            "The cells outside the world's shape stay empty.".to_owned(),
        ));
    }
    Ok(Some(events))
}

pub(crate) fn opening_events(story: &Story) -> Vec<Event> {
    let mut presentation = story.presentation;
    if let Some(ports) = Ports::from_comments(&story.annotation.comments) {
        presentation.speed.get_or_insert(ports.watching_speed());
        presentation.camera.get_or_insert(Ports::CAMERA);
    }
    let mut events = vec![Event::Opened(story.view, presentation)];
    if story.opens_paused {
        events.push(Event::Pause);
    }
    events.extend(story.notices.iter().cloned().map(Event::Notice));
    events
}

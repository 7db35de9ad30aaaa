//! The one system that carries out actions, and what the worker reports.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiClipboard;

use super::AppSystems;
use super::action::Action;
use super::autosave::Autosave;
use super::camera::{CurrentShot, Gesture, Rig};
use super::entropy::fresh_seed;
use super::platform::{self, Courier};
use super::screenshot::{Darkroom, Order};
use super::settings::StoredSettings;
use super::simulation::{Simulation, Speed, WorkerEvent};
use super::tools::{Outcome, Stroke, Tools};
use super::ui::{Dialog, Panels, Toast};
use crate::editor::lab::{Selection, Tool};
use crate::editor::{Answer, Command, Event, Request, file_stem};
use crate::formats::{Printing, link};
use crate::life::Dimensions;
use crate::scene::{Preset, Story, View};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(PostUpdate, apply.in_set(AppSystems::Apply));
}

/// All that an action can touch.
#[derive(SystemParam)]
struct Parts<'w, 's> {
    simulation: ResMut<'w, Simulation>,
    rig: ResMut<'w, Rig>,
    shot: Res<'w, CurrentShot>,
    panels: ResMut<'w, Panels>,
    tools: ResMut<'w, Tools>,
    darkroom: ResMut<'w, Darkroom>,
    autosave: ResMut<'w, Autosave>,
    settings: ResMut<'w, StoredSettings>,
    clipboard: ResMut<'w, EguiClipboard>,
    courier: Res<'w, Courier>,
    /// The last preset asked for or shown. The snapshot may be several behind, or renamed since.
    last_preset: Local<'s, Option<usize>>,
}

fn apply(
    mut events: ResMut<Messages<WorkerEvent>>,
    mut actions: ResMut<Messages<Action>>,
    mut waiting: Local<VecDeque<Action>>,
    mut parts: Parts,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (has_news, target) = (!events.is_empty() || !actions.is_empty(), parts.tools.lab.target);
    parts.note_shown_preset();
    events.drain().for_each(|WorkerEvent(event)| parts.receive(event));
    parts.drop_stale_move();
    waiting.extend(actions.drain());
    let has_news = has_news || !waiting.is_empty();
    while let Some(action) = waiting.pop_front_if(|action| parts.get_ready_for(action)) {
        parts.act(action);
        parts.drop_stale_move();
    }
    let is_behind = parts.simulation.is_busy() && !parts.simulation.is_playing;
    parts.follow_strokes(is_behind);
    if has_news || parts.tools.lab.target != target {
        redraw.write(RequestRedraw);
    }
}

impl Parts<'_, '_> {
    /// Work on a selection reads the snapshot's cells, so it waits until they are the world's.
    fn get_ready_for(&mut self, action: &Action) -> bool {
        let must_wait = matches!(action, Action::Handle(_))
            && self.tools.lab.selection.is_some()
            && self.simulation.is_busy();
        if must_wait && self.simulation.catching_up_to.is_some() {
            self.act(Action::StopCatchingUp);
        }
        !must_wait
    }

    fn drop_stale_move(&mut self) {
        if self.tools.drop_stale_move(&self.simulation) {
            self.panels.tell(Toast::note("The move was cancelled, since the world has moved on."));
        }
    }

    /// Returns whether the strokes came to something, after which more may be waiting.
    fn follow_strokes(&mut self, is_behind: bool) -> bool {
        let outcome = self.tools.follow_strokes(&self.simulation.snapshot, self.shot.0, is_behind);
        let Some(outcome) = outcome else { return false };
        self.carry_out(outcome);
        true
    }

    fn act(&mut self, action: Action) {
        // Waiting strokes came first, and must not be taken for the next tool's or land after a step.
        while !matches!(action, Action::Stroke(_) | Action::Move(_)) && self.follow_strokes(false) {
        }
        let Self { simulation, rig, panels, tools, courier, .. } = self;
        match action {
            Action::TogglePlay => simulation.is_playing ^= true,
            Action::Step => simulation.pause_and_send(Request::StepBy(1)),
            Action::StepBack => simulation.pause_and_send(Request::StepBy(-1)),
            Action::Seek(generation) => simulation.pause_and_send(Request::Seek(generation)),
            Action::StopCatchingUp => simulation.pause_and_send(Request::Stop),
            Action::SetSpeed(speed) => simulation.speed = speed,
            Action::Faster => simulation.speed.0 = (simulation.speed.0 + 1).min(Speed::TOP.0),
            Action::Slower => simulation.speed.0 = simulation.speed.0.saturating_sub(1),

            Action::Reseed => self.command(Command::Reseed(fresh_seed())),
            Action::Apply(command) => self.command(command),
            Action::PreviousPreset => self.flip_presets(-1),
            Action::NextPreset => self.flip_presets(1),
            Action::OpenPreset(index) => self.open_preset(index),
            Action::FoundStored(names) => {
                for warning in self.autosave.offer(names) {
                    panels.tell(warning);
                }
            }
            Action::Restore(index) => {
                if let Some(text) = self.autosave.restore(index) {
                    let name = "the kept world".to_owned();
                    simulation.send(Request::OpenBytes { name, bytes: text.into() });
                }
            }
            Action::SaveOffer(index) => self.save_offer(index),
            Action::DeclineToRestore => panels.tell_any(self.autosave.decline()),
            Action::TakeUp(tool) => self.take_up(tool),
            Action::Stroke(stroke) => {
                if let (Stroke::Drag { from, to }, false) = (stroke, tools.is_in_hand()) {
                    rig.push(Gesture::Drag(to - from));
                }
                tools.push(stroke);
            }
            Action::SetPlane { plane, ignores_cubes } => {
                (tools.lab.plane, tools.lab.ignores_cubes) = (plane, ignores_cubes)
            }
            Action::Handle(handling) => {
                let outcome = tools.handle(handling, simulation);
                self.carry_out(outcome);
            }
            Action::Pasted(text) if !tools.is_in_hand() => simulation.send(Request::OpenText(text)),
            Action::OpenText(text) => simulation.send(Request::OpenText(text)),
            Action::Pasted(text) | Action::InsertText(text) => {
                let held = tools.hold_text(&text, &simulation.snapshot);
                self.carry_out(held);
            }
            Action::Identify => {
                let selection = tools.lab.selection.as_ref().map(Selection::bounds);
                simulation.send(Request::Identify(selection));
            }
            Action::Surprise => simulation.send(Request::Surprise { seed: fresh_seed() }),
            Action::MoreLikeThis => {
                panels.uncover_world();
                simulation.send(Request::Relatives { seed: fresh_seed() });
            }
            Action::StopJob => simulation.send(Request::StopJob),
            Action::DismissAnswer => panels.answer = None,

            Action::ChooseFile => platform::choose_file(courier),
            Action::Paste => platform::paste(&mut self.clipboard, courier),
            Action::OpenBytes { name, bytes } => {
                simulation.send(Request::OpenBytes { name, bytes })
            }
            Action::OpenPath(path) => platform::open_path(path.into(), courier),
            Action::ChooseDestination(name) => platform::choose_destination(&name, courier),
            Action::Save(destination) => self.save(destination, Printing::default()),
            Action::SaveUnderNewName { extension, printing } => {
                let destination =
                    platform::unused_name(&simulation.snapshot.file_stem(), extension);
                self.save(destination, printing);
            }
            Action::CopyLink => simulation.send(Request::Link(rig.view())),
            Action::Copied(is_copied) => panels.note_copy(is_copied),
            Action::SetSite(site) => {
                panels.tell_any(self.settings.change(|settings| settings.site.clone_from(&site)));
                self.act(Action::CopyLink);
            }
            Action::Screenshot => self.darkroom.order(Order::default()),
            Action::Export(order) => {
                panels.dialog = None;
                self.darkroom.order(order);
            }
            Action::CancelExport => {
                self.darkroom.cancel();
                panels.tell(Toast::note("The export was stopped, and nothing was saved."));
            }

            Action::Recentre => rig.recentre(),
            Action::Fit => rig.fit(),
            Action::Magnify(cell_pixels) => rig.magnify(cell_pixels),
            Action::Move(gesture) => rig.push(gesture),
            Action::SetLook(look) => {
                let before = std::mem::replace(&mut rig.look, look);
                panels
                    .tell_any(self.settings.change(|settings| settings.note_change(before, look)));
            }
            Action::ToggleFlatShading => rig.look.flat_shading ^= true,
            Action::ToggleAutoOrbit => rig.look.auto_orbit ^= true,
            Action::ToggleFollow => rig.look.follow ^= true,
            Action::ToggleTower if simulation.snapshot.rule.dimensions() == Dimensions::Two => {
                rig.look.tower ^= true;
                tools.lab.take_up(Tool::Look);
            }
            Action::ToggleTower => panels
                .tell(Toast::note("The tower shows the past of a 2D world, and this one is 3D.")),

            Action::TogglePanel => {
                panels.toggle_controls();
                if panels.crowds_world() {
                    tools.lab.take_up(Tool::Look);
                }
            }
            Action::Toggle(dialog) => {
                // What is to be exported must not run on behind the dialog.
                simulation.is_playing &= dialog != Dialog::Export;
                panels.toggle(dialog);
            }
            Action::Close => self.close(),
            Action::Tell(toast) => panels.tell(toast),
        }
        // The tools work on the plane, not on its tower.
        self.rig.look.tower &= !self.tools.is_in_hand();
    }

    fn receive(&mut self, event: Event) {
        match event {
            Event::Opened(view) => {
                self.panels.forget_typing();
                self.show_afresh(view);
            }
            Event::Resized => self.show_afresh(None),
            Event::Answered(Answer::Surprise(story)) => {
                self.simulation.is_playing = true;
                self.open(*story);
            }
            Event::Answered(answer) => self.panels.answer = Some(answer),
            Event::Captured(capture) => self.darkroom.receive(capture),
            Event::Autosave(text) => self.panels.tell_any(self.autosave.store(text)),
            Event::Notice(text) => self.panels.tell(Toast::note(text)),
            Event::Failed(text) | Event::Halted(text) => self.panels.tell(Toast::error(text)),
            Event::Saved { destination, bytes, notices } => {
                platform::save(destination, bytes, notices, &self.courier)
            }
            Event::Link(link) => {
                let site = platform::site_address(self.settings.get());
                let link = link.map(|fragment| link::at_site(&site, &fragment));
                if let Ok(link) = &link {
                    platform::copy(&mut self.clipboard, link, &self.courier);
                }
                self.panels.show_link(link);
            }
            Event::Snapshot(_)
            | Event::Pause
            | Event::Restarted
            | Event::CatchingUp { .. }
            | Event::Idle { .. }
            | Event::JobProgress(_) => {}
        }
    }

    fn show_afresh(&mut self, view: Option<View>) {
        self.rig.open(view);
        let tool = if view.is_some() { Tool::Look } else { self.tools.lab.tool };
        self.tools.lab.take_up(tool);
        self.panels.forget_identity();
    }

    fn command(&mut self, command: Command) {
        self.panels.forget_identity();
        self.simulation.send(Request::Apply(command));
    }

    fn open(&mut self, story: Story) {
        self.command(Command::Open(Box::new(story)));
    }

    fn open_preset(&mut self, index: usize) {
        *self.last_preset = Some(index);
        self.open(Preset::all()[index].story());
    }

    fn note_shown_preset(&mut self) {
        if !self.simulation.is_busy() || self.last_preset.is_none() {
            let shown = Preset::index_of(&self.simulation.snapshot.title);
            *self.last_preset = shown.or(*self.last_preset);
        }
    }

    fn flip_presets(&mut self, by: isize) {
        let next = self.last_preset.map_or(by.min(0), |current| current as isize + by);
        self.open_preset(next.rem_euclid(Preset::all().len() as isize) as usize);
    }

    fn take_up(&mut self, tool: Tool) {
        // Cells are hard to hit while they move.
        self.simulation.is_playing &= tool == Tool::Look || self.tools.is_in_hand();
        self.tools.lab.take_up(tool);
    }

    fn carry_out(&mut self, outcome: Result<Outcome, String>) {
        self.panels.set_refusal(outcome.as_ref().err().cloned());
        let Ok(Outcome { edit, clipboard, note }) = outcome else { return };
        if let Some(text) = clipboard {
            platform::copy(&mut self.clipboard, &text, &self.courier);
        }
        if let Some(edit) = edit {
            self.command(Command::Edit(edit));
        }
        self.panels.tell_any(note.map(Toast::note));
    }

    fn save_offer(&mut self, index: usize) {
        let Some(offer) = self.autosave.offers().get(index) else { return };
        let name =
            platform::unused_name(&file_stem(&offer.world.title, "kept"), offer.world.extension());
        platform::save(name, offer.world.text.clone().into(), Vec::new(), &self.courier);
    }

    fn save(&mut self, destination: String, printing: Printing) {
        self.panels.dialog = None;
        self.simulation.send(Request::Save { destination, view: self.rig.view(), printing });
    }

    /// Ends one thing, the topmost first.
    fn close(&mut self) {
        if self.panels.dialog.take().is_some() {
        } else if self.darkroom.progress().is_some() {
            self.act(Action::CancelExport);
        } else if self.simulation.catching_up_to.is_some() {
            self.act(Action::StopCatchingUp);
        } else if self.simulation.job.is_some() {
            self.act(Action::StopJob);
        } else if self.panels.answer.take().is_none() {
            self.tools.lab.back_out();
        }
    }
}

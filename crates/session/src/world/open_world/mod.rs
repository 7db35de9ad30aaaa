//! Carries out a session's requests.

mod exports;
mod shapes;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use analysis::search::{RuleSearch, surviving_seed};
use formats::link;
use life::{Bounds, Dimensions, Rule, SoupRecipe, Symmetry, UniverseError, Work};
use scene::{Preset, Story, View};
use web_time::Instant;

use super::command_events;
use super::publisher::Publisher;
use crate::editor::{Command, Editor, MemoryBudget};
use crate::files::{
    AutosaveSchedule, File, FileOpener, OfferedShape, ParsedFile, ShapeSource, working_code_under,
};
use crate::jobs::{BackgroundCensus, BackgroundPreview, Job};
use crate::picture::Framing;
use crate::{Attempt, Event, Failure, JobProgress, Request, Snapshot};

const SLICE: Work = Work::milliseconds(1);

pub(crate) struct OpenWorld {
    editor: Editor,
    publisher: Publisher,
    autosave: AutosaveSchedule,
    pub opener: FileOpener,
    /// The shape that was last offered to the user.
    shape: Option<OfferedShape>,
    job: Option<Job>,
    /// The number of the record's changes that had been applied when identification began.
    changes_identified: usize,
    census: Option<BackgroundCensus>,
    pub preview: BackgroundPreview,
    /// The time left of a [`Request::Play`].
    play_time: Option<Duration>,
    /// The events that have not been handed out yet.
    pub events: Vec<Event>,
}

impl OpenWorld {
    pub fn new(story: Story, budget: MemoryBudget) -> Result<(Self, Snapshot), UniverseError> {
        let events = command_events::opening_events(&story);
        let mut editor = Editor::new(story, budget)?;
        let mut publisher = Publisher::new(budget.world);
        let snapshot = publisher.snapshot(&mut editor)?;
        let autosave = AutosaveSchedule::default();
        Ok((
            Self {
                editor,
                publisher,
                autosave,
                opener: FileOpener::default(),
                shape: None,
                job: None,
                changes_identified: 0,
                census: None,
                preview: BackgroundPreview::default(),
                play_time: None,
                events,
            },
            snapshot,
        ))
    }

    /// The generations left to step, or `None` if there is no work.
    /// `Some(0)` means that there are still changes to replay.
    pub fn steps_left(&self) -> Option<u64> {
        let timeline = &self.editor.timeline;
        timeline
            .has_work()
            .then(|| timeline.target() - timeline.generation())
    }

    pub fn job_progress(&self) -> Option<JobProgress> {
        self.job.as_ref().map(Job::progress)
    }

    pub fn work_on_job(&mut self) {
        if let Some(outcome) = self.job.as_mut().and_then(Job::work) {
            self.job = None;
            self.events.push(outcome);
        }
    }

    /// Stops the running job, and starts `job` if there is one.
    fn replace_job(&mut self, job: Option<Job>) {
        let stopped = std::mem::replace(&mut self.job, job);
        self.events.extend(stopped.and_then(Job::stop));
    }

    pub fn is_taking_census(&self) -> bool {
        self.census
            .as_ref()
            .is_some_and(BackgroundCensus::is_running)
    }

    pub fn work_on_census(&mut self) {
        let Some(census) = &mut self.census else {
            return;
        };
        let report = if census.rule() == self.editor.timeline.rule() {
            census.work()
        } else {
            Some(census.stop())
        };
        self.events.extend(report.map(Event::Found));
    }

    fn start_census(&mut self, seed: u64) {
        let rule = self.editor.timeline.rule();
        self.census.take_if(|census| census.rule() != rule);
        let census = self
            .census
            .get_or_insert_with(|| BackgroundCensus::new(rule, seed));
        self.events.push(Event::Found(census.start()));
    }

    pub fn step_slice(&mut self) -> Result<(), UniverseError> {
        let began = Instant::now();
        let timeline = &mut self.editor.timeline;
        let moment = timeline.moment();
        let outcome = timeline.work(SLICE);
        // A long jump takes many slices, and leaves the cells as they are until it lands.
        if timeline.moment() != moment || outcome.is_err() {
            self.publisher.note_steps();
        }
        outcome?;
        if let Some(left) = &mut self.play_time {
            *left = left.saturating_sub(began.elapsed());
            if left.is_zero() {
                timeline.stop();
            }
        } else if self.publisher.is_progress_due() && timeline.has_work() {
            self.events.push(Event::CatchingUp {
                target: timeline.target(),
                share: timeline.share_done(),
            });
            timeline.settle()?;
            self.publish()?;
            self.publisher.note_rest();
        }
        Ok(())
    }

    pub fn come_to_rest(&mut self) -> Result<(), UniverseError> {
        self.play_time = None;
        if self.editor.timeline.changes_made() != self.changes_identified {
            self.drop_identification();
        }
        self.publish()
    }

    pub fn report_halt(&mut self, error: &UniverseError) {
        let generation = self.editor.timeline.generation();
        self.events.push(Event::Halted(Failure::new(
            Attempt::Step { generation },
            error,
        )));
    }

    fn publish(&mut self) -> Result<(), UniverseError> {
        if let Some(snapshot) = self.publisher.publish(&mut self.editor)? {
            self.events.push(Event::Snapshot(Arc::new(snapshot)));
        }
        Ok(())
    }

    /// Carries out a request. An error means that the world cannot go on.
    /// A request that merely fails is answered with an event.
    pub fn handle(&mut self, request: Request) -> Result<(), UniverseError> {
        let timeline = &mut self.editor.timeline;
        let lets_play_go_on = matches!(
            request,
            Request::Frame(_) | Request::Autosave(_) | Request::Behaviour { .. }
        );
        if !lets_play_go_on && self.play_time.take().is_some() {
            timeline.stop();
        }
        if !timeline.has_work() {
            self.publisher.note_rest();
        }
        if let Some(census) = &mut self.census {
            census.note_request();
        }
        match request {
            Request::Apply(command) => _ = self.apply(command, Attempt::Command),
            Request::Reseed(seed) => self.reseed(Command::Reseed, seed),
            Request::Regrow(seed) => self.regrow(seed),
            Request::SetSoup(soup) => {
                let seed = self.surviving_seed(soup);
                self.apply(
                    Command::SetSoup(SoupRecipe { seed, ..soup }),
                    Attempt::Command,
                );
            }
            Request::SetTable(name) => {
                match self.opener.search_path.rule(&name, Some(Dimensions::Two)) {
                    Ok(rule) => _ = self.apply(Command::SetRule(rule), Attempt::Command),
                    Err(error) => self.fail(Attempt::Command, error),
                }
            }
            Request::Lift(rule) => match timeline.settle()?.lifted(rule) {
                Ok(story) => _ = self.apply(Command::Open(Box::new(story)), Attempt::Command),
                Err(error) => self.fail(Attempt::Command, error),
            },
            Request::Open(files) => self.read_files(files),
            Request::Return {
                world_id,
                otherwise,
            } => self.go_back(world_id, otherwise),
            Request::StopOpening => {}
            Request::OpenText(text) => self.read_text(text),
            Request::OfferLetters(text) => self.offer_shape(ShapeSource::Letters(text), None),
            Request::ResizeShape(voxels) => {
                if let Some(source) = self.shape.as_ref().map(|shape| shape.source.clone()) {
                    self.offer_shape(source, Some(voxels));
                }
            }
            Request::UseShape(usage) => self.use_shape(usage)?,
            Request::StepBy(generations @ 0..) => timeline.request(generations.unsigned_abs())?,
            Request::StepBy(back) => {
                let generation = timeline.target().saturating_add_signed(back);
                self.seek(generation)?;
            }
            Request::Seek(generation) => self.seek(generation)?,
            Request::Play {
                generations,
                milliseconds,
            } => {
                let time = Duration::from_millis(milliseconds.into());
                timeline.request(generations)?;
                // Most of the time should go to stepping, however costly the pictures are.
                self.play_time = Some(time.max(self.publisher.cost()));
            }
            Request::Stop => timeline.stop(),
            Request::Frame(framing) => self.publisher.reframe(framing),
            Request::Identify(selection) => self.identify(selection)?,
            Request::Surprise { seed } => self.search(None, seed),
            Request::Relatives { seed } => self.search(Some(self.editor.timeline.rule()), seed),
            Request::StopJob => self.replace_job(None),
            Request::FindObjects { seed } => self.start_census(seed),
            Request::StopFinding => {
                let report = self.census.as_mut().map(BackgroundCensus::stop);
                self.events.extend(report.map(Event::Found));
            }
            Request::Behaviour { number, pattern } => {
                let answer = self
                    .preview
                    .find_behaviour(number, timeline.rule(), &pattern);
                self.events.extend(answer);
            }
            Request::Forecast {
                number,
                removal,
                pattern,
            } => {
                let world = timeline.finish_generation().universe;
                self.events
                    .extend(self.preview.forecast(number, world, &removal, &pattern));
            }
            Request::Autosave(view) => {
                self.autosave.note_view(self.editor.world_id(), view);
                self.autosave_if_due(false)?;
            }
            Request::Save {
                destination,
                view,
                printing,
            } => self.save(&destination, view, printing)?,
            Request::Animate {
                destination,
                view,
                frames,
            } => self.animate(destination, view, frames)?,
            Request::Capture { framing, view } => self.capture(&framing, view),
            Request::Link(view) => {
                let target = timeline.target();
                let export = timeline.settle()?.export(Some(view));
                let link = link::write_at(&export, target);
                let fragment = link
                    .as_deref()
                    .ok()
                    .filter(|_| target == export.universe.generation());
                let notice = fragment.and_then(|fragment| link::left_out(&export, fragment));
                self.events.push(Event::Link(
                    link.map_err(|error| Failure::new(Attempt::MakeLink, error)),
                ));
                self.events.extend(notice.map(Event::Notice));
            }
        }
        Ok(())
    }

    fn seek(&mut self, generation: u64) -> Result<(), UniverseError> {
        self.publisher.note_jump();
        self.editor.timeline.seek(generation)
    }

    fn reseed(&mut self, command: fn(u64) -> Command, seed: u64) {
        let soup = SoupRecipe {
            seed,
            ..self.editor.soup()
        };
        self.apply(command(self.surviving_seed(soup)), Attempt::Command);
    }

    fn regrow(&mut self, seed: u64) {
        let presentation = self.editor.timeline.title().presentation();
        match presentation.seed_after(self.editor.soup().seed) {
            Some(listed) => _ = self.apply(Command::Regrow(listed), Attempt::Command),
            None => self.reseed(Command::Regrow, seed),
        }
    }

    fn surviving_seed(&self, soup: SoupRecipe) -> u64 {
        let timeline = &self.editor.timeline;
        let topology = timeline.record().scene.topology;
        surviving_seed(timeline.rule(), topology, soup, self.editor.budget.world)
    }

    /// Starts a rule search with the world's symmetry.
    /// If the world has none, half of all surprises get one, since symmetric soups are more striking.
    fn search(&mut self, parent: Option<Rule>, seed: u64) {
        let symmetry = match self.editor.soup().symmetry {
            Symmetry::None if parent.is_none() && seed.count_ones().is_multiple_of(2) => {
                Symmetry::Full
            }
            symmetry => symmetry,
        };
        let mut search = RuleSearch::in_family_of(self.editor.timeline.rule(), parent, seed);
        for soup in &mut search.soups {
            soup.symmetry = symmetry;
        }
        self.replace_job(Some(Job::search(search)));
    }

    fn identify(&mut self, selection: Option<Bounds>) -> Result<(), UniverseError> {
        match Job::identify(self.editor.timeline.settle()?.universe, selection) {
            Ok(job) => {
                self.replace_job(Some(job));
                self.changes_identified = self.editor.timeline.changes_made();
            }
            Err(error) if selection.is_some() => self.fail(Attempt::IdentifySelection, error),
            Err(error) => self.fail(Attempt::IdentifyWorld, error),
        }
        Ok(())
    }

    fn capture(&mut self, framing: &Framing, view: View) {
        let now = self.editor.timeline.settle();
        let capture = now.and_then(|now| self.publisher.capture(now, framing, view));
        if let Err(error) = &capture {
            self.fail(Attempt::MakePicture, error);
        }
        self.events.push(Event::Captured(capture.ok()));
    }

    fn read_text(&mut self, text: String) {
        if let Some(story) = working_code_under(self.editor.timeline.rule(), &text) {
            self.apply(Command::Open(Box::new(story)), Attempt::OpenText);
            return;
        }
        let refusal = self.opener.read_text(text);
        self.events.extend(refusal.map(Event::Failed));
    }

    fn read_files(&mut self, files: Vec<File>) {
        let refusals = self.opener.read_files(files);
        self.events.extend(refusals.into_iter().map(Event::Failed));
    }

    fn go_back(&mut self, world_id: Option<u64>, otherwise: Option<File>) {
        match (
            world_id.filter(|&world_id| self.editor.remembers(world_id)),
            otherwise,
        ) {
            (Some(world_id), _) => {
                if self.apply(Command::Revisit(world_id), Attempt::Command)
                    && self.editor.is_user_work()
                {
                    self.events.push(Event::Pause);
                }
            }
            (None, Some(file)) => self.read_files(vec![file]),
            (None, None) => {
                let story = Box::new(Preset::start_up().story());
                self.apply(Command::Open(story), Attempt::Command);
            }
        }
    }

    /// Opens the file that was just parsed, and returns whether there was one.
    pub fn open_parsed_file(&mut self) -> bool {
        let Some(ParsedFile {
            file,
            mut story,
            attempt,
        }) = self.opener.parsed_file.take()
        else {
            return false;
        };
        if story.is_shape {
            self.hold_shape(ShapeSource::Mesh(file), Ok(story));
            return true;
        }
        let ambiguity = story.ambiguity.take();
        if ambiguity.is_some() {
            story.opens_paused = true;
        }
        story.is_user_work = file.autosave.is_some();
        let is_open = self.apply(Command::Open(Box::new(story)), attempt);
        if is_open && file.autosave.is_some() {
            let world_id = self.editor.world_id();
            let timeline = &self.editor.timeline;
            let slot = self
                .autosave
                .note_restored(world_id, timeline.record(), timeline.target());
            self.events.push(Event::Restored {
                slot,
                world_id,
                file,
            });
        } else if let Some(ambiguity) = ambiguity {
            let other_way = Request::Open(vec![File {
                table: Some(ambiguity.other),
                ..file
            }]);
            self.events.push(Event::Doubt(ambiguity, other_way));
        }
        true
    }

    fn autosave_if_due(&mut self, is_leaving: bool) -> Result<(), UniverseError> {
        if self.editor.is_user_work() {
            let world_id = self.editor.world_id();
            let now = self.editor.timeline.settle()?;
            let autosave = self.autosave.save_if_due(world_id, now, is_leaving);
            self.events.extend(autosave.map(Event::Autosave));
        }
        Ok(())
    }

    /// Applies a command, and returns whether anything changed. A failure is reported as `attempt`.
    fn apply(&mut self, command: Command, attempt: Attempt) -> bool {
        let outcome = self.try_to_apply(command);
        outcome.unwrap_or_else(|error| {
            self.fail(attempt, error);
            false
        })
    }

    fn try_to_apply(&mut self, command: Command) -> Result<bool, UniverseError> {
        // Work is saved first.
        // The app asks for autosaves only between requests, and a slow frame may hold both a stroke and what replaces it.
        let is_caught_up = !self.editor.timeline.has_work();
        self.autosave_if_due(
            is_caught_up && !matches!(command, Command::Edit(_) | Command::SetRule(_)),
        )?;
        let world_id = self.editor.world_id();
        let before = self.editor.timeline.record().clone();
        let is_undo = command == Command::Undo;
        let is_redo = command == Command::Redo;
        let Some(events) = command_events::apply(&mut self.editor, command)? else {
            return Ok(false);
        };
        self.events.extend(events);
        let record = self.editor.timeline.record();
        let is_same_world = self.editor.world_id() == world_id;
        let is_same = is_same_world && *record == before;
        if is_same_world && !is_same && !is_redo {
            if !is_undo {
                self.autosave.note_new_work(world_id);
            } else if before.extends(record) {
                self.autosave.note_undo(world_id, &before);
            }
        }
        self.publisher.note_new_record(is_same);
        self.drop_identification();
        // A running search was for the previous world, and its surprise would replace the world that has just opened.
        self.job
            .take_if(|job| !is_same_world && matches!(job, Job::Search { .. }));
        Ok(true)
    }

    /// Ends an identification, whose answer would be about cells that are gone.
    fn drop_identification(&mut self) {
        self.job.take_if(|job| matches!(job, Job::Identify(..)));
    }

    fn fail(&mut self, attempt: Attempt, cause: impl Error) {
        self.events
            .push(Event::Failed(Failure::new(attempt, cause)));
    }
}

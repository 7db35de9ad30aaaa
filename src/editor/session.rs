//! An editor behind a queue: requests go in, and snapshots and results come out.
//!
//! Its work comes in short turns, so the desktop can run it on a thread and the browser between frames.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use web_time::Instant;

use super::autosave::Autosave;
use super::job::Job;
use super::picture::Framing;
use super::snapshot::Photographer;
use super::{Budget, Command, Editor, Event, Request, Snapshot};
use crate::formats::{self, Printing, link};
use crate::life::UniverseError;
use crate::scene::{Options, Story, View};

/// About a millisecond of stepping.
const SHEETS_PER_SLICE: usize = 4096;

/// How often a long catch-up shows where it has got to.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

pub struct Session {
    editor: Editor,
    framing: Framing,
    photographer: Photographer,
    requests: VecDeque<Request>,
    events: Vec<Event>,
    handled: u64,
    /// What is left of the time of a [`Request::Play`].
    play_time: Option<Duration>,
    job: Option<Job>,
    autosave: Autosave,
    is_stale: bool,
    is_idle: bool,
    last_snapshot: Instant,
    snapshot_cost: Duration,
}

impl Session {
    /// Returns the first snapshot too.
    pub fn new(story: Story, budget: Budget) -> Result<(Self, Snapshot), UniverseError> {
        let events = opening_events(&story);
        let (mut editor, framing) = (Editor::new(story, budget)?, Framing::default());
        let mut photographer = Photographer::new(&editor);
        let snapshot = photographer.snapshot(&mut editor, &framing)?;
        let session = Self {
            editor,
            framing,
            photographer,
            requests: VecDeque::new(),
            events,
            handled: 0,
            play_time: None,
            job: None,
            autosave: Autosave::default(),
            is_stale: true,
            is_idle: false,
            last_snapshot: Instant::now(),
            snapshot_cost: Duration::ZERO,
        };
        Ok((session, snapshot))
    }

    pub fn push(&mut self, request: Request) {
        self.requests.push_back(request);
        self.is_idle = false;
    }

    pub fn is_idle(&self) -> bool {
        self.is_idle && self.job.is_none()
    }

    /// Works for about `time`, or until there is nothing to do.
    pub fn turn(&mut self, time: Duration) -> Vec<Event> {
        let began = Instant::now();
        let had_job = self.job.is_some();
        while !self.is_idle() && began.elapsed() < time {
            if self.is_idle {
                self.work_on_job();
            } else if let Err(error) = self.work() {
                let generation = self.editor.timeline.universe().generation();
                self.events
                    .push(Event::Halted(format!("Stopped at generation {generation}: {error}.")));
            }
        }
        if had_job || self.job.is_some() {
            self.events.push(Event::JobProgress(self.job.as_ref().map(Job::progress)));
        }
        std::mem::take(&mut self.events)
    }

    fn work_on_job(&mut self) {
        if let Some(answer) = self.job.as_mut().and_then(Job::work) {
            self.job = None;
            self.events.push(Event::Answered(answer));
        }
    }

    fn work(&mut self) -> Result<(), UniverseError> {
        let has_work = self.editor.timeline.has_work();
        // A step or two asked for just before an edit or a save belongs before it.
        let is_nearly_there =
            self.editor.timeline.target() - self.editor.timeline.universe().generation() <= 16;
        let must_wait = |request: &mut Request| {
            has_work
                && is_nearly_there
                && !matches!(request, Request::StepBy(_) | Request::Seek(_) | Request::Stop)
        };
        if let Some(request) = self.requests.pop_front_if(|request| !must_wait(request)) {
            self.handled += 1;
            return self.handle(request);
        }
        if has_work {
            return self.step_slice();
        }
        self.play_time = None;
        self.publish()?;
        self.events.push(Event::Idle { handled: self.handled });
        self.is_idle = true;
        Ok(())
    }

    fn step_slice(&mut self) -> Result<(), UniverseError> {
        let began = Instant::now();
        self.is_stale = true;
        self.editor.timeline.work(SHEETS_PER_SLICE)?;
        if let Some(left) = &mut self.play_time {
            *left = left.saturating_sub(began.elapsed());
            if left.is_zero() {
                self.editor.timeline.stop();
            }
        } else if self.last_snapshot.elapsed() > PROGRESS_INTERVAL.max(4 * self.snapshot_cost)
            && self.editor.timeline.has_work()
        {
            self.events.push(Event::CatchingUp { target: self.editor.timeline.target() });
            self.editor.timeline.settle()?;
            self.publish()?;
        }
        Ok(())
    }

    fn publish(&mut self) -> Result<(), UniverseError> {
        if std::mem::take(&mut self.is_stale) {
            let began = Instant::now();
            let snapshot = self.photographer.snapshot(&mut self.editor, &self.framing)?;
            self.events.push(Event::Snapshot(Box::new(snapshot)));
            (self.last_snapshot, self.snapshot_cost) = (Instant::now(), began.elapsed());
        }
        Ok(())
    }

    /// An error is a world that cannot go on. A request that merely fails is answered with an event.
    fn handle(&mut self, request: Request) -> Result<(), UniverseError> {
        let timeline = &mut self.editor.timeline;
        if !matches!(request, Request::Frame(_) | Request::Autosave(_))
            && self.play_time.take().is_some()
        {
            timeline.stop();
        }
        if !timeline.has_work() {
            self.last_snapshot = Instant::now();
        }
        match request {
            Request::Apply(command) => self.apply(command, "That cannot be done"),
            Request::OpenBytes { name, bytes } => self.open(&bytes, &name, &name),
            Request::OpenText(text) => self.open(text.as_bytes(), "Pattern", "the pasted text"),
            Request::StepBy(generations @ 0..) => timeline.request(generations.unsigned_abs())?,
            Request::StepBy(generations) => {
                self.seek(self.editor.timeline.target().saturating_add_signed(generations))?
            }
            Request::Seek(generation) => self.seek(generation)?,
            Request::Play { generations, time } => {
                timeline.request(generations)?;
                // Most of the time should go to stepping, however dear the pictures are.
                self.play_time = Some(time.max(self.snapshot_cost));
            }
            Request::Stop => timeline.stop(),
            Request::Frame(framing) => (self.framing, self.is_stale) = (framing, true),
            Request::Identify(selection) => {
                timeline.settle()?;
                match Job::identify(timeline.universe(), selection) {
                    Ok(job) => self.job = Some(job),
                    Err(error) => self.fail("Cannot identify the selection", error),
                }
            }
            Request::Surprise { seed } => {
                self.job = Some(Job::search(timeline.universe().rule().dimensions(), None, seed))
            }
            Request::Relatives { seed } => {
                let rule = *timeline.universe().rule();
                self.job = Some(Job::search(rule.dimensions(), Some(rule), seed));
            }
            Request::StopJob => self.job = None,
            Request::Autosave(view) => {
                timeline.settle()?;
                self.events.extend(self.autosave.text_if_due(timeline, view).map(Event::Autosave));
            }
            Request::Save { destination, view, printing } => {
                timeline.settle()?;
                self.save(destination, view, printing);
            }
            Request::Capture { framing, view } => {
                let capture = timeline
                    .settle()
                    .and_then(|()| self.photographer.capture(timeline, &framing, view));
                let capture =
                    capture.map_err(|error| self.fail("Cannot make the picture", error)).ok();
                self.events.push(Event::Captured(capture));
            }
            Request::Link(view) => {
                timeline.settle()?;
                let link = link::write_at(&timeline.export(Some(view)), timeline.target());
                self.events.push(Event::Link(link.map_err(|error| error.to_string())));
            }
        }
        Ok(())
    }

    fn seek(&mut self, generation: u64) -> Result<(), UniverseError> {
        self.photographer.forget_fate();
        self.is_stale = true;
        self.editor.timeline.seek(generation)
    }

    fn save(&mut self, destination: String, view: View, printing: Printing) {
        let (bytes, mut notices) = match self.editor.encode(&destination, view, printing) {
            Ok(encoded) => encoded,
            Err(error) => return self.fail(&format!("Cannot save {destination}"), error),
        };
        let timeline = &self.editor.timeline;
        if timeline.has_work() {
            notices.push(format!(
                "It holds generation {}, since the world was still catching up to {}.",
                timeline.universe().generation(),
                timeline.target()
            ));
        }
        self.events.push(Event::Saved { destination, bytes, notices });
    }

    /// `title` is for a world with none of its own, and `source` for an error.
    fn open(&mut self, bytes: &[u8], title: &str, source: &str) {
        let failure = format!("Cannot open {source}");
        match formats::read(bytes, title, &Options::default()) {
            Ok(story) => self.apply(Command::Open(Box::new(story)), &failure),
            Err(error) => self.fail(&failure, error),
        }
    }

    fn apply(&mut self, command: Command, failure: &str) {
        let record = self.editor.timeline.record();
        let scene = record.scene.clone();
        let opening = self.editor.remembered.opening;
        let edits_if_none_lost = match command {
            Command::Undo | Command::Redo => 0,
            Command::Edit(_) => record.edit_count() + 1,
            _ => record.edit_count(),
        };
        let opened =
            if let Command::Open(story) = &command { Some(opening_events(story)) } else { None };
        match self.editor.apply(command) {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => return self.fail(failure, error),
        }
        self.photographer = Photographer::new(&self.editor);
        self.is_stale = true;
        // Its answer would be about cells that are gone.
        self.job.take_if(|job| matches!(job, Job::Identify(..)));
        let record = self.editor.timeline.record();
        let is_other_world = self.editor.remembered.opening != opening;
        if let Some(events) = opened {
            self.events.extend(events);
        } else if is_other_world {
            self.events.push(Event::Opened(None));
        } else if record.scene.topology != scene.topology {
            self.events.push(Event::Resized);
        } else if record.scene != scene {
            self.events.push(Event::Restarted);
        }
        let edits_kept = if is_other_world { 0 } else { record.edit_count() };
        if edits_kept < edits_if_none_lost {
            let lost = if edits_kept == 0 { "drawing" } else { "later edits" };
            self.events.push(Event::Notice(format!("Undo brings your {lost} back.")));
        }
    }

    fn fail(&mut self, failure: &str, cause: impl Display) {
        self.events.push(Event::Failed(format!("{failure}: {cause}.")));
    }
}

fn opening_events(story: &Story) -> Vec<Event> {
    let pause = story.opens_paused.then_some(Event::Pause);
    let notices = story.notices.iter().cloned().map(Event::Notice);
    [Event::Opened(story.view)].into_iter().chain(pause).chain(notices).collect()
}

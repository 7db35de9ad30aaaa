//! Tests that after random actions and a restart, every world that was drawn can be restored.

use std::path::Path;
use std::sync::Arc;

use life::testing::{live_cells, seeded};
use life::{Cell, Edges, Position, Topology};
use proptest::prelude::*;
use scene::{Change, Edit, Preset};
use session::Request;
use session::editor::Command;

use super::driver::Driver;
use crate::app::action::{Action, Dialog, PanelAction, RecentAction, ToolAction, WorldAction};
use crate::app::storage::Autosave;

const LINK: &str = include_str!("../../../tests/fixtures/v1-additions/annotated-link.txt");

#[derive(Clone, Copy, Debug)]
enum Step {
    Draw,
    /// A stroke and another world within one slow frame, with no time for an autosave between them.
    DrawAndLeave(Source),
    Seek(u64),
    Reset,
    Clear,
    Reseed,
    Resize(u32),
    Open(Source),
    Restore(usize),
    /// The browser's Back or Forward.
    Return(u64),
    Undo,
    Redo,
    Restart,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Preset(&'static str),
    Catalogue,
    Link,
    Drop,
    Paste,
}

fn any_step() -> impl Strategy<Value = Step> {
    use Source::*;
    let sources = || {
        proptest::sample::select(vec![
            Preset("Blinker"),
            Preset("445"),
            Catalogue,
            Link,
            Drop,
            Paste,
        ])
    };
    prop_oneof![
        9 => Just(Step::Draw),
        1 => sources().prop_map(Step::DrawAndLeave),
        5 => (0..9_u64).prop_map(Step::Seek),
        2 => Just(Step::Reset),
        1 => Just(Step::Clear),
        1 => Just(Step::Reseed),
        1 => (70..74_u32).prop_map(Step::Resize),
        3 => sources().prop_map(Step::Open),
        2 => (0..4_usize).prop_map(Step::Restore),
        1 => (0..4_u64).prop_map(Step::Return),
        4 => Just(Step::Undo),
        1 => Just(Step::Redo),
        1 => Just(Step::Restart),
    ]
}

impl Source {
    fn action(self) -> Action {
        match self {
            Self::Preset(name) => WorldAction::OpenPreset(Preset::index_of(name).unwrap()).into(),
            Self::Catalogue => {
                let code = analysis::catalogue::entries()[0].code;
                let story = formats::read(code.as_bytes(), "", &Default::default());
                Command::Open(Box::new(story.unwrap())).into()
            }
            Self::Link => Request::open_bytes("the link", LINK.into()).into(),
            Self::Drop => Request::open_bytes("a.rle", b"bo$2bo$3o!".to_vec()).into(),
            Self::Paste => ToolAction::Pasted("2o$2o!".to_owned()).into(),
        }
    }
}

/// The world as it was just after a stroke.
struct Drawn {
    stroke: usize,
    generation: u64,
    cells: Vec<Cell>,
}

/// The one cell that a stroke draws, which differs for each stroke.
fn place_of(stroke: usize) -> Position {
    [2 * stroke as i64 - 29, -29, 0]
}

struct Walker<'a> {
    folder: &'a Path,
    app: Driver,
    strokes: usize,
    drawn: Vec<Drawn>,
    /// The undo stack, in which each step holds its stroke's number if it is a stroke.
    undo: Vec<Option<usize>>,
    redo: Vec<Option<usize>>,
}

fn start(folder: &Path) -> Driver {
    let mut app = Driver::start_in(folder, "Blinker");
    // Showing the next step makes the snapshots carry the cells.
    app.act([ToolAction::ShowNextStep(true).into()]);
    app
}

fn cells(app: &Driver) -> Vec<Cell> {
    let universe = app.snapshot().cells.as_ref().unwrap();
    universe.pattern().unwrap().cells().collect()
}

fn recent_names(app: &mut Driver) -> Vec<String> {
    app.act([Action::dialog(Dialog::Recent), PanelAction::Close.into()]);
    let entries = app.resource::<Autosave>().autosaves.recent();
    entries.iter().map(|entry| entry.name.clone()).collect()
}

impl Walker<'_> {
    fn take(&mut self, step: Step) {
        let first = self.app.snapshot().first_generation;
        let dimensions = self.app.snapshot().rule.dimensions();
        match step {
            Step::Draw => self.draw(None),
            Step::DrawAndLeave(source) => self.draw(Some(source)),
            Step::Seek(generation) => self.app.act([Request::Seek(first + generation).into()]),
            Step::Reset => self.change(Command::Reset.into()),
            Step::Clear => self.change(Command::Clear.into()),
            Step::Reseed => self.change(Command::Reseed(self.strokes as u64).into()),
            Step::Resize(side) => {
                let topology = Topology::new(dimensions, [side; 3], Edges::Wrap);
                self.change(Command::SetTopology(topology).into());
            }
            Step::Open(source) => self.change(source.action()),
            Step::Restore(index) => {
                if let Some(name) = recent_names(&mut self.app).into_iter().nth(index) {
                    let text = self
                        .app
                        .resource::<Autosave>()
                        .autosaves
                        .text(&name)
                        .unwrap();
                    self.change(RecentAction::Restore(name).into());
                    let story = formats::read(text.as_bytes(), "", &Default::default());
                    for (_, change) in story.unwrap().record.changes {
                        let Change::Edit(edit) = change else {
                            unreachable!()
                        };
                        let place = edit.added.bounds().unwrap().min;
                        self.undo
                            .push((0..self.strokes).find(|&it| place_of(it) == place));
                    }
                }
            }
            Step::Return(world_id) => self.change(Action::request(Request::Return {
                world_id: Some(world_id),
                otherwise: None,
            })),
            Step::Undo => {
                self.redo.extend(self.undo.pop());
                self.app.act([Command::Undo.into()]);
            }
            Step::Redo => {
                self.undo.extend(self.redo.pop());
                self.app.act([Command::Redo.into()]);
            }
            Step::Restart => {
                self.app = start(self.folder);
                self.undo.clear();
                self.redo.clear();
            }
        }
        assert_eq!(
            self.app.snapshot().can_undo,
            !self.undo.is_empty(),
            "{step:?}"
        );
    }

    fn change(&mut self, action: Action) {
        let moment = |app: &Driver| [app.snapshot().edition, app.snapshot().generation];
        let before = moment(&self.app);
        self.app
            .act([action, crate::app::action::PlaybackAction::Pause.into()]);
        if moment(&self.app) != before {
            self.note_step(None);
        }
    }

    /// Records a step to undo. An undone stroke is given up once redo no longer leads to it, as in any editor.
    fn note_step(&mut self, stroke: Option<usize>) {
        self.drawn
            .retain(|drawn| !self.redo.contains(&Some(drawn.stroke)));
        self.redo.clear();
        self.undo.push(stroke);
    }

    fn draw(&mut self, then: Option<Source>) {
        let stroke = self.strokes;
        self.strokes += 1;
        let place = place_of(stroke);
        let mut cells = cells(&self.app);
        if cells.iter().any(|cell| cell.position == place) {
            return;
        }
        cells.push(Cell::alive(place));
        let generation = self.app.snapshot().generation;
        let edit = Command::Edit(Arc::new(Edit {
            added: live_cells([place]),
            ..Edit::default()
        }));
        self.app
            .act([edit.into()].into_iter().chain(then.map(Source::action)));
        self.note_step(Some(stroke));
        self.drawn.push(Drawn {
            stroke,
            generation,
            cells,
        });
        if then.is_some() {
            self.note_step(None);
        }
    }

    /// Returns the strokes whose worlds cannot be restored from any entry of File > Recent.
    fn lost_after_restart(mut self) -> Vec<usize> {
        self.take(Step::Restart);
        for name in recent_names(&mut self.app) {
            self.app.act([RecentAction::Restore(name).into()]);
            self.drawn.retain(|drawn| {
                self.app.act([Request::Seek(drawn.generation).into()]);
                // Later strokes at the same generation show too.
                let later = Vec::from_iter((drawn.stroke + 1..self.strokes).map(place_of));
                let earlier = |cells: &[Cell]| {
                    let kept = cells.iter().filter(|cell| !later.contains(&cell.position));
                    life::Pattern::from_cells(kept.copied())
                };
                self.app.snapshot().generation != drawn.generation
                    || earlier(&cells(&self.app)) != earlier(&drawn.cells)
            });
        }
        self.drawn.iter().map(|drawn| drawn.stroke).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 60, ..seeded(40) })]
    #[test]
    fn every_drawn_world_can_be_restored_after_any_actions(steps in proptest::collection::vec(any_step(), 8..28)) {
        let folder = tempfile::tempdir().unwrap();
        let mut walker = Walker {
            folder: folder.path(),
            app: start(folder.path()),
            strokes: 0,
            drawn: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
        };
        for step in steps {
            walker.take(step);
        }
        prop_assert_eq!(walker.lost_after_restart(), [0_usize; 0]);
    }
}

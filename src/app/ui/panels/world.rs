//! The World section: the size, the edges and the soup. Changing any of them restarts the world.

use bevy_egui::egui::{self, DragValue, Response, Ui};
use life::{Edges, Family, SoupExtent, SoupRecipe, Topology};
use session::Request;
use session::editor::Command;

use crate::app::action::{SettingsAction, Toast, WorldAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{
    WithTooltip, capitalised, choice_ui, is_being_edited, is_edit_finished, is_escape_pressed,
    row_ui, toggle_ui, variant_ui,
};

/// The values being dragged or typed, which apply when the user has finished.
#[derive(Default)]
pub struct WorldEditor {
    sides: Option<[u32; 3]>,
    soup: Option<SoupRecipe>,
    seed: Option<String>,
    /// The seed that the user last typed.
    typed_seed: Option<u64>,
    has_unequal_sides: bool,
}

impl WorldEditor {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        self.topology_ui(ui, frame);
        if frame.snapshot.is_confined {
            row_ui(ui, "Inside", |ui| {
                frame
                    .button(ui, "Remove the shape", Command::RemoveShape)
                    .tooltip("Let the cells grow on from here, past the shape that confines them.")
            });
        }
        self.soup_ui(ui, frame);
        ui.label(
            egui::RichText::new("A change here starts again from generation 0.")
                .small()
                .weak(),
        );
        let grows_again = frame.settings.get().grows_again;
        row_ui(ui, "Presets", |ui| {
            frame
                .switch(ui, grows_again, "Grow again", SettingsAction::SetGrowsAgain(!grows_again))
                .tooltip("Restart a preset when it has finished growing, unless you have changed the world.")
        });
    }

    fn topology_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let current = frame.simulation.topology();
        let dimensions = current.dimensions();
        let mut edges = current.edges();
        let mut sides = self.sides.unwrap_or(if edges == Edges::Infinite {
            frame.snapshot.sides
        } else {
            current.sides()
        });
        let choices = [
            ("wrap", Edges::Wrap),
            ("dead", Edges::Dead),
            ("infinite", Edges::Infinite),
        ];
        let mut is_done = row_ui(ui, "Edges", |ui| choice_ui(ui, &mut edges, &choices));
        let mut twist = current.twist();
        if let Some(name) = twist.map(|twist| capitalised(&twist.to_string()))
            && row_ui(ui, "Twist", |ui| toggle_ui(ui, &mut true, &name)).clicked()
        {
            twist = None;
            is_done = true;
        }
        if edges != Edges::Infinite {
            row_ui(ui, "Size", |ui| {
                let axes = &mut sides[..dimensions.axes()];
                let mut is_even =
                    !self.has_unequal_sides && axes.iter().all(|&side| side == axes[0]);
                let fields = if is_even { 1 } else { axes.len() };
                let field = |side| {
                    ui.add(
                        DragValue::new(side)
                            .range(1..=99_999)
                            .clamp_existing_to_range(false)
                            .speed(0.5),
                    )
                };
                let responses: Vec<Response> = axes[..fields].iter_mut().map(field).collect();
                if is_even {
                    axes.fill(axes[0]);
                }
                if toggle_ui(
                    ui,
                    &mut is_even,
                    if fields == 1 { "Equal sides" } else { "=" },
                )
                .changed()
                {
                    self.has_unequal_sides = !is_even;
                    if is_even {
                        axes.fill(axes[0]);
                        is_done = true;
                    }
                }
                self.sides = responses.iter().any(is_being_edited).then_some(sides);
                if responses.iter().any(is_edit_finished) {
                    is_done = true;
                }
            });
        }
        let topology = Topology::new(dimensions, sides, edges).with_twist(twist);
        if is_done && topology != current {
            frame.emit(Command::SetTopology(topology));
        }
    }

    fn soup_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let current = frame.simulation.soup();
        let topology = frame.simulation.topology();
        let mut soup = self.soup.unwrap_or(current);
        let longest = topology
            .sides()
            .into_iter()
            .max()
            .filter(|_| topology.is_bounded());
        let side = row_ui(ui, "Soup", |ui| {
            let (mut side, mut is_full) = match soup.extent {
                SoupExtent::Side(side) => (side, false),
                _ => (longest.unwrap_or(1), true),
            };
            let field = DragValue::new(&mut side)
                .range(1..=longest.unwrap_or(99_999))
                .clamp_existing_to_range(false)
                .speed(0.25);
            let mut response = ui.add_enabled(!is_full, field.suffix(" wide"));
            if longest.is_some() && toggle_ui(ui, &mut is_full, "Whole world").changed() {
                response.mark_changed();
            }
            soup.extent = if is_full {
                SoupExtent::Full
            } else {
                SoupExtent::Side(side)
            };
            response
        });
        let density = row_ui(ui, "Density", |ui| {
            // The density is disabled under a cyclic rule, whose soup has every state equally.
            if matches!(frame.snapshot.rule.family(), Family::Cyclic(_)) {
                ui.disable();
            }
            let mut percent = soup.density * 100.0;
            ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(1.0);
            let response = ui.add(
                egui::Slider::new(&mut percent, 0.0..=100.0)
                    .clamping(egui::SliderClamping::Edits)
                    .max_decimals(1)
                    .suffix("%"),
            );
            if response.changed() && percent.is_finite() {
                soup.density = (percent * 10.0).round() / 1000.0;
            }
            response
        });
        let mut is_done = is_edit_finished(&side) || is_edit_finished(&density);
        self.soup = (is_being_edited(&side) || is_being_edited(&density)).then_some(soup);
        let has_new_symmetry = row_ui(ui, "Symmetry", |ui| variant_ui(ui, &mut soup.symmetry));
        row_ui(ui, "Seed", |ui| {
            // The seed is a text field because it has more digits than a `DragValue` can hold.
            let mut text = self.seed.take().unwrap_or_else(|| soup.seed.to_string());
            let response = ui.add(
                egui::TextEdit::singleline(&mut text)
                    .desired_width(110.0)
                    .margin(theme::FIELD_MARGIN),
            );
            if response.lost_focus() && !is_escape_pressed(&response) {
                match text.trim().parse() {
                    Ok(seed) => {
                        soup.seed = seed;
                        self.typed_seed = Some(seed);
                        is_done = true;
                    }
                    Err(_) => {
                        let problem = format!("A seed is a whole number from 0 to {}.", u64::MAX);
                        frame.emit(Toast::error(problem));
                        frame.keep_focus(&response);
                    }
                }
            }
            self.seed = response.has_focus().then_some(text);
            frame.button(ui, "Reseed", WorldAction::Reseed);
        });
        // A preset's seed suits only its own symmetry, so the session searches for another whose soup lasts. Any other
        // seed is the user's, and is kept.
        let presets_soup = frame.snapshot.title.preset().and_then(|it| it.scene.soup());
        let is_presets_seed = presets_soup.is_some_and(|it| it.seed == soup.seed)
            && self.typed_seed != Some(soup.seed);
        if has_new_symmetry && is_presets_seed {
            frame.emit(Request::SetSoup(soup));
        } else if (is_done || has_new_symmetry) && soup != current {
            frame.emit(Command::SetSoup(soup));
        }
    }
}

//! Finds the app's controls as a screen reader would.

use bevy::prelude::*;
use bevy_egui::EguiOutput;
use bevy_egui::egui::accesskit::{self, Node};
use bevy_egui::egui::{self, WidgetRect};

use super::Driver;

/// A widget that takes clicks or shows text. Its rectangles are in points.
#[derive(Debug)]
pub struct Widget {
    pub text: String,
    pub area: Rect,
    /// The part of `area` that its panel or scroll area leaves visible.
    pub shown: Rect,
    pub is_control: bool,
    pub is_in_scroll_area: bool,
    pub is_enabled: bool,
    pub id: egui::Id,
}

impl Driver {
    /// The area of every widget with exactly this text, from the top down.
    pub fn find(&self, text: &str) -> Vec<Rect> {
        let widgets = self.widgets();
        let found = widgets.iter().filter(|widget| widget.text == text);
        let mut areas: Vec<_> = found.map(|widget| widget.area).collect();
        assert!(
            !areas.is_empty(),
            "nothing reads {text:?} in {:?}",
            self.text()
        );
        areas.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
        areas
    }

    pub fn text(&self) -> String {
        self.widgets()
            .into_iter()
            .map(|widget| widget.text + "\n")
            .collect()
    }

    pub fn widgets(&self) -> Vec<Widget> {
        let world = self.world();
        let output = world
            .try_query::<&EguiOutput>()
            .unwrap()
            .single(world)
            .unwrap();
        let nodes = &output
            .platform_output
            .accesskit_update
            .as_ref()
            .unwrap()
            .nodes;
        let laid_out: Vec<WidgetRect> = self.context().viewport(|viewport| {
            viewport
                .prev_pass
                .widgets
                .layers()
                .flat_map(|(_, widgets)| widgets)
                .copied()
                .collect()
        });
        let area = |area: egui::Rect| Rect {
            min: vec2(area.min.x, area.min.y),
            max: vec2(area.max.x, area.max.y),
        };
        let is_scroll_bar = |widget: &&WidgetRect| {
            widget.sense.senses_drag() && widget.rect.width() < 15.0 && widget.rect.height() > 30.0
        };
        let widget = |(id, node): &(accesskit::NodeId, Node)| {
            let is_control = CONTROLS.contains(&node.role());
            let widget = laid_out
                .iter()
                .find(|widget| widget.id.accesskit_id() == *id)?;
            let mut scroll_bars = laid_out.iter().filter(is_scroll_bar);
            (is_control || node.role() == accesskit::Role::Label).then(|| Widget {
                text: node
                    .label()
                    .filter(|label| !label.is_empty())
                    .or(node.value())
                    .unwrap_or_default()
                    .to_owned(),
                area: area(widget.rect),
                shown: area(widget.interact_rect),
                is_control,
                is_enabled: widget.enabled,
                id: widget.id,
                is_in_scroll_area: scroll_bars
                    .any(|bar| bar.layer_id == widget.layer_id && is_clipped_by(widget, bar)),
            })
        };
        nodes.iter().filter_map(widget).collect()
    }
}

/// Whether a widget is cut where the scroll bar beside it ends.
fn is_clipped_by(widget: &WidgetRect, bar: &WidgetRect) -> bool {
    let shown = widget.interact_rect;
    let track = bar.rect;
    let is_beside = widget.rect.right() <= track.right();
    is_beside
        && ((shown.top() - track.top()).abs() < 6.0
            || (shown.bottom() - track.bottom()).abs() < 6.0)
}

const CONTROLS: [accesskit::Role; 8] = {
    use accesskit::Role::*;
    [
        Button,
        CheckBox,
        ComboBox,
        MultilineTextInput,
        RadioButton,
        Slider,
        SpinButton,
        TextInput,
    ]
};

//! The UI's own state: which panels and dialogs are open, and what has been typed into them.

use bevy::prelude::*;

use super::controls::Controls;
use super::export::ExportDialog;
use super::file_dialogs::FileDialogs;
use super::gallery::Gallery;
use super::help;
use super::layout::Layout;
use super::link_dialog::LinkDialog;
use super::toasts::Toasts;
use crate::app::action::Dialog;
use session::Answer;

#[derive(Resource, Default)]
pub struct Panels {
    pub dialog: Option<Dialog>,
    pub(super) answer: Option<Answer>,
    /// The `edition` of the last snapshot, which changes when the cells are edited or replaced.
    edition: u64,
    /// The layout, or `None` until the first frame gives the window's size.
    pub(super) layout: Option<Layout>,
    pub(super) shows_controls: bool,
    pub(super) showed_tools: bool,
    /// The area in which the pointer acts on the world, in physical pixels.
    pub(super) open_area: Rect,
    pub(super) toasts: Toasts,
    pub(super) gallery: Gallery,
    pub(super) controls: Controls,
    pub(super) help_page: help::Page,
    pub(super) typed_generation: String,
    pub(super) files: FileDialogs,
    pub(super) export: ExportDialog,
    pub(super) link: LinkDialog,
}

impl Panels {
    /// Whether the controls are open on a phone, where they leave no room for an answer or the tools.
    pub(super) fn crowds_world(&self) -> bool {
        self.shows_controls && self.layout.is_some_and(Layout::is_small)
    }

    pub(super) fn uncover_world(&mut self) {
        if self.crowds_world() {
            self.shows_controls = false;
        }
    }

    /// Dismisses an identification once the cells that it describes have been edited or replaced.
    pub(super) fn note_edition(&mut self, edition: u64) {
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.answer
                .take_if(|answer| matches!(answer, Answer::Identity { .. }));
        }
    }
}

/// The UI's text for screen readers.
#[cfg(any(test, target_arch = "wasm32"))]
impl Panels {
    #[cfg(target_arch = "wasm32")]
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// The words on screen that should be read out as they appear.
    pub fn announcements(&self, offers: &[session::storage::Entry]) -> Vec<String> {
        let has_link = matches!(
            self.dialog,
            Some(Dialog::Link(crate::app::action::LinkOutcome::Made(_)))
        );
        let link = has_link.then(|| self.link.status());
        // An offer is announced without its age, which would be read out again at every tick.
        let offers = offers
            .iter()
            .take(super::recent::MOST_ON_CARD)
            .map(|offer| super::recent::announcement(&offer.world));
        self.toasts.texts().chain(link).chain(offers).collect()
    }
}

//! The UI's own state: which panels and dialogs are open, and what has been typed into them.

use bevy::prelude::*;
use session::Answer;

use super::dialogs::files::FileDialogs;
use super::dialogs::gallery::Gallery;
use super::dialogs::help;
use super::dialogs::link::LinkDialog;
use super::layout::Layout;
use super::overlay::toasts::Toasts;
use super::panels::controls::Controls;
use super::panels::export::ExportDialog;
use crate::app::action::Dialog;

#[derive(Resource, Default)]
pub struct Panels {
    pub dialog: Option<Dialog>,
    pub(crate) answer: Option<Answer>,
    /// The `edition` of the last snapshot, which changes when the cells are edited or replaced.
    edition: u64,
    /// The layout, or `None` until the first frame gives the window's size.
    pub(crate) layout: Option<Layout>,
    pub(crate) shows_controls: bool,
    pub(crate) showed_tools: bool,
    /// The area in which the pointer acts on the world, in physical pixels.
    pub(crate) open_area: Rect,
    pub(crate) toasts: Toasts,
    pub(crate) gallery: Gallery,
    pub(crate) controls: Controls,
    pub(crate) help_page: help::Page,
    pub(crate) typed_generation: String,
    pub(crate) files: FileDialogs,
    pub(crate) export: ExportDialog,
    pub(crate) link: LinkDialog,
}

impl Panels {
    /// Whether the controls are open on a phone, where they leave no room for an answer or the tools.
    pub(crate) fn crowds_world(&self) -> bool {
        self.shows_controls && self.layout.is_some_and(Layout::is_small)
    }

    pub(crate) fn uncover_world(&mut self) {
        if self.crowds_world() {
            self.shows_controls = false;
        }
    }

    /// Dismisses an identification once the cells that it describes have been edited or replaced.
    pub(crate) fn note_edition(&mut self, edition: u64) {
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
            .take(super::dialogs::recent::MOST_ON_CARD)
            .map(|offer| super::dialogs::recent::announcement(&offer.world));
        self.toasts.texts().chain(link).chain(offers).collect()
    }
}

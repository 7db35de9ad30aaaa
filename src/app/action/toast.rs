//! A short message for the user.

use bevy::prelude::Event;

#[derive(Event, Clone, Debug, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
}

impl Toast {
    pub fn note(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: false,
        }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: true,
        }
    }
}

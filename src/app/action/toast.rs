//! A short message for the user.

use bevy::prelude::Event;
use session::Request;

#[derive(Event, Clone, Debug, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
    /// An optional button's label, and the request that it sends.
    pub button: Option<(String, Box<Request>)>,
}

impl Toast {
    pub fn note(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: false,
            button: None,
        }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: true,
            button: None,
        }
    }
}

//! Everything that a user can do. Keys, buttons, drops and links all emit an [`Action`].

mod kinds;
mod queue;
mod speed;
mod toast;

pub use kinds::*;
pub(super) use queue::plugin;
pub use queue::{Act, ActionQueue, BeforeAction};
pub use speed::Speed;
pub use toast::Toast;

pub use super::input::shortcuts::SHORTCUTS;

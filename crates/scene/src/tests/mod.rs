mod generations;
mod look;
mod options;
mod presets;
mod replay;
mod soups;

use crate::testing::options;
use crate::{Draft, Scene, SceneError};

fn scene(flags: &str) -> Result<Scene, SceneError> {
    let options = options(flags);
    Ok(Draft::for_options(&options)
        .complete(&options)?
        .record
        .scene)
}

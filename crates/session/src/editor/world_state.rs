//! The state that the editor keeps for each world, beyond what its scene says.

use life::{Dimensions, SoupExtent, SoupRecipe};
use scene::{Scene, Story, default_side};

#[derive(Clone, Copy)]
pub struct WorldState {
    /// The last soup, which reseeding uses even after the world was cleared.
    pub soup: SoupRecipe,
    /// The last finite sides, which the world gets again if it stops being infinite.
    pub sides: [u32; 3],
    /// A number that identifies the opened world, and stays the same whatever is done to that world.
    pub world_id: u64,
    /// Whether the user has changed the world, rather than only looked at it.
    pub is_user_work: bool,
}

impl WorldState {
    pub fn of(story: &Story, world_id: u64) -> Self {
        let scene = &story.record.scene;
        let dimensions = scene.rule.dimensions();
        let soup = match dimensions {
            Dimensions::Two => SoupRecipe {
                extent: SoupExtent::Side(64),
                density: 0.35,
                ..SoupRecipe::default()
            },
            Dimensions::Three => SoupRecipe::default(),
        };
        Self {
            soup,
            sides: [default_side(dimensions); 3],
            world_id,
            is_user_work: story.is_user_work,
        }
        .updated(scene)
    }

    pub fn updated(self, scene: &Scene) -> Self {
        let sides = scene.topology.sides();
        let side = |axis: usize| {
            if sides[axis] == 0 {
                self.sides[axis]
            } else {
                sides[axis]
            }
        };
        Self {
            soup: scene.soup().unwrap_or(self.soup),
            sides: std::array::from_fn(side),
            ..self
        }
    }
}

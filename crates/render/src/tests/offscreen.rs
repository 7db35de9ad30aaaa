use std::sync::Arc;

use glam::Vec2;
use image::RgbaImage;
use life::testing::gpu::new_device;
use scene::testing::options;
use scene::{Draft, Look};
use session::editor::Editor;
use session::picture::{DrawMethod, Framing, Picture, PictureMaker};
use session::testing::{BUDGET, finish};

use crate::*;

fn renderer(limits: wgpu::Limits, failures: &PipelineFailures) -> OffscreenRenderer {
    let device = new_device(limits);
    OffscreenRenderer::new(&device.device, &device.queue, failures.clone())
}

/// Makes pictures of a soup that spreads from one chunk into its neighbours.
fn pictures(generations: &[u64], framing: Framing) -> Vec<Arc<Picture>> {
    let options = options("rule=4-7/6-8/10 size=150x70x70 soup=14 density=0.3");
    let story = Draft::for_options(&options).complete(&options).unwrap();
    let mut editor = Editor::new(story, BUDGET).unwrap();
    let mut maker = PictureMaker::new(BUDGET.world);
    let picture_at = |&generation: &u64| {
        editor.timeline.seek(generation).unwrap();
        finish(&mut editor.timeline);
        Arc::new(
            maker
                .make(editor.timeline.settle().unwrap(), &framing)
                .unwrap(),
        )
    };
    generations.iter().map(picture_at).collect()
}

fn tiled(picture: &Arc<Picture>, look: Look) -> TiledImage {
    let size = Vec2::new(150.0, 100.0);
    let pose = pose_for_box(picture.stage(), false, usual_angles(look, None), look, size);
    TiledImage::new(picture.clone(), Shot::centred(pose, look, size), 3)
}

fn draw(renderer: &mut OffscreenRenderer, picture: &Arc<Picture>) -> anyhow::Result<RgbaImage> {
    finish_image(renderer, tiled(picture, Look::default()))
}

fn finish_image(
    renderer: &mut OffscreenRenderer,
    mut tiled: TiledImage,
) -> anyhow::Result<RgbaImage> {
    loop {
        if let Some(image) = renderer.advance(&mut tiled)? {
            return Ok(image);
        }
        renderer.wait()?;
    }
}

fn rays() -> Framing {
    Framing {
        method: DrawMethod::Rays,
        ..Framing::default()
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn uploading_only_the_changed_pages_draws_what_uploading_all_does() {
    let new_renderer = || renderer(wgpu::Limits::default(), &PipelineFailures::default());
    let mut loaded_attachment = new_renderer();
    let mut last = None;
    for picture in pictures(&[1, 90, 90, 2], rays()) {
        let image = draw(&mut loaded_attachment, &picture).unwrap();
        assert!(image == draw(&mut new_renderer(), &picture).unwrap());
        last = Some(image);
    }
    assert!(last != draw(&mut loaded_attachment, &pictures(&[90], rays())[0]).ok());
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_volume_that_the_gpu_has_no_room_for_gives_way_to_cubes() {
    let failures = PipelineFailures::default();
    let limits = wgpu::Limits {
        max_texture_dimension_2d: 1024,
        ..Default::default()
    };
    let mut renderer = renderer(limits, &failures);
    let error = draw(&mut renderer, &pictures(&[1], rays())[0]).unwrap_err();
    assert!(renderer.should_retry(&error, rays()));
    assert!(failures.take_notes()[0].contains("no room"));
    assert!(draw(&mut renderer, &pictures(&[1], failures.avoid(rays()))[0]).is_ok());
}

#[test]
#[ignore = "needs a graphics driver"]
fn rays_are_drawn_a_little_at_a_time_and_give_the_pixels_of_one_batch() {
    let picture = &pictures(&[30], rays())[0];
    let mut renderer = renderer(wgpu::Limits::default(), &PipelineFailures::default());
    for (trace, glow) in [(false, 0), (false, 60), (true, 60)] {
        let look = Look {
            high_quality: true,
            trace,
            glow,
            ..Look::default()
        };
        let mut paced = tiled(picture, look);
        while paced.progress() == 0.0 {
            assert!(renderer.advance(&mut paced).unwrap().is_none());
            renderer.wait().unwrap();
        }
        assert!(paced.progress() < 0.1, "{look:?}");
        let paced = finish_image(&mut renderer, paced).unwrap();
        let at_once = finish_image(&mut renderer, tiled(picture, look).in_one_batch()).unwrap();
        assert!(paced == at_once, "{look:?}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_lost_device_is_an_error_that_blames_no_shader_and_is_not_retried_for_ever() {
    for framing in [rays(), Framing::default()] {
        let device = new_device(wgpu::Limits::default());
        let failures = PipelineFailures::default();
        let mut renderer = OffscreenRenderer::new(&device.device, &device.queue, failures.clone());
        let picture = &pictures(&[1], framing)[0];
        device.device.destroy();
        for should_retry in [true, true, false] {
            let error = draw(&mut renderer, picture).unwrap_err();
            assert_eq!(error.to_string(), "the graphics card has stopped answering");
            assert_eq!(renderer.should_retry(&error, framing), should_retry);
        }
        assert_eq!(failures.take_notes(), [""; 0]);
    }
}

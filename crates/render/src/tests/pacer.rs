use std::time::Duration;

use glam::UVec2;

use crate::Tile;
use crate::export::pacer::Pacer;

const TILE: UVec2 = UVec2::splat(1024);

fn pixels_of(area: &Tile) -> impl Iterator<Item = UVec2> {
    let row = move |y| (0..area.size.x).map(move |x| area.corner + UVec2::new(x, y));
    (0..area.size.y).flat_map(row)
}

/// Draws a tile under a simulated clock, and returns the seconds of drawing in each batch.
fn batches(
    pacer: &mut Pacer,
    latency: impl Fn(usize) -> f32,
    mut seconds_for: impl FnMut(u32, UVec2) -> f32,
) -> Vec<f32> {
    let mut batches = Vec::new();
    while !pacer.is_done() {
        let mut seconds = 0.0;
        if !pacer.is_idle() {
            pacer.draw_batch(&mut |pass, areas| {
                let pixels = areas.iter().flat_map(pixels_of);
                seconds += pixels.map(|pixel| seconds_for(pass, pixel)).sum::<f32>();
                true
            });
        }
        pacer.end_batch(Duration::from_secs_f32(seconds + latency(batches.len())));
        batches.push(seconds);
    }
    batches
}

#[test]
fn every_pixel_is_drawn_once_in_each_pass_and_in_their_order() {
    for size in [[1, 1], [33, 1], [70, 200], [192, 160], [1536, 40]].map(UVec2::from) {
        for seconds in [0.0, 1e-5, 1.0] {
            let mut pacer = Pacer::new(true);
            pacer.start(size, 7);
            let mut passes_drawn = vec![0; size.element_product() as usize];
            let draw = |pass, pixel: UVec2| {
                assert!(pixel.cmplt(size).all());
                let drawn = &mut passes_drawn[(pixel.y * size.x + pixel.x) as usize];
                assert_eq!(*drawn, pass);
                *drawn += 1;
                seconds
            };
            batches(&mut pacer, |_| 0.0, draw);
            assert!(passes_drawn.iter().all(|&drawn| drawn == 7), "{size}");
        }
    }
}

#[test]
fn no_batch_nears_two_seconds_where_cheap_pixels_give_way_to_expensive_ones() {
    let shapes: [fn(UVec2) -> bool; 6] = [
        |_| false,
        |_| true,
        |pixel| pixel.y > 700,
        |pixel| pixel.x > 900,
        |pixel| (500..540).contains(&pixel.y),
        |pixel| pixel.as_vec2().distance(glam::Vec2::splat(600.0)) < 200.0,
    ];
    let mut pacer = Pacer::new(true);
    for (index, is_expensive) in shapes.into_iter().enumerate() {
        pacer.start(TILE, 1);
        // A whole tile of expensive pixels takes over a minute.
        let cost = |_, pixel| if is_expensive(pixel) { 6e-5 } else { 1e-8 };
        let batches = batches(&mut pacer, |_| 0.0, cost);
        let longest = batches.into_iter().fold(0.0, f32::max);
        assert!(longest < 1.0, "shape {index} has a batch of {longest} s");
    }
}

#[test]
fn a_device_that_draws_many_blocks_as_quickly_as_one_is_given_many() {
    let mut pacer = Pacer::new(true);
    pacer.start(TILE, 1);
    for _ in 0..30 {
        let is_drawing = !pacer.is_idle() && pacer.draw_batch(&mut |_, _| true);
        pacer.end_batch(Duration::from_millis(if is_drawing { 150 } else { 0 }));
    }
    assert!(pacer.is_done());
}

#[test]
fn slow_frames_are_not_taken_for_slow_drawing() {
    let frames: [fn(usize) -> f32; 4] = [
        |_| 0.016,
        |_| 0.099,
        |_| 0.8,
        |batch| if batch < 3 { 0.016 } else { 0.3 },
    ];
    for (index, frame) in frames.into_iter().enumerate() {
        let mut pacer = Pacer::new(true);
        pacer.start(TILE, 1);
        let count = batches(&mut pacer, frame, |_, _| 1e-8).len();
        assert!(count <= 16, "case {index} takes {count} batches");
    }
}

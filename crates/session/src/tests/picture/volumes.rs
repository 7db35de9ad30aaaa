use std::sync::Arc;

use life::{Cell, Pattern};
use scene::Edit;

use super::*;
use crate::editor::Command;

fn rays() -> Framing {
    Framing {
        method: DrawMethod::Rays,
        ..Framing::default()
    }
}

fn volume_of(picture: &Picture) -> &Volume {
    let Content::Volume(volume) = &picture.content else {
        panic!("rays were asked for")
    };
    volume
}

fn adding(added: Pattern) -> Command {
    Command::Edit(Arc::new(Edit {
        erased: Pattern::default(),
        added,
        turn_number: None,
    }))
}

fn story(words: &str) -> scene::Story {
    let options = options(words);
    Draft::for_options(&options).complete(&options).unwrap()
}

#[test]
fn a_kept_volume_follows_steps_rewinds_edits_and_new_rules() {
    for rule in ["4-7/6-8/10", "5-7/6/2", "4-7/6-8/40"] {
        let story = story(&format!("rule={rule} size=130x66x40 soup=12 density=0.3"));
        let mut editor = Editor::new(story, BUDGET).unwrap();
        let mut maker = PictureMaker::new(BUDGET.world);
        let block = || {
            live_cells(
                Bounds::centred([2; 3])
                    .positions()
                    .map(|cell| add(cell, [-50, 0, 0])),
            )
        };
        for (generation, command) in [
            (0, None),
            (1, None),
            (9, Some(adding(block()))),
            (9, None),
            (10, None),
            (11, None),
            (12, None),
            (3, Some(Command::SetRule("4-9/5-7/3".parse().unwrap()))),
            (3, None),
            (14, None),
        ] {
            let picture = picture_at(&mut editor, &mut maker, generation, rays());
            let fresh = picture_at(
                &mut editor,
                &mut PictureMaker::new(BUDGET.world),
                generation,
                rays(),
            );
            let [volume, fresh] = [&picture, &fresh].map(volume_of);
            let universe = world_at(&mut editor, generation);
            for Cell { position, .. } in universe.pattern().unwrap().cells() {
                assert_eq!(volume.bits_of(position), countdown_of(&universe, position));
            }
            let ones = |volume: &Volume| -> u32 {
                let texels = volume
                    .slots
                    .iter()
                    .flatten()
                    .flat_map(|page| page.iter().flat_map(|row| row.0.as_flattened()));
                texels.map(|plane| plane.count_ones()).sum()
            };
            assert_eq!(ones(volume), ones(fresh), "{rule} at {generation}");
            assert_eq!(Some(volume.bounds), universe.bounds());
            if let Some(command) = command {
                editor.apply(command).unwrap();
                maker.note_new_record();
            }
        }
    }
}

#[test]
fn pages_that_do_not_change_are_shared_with_the_picture_before() {
    // Cubes of side 2 stand still under this rule, and the soup between them does not.
    let mut editor = Editor::new(
        story("rule=4-7/6-8/10 size=320x20x20 soup=10 density=0.3"),
        BUDGET,
    )
    .unwrap();
    let cube = Bounds::centred([2; 3]);
    let cubes = [-128, 128]
        .into_iter()
        .flat_map(|x| cube.positions().map(move |cell| add(cell, [x, 0, 0])));
    editor.apply(adding(live_cells(cubes))).unwrap();
    let mut maker = PictureMaker::new(BUDGET.world);
    let mut before = picture_at(&mut editor, &mut maker, 0, rays());
    for generation in 1..6 {
        let now = picture_at(&mut editor, &mut maker, generation, rays());
        let pairs = volume_of(&now)
            .slots
            .iter()
            .flatten()
            .zip(volume_of(&before).slots.iter().flatten());
        let shared: Vec<_> = pairs
            .map(|(now, before)| Arc::ptr_eq(now, before))
            .collect();
        assert_eq!(shared.len(), 3);
        assert_eq!(shared.iter().filter(|&&is_shared| is_shared).count(), 2);
        before = now;
    }
}

#[test]
fn a_large_outline_is_the_same_from_pages_as_from_cells() {
    for words in ["size=330x70x45 soup=full", "edges=infinite soup=170"] {
        let story = story(&format!("rule=4-7/6-8/10 density=0.001 {words}"));
        let mut editor = Editor::new(story, BUDGET).unwrap();
        let [from_pages, from_cells] = [DrawMethod::Rays, DrawMethod::Cubes].map(|method| {
            let picture = picture_at(
                &mut editor,
                &mut PictureMaker::new(BUDGET.world),
                1,
                Framing { method, ..rays() },
            );
            picture.outline.unwrap().blocks().collect::<Vec<_>>()
        });
        assert!(from_pages == from_cells, "{words}");
        let places = places_in(&world_at(&mut editor, 1));
        for &(block, count) in from_pages.iter().step_by(40) {
            assert_eq!(
                places.iter().filter(|&&cell| block.contains(cell)).count(),
                count as usize
            );
        }
    }
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_on_the_gpu_has_the_cpus_outline() {
    use life::EngineChoice;

    use crate::editor::MemoryBudget;

    let gpu = life::testing::gpu::new_gpu();
    for soup in ["full", "20"] {
        let story = story(&format!("rule=4-7/6-8/10 size=250x200x170 soup={soup}"));
        let [on_gpu, in_memory] = [EngineChoice::Gpu, EngineChoice::Chunked].map(|engine| {
            let world = BUDGET.world.with_engine(engine).with_gpu(Some(gpu));
            let mut editor = Editor::new(story.clone(), MemoryBudget { world, ..BUDGET }).unwrap();
            picture_at(&mut editor, &mut PictureMaker::new(world), 3, rays())
        });
        assert!(volume_of(&on_gpu).on_gpu.is_some());
        assert_eq!(on_gpu.cells, in_memory.cells);
        assert!(
            on_gpu
                .outline
                .unwrap()
                .blocks()
                .eq(in_memory.outline.unwrap().blocks())
        );
    }
}

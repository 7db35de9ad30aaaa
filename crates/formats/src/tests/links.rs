//! Tests that links, saved worlds and pictures keep a history and a view.

use super::*;

fn edited_story() -> Story {
    let mut story = Preset::start_up().story();
    let edit = Edit {
        erased: random_cells(life::Bounds::centred([9; 3]), 2, 1),
        added: live_cells(GLIDER),
        turn_number: None,
    };
    story.record.changes = vec![
        (3, Change::Rule("4-7/6-8/10".parse().unwrap())),
        (5, Change::Edit(Arc::new(edit))),
    ];
    Story {
        generation: 9,
        title: "A <b> & c".to_owned(),
        view: Some(VIEW),
        opens_paused: true,
        ..story
    }
}

#[test]
fn links_saved_worlds_and_pictures_keep_the_whole_story() {
    let opened = opened_story(edited_story());
    let fragment = link::write(&opened.export(Some(VIEW))).unwrap();
    let mut picture = Vec::new();
    picture_file::write(&mut picture, [1, 1], &[0; 4], Some(&fragment)).unwrap();
    let escaped = format!(
        "https://example.org/life/#{}).",
        fragment.replace(',', "%2C")
    );
    for bytes in [saved(&opened, "a.ron").0, picture, escaped.into_bytes()] {
        let story = read(&bytes, "test", &Options::default()).unwrap();
        assert_eq!(
            Story {
                checkpoint: None,
                ..story.clone()
            },
            edited_story()
        );
        assert_eq!(
            opened_story(story).universe.pattern(),
            opened.universe.pattern()
        );
    }
}

#[test]
fn a_look_without_a_camera_survives_a_link_and_a_saved_world() {
    let view = Some(View { pose: None, ..VIEW });
    let opened = opened_story(edited_story());
    let mut world = Vec::new();
    Format::SAVED_WORLD
        .write(&opened.export(view), &mut world)
        .unwrap();
    let link = link::write(&opened.export(view)).unwrap();
    assert!(!link.contains("cam="), "{link}");
    for bytes in [world, link.into_bytes()] {
        assert_eq!(
            read(&bytes, "test", &Options::default()).unwrap().view,
            view
        );
    }
}

#[test]
fn a_look_with_every_field_changed_has_the_released_words_in_their_order() {
    let look = Look {
        high_quality: true,
        auto_orbit: true,
        tower: true,
        states: Some("1,4-6".parse().unwrap()),
        cut: None,
        ..VIEW.look
    };
    let words = "distance,palette:ff0009-010203-000000,background:102030,sun:120:20,glow:70,lens:85,blur:30,\
        smooth,states:1.4-6,flat,quality,nobox,nofade,orbit,tower,follow,ground,metal,isometric,trace";
    assert_eq!(look.to_link_words(), words);
    assert_eq!(Look::from_link_words(words), Some(look));
}

#[test]
fn a_link_to_a_world_with_no_name_opens_with_a_title() {
    let opened = opened_story(edited_story());
    let nameless = Export::without_past(&opened.universe).unwrap();
    let fragment = link::write(&nameless).unwrap();
    let story = link::read(&fragment).unwrap();
    assert_eq!(story.title, "Link");
}

#[test]
fn a_link_is_short_for_a_preset_and_refused_when_damaged() {
    let fragment = link::write(&opened_story(Preset::start_up().story()).export(None)).unwrap();
    assert!(fragment.len() < 100, "{fragment}");
    let problem = |link: &str| link::read(link).unwrap_err().to_string();
    for length in 3..fragment.len() {
        assert!(problem(&fragment[..length]).contains("cut off"));
    }
    assert!(problem(&fragment.replace("v=1", "v=4")).contains("needs a newer Lifecube"));
    assert!(
        problem(&format!("{fragment}&x={}", "y".repeat(link::MAX_LENGTH)))
            .contains("longer than the limit")
    );
    let noise = Start::Pattern(Arc::new(random_cells(
        life::Bounds::centred([900, 900, 1]),
        2,
        1,
    )));
    let large = opened_story(Story::new(
        "",
        Scene {
            start: noise,
            ..Preset::find("Life").unwrap().scene.clone()
        },
    ));
    assert!(
        link::write(&large.export(None))
            .unwrap_err()
            .to_string()
            .contains("save it as a file")
    );
}

#[test]
fn an_embedded_title_and_address_are_escaped() {
    let code = link::embed_code("https://example.org/?a=\"#v=1&copy=2", "\"><script>");
    let start = r#"<iframe src="https://example.org/?a=&quot;&amp;embed#v=1&amp;copy=2" title="&quot;&gt;&lt;script&gt;, in"#;
    assert!(code.starts_with(start), "{code}");
}

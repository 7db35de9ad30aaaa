//! Tests that names, authors and comments are read and written.

use scene::Annotation;

use super::*;

fn story_of(bytes: impl AsRef<[u8]>) -> Story {
    read(bytes.as_ref(), "test", &Options::default()).unwrap()
}

fn expected() -> Annotation {
    Annotation {
        author: "Richard K. Guy".to_owned(),
        comments: ["It moves: \"c/4\" & runs: \"\"", "", "  ↘ indented"]
            .map(String::from)
            .into(),
    }
}

const RLE: &str = "#N Glider\n#O Richard K. Guy\n#C It moves: \"c/4\" & runs: \"\"\n#C\n#C   ↘ indented\nx = 3, y = 3\nbo$2bo$3o!";

#[test]
fn every_format_that_has_words_gives_them() {
    let labelled = |mark: &str| {
        let words = ["Name: Glider", "Author: Richard K. Guy"].map(String::from);
        String::from_iter(
            words
                .into_iter()
                .chain(expected().comments)
                .map(|line| format!("{mark} {line}\n")),
        )
    };
    let tagged = RLE.split_once("x =").unwrap().0;
    for text in [
        RLE.to_owned(),
        format!("[M2]\n{tagged}*$"),
        format!("3D version=1\n{tagged}x=1 y=1 z=1\no!"),
        format!("{tagged}x,y\n3,4"),
        format!("{}.O", labelled("!")),
        format!("#Life 1.05\n{}*", labelled("#D")),
        format!("#MCell 4.20\n{}#L A", labelled("#D")),
    ] {
        let story = story_of(&text);
        assert_eq!(story.title, "Glider", "{text}");
        assert_eq!(story.annotation, expected(), "{text}");
    }
    assert_eq!(story_of("o! One\ntwo").annotation.comments, ["One", "two"]);
}

#[test]
fn they_come_back_from_every_format_that_can_hold_them() {
    let solid = RLE.replace("y = 3", "y = 3, z = 1");
    for (text, names) in [(RLE, ["a.rle", "a.cells"]), (&solid, ["a.rle3", "a.ron"])] {
        let opened = opened_story(story_of(text));
        let link = link::write(&opened.export(None)).unwrap();
        let files = names.map(|name| saved(&opened, name).0);
        for bytes in files.into_iter().chain([link.into_bytes()]) {
            let story = story_of(bytes);
            assert_eq!(story.title, "Glider");
            assert_eq!(story.annotation, expected());
        }
        assert!(saved(&opened, "a.csv").1[0].contains("author and comments"));
    }
}

#[test]
fn comments_are_harmless_and_bounded_and_never_cost_a_link() {
    assert_eq!(
        story_of("#C a\u{1b}[2J\tb\no!").annotation.comments,
        ["a[2J b"]
    );
    let wordy = format!("{}o!", "#C many words\n".repeat(30_000));
    assert!(notes(&wordy).contains("Only the first 200 kB"));
    let link = link::write(&opened_story(story_of(wordy)).export(None)).unwrap();
    assert_eq!(cells(link), cells("o!"));
}

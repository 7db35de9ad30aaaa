//! A link's `look` field: words and `name:value` pairs, between commas. A setting that is left out has its default.

use std::fmt::Display;
use std::str::FromStr;

use scene::{Background, Look, Palette};

fn switches(look: &mut Look) -> [(&'static str, &mut bool); 11] {
    [
        ("flat", &mut look.flat_shading),
        ("quality", &mut look.high_quality),
        ("nobox", &mut look.hides_walls),
        ("nofade", &mut look.hides_fading),
        ("orbit", &mut look.auto_orbit),
        ("tower", &mut look.tower),
        ("follow", &mut look.follow),
        ("ground", &mut look.ground),
        ("metal", &mut look.metal),
        ("isometric", &mut look.isometric),
        ("trace", &mut look.trace),
    ]
}

pub(super) fn write(mut look: Look) -> String {
    fn word<T: Display + PartialEq>(prefix: &str, value: T, default: T) -> Option<String> {
        (value != default).then(|| format!("{prefix}{value}"))
    }
    let default = Look::default();
    let prefix_if = |is_own: bool, prefix| if is_own { prefix } else { "" };
    let palette = prefix_if(matches!(look.palette, Palette::Own(..)), "palette:");
    let background = prefix_if(matches!(look.background, Background::Own(_)), "background:");
    let values = [
        word::<&str>("", look.colouring.into(), default.colouring.into()),
        word(palette, look.palette, default.palette),
        word(background, look.background, default.background),
        word("sun:", look.sun, default.sun),
        word("glow:", look.glow, default.glow),
        word("lens:", look.lens, default.lens),
        word("blur:", look.blur, default.blur),
        look.states
            .map(|states| format!("states:{states}").replace(',', ".")),
    ];
    let switched_on = switches(&mut look).map(|(word, is_on)| is_on.then(|| word.to_owned()));
    let words: Vec<_> = values.into_iter().chain(switched_on).flatten().collect();
    words.join(",")
}

/// Parses the field, or returns `None` for a bad value. Unknown words are skipped, since a later release may have
/// written them.
pub(super) fn read(field: &str) -> Option<Look> {
    fn set<T: FromStr>(field: &mut T, value: &str) -> Option<()> {
        *field = value.parse().ok()?;
        Some(())
    }
    let mut look = Look::default();
    for word in field.split(',') {
        match word.split_once(':') {
            Some(("palette", value)) => set(&mut look.palette, value)?,
            Some(("background", value)) => set(&mut look.background, value)?,
            Some(("sun", value)) => set(&mut look.sun, value)?,
            Some(("glow", value)) => set(&mut look.glow, value)?,
            Some(("lens", value)) => set(&mut look.lens, value)?,
            Some(("blur", value)) => set(&mut look.blur, value)?,
            Some(("states", value)) => look.states = Some(value.replace('.', ",").parse().ok()?),
            _ => read_bare_word(word, &mut look),
        }
    }
    Some(look)
}

fn read_bare_word(word: &str, look: &mut Look) {
    let palette = Palette::NAMED
        .into_iter()
        .find(|named| named.to_string() == word);
    let background = Background::NAMED
        .into_iter()
        .find(|named| named.to_string() == word);
    look.colouring = word.parse().unwrap_or(look.colouring);
    look.palette = palette.unwrap_or(look.palette);
    look.background = background.unwrap_or(look.background);
    for (name, is_on) in switches(look) {
        if name == word {
            *is_on = true;
        }
    }
}

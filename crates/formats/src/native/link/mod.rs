//! Links: a world in a URL's fragment. `docs/links.md` describes the fields.

mod reader;
mod writer;

use flate2::Crc;
pub use reader::read;
pub use writer::{left_out, write, write_at};

/// The longest fragment, in characters. Every browser opens one this long, and Windows can pass it as an argument.
pub(crate) const MAX_LENGTH: usize = 30_000;

/// The prefix of a rule field that holds a whole rule table, deflated.
const PACKED_TABLE: &str = "table.";

/// Returns the CRC-32 of a link's fields after percent-decoding, since programs that pass a link on differ in what they
/// escape.
pub fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(&percent_encoding::percent_decode_str(body).collect::<Vec<_>>());
    format!("{:08x}", crc.sum())
}

/// Joins a site's address and a fragment into a link. Any fragment that the address already has is dropped.
pub fn with_address(address: &str, fragment: &str) -> String {
    format!(
        "{}#{fragment}",
        address.split('#').next().unwrap_or_default().trim()
    )
}

pub fn is_link(text: &str) -> bool {
    let has_version = text.contains("#v=") || text.starts_with("v=");
    !text.contains(' ')
        && (has_version || text.starts_with("http://") || text.starts_with("https://"))
}

/// Returns the fragment of the first link in a sentence.
pub fn find_in_text(text: &str) -> Option<&str> {
    text.split_whitespace()
        .find_map(|word| match word.find("#v=") {
            Some(start) => Some(&word[start..]),
            None => (word.starts_with("v=") && word.contains("&sum=")).then_some(word),
        })
}

/// Returns the HTML that shows a link's world inside another page.
pub fn embed_code(link: &str, title: &str) -> String {
    let (site, fragment) = link.split_once('#').unwrap_or((link, ""));
    let joint = if site.contains('?') { '&' } else { '?' };
    let address = escaped(&format!("{site}{joint}embed#{fragment}"));
    let title = escaped(title);
    format!(
        r#"<iframe src="{address}" title="{title}, in Lifecube" width="640" height="420" loading="lazy" style="border: 0; max-width: 100%"></iframe>"#
    )
}

/// Escapes text for an HTML attribute in double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('"', "&quot;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

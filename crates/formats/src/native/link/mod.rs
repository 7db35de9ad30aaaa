//! Links: a world in a URL's fragment. `docs/links.md` describes the fields.

mod embed;
mod fields;
mod reader;
mod writer;

pub use embed::embed_code;
#[cfg(test)]
pub use fields::MAX_LENGTH;
pub use fields::checksum;
pub use reader::read;
pub use writer::{left_out, write, write_at};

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

//! The HTML that shows a link's world inside another page.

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

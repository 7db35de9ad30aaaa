//! Packed text is deflated and then encoded in URL-safe base64. Links and large saved worlds store their cells this
//! way.

use std::io::{self, Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use base64::read::DecoderReader;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

/// Packs into `out` whatever `write` writes.
pub fn pack(
    out: &mut dyn Write,
    level: Compression,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut packer = DeflateEncoder::new(EncoderWriter::new(out, &BASE64_URL_SAFE_NO_PAD), level);
    write(&mut packer)?;
    packer.finish()?.finish().map(drop)
}

/// Packs `text` with the best compression. That is slow, so it stops after `max_bytes` of deflated data.
pub fn pack_tightly(text: &str, max_bytes: u64) -> io::Result<String> {
    let mut deflated = Vec::new();
    flate2::bufread::DeflateEncoder::new(text.as_bytes(), Compression::best())
        .take(max_bytes)
        .read_to_end(&mut deflated)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(deflated))
}

pub fn unpacker(packed: &str) -> impl Read {
    DeflateDecoder::new(DecoderReader::new(
        packed.as_bytes(),
        &BASE64_URL_SAFE_NO_PAD,
    ))
}

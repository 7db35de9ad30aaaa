//! Packed text is deflated and then encoded in URL-safe base64. Links and large saved worlds store their cells this
//! way.

use std::io::{self, Read, Write};

use base64::prelude::BASE64_URL_SAFE_NO_PAD;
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

pub fn unpacker(packed: &str) -> impl Read {
    DeflateDecoder::new(DecoderReader::new(
        packed.as_bytes(),
        &BASE64_URL_SAFE_NO_PAD,
    ))
}

//! Writes 3MF for printing in colour: a zip archive with a mesh in XML, and a colour for each triangle.

use std::io::{self, BufWriter, Cursor, Write};

use quick_xml::escape::escape;
use rustc_hash::FxHashMap;
use scene::Hex;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::model::{MAX_SIDE, Model};
use super::print::{IndexedPrint, Print};
use crate::{Export, FormatError};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"#;

const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Target="/3D/3dmodel.model" Id="model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"#;

const MODEL_TAG: &str = r#"<model unit="millimeter" xml:lang="en" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02">"#;

/// The most bytes of XML for a triangle and its share of the vertices.
const XML_BYTES_PER_TRIANGLE: u64 = 110;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::new(export, "3MF", MAX_SIDE)?;
    let print = Print::new(&model, "3MF", true)?;
    let mesh = print.indexed()?;
    // Some slicers need each entry's size before its data, so the archive is built in memory.
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT
        .compression_level(Some(1))
        .large_file(print.triangle_count * XML_BYTES_PER_TRIANGLE > u32::MAX.into());
    for (name, text) in [
        ("[Content_Types].xml", CONTENT_TYPES),
        ("_rels/.rels", RELATIONSHIPS),
    ] {
        archive.start_file(name, options).map_err(io::Error::from)?;
        writeln!(archive, "{DECLARATION}\n{text}")?;
    }
    archive
        .start_file("3D/3dmodel.model", options)
        .map_err(io::Error::from)?;
    let mut xml = BufWriter::with_capacity(1 << 16, archive);
    writeln!(xml, "{DECLARATION}\n{MODEL_TAG}")?;
    let metadata = [
        ("Title", export.title),
        ("Designer", &export.annotation.author),
        ("Application", &print.grid.to_string()),
    ];
    for (name, text) in metadata.into_iter().filter(|(_, text)| !text.is_empty()) {
        writeln!(
            xml,
            r#"<metadata name="{name}">{}</metadata>"#,
            escape(text)
        )?;
    }
    write_resources(&mesh, &mut xml)?;
    writeln!(xml, r#"<build><item objectid="2"/></build></model>"#)?;
    let archive = xml.into_inner().map_err(io::Error::from)?;
    out.write_all(archive.finish().map_err(io::Error::from)?.get_ref())?;
    Ok(print.notices)
}

fn write_resources(mesh: &IndexedPrint, xml: &mut impl Write) -> io::Result<()> {
    writeln!(xml, r#"<resources><m:colorgroup id="1">"#)?;
    let mut colours = FxHashMap::default();
    for &(_, colour) in &mesh.triangles {
        if !colours.contains_key(&colour) {
            colours.insert(colour, colours.len() as u32);
            writeln!(xml, r##"<m:color color="#{}"/>"##, Hex(colour))?;
        }
    }
    writeln!(
        xml,
        r#"</m:colorgroup><object id="2" type="model" pid="1" pindex="0"><mesh><vertices>"#
    )?;
    let mut float = zmij::Buffer::new();
    for position in &mesh.positions {
        for (name, &number) in [r#"<vertex x=""#, r#"" y=""#, r#"" z=""#]
            .iter()
            .zip(position)
        {
            xml.write_all(name.as_bytes())?;
            xml.write_all(float.format_finite(number).as_bytes())?;
        }
        xml.write_all(b"\"/>\n")?;
    }
    writeln!(xml, "</vertices><triangles>")?;
    let mut integer = itoa::Buffer::new();
    for &([a, b, c], colour) in &mesh.triangles {
        let names = [
            r#"<triangle v1=""#,
            r#"" v2=""#,
            r#"" v3=""#,
            r#"" pid="1" p1=""#,
        ];
        for (name, number) in names.iter().zip([a, b, c, colours[&colour]]) {
            xml.write_all(name.as_bytes())?;
            xml.write_all(integer.format(number).as_bytes())?;
        }
        xml.write_all(b"\"/>\n")?;
    }
    writeln!(xml, "</triangles></mesh></object></resources>")
}

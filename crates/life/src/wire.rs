//! Borsh serialization for messages between a browser's page and its workers, which share no memory.
//!
//! Both ends are the same build and nothing is stored, so these bytes have no version.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use bytemuck::Pod;

pub use crate::rule::KnownTables;

/// Implements Borsh for a type by converting it to and from another. Unlike a derive, the impls stay out of
/// a public type's docs.
macro_rules! serialize_as {
    ($type:ty, $stand_in:ty, $pack:expr, $unpack:expr $(,)?) => {
        #[doc(hidden)]
        impl borsh::BorshSerialize for $type {
            fn serialize<W: std::io::Write>(&self, out: &mut W) -> std::io::Result<()> {
                let pack: fn(&Self) -> $stand_in = $pack;
                borsh::BorshSerialize::serialize(&pack(self), out)
            }
        }

        #[doc(hidden)]
        impl borsh::BorshDeserialize for $type {
            fn deserialize_reader<R: std::io::Read>(bytes: &mut R) -> std::io::Result<Self> {
                let unpack: fn($stand_in) -> std::io::Result<Self> = $unpack;
                unpack(borsh::BorshDeserialize::deserialize_reader(bytes)?)
            }
        }
    };
}
pub(crate) use serialize_as;

/// Writes a long slice of plain data with one copy, rather than item by item.
pub fn write_block<T: Pod>(items: &[T], out: &mut impl Write) -> io::Result<()> {
    items.len().serialize(out)?;
    out.write_all(bytemuck::cast_slice(items))
}

pub fn read_block<T: Pod>(bytes: &mut impl Read) -> io::Result<Vec<T>> {
    let mut items = vec![T::zeroed(); usize::deserialize_reader(bytes)?];
    bytes.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

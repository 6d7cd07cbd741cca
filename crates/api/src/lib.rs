//! The messages of the gRPC API and of the journal, generated from `proto/cutcard/v1`.
//!
//! This crate is a part of `cutcard` and promises nothing by itself: use `cutcard::api`.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor, SerializeOptions, Value};

pub use v1::*;

/// The package `cutcard.v1`.
#[allow(missing_docs, clippy::large_enum_variant, clippy::doc_lazy_continuation)]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/cutcard.v1.rs"));
}

/// The encoded `FileDescriptorSet` of the whole API, as gRPC reflection serves it.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

static POOL: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the build script wrote valid descriptors"));

/// The call `name` of the `service` with that full name.
pub fn method(service: &str, name: &str) -> Option<MethodDescriptor> {
    POOL.get_service_by_name(service)?.methods().find(|method| method.name() == name)
}

/// Protobuf's JSON form of `message`, whose type is `cutcard.v1.<name>`, with the field names of the
/// `.proto` files and with zeros written out. Null if it has no such form.
pub fn to_json(name: &str, message: &impl prost::Message) -> serde_json::Value {
    dynamic(name, message).map(|message| json_of(&message)).unwrap_or_default()
}

/// The same, with more fields for people: beside each of bytes its hex, and beside each of milliseconds since 1970 its `date`.
pub fn to_readable_json(
    name: &str,
    message: &impl prost::Message,
    date: &dyn Fn(i64) -> String,
) -> serde_json::Value {
    let Some(message) = dynamic(name, message) else { return serde_json::Value::Null };
    let mut json = json_of(&message);
    annotate(&message, &mut json, date);
    json
}

fn dynamic(name: &str, message: &impl prost::Message) -> Option<DynamicMessage> {
    DynamicMessage::decode(
        POOL.get_message_by_name(&format!("cutcard.v1.{name}"))?,
        message.encode_to_vec().as_slice(),
    )
    .ok()
}

fn json_of(message: &DynamicMessage) -> serde_json::Value {
    let options = SerializeOptions::new().use_proto_field_name(true).skip_default_fields(false);
    message.serialize_with_options(serde_json::value::Serializer, &options).unwrap_or_default()
}

fn annotate(message: &DynamicMessage, json: &mut serde_json::Value, date: &dyn Fn(i64) -> String) {
    let Some(fields) = json.as_object_mut() else { return };
    for (field, value) in message.fields() {
        match (value, field.name().strip_suffix("_millis"), fields.get_mut(field.name())) {
            (Value::Bytes(bytes), ..) => {
                drop(fields.insert(format!("{}_hex", field.name()), hex::encode(bytes).into()))
            }
            // A length of time has 32 bits.
            (Value::I64(millis), Some(name), _) => drop(fields.insert(name.into(), date(*millis).into())),
            (Value::Message(inner), _, Some(json)) => annotate(inner, json, date),
            _ => {}
        }
    }
}

/// The message of the type `cutcard.v1.<name>` that `json` is the JSON form of.
pub fn from_json<M: prost::Message + Default>(name: &str, json: &[u8]) -> serde_json::Result<M> {
    let invalid = |why| serde_json::Error::io(std::io::Error::other(why));
    let descriptor = POOL.get_message_by_name(&format!("cutcard.v1.{name}"));
    let descriptor = descriptor.ok_or_else(|| invalid(format!("there is no message {name}")))?;
    let mut reader = serde_json::Deserializer::from_slice(json);
    let message = DynamicMessage::deserialize(descriptor, &mut reader)?;
    reader.end()?;
    message.transcode_to().map_err(|why| invalid(why.to_string()))
}

impl Event {
    /// This event as JSON.
    pub fn to_json(&self) -> serde_json::Value {
        to_json("Event", self)
    }

    /// What it holds, if it opens a round.
    #[doc(hidden)]
    pub fn opened(&self) -> Option<&RoundOpened> {
        if let Some(event::Kind::RoundOpened(opened)) = &self.kind { Some(opened) } else { None }
    }

    /// What it holds, if it ends a round.
    #[doc(hidden)]
    pub fn ended(&self) -> Option<&RoundEnded> {
        if let Some(event::Kind::RoundEnded(ended)) = &self.kind { Some(ended) } else { None }
    }
}

impl Outcome {
    /// This outcome as JSON, under the name of its game.
    pub fn to_json(&self) -> serde_json::Value {
        to_json("Outcome", self)
    }
}

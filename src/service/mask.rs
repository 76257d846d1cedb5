//! Which fields of an `Assessment` a caller wants.

use std::collections::HashMap;

use prost_reflect::{DynamicMessage, MessageDescriptor, Value};
use tonic::Status;

use crate::api;
use crate::text::shorten;

/// The fields to keep by their numbers, each with the mask of its own fields. An empty mask keeps all.
#[derive(Default)]
pub struct Mask(HashMap<u32, Mask>);

fn assessment() -> MessageDescriptor {
    api::descriptors().get_message_by_name("dragon.v1.Assessment").expect("the proto has it")
}

impl Mask {
    pub fn new(paths: &[String]) -> Result<Self, Status> {
        let mut whole = Self::default();
        for path in paths {
            let unknown = || {
                let path = shorten(path, 60);
                Status::invalid_argument(format!(
                    "read_mask: {path:?} is no field of an Assessment"
                ))
            };
            whole.add(&numbers(path).ok_or_else(unknown)?);
        }
        Ok(whole)
    }

    /// A field that is wanted whole stays so, whichever of its parts are named too.
    fn add(&mut self, numbers: &[u32]) {
        match numbers {
            [] => self.0.clear(),
            [first, ..] if self.0.get(first).is_some_and(|it| it.0.is_empty()) => {}
            [first, rest @ ..] => self.0.entry(*first).or_default().add(rest),
        }
    }

    pub fn apply(&self, whole: api::Assessment) -> api::Assessment {
        if self.0.is_empty() {
            return whole;
        }
        let mut message = DynamicMessage::new(assessment());
        message.transcode_from(&whole).expect("it has that type");
        self.prune(&mut message);
        message.transcode_to().expect("it has that type")
    }

    fn prune(&self, message: &mut DynamicMessage) {
        if self.0.is_empty() {
            return;
        }
        for (field, mut value) in Vec::from_iter(message.take_fields()) {
            let Some(mask) = self.0.get(&field.number()) else { continue };
            let values = match &mut value {
                Value::List(items) => items,
                single => std::slice::from_mut(single),
            };
            values.iter_mut().filter_map(Value::as_message_mut).for_each(|it| mask.prune(it));
            message.set_field(&field, value);
        }
    }
}

/// The numbers of the fields on a path. A name may also be written as in JSON.
fn numbers(path: &str) -> Option<Vec<u32>> {
    let mut within = Some(assessment());
    let number = |name| {
        let message = within.take()?;
        let field = message.get_field_by_name(name).or(message.get_field_by_json_name(name))?;
        within = field.kind().as_message().filter(|_| !field.is_map()).cloned();
        Some(field.number())
    };
    path.split('.').map(number).collect()
}

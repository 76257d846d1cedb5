//! `api-diff OLD.json NEW.json` compares two outputs of rustdoc. It prints each promise of the
//! old public API that the new one breaks.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::{env, fs};

use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, ItemKind, StructKind, VariantKind};

/// The protobuf messages are documented to gain fields.
const MESSAGE: &str = "pub struct dragon_judge::api::";

fn main() -> Result<(), Box<dyn Error>> {
    let [old, new] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: api-diff OLD.json NEW.json".into());
    };
    let old = promises(old)?;
    let new = promises(new)?;
    old.difference(&new).for_each(|promise| println!("{promise}"));
    eprintln!("compared {} promises", old.len());
    Ok(())
}

/// What a caller may rely on: every signature and trait implementation, and every list that the
/// compiler lets a caller take as complete.
fn promises(path: &str) -> Result<BTreeSet<String>, Box<dyn Error>> {
    let krate: Crate = serde_json::from_slice(&fs::read(path)?)?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let unnameable = unnameable_types(&krate, &api);
    let mut promises = BTreeSet::new();
    for public in api.items() {
        let item = &krate.index[&public.id()];
        let mut signature = public.to_string();
        for (path, name) in &unnameable {
            signature = signature.replace(path, name);
        }
        if let Some(members) = complete_list(&krate, item) {
            let names: BTreeSet<_> =
                members.iter().filter_map(|id| krate.index[id].name.as_ref()).collect();
            promises.insert(if signature.starts_with(MESSAGE) {
                format!("{signature} can be written as a literal")
            } else {
                format!("{signature} needs exactly {names:?}")
            });
        }
        if can_be_relied_on(item) {
            promises.insert(signature);
        }
    }
    Ok(promises)
}

/// The path and the name of each type that the crate does not export. A signature may mention one,
/// but no caller can write its path, so the module that it is in is no promise.
fn unnameable_types<'a>(krate: &'a Crate, api: &public_api::PublicApi) -> Vec<(String, &'a str)> {
    let exported: HashSet<Id> = api.items().map(|public| public.id()).collect();
    let mut types = Vec::new();
    for (id, summary) in &krate.paths {
        let is_type = matches!(summary.kind, ItemKind::Struct | ItemKind::Enum);
        let is_ours = summary.crate_id == 0;
        if is_type && is_ours && !exported.contains(id) {
            types.extend(summary.path.last().map(|name| (summary.path.join("::"), name.as_str())));
        }
    }
    types
}

/// The members that a caller must name all of: in a literal, a `match` or a trait's implementation.
fn complete_list(krate: &Crate, item: &Item) -> Option<Vec<Id>> {
    if item.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    match &item.inner {
        ItemEnum::Enum(enumeration) => Some(enumeration.variants.clone()),
        ItemEnum::Struct(structure) => match &structure.kind {
            StructKind::Unit => Some(Vec::new()),
            StructKind::Tuple(fields) => fields.iter().copied().collect(),
            StructKind::Plain { fields, has_stripped_fields } => {
                (!has_stripped_fields).then(|| fields.clone())
            }
        },
        // The other kinds of variant have their fields in their signature.
        ItemEnum::Variant(variant) => match &variant.kind {
            VariantKind::Struct { fields, .. } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Trait(definition) => {
            let items = definition.items.iter().copied();
            Some(items.filter(|id| is_required(&krate.index[id])).collect())
        }
        _ => None,
    }
}

fn is_required(member: &Item) -> bool {
    match &member.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}

/// Stable Rust can neither ask that a trait is missing nor name the compiler's own marker traits.
fn can_be_relied_on(item: &Item) -> bool {
    let ItemEnum::Impl(implementation) = &item.inner else {
        return true;
    };
    let name = implementation.trait_.as_ref().map(|path| &*path.path);
    !implementation.is_negative && !matches!(name, Some("Freeze" | "UnsafeUnpin"))
}

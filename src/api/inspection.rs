//! What the inspector may see beyond the public API.

use std::sync::Arc;

use egui::{Context, Id};

pub(crate) use super::context::with_probe;
pub(crate) use crate::runtime::plugin::report;
use crate::{record::names::Name, runtime::plugin};

pub(crate) fn name(ctx: &Context, id: Id) -> Arc<Name> {
    plugin::with_shared(ctx, |shared| shared.tapes.names.get(id))
}

/// Has the zones of the next pass show themselves, by asking them about a payload that none
/// accepts.
pub(crate) fn survey_zones(ctx: &Context) {
    let viewport = ctx.viewport_id();
    plugin::with_shared(ctx, |shared| shared.surveys_zones.insert(viewport));
}

//! Painted shapes as targets, in bulk.

use std::{any::Any, fmt::Debug, hash::Hash};

use egui::{Context, Pos2, Rect, Response};

use super::{
    Target, TargetResponse,
    register::{Site, is_hidden, serve, warn_of_no_pass},
    target_state::TargetState,
};
use crate::{
    egui_internals,
    hit::{Anchor, Entry, Flags, Place, Sheet},
    runtime::{
        open_pass::{self, PassInfo},
        plugin,
    },
};

/// A batch of targets for painted shapes on one canvas. Pointers can hit them from the pass after
/// the batch is dropped, which usually happens at the end of your function.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut nodes = vec![egui::pos2(20.0, 20.0), egui::pos2(60.0, 40.0)];
/// # egui::__run_test_ui(|ui| {
/// let (canvas, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::hover());
/// let mut shapes = canvas.track_shapes();
/// for (n, pos) in nodes.iter_mut().enumerate() {
///     let node = shapes.add(Target::new(("node", n)).circle(*pos, 8.0).movable());
///     *pos += node.drag_delta();
///     painter.circle_filled(*pos, 8.0, node.visuals(ui).bg_fill);
/// }
/// # });
/// ```
pub struct Shapes {
    ctx: Context,
    info: PassInfo,
    sheet: Sheet,
    /// Zero if the canvas is not shown.
    number: u32,
    anchor: Anchor,
    inherited: Flags,
    zoom: Option<f32>,
}

impl Shapes {
    #[cfg_attr(debug_assertions, track_caller)]
    pub(super) fn open(canvas: &Response) -> Self {
        let ctx = canvas.ctx.clone();
        let is_shown = canvas.visible() || !is_hidden(&ctx);
        let opened = is_shown
            .then(|| plugin::with_pass(&ctx, |pass| (pass.info.clone(), pass.list.open_batch())))
            .flatten();
        if is_shown && opened.is_none() {
            warn_of_no_pass(&ctx);
        }
        let (info, (number, mut sheet)) = opened.unwrap_or_default();
        let anchor =
            Anchor { widget: canvas.id, layer: canvas.layer_id, clip: canvas.interact_rect };
        sheet.anchors.push(anchor);
        sheet.after = egui_internals::latest_widget(&ctx, anchor.layer);
        let inherited = if canvas.enabled() { Flags::empty() } else { Flags::DISABLED };
        Self { ctx, info, sheet, number, anchor, inherited, zoom: None }
    }

    /// Adds a target on top of those that were added before. Give it a shape, such as
    /// [`Target::rect`]; without one, it is hit only through [`Self::pick_with`].
    #[inline(always)]
    pub fn add<T: Any + Send + Sync>(
        &mut self,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let Target { spec, payload } = target.flag(self.inherited, true);
        let rect = spec.rect_or(Rect::NOTHING);
        let place = Place { sheet: self.number, index: spec.write(rect, &mut self.sheet) as u32 };
        let state = if self.info.is_plain_shape(spec.id, spec.flags, spec.is_described()) {
            TargetState::default()
        } else {
            let site =
                Site { anchor: self.anchor, rect, node: None, first_shape: None, widget: None };
            serve(
                &self.ctx,
                Some(&self.info),
                Entry::new(spec.id, rect, spec.flags),
                place,
                spec.extras,
                site,
                payload,
            )
        };
        TargetResponse::new(spec.id, rect, spec.flags, place, self.info.key(), state)
    }

    pub(crate) fn ctx(&self) -> &Context {
        &self.ctx
    }

    /// How many window points one point of the canvas's layer takes.
    pub(crate) fn zoom(&mut self) -> f32 {
        *self.zoom.get_or_insert_with(|| {
            self.ctx
                .layer_transform_to_global(self.anchor.layer)
                .map_or(1.0, |to_screen| to_screen.scaling)
        })
    }

    /// The numbers of the shapes so far that `region` touches.
    pub(crate) fn touched_by(&self, region: crate::hit::Region<'_>) -> Vec<usize> {
        let shapes = self
            .sheet
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| !entry.flags.contains(Flags::GRIP));
        let is_touched = |(index, entry): (usize, &Entry)| {
            entry.bounds.intersects(region.bounds)
                && region.touches(entry.bounds, self.sheet.outline(index))
        };
        shapes
            .enumerate()
            .filter(|(_, shape)| is_touched(*shape))
            .map(|(number, _)| number)
            .collect()
    }

    /// What this pass says of a shape that has not been added yet, if it says anything.
    pub(crate) fn response_of(&self, id: egui::Id) -> Option<TargetResponse> {
        (!self.info.is_plain_shape(id, Flags::empty(), false)).then(|| {
            TargetResponse::unlisted(id, Rect::NOTHING, TargetState::of(&self.info.report, id))
        })
    }

    /// Lets your own function decide which target is hit, as a 3D view does by casting a ray.
    ///
    /// `pick` gets a position on the canvas, and returns the key of one of this batch's targets. It
    /// is kept and called in the next pass, so it cannot borrow.
    pub fn pick_with<K: Hash + Debug>(
        &mut self,
        pick: impl Fn(Pos2) -> Option<K> + Send + Sync + 'static,
    ) {
        self.sheet.picker = Some(Box::new(move |pos| pick(pos).map(Target::id_of)));
    }
}

impl Drop for Shapes {
    fn drop(&mut self) {
        if self.number > 0 {
            open_pass::with_numbered(self.info.number, |pass| {
                pass.list.close_batch(self.number, &mut self.sheet);
            });
        }
    }
}

impl Debug for Shapes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shapes")
            .field("canvas", &self.anchor.widget)
            .field("len", &self.sheet.entries.len())
            .finish_non_exhaustive()
    }
}

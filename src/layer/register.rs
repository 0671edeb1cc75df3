//! Puts a target in the hit list and answers it.

use std::any::Any;

use egui::{Context, Id, Rect, Response};

use super::{Shapes, Target, TargetResponse, focus, frame::State, pass, target::Caption};
use crate::{
    drag::{bridge, preview::Look},
    hit::{Anchor, Flags, Place},
};

/// Makes targets of egui's widgets.
pub trait ResponseExt {
    /// Makes this widget a target, and tells what the pointers did to it.
    ///
    /// The response of a layout, a `Frame` or a table row works too: the targets inside it become
    /// its children, as they would with [`Target::show`].
    fn track<T: Any + Send + Sync>(&self, target: Target<'_, impl FnOnce() -> T>)
    -> TargetResponse;

    /// Opens a batch of painted shapes on this widget, their canvas.
    ///
    /// They are clipped to it, and lie on top of all that was drawn before this call. If the canvas
    /// is tracked too, it is their parent.
    fn track_shapes(&self) -> Shapes;
}

impl ResponseExt for Response {
    #[inline]
    fn track<T: Any + Send + Sync>(
        &self,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let site = Site {
            anchor: Anchor { widget: self.id, layer: self.layer_id, clip: self.interact_rect },
            rect: self.rect,
            node: self.sense.is_focusable().then_some(self.id),
            first_shape: None,
        };
        if !self.visible() && is_hidden(&self.ctx) {
            return TargetResponse::inert(target.id(), self.rect);
        }
        let flags = if self.enabled() { Flags::TRACKED } else { Flags::TRACKED | Flags::DISABLED };
        register(&self.ctx, target.flag(flags, true), site)
    }

    fn track_shapes(&self) -> Shapes {
        Shapes::open(self)
    }
}

/// Whether a widget that egui calls invisible really is. All are, once a pass is to be discarded,
/// and they must still get that pass's events.
#[cold]
pub(super) fn is_hidden(ctx: &Context) -> bool {
    !ctx.will_discard()
}

/// Where a target is put.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub anchor: Anchor,
    /// Unless the target has a shape of its own.
    pub rect: Rect,
    /// The widget that egui gives focus and an AccessKit node to, if any can stand for the target.
    pub node: Option<Id>,
    /// Where its shapes begin in the layer, if known.
    pub first_shape: Option<usize>,
}

#[inline]
pub(super) fn register<T: Any + Send + Sync>(
    ctx: &Context,
    target: Target<'_, impl FnOnce() -> T>,
    site: Site,
) -> TargetResponse {
    let Target { spec, payload } = target;
    let (id, flags, caption, rect) = (spec.id, spec.flags, spec.caption, spec.rect_or(site.rect));
    let answer = pass::with(ctx, |work| {
        let place = Place::new(0, spec.write(rect, &mut work.list.widgets));
        work.list.widgets.anchors.push(site.anchor);
        let response = TargetResponse::answer(&work.desk, id, rect, flags, place);
        let needs_work = work.desk.needs_work(response.state, flags, false);
        (response, needs_work)
    });
    let Some((response, needs_work)) = answer else { return TargetResponse::inert(id, rect) };
    if needs_work { serve(ctx, response, flags, caption, site, payload) } else { response }
}

/// The rare part of registration, which may run the app's code and so is done with nothing borrowed.
#[cold]
#[inline(never)]
pub(super) fn serve<T: Any + Send + Sync>(
    ctx: &Context,
    response: TargetResponse,
    flags: Flags,
    caption: Caption<'_>,
    site: Site,
    build: Option<impl FnOnce() -> T>,
) -> TargetResponse {
    let mut orders = response.frame.iter().flat_map(|frame| &frame.orders);
    let order = orders.find(|(source, payload)| *source == response.id && payload.awaits_source());
    if let (Some((_, payload)), Some(build)) =
        (order, build.filter(|_| flags.contains(Flags::PAYLOAD)))
    {
        bridge::fill(ctx, payload, build());
    }
    if response.state.contains(State::CAPTURE_LOOK) {
        capture(ctx, &response, site);
    }
    focus::enlist(ctx, &response, flags, caption, site);
    response
}

fn capture(ctx: &Context, response: &TargetResponse, site: Site) {
    // Nothing is painted in a pass that will be discarded. The next one is asked again.
    if !ctx.will_discard() {
        let look = Look::capture(
            ctx,
            site.anchor.layer,
            site.first_shape,
            response.rect,
            response.rect.intersect(site.anchor.clip),
        );
        pass::with(ctx, |work| work.looks.push((response.id, look)));
    }
}

//! Puts a target in the hit list and answers it.

use std::any::Any;

use egui::{Context, Id, Rect, Response};

use super::{
    Shapes, Target, TargetResponse, focus,
    frame::{PassInfo, StateFlags, TargetState},
    pass,
    target::Caption,
};
use crate::{
    drag::{bridge, preview::Picture},
    hit::{Anchor, Entry, Flags, Place},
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
    #[inline(always)]
    fn track<T: Any + Send + Sync>(
        &self,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let site = || Site {
            anchor: Anchor { widget: self.id, layer: self.layer_id, clip: self.interact_rect },
            rect: self.rect,
            node: self.sense.is_focusable().then_some(self.id),
            first_shape: None,
        };
        if !self.visible() && is_hidden(&self.ctx) {
            return TargetResponse::unlisted(target.id(), self.rect, TargetState::default());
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

/// `site` is a closure so that the common path reads from it just what it needs.
#[inline(always)]
pub(super) fn register<T: Any + Send + Sync>(
    ctx: &Context,
    target: Target<'_, impl FnOnce() -> T>,
    site: impl Fn() -> Site + Copy,
) -> TargetResponse {
    let Target { spec, payload } = target;
    let rect = spec.rect_or(site().rect);
    let answer = pass::with(
        ctx,
        #[inline(always)]
        move |work| {
            let place = Place::new(0, spec.write(rect, &mut work.list.widgets));
            work.list.widgets.anchors.push(site().anchor);
            (place, work.info.asked_in(), work.info.is_plain(spec.id, spec.flags, false))
        },
    );
    let (place, asked_in, is_plain) = answer.unwrap_or((Place::default(), 0, true));
    let state = if is_plain {
        TargetState::default()
    } else {
        serve(
            ctx,
            None,
            Entry::new(spec.id, rect, spec.flags),
            place,
            spec.caption,
            site(),
            payload,
        )
    };
    TargetResponse::new(spec.id, rect, spec.flags, place, asked_in, state)
}

/// Answers one of the few targets that something is going on with. This may run the app's code,
/// and so is done with nothing borrowed.
#[cold]
#[inline(never)]
pub(super) fn serve<T: Any + Send + Sync>(
    ctx: &Context,
    info: Option<&PassInfo>,
    entry: Entry,
    place: Place,
    caption: Caption<'_>,
    site: Site,
    build: Option<impl FnOnce() -> T>,
) -> TargetState {
    let read = |info: &PassInfo| (TargetState::of(&info.frame, entry.id), info.needs_focus_info);
    let (state, needs_focus_info) =
        info.map(read).or_else(|| pass::with(ctx, |work| read(&work.info))).unwrap_or_default();
    let orders = state
        .frame()
        .into_iter()
        .flat_map(|frame| &frame.orders)
        .filter(|(source, _)| *source == entry.id);
    let mut payloads =
        orders.map(|(_, payload)| payload).filter(|payload| payload.awaits_source()).peekable();
    if let (Some(_), Some(build)) = (payloads.peek(), build) {
        bridge::fill(ctx, &mut payloads, build());
    }
    drop(payloads);
    // Nothing is painted in a pass that will be discarded. The next one is asked again.
    if state.flags.contains(StateFlags::CAPTURE_PREVIEW) && !ctx.will_discard() {
        let visible = entry.bounds.intersect(site.anchor.clip);
        let look =
            Picture::capture(ctx, site.anchor.layer, site.first_shape, entry.bounds, visible);
        pass::with(ctx, |work| work.looks.push((entry.id, look)));
    }
    focus::enlist(ctx, &entry, place, state.flags, caption, site, needs_focus_info);
    state
}

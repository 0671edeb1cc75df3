//! Puts a target in the hit list and answers it.

use std::any::Any;

use egui::{Context, Id, Rect, Response};

use super::{
    Shapes, Target, TargetResponse, focus,
    frame::{Desk, News, State},
    pass,
    target::Caption,
};
use crate::{
    drag::{bridge, preview::Look},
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
            return TargetResponse::unlisted(target.id(), self.rect, News::default());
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
            (place, work.desk.judges_in(), work.desk.is_plain(spec.id, spec.flags, false))
        },
    );
    let (place, judges_in, is_plain) = answer.unwrap_or((Place::default(), 0, true));
    let news = if is_plain {
        News::default()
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
    TargetResponse::new(spec.id, rect, spec.flags, place, judges_in, news)
}

/// Answers one of the few targets that something is going on with. This may run the app's code,
/// and so is done with nothing borrowed.
#[cold]
#[inline(never)]
pub(super) fn serve<T: Any + Send + Sync>(
    ctx: &Context,
    desk: Option<&Desk>,
    entry: Entry,
    place: Place,
    caption: Caption<'_>,
    site: Site,
    build: Option<impl FnOnce() -> T>,
) -> News {
    let read = |desk: &Desk| (News::of(&desk.frame, entry.id), desk.is_attentive);
    let (news, is_attentive) =
        desk.map(read).or_else(|| pass::with(ctx, |work| read(&work.desk))).unwrap_or_default();
    let orders = news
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
    if news.state.contains(State::CAPTURE_LOOK) && !ctx.will_discard() {
        let visible = entry.bounds.intersect(site.anchor.clip);
        let look = Look::capture(ctx, site.anchor.layer, site.first_shape, entry.bounds, visible);
        pass::with(ctx, |work| work.looks.push((entry.id, look)));
    }
    focus::enlist(ctx, &entry, place, news.state, caption, site, is_attentive);
    news
}

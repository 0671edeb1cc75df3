//! The description of a target.

use std::{any::Any, fmt::Debug, hash::Hash, panic::Location};

use egui::{Id, PointerButton, Pos2, Rect, Role, Vec2, Vec2b};

use super::{
    key_id,
    spec::{Extras, Spec},
};
use crate::{
    event::{DropLookup, EventKind},
    hit::{Details, Flags, Form},
    options::AutoScroll,
    record::names,
};

/// An area that pointers can hover, press, drag or drop on.
///
/// You describe a target anew in every frame, and then put it on screen in one of three ways:
///
/// ```
/// # use egui_pointer::prelude::*;
/// # egui::__run_test_ui(|ui| {
/// // Any widget, from its response.
/// let card = ui.button("Card").track(Target::new("card").click().drag(|| 7_u32));
///
/// // A container. Targets inside it are its children.
/// let bin = Target::new("bin").show(ui, |ui| ui.label("Bin")).accept::<u32>();
///
/// // Painted shapes, in bulk.
/// let canvas = ui.allocate_response(egui::vec2(200.0, 100.0), egui::Sense::hover());
/// let mut shapes = canvas.track_shapes();
/// let dot = shapes.add(Target::new("dot").circle(canvas.rect.center(), 8.0).movable());
/// # });
/// ```
///
/// `P` is the closure that builds the payload, if [`drag`](Self::drag) was given one.
#[must_use = "a target does nothing until it is tracked, shown or added to shapes"]
pub struct Target<'a, P = fn()> {
    pub(super) spec: Spec<'a>,
    pub(super) payload: Option<P>,
}

impl<P> Debug for Target<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Target")
            .field("id", &self.spec.id)
            .field("flags", &self.spec.flags)
            .finish_non_exhaustive()
    }
}

impl Target<'_> {
    /// Makes a target that is known by `key`. The key must be unique in the whole app, and the same
    /// in every frame.
    ///
    /// The id comes from the key's type and value alone. So it survives a move to another parent,
    /// and `TaskId(3)` differs from `NodeId(3)`. For plain numbers, use a tuple such as
    /// `("task", 3)`.
    ///
    /// A key and a reference to it give the same id, and so do a `String` and a `&str`, unless they
    /// are inside a tuple or a struct. The inspector calls the target by the key's `Debug` form.
    #[inline(always)]
    #[track_caller]
    pub fn new<K: Hash + Debug>(key: K) -> Self {
        Self::named(Self::id_of(&key), &key, Location::caller())
    }

    /// Makes a target whose `key` need only be unique within `scope`. Use it in a widget that may
    /// be shown twice.
    ///
    /// The id is `scope.with(key)`, which hashes the key's value alone. So `TaskId(3)` and
    /// `NodeId(3)` give the same id here.
    #[inline(always)]
    #[track_caller]
    pub fn scoped<K: Hash + Debug>(scope: Id, key: K) -> Self {
        Self::scoped_at(scope, key, Location::caller())
    }

    /// Makes a target as [`Self::scoped`] does, which the inspector traces to `site`. A reusable
    /// widget can so point at the line that called it.
    #[inline(always)]
    pub fn scoped_at<K: Hash + Debug>(scope: Id, key: K, site: &Location<'_>) -> Self {
        Self::named(scope.with(&key), &key, site)
    }

    /// A target with exactly this id, which the inspector calls `name` and traces to `site`.
    #[inline(always)]
    pub(crate) fn with_id_at<N: Debug>(id: Id, name: N, site: &Location<'_>) -> Self {
        Self::named(id, &name, site)
    }

    /// Makes a target with exactly this id.
    #[inline(always)]
    #[track_caller]
    pub fn with_id(id: Id) -> Self {
        let site = Location::caller();
        Self::named_by(id, || names::offer(id, None, None, site))
    }

    /// Returns the id that [`Target::new`] gives to this key. Compare it with
    /// [`Event::target`](crate::Event::target), or pass it to the calls of
    /// [`ContextExt`](crate::ContextExt).
    #[inline(always)]
    pub fn id_of<K: Hash + Debug>(key: K) -> Id {
        key_id::id_of(key)
    }

    /// A key in words, if a recorder wants any name in this pass.
    pub(crate) fn name_of<K: Debug>(key: &K) -> Option<String> {
        names::are_wanted().then(|| names::key_text(key, std::any::type_name::<K>()))
    }

    /// A target with exactly this id. `name` runs if a recorder wants to know what it is called.
    #[inline(always)]
    pub(crate) fn named_by(id: Id, name: impl FnOnce()) -> Self {
        if names::is_wanted(id) {
            name();
        }
        Self::blank(id)
    }

    /// Names the target of a row after its key, which comes with its type, and its list.
    pub(crate) fn name_row(
        id: Id,
        key: (&dyn Debug, &str),
        list: &dyn std::fmt::Display,
        site: &Location<'_>,
    ) {
        names::offer(id, Some(key), Some(list), site);
    }

    #[inline(always)]
    fn named<K: Debug>(id: Id, key: &K, site: &Location<'_>) -> Self {
        Self::named_by(id, || names::offer(id, Some((key, std::any::type_name::<K>())), None, site))
    }

    #[inline(always)]
    fn blank(id: Id) -> Self {
        let spec = Spec {
            id,
            flags: Flags::empty(),
            extras: Extras { limit: None, label: None, role: None },
            rect: Rect::NOTHING,
            details: Details::DEFAULT,
            is_detailed: false,
            corners: &[],
            test: None,
        };
        Self { spec, payload: None }
    }
}

/// # Senses
impl<'a, P> Target<'a, P> {
    /// Returns the target's id.
    #[inline(always)]
    pub fn id(&self) -> Id {
        self.spec.id
    }

    #[inline(always)]
    pub(crate) fn flag(mut self, flags: Flags, on: bool) -> Self {
        self.spec.flags.set(flags, on);
        self
    }

    #[inline(always)]
    fn detail(mut self, set: impl FnOnce(&mut Details)) -> Self {
        set(&mut self.spec.details);
        self.spec.is_detailed = true;
        self
    }

    /// Lets the target be clicked, with any button.
    #[inline(always)]
    pub fn click(self) -> Self {
        self.flag(Flags::CLICK, true)
    }

    /// Lets the target be dragged. The drag carries what `payload` returns.
    ///
    /// `payload` runs once, when a drag starts. The closure is not stored, so it may borrow.
    #[inline(always)]
    pub fn drag<T: Any + Send + Sync, F: FnOnce() -> T>(self, payload: F) -> Target<'a, F> {
        Target { spec: self.flag(Flags::DRAG | Flags::PAYLOAD, true).spec, payload: Some(payload) }
    }

    /// Lets the target be dragged, as [`Self::drag`] does, while `condition` holds. Otherwise a
    /// press on it drags the source around it, if there is one.
    #[inline(always)]
    pub fn drag_if<T: Any + Send + Sync, F: FnOnce() -> T>(
        self,
        condition: bool,
        payload: F,
    ) -> Target<'a, F> {
        self.drag(payload).movable_if(condition)
    }

    /// Lets the target be dragged with no payload, as [`Self::movable`] does, while `condition`
    /// holds.
    #[inline(always)]
    pub fn movable_if(self, condition: bool) -> Self {
        self.flag(Flags::MAY_DRAG, true).flag(Flags::DRAG, condition)
    }

    /// Lets the target be dragged with no payload, as a slider's knob or a graph's node is. Move it
    /// yourself, by [`drag_delta`](crate::TargetResponse::drag_delta) or with
    /// [`edit`](crate::TargetResponse::edit).
    #[inline(always)]
    pub fn movable(self) -> Self {
        self.flag(Flags::DRAG, true)
    }

    /// Lets a press select the target. One target in the whole context is selected at a time.
    #[inline(always)]
    pub fn select(self) -> Self {
        self.flag(Flags::SELECT, true)
    }

    /// Gives the target the turns of the wheel that happen over it.
    #[inline(always)]
    pub fn scroll(self) -> Self {
        self.flag(Flags::SCROLL, true)
    }

    /// Lets the target sense zooming, turning and panning. Ask its response for the
    /// [`pinch`](crate::TargetResponse::pinch).
    ///
    /// When a second finger lands on the target, neither finger drags or clicks anything.
    #[inline(always)]
    pub fn pinch(self) -> Self {
        self.flag(Flags::PINCH, true)
    }

    /// Sets the mouse's cursor over the target and its descendants, and through the target's own
    /// drag.
    ///
    /// The cursor does not change when another target is dragged over this one. `Grab` becomes
    /// `Grabbing` during the target's own drag.
    #[inline(always)]
    pub fn cursor(self, cursor: egui::CursorIcon) -> Self {
        self.detail(|details| details.cursor = Some(cursor))
    }

    /// Gives the target a `LongPress` event when a press rests on it. Such a press does not click.
    #[inline(always)]
    pub fn long_press(self) -> Self {
        self.flag(Flags::LONG_PRESS, true)
    }

    /// Makes the target a drag handle of the source around it. A finger on a handle drags at once,
    /// even in a scroll area, where it must otherwise rest first.
    ///
    /// [`drag_handle`](crate::drag_handle) adds a ready-made handle.
    #[inline(always)]
    pub fn handle(self) -> Self {
        self.flag(Flags::HANDLE, true)
    }

    /// Takes all the target's senses away while `disabled` holds. It can still be hovered, and a
    /// click on it does not reach its ancestors.
    #[inline(always)]
    pub fn disabled(self, disabled: bool) -> Self {
        self.flag(Flags::DISABLED, disabled)
    }

    /// Lets pointers reach what lies beneath the target while `pass_through` holds. The target is
    /// still the ancestor of its children.
    #[inline(always)]
    pub fn pass_through(self, pass_through: bool) -> Self {
        self.flag(Flags::PASS_THROUGH, pass_through)
    }

    /// Keeps events of this kind, from the target or its descendants, from bubbling on to its
    /// ancestors.
    #[inline(always)]
    pub fn stop(self, kind: EventKind) -> Self {
        self.detail(|details| details.stops |= kind.bit())
    }

    /// Gives the target this parent, in place of the target that it is drawn in.
    #[inline(always)]
    pub fn parent(self, parent: Id) -> Self {
        self.detail(|details| details.parent = Some(parent))
    }

    /// Counts as inside the target those widgets that were added after the tracked one and lie
    /// within the target's rect. Use it for a line of an `egui::Grid`, which has no `Ui` of its
    /// own.
    #[inline(always)]
    pub fn around_later_widgets(self) -> Self {
        self.flag(Flags::AROUND_LATER, true)
    }

    /// Makes the target the zone of last resort for [`Files`](crate::Files). It gets them if their
    /// position is unknown, and either no other zone in sight accepts them or several do.
    #[inline(always)]
    pub fn file_fallback(self) -> Self {
        self.flag(Flags::FILE_FALLBACK, true)
    }
}

/// # Dragging
impl<'a, P> Target<'a, P> {
    /// While `only` holds, the target is dragged only by a press on a [handle](Self::handle) inside
    /// it.
    #[inline(always)]
    pub fn by_handle(self, only: bool) -> Self {
        self.flag(Flags::NEEDS_HANDLE, only)
    }

    /// While `is_locked` holds, the target does not drag, and a press on it drags no ancestor
    /// either.
    ///
    /// The target keeps its other senses, and the text of its labels can be selected.
    #[inline(always)]
    pub fn locked(self, is_locked: bool) -> Self {
        self.flag(Flags::LOCKED, is_locked)
    }

    /// Sets how far a press must move to drag the target, in window points.
    ///
    /// The default is egui's `max_click_dist`. Infinity [locks](Self::locked) the target.
    #[inline(always)]
    pub fn threshold(self, points: f32) -> Self {
        let target = self.detail(|details| {
            details.threshold = Some(points).filter(|points| *points < f32::INFINITY);
        });
        if points == f32::INFINITY { target.locked(true) } else { target }
    }

    /// Sets the mouse buttons that drag the target. The default is the primary button alone.
    #[inline(always)]
    pub fn drag_buttons(self, buttons: &[PointerButton]) -> Self {
        self.detail(|details| {
            details.buttons = buttons.iter().fold(0, |bits, button| bits | 1 << *button as u8);
        })
    }

    /// Shows no preview under the pointer while the target is dragged. To show another look
    /// instead, use [`preview`](crate::TargetResponse::preview).
    #[inline(always)]
    pub fn no_preview(self) -> Self {
        self.flag(Flags::NO_PREVIEW, true)
    }

    /// Hangs the target's preview below the pointer while `below` holds, so that it does not hide
    /// an insertion line there.
    #[inline(always)]
    pub fn preview_below(self, below: bool) -> Self {
        self.flag(Flags::PREVIEW_BELOW, below)
    }

    /// Sets how the target's drags scroll areas and pan canvases, in place of the context's
    /// setting.
    #[inline(always)]
    pub fn auto_scroll(self, setting: AutoScroll) -> Self {
        self.detail(|details| details.auto_scroll = Some(setting))
    }

    /// Sets how the target's drags choose their drop target. The default is the zone under the
    /// pointer.
    #[inline(always)]
    pub fn drop_lookup(self, lookup: DropLookup) -> Self {
        self.detail(|details| details.lookup = lookup)
    }

    /// Sets the axes along which the target can be dragged. `[true, false]` means sideways only.
    #[inline(always)]
    pub fn axes(self, axes: impl Into<Vec2b>) -> Self {
        self.detail(|details| details.constraint.axes = axes.into())
    }

    /// Keeps the dragged target on a grid through `origin`, with cells of the size `step`. The
    /// point that lies on the grid is the target's top left corner, or the centre of a circle.
    #[inline(always)]
    pub fn snap(self, origin: Pos2, step: Vec2) -> Self {
        self.detail(|details| {
            (details.constraint.grid_origin, details.constraint.grid_step) = (origin, step);
        })
    }

    /// Keeps the dragged target inside `bounds`.
    #[inline(always)]
    pub fn bounds(self, bounds: Rect) -> Self {
        self.detail(|details| details.constraint.bounds = bounds)
    }

    /// Gives your own function the last word on where the target is dragged to.
    ///
    /// `constrain` gets the rect that the other limits allow, and returns the rect to take. Only
    /// the position of that rect counts. A clone of the function is kept for the next pass, so it
    /// cannot borrow.
    #[inline(always)]
    pub fn constrain(
        mut self,
        constrain: &'a (impl Fn(Rect) -> Rect + Clone + Send + Sync + 'static),
    ) -> Self {
        self.spec.extras.limit = Some(constrain);
        self
    }
}

/// # Shape
///
/// A shape is given in the coordinates of the target's layer. A target without one has the rect of
/// its widget or container.
impl<'a, P> Target<'a, P> {
    /// Gives the target the shape of a rect. A rect that is not finite, or has a negative size, is
    /// never hit.
    #[inline(always)]
    pub fn rect(mut self, rect: Rect) -> Self {
        self.spec.rect = rect;
        self.spec.details.form = Form::Rect;
        self.flag(Flags::OWN_RECT, true).flag(Flags::CIRCLE, false)
    }

    /// Gives the target the shape of a rect with round corners.
    #[inline(always)]
    pub fn rounded_rect(self, rect: Rect, radius: f32) -> Self {
        self.rect(rect).detail(|details| details.form = Form::Rounded(radius))
    }

    /// Gives the target the shape of a circle.
    #[inline(always)]
    pub fn circle(self, center: Pos2, radius: f32) -> Self {
        let reach = Vec2::splat(radius);
        self.rect(Rect::from_min_max(center - reach, center + reach)).flag(Flags::CIRCLE, true)
    }

    /// Gives the target the shape of a polygon, which need not be convex.
    #[inline(always)]
    pub fn polygon(mut self, corners: &'a [Pos2]) -> Self {
        self.spec.corners = corners;
        self.rect(Rect::from_points(corners))
            .detail(|details| details.form = Form::Polygon { start: 0, end: 0 })
    }

    /// Gives the target the shape of a line with round ends.
    #[inline(always)]
    pub fn line(self, ends: [Pos2; 2], width: f32) -> Self {
        let half_width = width / 2.0;
        self.rect(Rect::from_points(&ends).expand(half_width))
            .detail(|details| details.form = Form::Line { ends, half_width })
    }

    /// Gives the target the shape of that part of `bounds` in which `contains` holds. A clone of
    /// the function is kept for the next pass, so it cannot borrow.
    #[inline(always)]
    pub fn custom_shape(
        mut self,
        bounds: Rect,
        contains: &'a (impl Fn(Pos2) -> bool + Clone + Send + Sync + 'static),
    ) -> Self {
        self.spec.test = Some(contains);
        self.rect(bounds).detail(|details| details.form = Form::Custom(0))
    }

    /// Lets pointers hit the target from this far outside its shape too, in window points at any
    /// zoom.
    ///
    /// Where the margins of siblings overlap, a shape that holds the position wins. If none does,
    /// the nearest wins.
    #[inline(always)]
    pub fn margin(self, points: f32) -> Self {
        self.detail(|details| details.margin = points.max(0.0))
    }

    /// Sets a [margin](Self::margin) that only fingers get.
    #[inline(always)]
    pub fn touch_margin(self, points: f32) -> Self {
        self.detail(|details| details.touch_margin = points.max(0.0))
    }
}

/// # Keyboard and screen readers
impl<'a, P> Target<'a, P> {
    /// Sets whether Tab stops at the target. By default it stops at widgets and containers that can
    /// be clicked or dragged, and not at [`Shapes`](crate::Shapes).
    #[inline(always)]
    pub fn focusable(self, focusable: bool) -> Self {
        self.flag(Flags::FOCUSABLE, focusable).flag(Flags::NOT_FOCUSABLE, !focusable)
    }

    /// While `is_typing` holds, Space is text for the focused target, and neither lifts nor clicks
    /// it.
    #[inline(always)]
    pub(crate) fn typing(self, is_typing: bool) -> Self {
        self.flag(Flags::TYPING, is_typing)
    }

    /// Sets what a screen reader calls the target. The default is the first text in it.
    #[inline(always)]
    pub fn label(mut self, label: &'a str) -> Self {
        self.spec.extras.label = Some(label);
        self
    }

    /// Sets what a screen reader takes the target for. The default is a button, if Tab stops at the
    /// target.
    #[inline(always)]
    pub fn role(mut self, role: Role) -> Self {
        self.spec.extras.role = Some(role);
        self
    }
}

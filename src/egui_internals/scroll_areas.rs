//! Finds the scroll areas of the last pass and scrolls them, with no help from the app.

use egui::{
    Context, Id, LayerId, Pos2, Rect, ScrollArea, Ui, UiBuilder, Vec2, Vec2b, WidgetRect,
    WidgetRects, pass_state::PassState, scroll_area::State,
};
use smallvec::SmallVec;

use super::{ancestors, infer_clip};

/// A scroll area whose content is larger than it. Rects are in its layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FoundArea {
    pub id: Id,
    pub layer: LayerId,
    /// The part of it that shows.
    pub visible: Rect,
    pub offset: Vec2,
    /// Zero on an axis that does not scroll.
    pub max_offset: Vec2,
    view: Rect,
    content: Id,
}

/// The scroll areas of the current window, found once a pass and only if asked for.
#[derive(Default)]
pub(crate) struct ScrollAreas {
    found: Vec<FoundArea>,
    corners: Vec<(Id, Pos2)>,
    is_fresh: bool,
}

impl ScrollAreas {
    pub fn forget(&mut self) {
        self.is_fresh = false;
    }

    pub fn all(&mut self, ctx: &Context) -> &mut [FoundArea] {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.found.clear();
            self.corners.clear();
            ctx.viewport(|viewport| {
                let pass = &viewport.prev_pass;
                self.corners.extend(scroll_area_ids(pass));
                // Those with bars are known for sure, so they choose their content first.
                self.corners.sort_unstable_by_key(|(id, _)| {
                    bars(&pass.widgets, *id).iter().all(Option::is_none)
                });
            });
            for &(id, corner) in &self.corners {
                let Some(offset) = State::load(ctx, id).map(|state| state.clamped_offset()) else {
                    continue;
                };
                let area = ctx.viewport(|viewport| {
                    measure(&viewport.prev_pass.widgets, id, corner, offset, &self.found)
                });
                self.found.extend(area);
            }
        }
        &mut self.found
    }

    /// The indices in [`Self::all`] of those around `widget`, inner first.
    pub fn around(&mut self, ctx: &Context, widget: Id) -> SmallVec<[usize; 4]> {
        let all = self.all(ctx);
        ctx.viewport(|viewport| {
            let widgets = &viewport.prev_pass.widgets;
            let uis = widgets.get(widget).into_iter().flat_map(|widget| ancestors(widgets, widget));
            uis.filter_map(|ui| all.iter().position(|area| area.content == ui.id)).collect()
        })
    }

    /// Scrolls the innermost area around `widget`.
    pub fn scroll_area_around(&mut self, ctx: &Context, widget: Id, delta: Vec2) {
        if let Some(inner) = self.around(ctx, widget).first() {
            self.found[*inner].scroll_by(ctx, delta);
        }
    }

    /// Has the pointer that egui follows scroll the innermost area around `widget`, unless it scrolls one already.
    pub fn give_drag_to_area_around(&mut self, ctx: &Context, widget: Id) {
        let (around, dragged) = (self.around(ctx, widget), ctx.dragged_id());
        if let Some(inner) = around
            .first()
            .filter(|_| self.found.iter().all(|area| Some(background(area.id)) != dragged))
        {
            ctx.set_dragged_id(background(self.found[*inner].id));
        }
    }

    /// Scrolls the areas around `widget` just enough to show `rect`, or else its top left corner.
    pub fn reveal(&mut self, ctx: &Context, widget: Id, layer: LayerId, mut rect: Rect) {
        for index in self.around(ctx, widget) {
            let area = &mut self.found[index];
            if area.layer == layer {
                let wish = (rect.max - area.view.max).max(Vec2::ZERO).min(rect.min - area.view.min);
                rect = rect.translate(-area.scroll_by(ctx, wish));
            }
        }
    }
}

/// The ids of a pass's scroll areas with their top left corners, in no order.
///
/// A scroll area claims its id with a rect of no size. A few other containers do as well.
fn scroll_area_ids(pass: &PassState) -> impl Iterator<Item = (Id, Pos2)> {
    let is_point = |rect: &Rect| rect.width() == 0.0 && rect.height() == 0.0;
    pass.used_ids.iter().filter(move |(_, rect)| is_point(rect)).map(|(id, rect)| (*id, rect.min))
}

/// A scroll bar senses just what a selectable label does, so only its id tells it apart.
pub(super) fn is_scroll_bar(pass: &PassState, widget: Id) -> bool {
    scroll_area_ids(pass).any(|(area, _)| (0..2_usize).any(|axis| area.with(axis) == widget))
}

/// The widget that scrolls the area when egui drags it.
fn background(area: Id) -> Id {
    area.with("area")
}

fn bars(widgets: &WidgetRects, area: Id) -> [Option<&WidgetRect>; 2] {
    [0_usize, 1].map(|axis| widgets.get(area.with(axis)))
}

fn measure(
    widgets: &WidgetRects,
    id: Id,
    corner: Pos2,
    offset: Vec2,
    known: &[FoundArea],
) -> Option<FoundArea> {
    let bars = bars(widgets, id);
    let (content, end, axes) = if let Some(first) = bars[0].or(bars[1]) {
        // The bars come right after the content, as its siblings.
        let (layer, order) = widgets.order(first.id)?;
        let before = widgets.get_layer(layer).nth(order.checked_sub(1)?)?;
        let content = ancestors(widgets, before).find(|ui| ui.parent_id == first.parent_id)?;
        let end = Pos2::new(first.rect.max.x, bars[1].unwrap_or(first).rect.max.y);
        (content, end, Vec2b::new(bars[0].is_some(), bars[1].is_some()))
    } else {
        // With its bars hidden, the content is the `Ui` that begins at the scrolled corner, is cut
        // off, and holds nothing but a `Frame`, whose id follows from its own.
        let content = widgets.layers().flat_map(|(_, widgets)| widgets).find(|ui| {
            ui.rect.min.distance_sq(corner - offset) <= 1.0
                && ui.interact_rect != ui.rect
                && widgets
                    .get(Id::unique(ui.id.value().wrapping_add(2)))
                    .is_some_and(|frame| frame.parent_id == ui.id)
                && known.iter().all(|area| area.content != ui.id)
        })?;
        // A cut that a `Ui` around it has too is not this area's.
        let outer = infer_clip(widgets, content.parent_id);
        let cut = |axis: usize| {
            offset[axis] > 0.0
                || content.interact_rect.max[axis] < content.rect.max[axis].min(outer.max[axis])
        };
        (content, content.interact_rect.max, Vec2b::new(cut(0), cut(1)))
    };
    let view = Rect::from_min_max(corner, end);
    let max_offset = (content.rect.size() - view.size()).max(Vec2::ZERO) * axes.to_vec2();
    let visible = view.intersect(infer_clip(widgets, content.id));
    let area = FoundArea {
        id,
        layer: content.layer_id,
        visible,
        offset,
        max_offset,
        view,
        content: content.id,
    };
    (max_offset.max_elem() >= 1.0 && max_offset.is_finite() && view.is_positive()).then_some(area)
}

impl FoundArea {
    /// Takes effect when the area is next shown. Returns how far it really scrolled.
    pub fn scroll_by(&mut self, ctx: &Context, wish: Vec2) -> Vec2 {
        let offset = (self.offset + wish).min(self.max_offset).max(Vec2::ZERO);
        let moved = offset - self.offset;
        if moved != Vec2::ZERO && wish.is_finite() {
            self.offset = offset;
            self.state().store(ctx, self.id);
            ctx.request_repaint();
        }
        moved
    }

    /// egui lets only an area's own builder set its offset, so a twin is built in a spare context.
    fn state(&self) -> State {
        let mut ui = Ui::new(Context::default(), self.id, UiBuilder::new().max_rect(self.view));
        let axes = Vec2b::new(self.max_offset.x > 0.0, self.max_offset.y > 0.0);
        let twin = ScrollArea::new(axes)
            .auto_shrink(false)
            .min_scrolled_width(0.0)
            .min_scrolled_height(0.0);
        twin.scroll_offset(self.offset)
            .show(&mut ui, |ui| ui.set_min_size(self.view.size() + self.max_offset))
            .state
    }
}

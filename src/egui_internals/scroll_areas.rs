//! Finds the scroll areas of the last pass and scrolls them, with no help from the app.

use ahash::HashMap;
use egui::{
    Context, Id, IdMap, LayerId, Pos2, Rect, ScrollArea, Ui, UiBuilder, Vec2, Vec2b, WidgetRect,
    WidgetRects, pass_state::PassState, scroll_area::State,
};
use smallvec::SmallVec;

use super::{ancestors, infer_clip};

/// A scroll area of the last pass. Rects are in its layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FoundArea {
    pub id: Id,
    pub layer: LayerId,
    /// The part of the area that shows.
    pub visible: Rect,
    pub offset: Vec2,
    /// The largest offset, which is zero on an axis that does not scroll.
    pub max_offset: Vec2,
    /// Whether the area shows bars, and yet neither they nor its content can be dragged.
    pub is_locked: bool,
    /// Whether a drag on the content scrolls it. egui shows this only while the content overflows.
    pub takes_swipes: bool,
    view: Rect,
    content: Id,
}

/// The scroll areas of the current window. They are found once a pass, and only if asked for.
#[derive(Default)]
pub(crate) struct ScrollAreas {
    found: Vec<FoundArea>,
    /// The index in `found` of the area that each `Ui` is the content of.
    by_content: IdMap<usize>,
    /// The id, the top left corner and the offset of each area.
    claims: Vec<(Id, Pos2, Vec2)>,
    /// The `Ui`s that may be the content of an area without bars, by the cell in which they begin.
    candidates: HashMap<Cell, SmallVec<[Id; 4]>>,
    is_fresh: bool,
}

/// A square of a coarse grid, by which `Ui`s near a point are found without comparing each to every point.
type Cell = (i32, i32);

fn cell_of(pos: Pos2) -> Cell {
    ((pos.x / 8.0) as i32, (pos.y / 8.0) as i32)
}

/// The cells in which content can begin that egui has rounded to whole pixels from `pos`.
fn cells_near(pos: Pos2) -> [Cell; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|by| cell_of(pos + Vec2::from(by)))
}

impl ScrollAreas {
    pub fn forget(&mut self) {
        self.is_fresh = false;
    }

    pub fn all(&mut self, ctx: &Context) -> &mut [FoundArea] {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.claims.clear();
            ctx.viewport(|state| {
                self.claims.extend(
                    area_ids(&state.prev_pass).map(|(id, corner)| (id, corner, Vec2::ZERO)),
                );
            });
            self.claims.retain_mut(|(id, _, offset)| {
                State::load(ctx, *id).map(|state| *offset = state.clamped_offset()).is_some()
            });
            ctx.viewport(|state| self.find(&state.prev_pass.widgets));
        }
        &mut self.found
    }

    fn find(&mut self, widgets: &WidgetRects) {
        self.found.clear();
        self.by_content.clear();
        self.candidates.clear();
        let has_bars = |id: Id| bars(widgets, id).iter().any(Option::is_some);
        // Areas may share a corner, so those that show more of themselves choose their content first.
        self.claims.sort_unstable_by_key(|(id, _, offset)| {
            (
                !has_bars(*id),
                !widgets.contains(background(*id)) && offset.max_elem() <= 0.0,
                id.value(),
            )
        });
        for (_, corner, offset) in self.claims.iter().filter(|(id, ..)| !has_bars(*id)) {
            self.candidates
                .extend(cells_near(*corner - *offset).map(|cell| (cell, SmallVec::new())));
        }
        let is_needed = !self.candidates.is_empty();
        for ui in widgets.layers().filter(|_| is_needed).flat_map(|(_, widgets)| widgets) {
            if let Some(uis) = self
                .candidates
                .get_mut(&cell_of(ui.rect.min))
                .filter(|_| holds_only_a_frame(widgets, ui))
            {
                uis.push(ui.id);
            }
        }
        for &(id, corner, offset) in &self.claims {
            let content = content_by_bars(widgets, id).or_else(|| {
                let near = cells_near(corner - offset)
                    .into_iter()
                    .filter_map(|cell| self.candidates.get(&cell))
                    .flatten();
                let free = near
                    .filter(|ui| !self.by_content.contains_key(ui))
                    .filter_map(|ui| widgets.get(*ui));
                // The first rows in an area may look like content too, so the outermost is chosen.
                free.filter(|ui| ui.rect.min.distance_sq(corner - offset) <= 1.0).min_by_key(|ui| {
                    (ui.interact_rect == ui.rect, widgets.order(ui.id).map(|(_, order)| order))
                })
            });
            if let Some(area) =
                content.and_then(|content| measure(widgets, id, corner, offset, content))
            {
                self.by_content.insert(area.content, self.found.len());
                self.found.push(area);
            }
        }
    }

    /// The indices in [`Self::all`] of those around `widget`, inner first.
    pub fn around(&mut self, ctx: &Context, widget: Id) -> SmallVec<[usize; 4]> {
        self.all(ctx);
        ctx.viewport(|viewport| {
            let widgets = &viewport.prev_pass.widgets;
            let uis = widgets.get(widget).into_iter().flat_map(|widget| ancestors(widgets, widget));
            uis.filter_map(|ui| self.by_content.get(&ui.id).copied()).collect()
        })
    }

    /// Whether an area that can scroll lies at `pos`, in the layer of `widget`, and is not around that widget.
    pub fn has_area_inside(&mut self, ctx: &Context, widget: Id, pos: Pos2) -> bool {
        let around = self.around(ctx, widget);
        let layer =
            ctx.viewport(|state| state.prev_pass.widgets.get(widget).map(|widget| widget.layer_id));
        let is_at_pos = |area: &FoundArea| {
            area.overflows() && Some(area.layer) == layer && area.visible.contains(pos)
        };
        self.found
            .iter()
            .enumerate()
            .any(|(index, area)| is_at_pos(area) && !around.contains(&index))
    }

    /// Scrolls the innermost area around `widget` that overflows.
    pub fn scroll_area_around(&mut self, ctx: &Context, widget: Id, delta: Vec2) {
        if let Some(inner) =
            self.around(ctx, widget).into_iter().find(|index| self.found[*index].overflows())
        {
            self.found[inner].scroll_by(ctx, delta);
        }
    }

    /// Has the pointer that egui follows scroll the innermost area around `widget`, unless it scrolls one already.
    pub fn give_drag_to_area_around(&mut self, ctx: &Context, widget: Id) {
        let (around, dragged) = (self.around(ctx, widget), ctx.dragged_id());
        let inner = around.iter().map(|index| &self.found[*index]).find(|area| area.takes_swipes);
        if let Some(inner) =
            inner.filter(|_| self.found.iter().all(|area| Some(background(area.id)) != dragged))
        {
            ctx.set_dragged_id(background(inner.id));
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
fn area_ids(pass: &PassState) -> impl Iterator<Item = (Id, Pos2)> {
    let is_point = |rect: &Rect| rect.width() == 0.0 && rect.height() == 0.0;
    pass.used_ids.iter().filter(move |(_, rect)| is_point(rect)).map(|(id, rect)| (*id, rect.min))
}

/// One of the widgets that a scroll area adds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AreaPart {
    Bar,
    Background,
}

/// A scroll bar senses just what a selectable label does, so only its id tells it apart.
pub(super) fn part_of_area(pass: &PassState, widget: Id) -> Option<AreaPart> {
    area_ids(pass).find_map(|(area, _)| {
        let is_bar = bars(&pass.widgets, area).into_iter().flatten().any(|bar| bar.id == widget);
        is_bar
            .then_some(AreaPart::Bar)
            .or((background(area) == widget).then_some(AreaPart::Background))
    })
}

/// The widget that scrolls the area when egui drags it.
fn background(area: Id) -> Id {
    area.with("area")
}

fn bars(widgets: &WidgetRects, area: Id) -> [Option<&WidgetRect>; 2] {
    [0_usize, 1].map(|axis| widgets.get(area.with(axis)))
}

/// The bars come right after the content, as its siblings.
fn content_by_bars(widgets: &WidgetRects, area: Id) -> Option<&WidgetRect> {
    let first = bars(widgets, area).into_iter().flatten().next()?;
    let (layer, order) = widgets.order(first.id)?;
    let before = widgets.get_layer(layer).nth(order.checked_sub(1)?)?;
    ancestors(widgets, before).find(|ui| ui.parent_id == first.parent_id)
}

/// The content of an area holds nothing but a `Frame`, whose id follows from its own.
fn holds_only_a_frame(widgets: &WidgetRects, ui: &WidgetRect) -> bool {
    let frame = widgets.get(Id::unique(ui.id.value().wrapping_add(2)));
    ui.rect.is_finite()
        && frame.is_some_and(|frame| {
            frame.parent_id == ui.id && frame.rect.expand(1.0).contains_rect(ui.rect)
        })
}

fn measure(
    widgets: &WidgetRects,
    id: Id,
    corner: Pos2,
    offset: Vec2,
    content: &WidgetRect,
) -> Option<FoundArea> {
    let bars = bars(widgets, id);
    let (end, axes) = if let Some(first) = bars[0].or(bars[1]) {
        (
            Pos2::new(first.rect.max.x, bars[1].unwrap_or(first).rect.max.y),
            Vec2b::new(bars[0].is_some(), bars[1].is_some()),
        )
    } else {
        // A cut that a `Ui` around the content has too is not this area's.
        let outer = infer_clip(widgets, content.parent_id);
        let cut = |axis: usize| {
            offset[axis] > 0.0
                || content.interact_rect.max[axis] < content.rect.max[axis].min(outer.max[axis])
        };
        (content.interact_rect.max, Vec2b::new(cut(0), cut(1)))
    };
    let (view, takes_swipes) = (Rect::from_min_max(corner, end), widgets.contains(background(id)));
    let max_offset = (content.rect.size() - view.size()).max(Vec2::ZERO) * axes.to_vec2();
    let mut bars = bars.into_iter().flatten().peekable();
    let area = FoundArea {
        id,
        layer: content.layer_id,
        visible: view.intersect(infer_clip(widgets, content.id)),
        offset,
        max_offset: if max_offset.max_elem() >= 1.0 { max_offset } else { Vec2::ZERO },
        is_locked: bars.peek().is_some()
            && bars.all(|bar| !bar.sense.senses_drag())
            && !takes_swipes,
        takes_swipes,
        view,
        content: content.id,
    };
    (max_offset.is_finite() && view.is_positive()).then_some(area)
}

impl FoundArea {
    pub fn overflows(&self) -> bool {
        self.max_offset.max_elem() > 0.0
    }

    /// Takes effect when the area is next shown. Returns how far it really scrolled.
    pub fn scroll_by(&mut self, ctx: &Context, wish: Vec2) -> Vec2 {
        let offset = (self.offset + wish).min(self.max_offset).max(Vec2::ZERO);
        let moved = offset - self.offset;
        if wish.is_finite() && moved != Vec2::ZERO {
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

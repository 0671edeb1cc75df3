//! Finds the scroll areas of the last pass and scrolls them, with no help from the app.

use ahash::HashMap;
use egui::{
    Context, Id, IdMap, LayerId, Pos2, Rect, Vec2, WidgetRect, WidgetRects, pass_state::PassState,
    scroll_area::State,
};
use smallvec::SmallVec;

use super::{ancestors, infer_clip, scroll_twin::ScrollTwin};
use crate::sort::sort_by_key;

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
    is_set_late: bool,
    view: Rect,
    content: Id,
}

/// The scroll areas of the current window. They are found once a pass, and only if asked for.
#[derive(Default)]
pub(crate) struct ScrollAreas {
    found: Vec<FoundArea>,
    /// The index in `found` of the area that each `Ui` is the content of.
    by_content: IdMap<usize>,
    claims: Vec<Claim>,
    /// The `Ui`s that may be the content of an area without bars, by the cell in which they begin.
    candidates: HashMap<Cell, SmallVec<[Id; 4]>>,
    is_fresh: bool,
    twin: ScrollTwin,
}

/// What an area tells of itself, before its content is known.
#[derive(Clone, Copy)]
struct Claim {
    id: Id,
    corner: Pos2,
    offset: Vec2,
    max_offset: Vec2,
}

impl Claim {
    /// The part of the layer that the area shows, if `content` is its content.
    fn view(&self, content: &WidgetRect) -> Rect {
        Rect::from_min_size(self.corner, content.rect.size() - self.max_offset)
    }

    /// Whether `ui` is cut off just where the area would cut its content.
    fn cuts(&self, ui: &WidgetRect) -> bool {
        (0..2).all(|axis| {
            self.max_offset[axis] < 1.0
                || (ui.interact_rect.max[axis] - self.view(ui).max[axis]).abs() <= 1.5
        })
    }
}

/// egui has no getter for an area's largest offset, but prints it near the start of the state's
/// `Debug` form.
fn max_offset(state: &State) -> Option<Vec2> {
    let mut start = [0_u8; 128];
    // The write ends with an error when the buffer is full.
    std::io::Write::write_fmt(&mut &mut start[..], format_args!("{state:.2?}")).ok();
    let (x, y) = str::from_utf8(&start)
        .ok()?
        .split_once("max_offset: [")?
        .1
        .split_once(']')?
        .0
        .split_once(' ')?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?).max(Vec2::ZERO))
}

/// A square of a coarse grid, by which `Ui`s near a point are found without comparing each to every
/// point.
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
        self.twin.begin_pass();
    }

    pub fn all(&mut self, ctx: &Context) -> &[FoundArea] {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.claims.clear();
            let claim =
                |(id, corner)| Claim { id, corner, offset: Vec2::ZERO, max_offset: Vec2::ZERO };
            ctx.viewport(|state| self.claims.extend(area_ids(&state.prev_pass).map(claim)));
            self.claims.retain_mut(|claim| {
                let offsets = State::load(ctx, claim.id)
                    .and_then(|state| Some((state.clamped_offset(), max_offset(&state)?)));
                offsets.map(|offsets| (claim.offset, claim.max_offset) = offsets).is_some()
            });
            ctx.viewport(|state| self.find(&state.prev_pass.widgets));
        }
        &self.found
    }

    fn find(&mut self, widgets: &WidgetRects) {
        self.found.clear();
        self.by_content.clear();
        self.candidates.clear();
        let has_bars = |claim: &Claim| bars(widgets, claim.id).iter().any(Option::is_some);
        // Areas may share a corner, so those that show more of themselves choose their content
        // first.
        sort_by_key(&mut self.claims, |claim| {
            (!has_bars(claim), claim.max_offset.max_elem() < 1.0, claim.id.value())
        });
        for claim in self.claims.iter().filter(|claim| !has_bars(claim)) {
            self.candidates.extend(
                cells_near(claim.corner - claim.offset).map(|cell| (cell, SmallVec::new())),
            );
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
        for claim in &self.claims {
            let start = claim.corner - claim.offset;
            let content = content_by_bars(widgets, claim.id).or_else(|| {
                let near = cells_near(start)
                    .into_iter()
                    .filter_map(|cell| self.candidates.get(&cell))
                    .flatten();
                let free = near
                    .filter(|ui| !self.by_content.contains_key(ui))
                    .filter_map(|ui| widgets.get(*ui));
                // The first rows in an area may look like content too, so the outermost is chosen.
                free.filter(|ui| {
                    ui.rect.min.distance_sq(start) <= 1.0 && claim.view(ui).is_positive()
                })
                .min_by_key(|ui| (!claim.cuts(ui), widgets.order(ui.id).map(|(_, order)| order)))
            });
            if let Some(area) = content.and_then(|content| measure(widgets, claim, content)) {
                self.by_content.insert(area.content, self.found.len());
                self.found.push(area);
            }
        }
    }

    /// Scrolls the area at `index` in [`Self::all`] when it is next shown. Returns how far it
    /// really goes.
    pub fn scroll_by(&mut self, ctx: &Context, index: usize, wish: Vec2) -> Vec2 {
        let area = &mut self.found[index];
        let offset = (area.offset + wish).min(area.max_offset).max(Vec2::ZERO);
        let moved = offset - area.offset;
        if wish.is_finite() && moved != Vec2::ZERO {
            area.offset = offset;
            area.is_set_late =
                ctx.viewport(|state| state.this_pass.used_ids.contains_key(&area.id));
            self.twin.state(area.view, offset, area.max_offset).store(ctx, area.id);
            ctx.request_repaint();
        }
        moved
    }

    /// Stores again the offsets that were set after their areas had begun, which those have since
    /// overwritten.
    pub fn store_late_offsets(&mut self, ctx: &Context) {
        for area in self.found.iter_mut().filter(|area| area.is_set_late) {
            area.is_set_late = false;
            self.twin.state(area.view, area.offset, area.max_offset).store(ctx, area.id);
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

    /// Whether an area that a turn of the wheel can scroll lies at `pos`, in the layer of `widget`,
    /// and is not around that widget.
    pub fn has_area_inside(&mut self, ctx: &Context, widget: Id, pos: Pos2, turn: Vec2) -> bool {
        let around = self.around(ctx, widget);
        let layer =
            ctx.viewport(|state| state.prev_pass.widgets.get(widget).map(|widget| widget.layer_id));
        let has_room = |area: &FoundArea| {
            ((area.offset - turn).min(area.max_offset).max(Vec2::ZERO) - area.offset).length() > 0.0
        };
        let is_at_pos = |area: &FoundArea| {
            has_room(area) && Some(area.layer) == layer && area.visible.contains(pos)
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
            self.scroll_by(ctx, inner, delta);
        }
    }

    /// Has the pointer that egui follows scroll the innermost area around `widget` that goes the
    /// `way` of a swipe.
    ///
    /// A widget that is no area keeps the drag, unless the press `is_owned` by a target.
    pub fn give_swipe_to_area_around(
        &mut self,
        ctx: &Context,
        widget: Id,
        way: Vec2,
        is_owned: bool,
    ) {
        let (around, dragged, axis) =
            (self.around(ctx, widget), ctx.dragged_id(), usize::from(way.y.abs() >= way.x.abs()));
        let areas =
            || around.iter().map(|index| &self.found[*index]).filter(|area| area.takes_swipes);
        let is_on_area = |area: &FoundArea| Some(background(area.id)) == dragged;
        // An area inside the target may scroll that way just as well.
        let is_right =
            self.found.iter().any(|area| is_on_area(area) && area.max_offset[axis] > 0.0);
        let is_free = is_owned || dragged.is_none() || self.found.iter().any(is_on_area);
        let best = areas()
            .find(|area| area.max_offset[axis] > 0.0)
            .or_else(|| areas().next().filter(|_| !self.found.iter().any(is_on_area)));
        if let Some(best) = best.filter(|_| is_free && !is_right) {
            super::drag_state::take_drag(ctx);
            ctx.set_dragged_id(background(best.id));
        }
    }

    /// Scrolls the areas around `widget` just enough to show `rect`, or else its top left corner.
    pub fn reveal(&mut self, ctx: &Context, widget: Id, layer: LayerId, mut rect: Rect) {
        for index in self.around(ctx, widget) {
            let area = self.found[index];
            if area.layer == layer {
                let wish = step_to_show(area.view, rect);
                rect = rect.translate(-self.scroll_by(ctx, index, wish));
            }
        }
    }
}

/// How far `view` must move to show `rect`, or else its top left corner.
pub(crate) fn step_to_show(view: Rect, rect: Rect) -> Vec2 {
    (rect.max - view.max).max(Vec2::ZERO).min(rect.min - view.min)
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

fn measure(widgets: &WidgetRects, claim: &Claim, content: &WidgetRect) -> Option<FoundArea> {
    let (view, takes_swipes) = (claim.view(content), widgets.contains(background(claim.id)));
    let mut bars = bars(widgets, claim.id).into_iter().flatten().peekable();
    let area = FoundArea {
        id: claim.id,
        layer: content.layer_id,
        visible: view.intersect(infer_clip(widgets, content.id)),
        offset: claim.offset,
        max_offset: if claim.max_offset.max_elem() >= 1.0 { claim.max_offset } else { Vec2::ZERO },
        is_locked: bars.peek().is_some()
            && bars.all(|bar| !bar.sense.senses_drag())
            && !takes_swipes,
        takes_swipes,
        is_set_late: false,
        view,
        content: content.id,
    };
    (claim.max_offset.is_finite() && view.is_positive()).then_some(area)
}

impl FoundArea {
    pub fn overflows(&self) -> bool {
        self.max_offset.max_elem() > 0.0
    }
}

//! Scrolls areas while a drag is held near their edges, and keeps a keyboard drag in sight.

mod edges;

use std::sync::Arc;

use egui::{Context, Id, Pos2, Vec2, Vec2b, ViewportId, emath::GuiRounding as _, scroll_area};
use smallvec::SmallVec;

use super::LastProbe;
use crate::{
    egui_internals::ScrollAreas,
    event::{DragId, EventKind, Input, PointerAction, PointerId},
    hit::{HitList, WindowHits},
    input::ModifiedInput,
    machine::{LiveDrag, Machine, PassReport, Pointer},
};
use edges::{DragAt, EdgeScroll};

/// The state of one drag.
struct ScrolledDrag {
    drag: DragId,
    edges: EdgeScroll,
    /// The scroll areas around the source, with their offsets at the start.
    start_offsets: SmallVec<[(Id, Vec2); 4]>,
}

#[derive(Default)]
pub(crate) struct AutoScroller {
    drags: Vec<ScrolledDrag>,
}

/// The window whose pass is about to begin.
pub(crate) struct ScrolledWindow<'a> {
    pub viewport: ViewportId,
    pub egui_pointer: PointerId,
    /// The inputs that the machine is about to get.
    pub inputs: &'a [ModifiedInput],
    pub hits: &'a mut WindowHits,
    pub scroll_areas: &'a mut ScrollAreas,
}

impl AutoScroller {
    /// Scrolls for the drags at an edge, and adds to `urgent` how far their sources have drifted.
    pub fn scroll(
        &mut self,
        ctx: &Context,
        window: &mut ScrolledWindow<'_>,
        machine: &Machine,
        urgent: &mut Vec<Input>,
    ) {
        for own in &mut self.drags {
            let Some((pointer, drag)) = machine.drag(own.drag) else { continue };
            if let Some(pos) = next_pos(window, pointer, drag) {
                let at = DragAt {
                    pos,
                    axes: drag
                        .source
                        .first()
                        .map_or(Vec2b::TRUE, |source| source.details.constraint.axes),
                    has_drop_target: drag.zone.is_some(),
                    is_egui_pointer: (pointer.viewport, pointer.id)
                        == (window.viewport, window.egui_pointer),
                };
                own.edges.step(
                    ctx,
                    at,
                    window.scroll_areas,
                    Arc::make_mut(&mut window.hits.layers),
                );
            }
            if pointer.viewport == window.viewport {
                urgent.push(Input::Drift(own.drag, own.drift(ctx)));
            }
        }
    }

    /// Takes on the new drags after the machine has run, and scrolls to where the keyboard has taken one.
    pub fn follow(
        &mut self,
        ctx: &Context,
        machine: &Machine,
        report: &PassReport,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) {
        self.drags.retain(|own| machine.drag(own.drag).is_some());
        let viewport = probe.viewport;
        for (pointer, drag) in machine.drags().filter(|(pointer, _)| pointer.viewport == viewport) {
            if self.drags.iter().all(|own| own.drag != drag.state.id) {
                self.drags.push(ScrolledDrag::new(ctx, drag, probe, scroll_areas));
            }
            if pointer.id == PointerId::Keyboard
                && report.events().iter().any(|event| event.kind == EventKind::Drag)
            {
                reveal(ctx, drag, probe.list, scroll_areas);
            }
        }
    }
}

/// Where the drag will be in this window after the pass's inputs, if it is to scroll from there.
fn next_pos(window: &ScrolledWindow<'_>, pointer: &Pointer, drag: &LiveDrag) -> Option<Pos2> {
    let mut pos = drag
        .state
        .pos
        .filter(|_| drag.state.viewport == window.viewport && pointer.id != PointerId::Keyboard)?;
    for (input, _) in window.inputs.iter().filter(|_| pointer.viewport == window.viewport) {
        match *input {
            Input::Pointer(id, PointerAction::Move(to)) if id == pointer.id => pos = to,
            // What is dropped must land in what was shown.
            Input::Pointer(id, PointerAction::Release(..)) if id == pointer.id => return None,
            _ => {}
        }
    }
    pos.is_finite().then_some(pos)
}

/// Scrolls to where the keyboard has taken a drag.
fn reveal(ctx: &Context, drag: &LiveDrag, list: &HitList, scroll_areas: &mut ScrollAreas) {
    let holder = drag.drop_target().or(drag.source.first()).filter(|node| list.has(node.place));
    if let (Some(node), Some(rect)) = (holder, drag.screen_rect()) {
        let anchor = list.anchor(node.place);
        scroll_areas.reveal(ctx, anchor.widget, anchor.layer, node.to_screen.inverse() * rect);
    }
}

impl ScrolledDrag {
    fn new(
        ctx: &Context,
        drag: &LiveDrag,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) -> Self {
        let mut start_offsets = SmallVec::new();
        if let Some(place) = drag.source.first().and_then(|source| probe.find_node(source)) {
            let anchor = probe.list.anchor(place);
            let around = scroll_areas.around(ctx, anchor.widget);
            let all = scroll_areas.all(ctx);
            let in_its_layer =
                around.iter().map(|index| &all[*index]).filter(|area| area.layer == anchor.layer);
            start_offsets.extend(in_its_layer.map(|area| (area.id, area.offset)));
        }
        Self {
            drag: drag.state.id,
            edges: EdgeScroll::new(drag.state.origin, ctx.time()),
            start_offsets,
        }
    }

    /// How far scrolling has moved the source's surroundings since the drag began.
    fn drift(&self, ctx: &Context) -> Vec2 {
        // egui puts an area's content on whole pixels.
        let drawn = |offset: Vec2| offset.round_to_pixels(ctx.pixels_per_point());
        let scrolled = |(id, start): &(Id, Vec2)| {
            Some(drawn(scroll_area::State::load(ctx, *id)?.unclamped_offset()) - drawn(*start))
        };
        self.start_offsets
            .iter()
            .filter_map(scrolled)
            .fold(Vec2::ZERO, |drift, scrolled| drift - scrolled)
    }
}

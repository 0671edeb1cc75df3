//! Scrolls areas and pans canvases while a drag is held near their edges, and keeps a keyboard drag
//! in sight.

mod edges;

use egui::{
    Context, Id, LayerId, Pos2, Rect, Vec2, Vec2b, ViewportId, emath::GuiRounding as _, scroll_area,
};
use smallvec::SmallVec;

use super::LastProbe;
use crate::{
    egui_internals::{self, ScrollAreas},
    event::{DragId, Drift, EventKind, Input, PointerAction, PointerId},
    hit::{HitList, WindowHits},
    input::ModifiedInput,
    machine::{LiveDrag, Machine, PassReport, Pointer},
    options::AutoScroll,
};
use edges::{DragAt, EdgeScroll, Scrollable};

/// The state of one drag.
struct ScrolledDrag {
    drag: DragId,
    edges: EdgeScroll,
    /// The scroll areas around the source, with their offsets at the start.
    start_offsets: SmallVec<[(Id, Vec2); 4]>,
    /// What was too little to change a large offset.
    carry: Vec2,
    /// The canvas or the `Scene` that the source lies on.
    canvas: Option<Id>,
    /// How far the app has been told to pan a camera of its own under the source.
    camera_pan: Vec2,
    /// How far the app was told in the last pass to pan the `Scene` of the source. That shows in
    /// this pass.
    scene_pan: Vec2,
}

#[derive(Default)]
pub(crate) struct AutoScroller {
    drags: Vec<ScrolledDrag>,
}

/// The window whose pass is about to begin.
pub(crate) struct ScrolledWindow<'a> {
    pub viewport: ViewportId,
    /// The inputs that the machine is about to get.
    pub inputs: &'a [ModifiedInput],
    pub hits: &'a WindowHits,
    pub scroll_areas: &'a mut ScrollAreas,
    /// How far each canvas is to move its view in this pass.
    pub edge_pans: &'a mut Vec<(Id, Vec2)>,
}

impl AutoScroller {
    /// Scrolls for the drags at an edge, and adds to `urgent` how far their sources have drifted.
    pub fn scroll(
        &mut self,
        ctx: &Context,
        window: &mut ScrolledWindow<'_>,
        machine: &Machine,
        default: AutoScroll,
        urgent: &mut Vec<Input>,
    ) {
        for own in &mut self.drags {
            let Some((pointer, drag)) = machine.drag(own.drag) else { continue };
            let is_home = pointer.viewport == window.viewport;
            let scene_pan = if is_home { std::mem::take(&mut own.scene_pan) } else { Vec2::ZERO };
            let details = drag.source.first().map(|source| source.details);
            let own_setting = details.and_then(|details| details.auto_scroll);
            // A payload from outside that no zone wants is none of the layer's business.
            let table = drag
                .state
                .payload
                .as_ref()
                .and_then(|payload| window.hits.list.accept_table(payload));
            let is_wanted =
                details.is_some() || table.is_some_and(|table| table.accepting().next().is_some());
            if let Some(pos) = next_pos(window, pointer, drag)
                .filter(|_| is_wanted && own_setting.is_none_or(AutoScroll::is_on))
            {
                let axes = details.map_or(Vec2b::TRUE, |details| details.constraint.axes);
                let at = DragAt {
                    pos,
                    axes,
                    past_bounds: drag.past_bounds,
                    has_drop_target: drag.zone.is_some(),
                };
                own.scroll(ctx, window, at, own_setting.unwrap_or(default));
            }
            if is_home {
                urgent.push(Input::Drift(
                    own.drag,
                    Drift { content: -own.scrolled(ctx) - own.camera_pan, layer: -scene_pan },
                ));
            }
        }
    }

    /// Takes on the new drags after the machine has run, and scrolls to where the keyboard has
    /// taken one.
    pub fn follow(
        &mut self,
        ctx: &Context,
        machine: &Machine,
        report: &mut PassReport,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) {
        self.drags.retain(|own| machine.drag(own.drag).is_some());
        let viewport = probe.viewport;
        for (pointer, drag) in machine.drags().filter(|(pointer, _)| pointer.viewport == viewport) {
            let index =
                self.drags.iter().position(|own| own.drag == drag.state.id).unwrap_or_else(|| {
                    self.drags.push(ScrolledDrag::new(ctx, drag, probe, scroll_areas));
                    self.drags.len() - 1
                });
            if pointer.id == PointerId::Keyboard
                && report.events().iter().any(|event| event.kind == EventKind::Drag)
                && let Some((canvas, pan)) = reveal(ctx, drag, probe.list, scroll_areas)
            {
                report.edge_pans.push((canvas, pan));
                self.drags[index].note_pan(ctx, canvas, pan);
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

/// Scrolls to where the keyboard has taken a drag. Returns how far to pan the canvas there.
fn reveal(
    ctx: &Context,
    drag: &LiveDrag,
    list: &HitList,
    scroll_areas: &mut ScrollAreas,
) -> Option<(Id, Vec2)> {
    let node = drag.drop_target().or(drag.source.first()).filter(|node| list.has(node.place))?;
    let rect = node.to_screen.inverse() * drag.screen_rect()?;
    super::reveal(ctx, list, node.place, rect, scroll_areas)
}

impl ScrolledDrag {
    fn new(
        ctx: &Context,
        drag: &LiveDrag,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) -> Self {
        let (mut start_offsets, mut canvas) = (SmallVec::new(), None);
        if let Some((source, place)) =
            drag.source.first().and_then(|source| Some((source, probe.find_node(source)?)))
        {
            let anchor = probe.list.anchor(place);
            let around = scroll_areas.around(ctx, anchor.widget);
            let all = scroll_areas.all(ctx);
            let in_its_layer =
                around.iter().map(|index| &all[*index]).filter(|area| area.layer == anchor.layer);
            start_offsets.extend(in_its_layer.map(|area| (area.id, area.offset)));
            let holds_source = |id: &Id| {
                egui_internals::canvas(ctx, *id).is_some_and(|canvas| {
                    canvas.layer == anchor.layer
                        && canvas.rect.contains(source.local_pos(drag.state.origin))
                })
            };
            canvas = probe
                .list
                .panned_canvases
                .iter()
                .copied()
                .rfind(holds_source)
                .or_else(|| egui_internals::scene_of(ctx, anchor.layer));
        }
        let edges = EdgeScroll::new(drag.state.origin, ctx.time());
        Self {
            drag: drag.state.id,
            edges,
            start_offsets,
            carry: Vec2::ZERO,
            canvas,
            camera_pan: Vec2::ZERO,
            scene_pan: Vec2::ZERO,
        }
    }

    fn scroll(
        &mut self,
        ctx: &Context,
        window: &mut ScrolledWindow<'_>,
        at: DragAt,
        setting: AutoScroll,
    ) {
        let WindowHits { list, layers, .. } = window.hits;
        let floor = layers.floor(at.pos, None);
        let describe = |id: Id, layer: LayerId, rect: Rect, room: Option<[Vec2; 2]>| {
            let setting = list.auto_scroll_of(id).unwrap_or(setting);
            Scrollable {
                id,
                rect: layers.to_screen(layer) * rect,
                is_covered: layers.rank(layer).is_none_or(|rank| rank < floor),
                room,
                follows_past_edge: room.is_some() || self.canvas == Some(id),
                band: if room.is_some() { setting.band } else { setting.canvas_band },
                speed: if setting.is_on() { setting.speed } else { 0.0 },
            }
        };
        let areas =
            window.scroll_areas.all(ctx).iter().filter(|area| area.overflows() && !area.is_locked);
        let areas = areas.map(|area| {
            describe(
                area.id,
                area.layer,
                area.visible,
                Some([area.offset, area.max_offset - area.offset]),
            )
        });
        // The `Scene` of the source keeps the page around it still, even if the app does not pan
        // it.
        let still_scene = self.canvas.filter(|id| !list.panned_canvases.contains(id));
        let canvases = list.panned_canvases.iter().copied().chain(still_scene).filter_map(|id| {
            let canvas = egui_internals::canvas(ctx, id)?;
            let scrollable = describe(id, canvas.layer, canvas.rect, None);
            Some(if still_scene == Some(id) {
                Scrollable { speed: 0.0, follows_past_edge: false, ..scrollable }
            } else {
                scrollable
            })
        });
        let steps = self.edges.step(ctx.time(), at, areas.chain(canvases));

        for (axis, step) in steps.into_iter().enumerate() {
            let (carry, mut wish) = (std::mem::take(&mut self.carry[axis]), Vec2::ZERO);
            let Some((id, points)) = step else { continue };
            ctx.request_repaint();
            let areas = window.scroll_areas.all(ctx);
            if let Some(index) = areas.iter().position(|area| area.id == id) {
                wish[axis] = points / layers.to_screen(areas[index].layer).scaling + carry;
                self.carry[axis] = (wish - window.scroll_areas.scroll_by(ctx, index, wish))[axis];
            } else if let Some(canvas) = egui_internals::canvas(ctx, id) {
                wish[axis] = points / layers.to_screen(canvas.layer).scaling;
                window.edge_pans.push((id, wish));
                self.note_pan(ctx, id, wish);
            }
        }
    }

    fn note_pan(&mut self, ctx: &Context, id: Id, pan: Vec2) {
        match egui_internals::canvas(ctx, id).filter(|_| self.canvas == Some(id)) {
            Some(canvas) if canvas.is_scene => self.scene_pan += pan,
            Some(_) => self.camera_pan += pan,
            None => {}
        }
    }

    /// How far the areas around the source have scrolled since the drag began.
    fn scrolled(&self, ctx: &Context) -> Vec2 {
        // egui puts an area's content on whole pixels.
        let drawn = |offset: Vec2| offset.round_to_pixels(ctx.pixels_per_point());
        let scrolled = |(id, start): &(Id, Vec2)| {
            Some(drawn(scroll_area::State::load(ctx, *id)?.unclamped_offset()) - drawn(*start))
        };
        self.start_offsets
            .iter()
            .filter_map(scrolled)
            .fold(Vec2::ZERO, |sum, scrolled| sum + scrolled)
    }
}

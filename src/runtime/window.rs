//! What the engine keeps for each window, and the machine's view of it.

use std::sync::Arc;

use egui::{
    AreaState, Context, Order, Pos2, Rect, ViewportId, ViewportIdMap, emath::TSTransform,
    os::OperatingSystem, pass_state::PassState,
};
use smallvec::SmallVec;

use super::{focus::Focus, frame::PassReport, pass::OpenPass, store::Shown};
use crate::{
    drag::{announce::LiveRegion, files::FileWatch, scroll_area::ScrollAreas},
    hit::{HitList, Layer, Layers, Node, PassRecord, PressShare, Probe, ProbeCache},
    input::{ModifiedInput, Translator},
    machine::Hits,
};

#[derive(Default)]
pub(super) struct WindowState {
    pub translator: Translator,
    /// Those for the pass that is about to begin.
    pub inputs: Vec<ModifiedInput>,
    pub files: FileWatch,
    pub list: Arc<HitList>,
    pub layers: Arc<Layers>,
    pub cache: ProbeCache,
    pub frame: Arc<PassReport>,
    /// The buffers of the last pass, absent while a pass has them.
    pub work: Option<Box<OpenPass>>,
    pub scroll_areas: ScrollAreas,
    pub focus: Focus,
    pub live_region: LiveRegion,
    /// Where a drop target wants the keyboard's drag to be.
    pub steer: Option<Pos2>,
    /// Where the mouse was before this pass's inputs.
    pub mouse_before: Option<Pos2>,
    /// A buffer for finding id clashes.
    pub seen_ids: egui::IdMap<crate::hit::Place>,
    pub had_popup: bool,
    pub has_closed: bool,
}

impl WindowState {
    pub fn shown(&self) -> Shown {
        Shown {
            frame: Arc::clone(&self.frame),
            list: Arc::clone(&self.list),
            layers: Arc::clone(&self.layers),
        }
    }

    /// Notes the current window's layers, as of the pass that `pick` chooses.
    pub fn survey_layers(&mut self, ctx: &Context, pick: fn(&egui::ViewportState) -> &PassState) {
        let layers = Arc::make_mut(&mut self.layers);
        layers.0.clear();
        ctx.viewport(|viewport| {
            let used = pick(viewport).widgets.layers().filter(|(_, widgets)| !widgets.is_empty());
            layers.0.extend(used.map(|(id, _)| Layer {
                id: *id,
                to_screen: TSTransform::IDENTITY,
                cover: Rect::NOTHING,
                stacking: 0,
            }));
        });
        layers.0.retain_mut(|layer| {
            let area = AreaState::load(ctx, layer.id.id);
            layer.to_screen = ctx.layer_transform_to_global(layer.id).unwrap_or_default();
            if let Some(area) = area.filter(|_| layer.id.order != Order::Tooltip) {
                layer.cover = layer.to_screen * area.rect();
            }
            let is_reachable = ctx.memory(|memory| {
                // egui paints the layers that are not areas last.
                layer.stacking =
                    memory.layer_ids().position(|id| id == layer.id).unwrap_or(usize::MAX);
                memory.is_above_modal_layer(layer.id)
            });
            is_reachable && area.is_none_or(|area| area.interactable) && layer.to_screen.is_valid()
        });
        layers.sort();
    }

    pub fn probe<'a>(
        &'a mut self,
        ctx: &'a Context,
        viewport: ViewportId,
    ) -> Probe<'a, LastPass<'a>> {
        Probe {
            viewport,
            list: &self.list,
            layers: &self.layers,
            record: LastPass { ctx, viewport },
            cache: &mut self.cache,
        }
    }
}

/// The value in `shared`, or a new one if somebody still holds the old.
pub(super) fn reclaim<T: Default>(shared: &mut Arc<T>) -> &mut T {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::default();
    }
    Arc::get_mut(shared).expect("a new Arc has one owner")
}

pub(crate) struct LastPass<'a> {
    pub(super) ctx: &'a Context,
    pub(super) viewport: ViewportId,
}

impl PassRecord for LastPass<'_> {
    fn read<R>(&self, reader: impl FnOnce(&PassState) -> R) -> R {
        self.ctx.viewport_for(self.viewport, |viewport| reader(&viewport.prev_pass))
    }
}

pub(super) struct Windows<'a> {
    pub ctx: &'a Context,
    pub all: &'a mut ViewportIdMap<WindowState>,
}

impl Hits for Windows<'_> {
    type Record<'a>
        = LastPass<'a>
    where
        Self: 'a;

    fn probe(&mut self, viewport: ViewportId) -> Option<Probe<'_, LastPass<'_>>> {
        Some(
            self.all
                .get_mut(&viewport)
                .filter(|window| !window.has_closed)?
                .probe(self.ctx, viewport),
        )
    }

    fn claim(&mut self, viewport: ViewportId, pos: Pos2, path: &[Node]) -> PressShare {
        let (near_click, touch_screen) = self.ctx.viewport_for(viewport, |state| {
            let is_current = state.input.pointer.interact_pos() == Some(pos);
            (
                state.hits.click.filter(|_| is_current).map(|widget| widget.id),
                state.input.has_touch_screen(),
            )
        });
        self.probe(viewport)
            .map_or(PressShare::NONE, |mut probe| probe.claim(pos, path, near_click, touch_screen))
    }

    fn scrolls(&mut self, hit: &Node) -> bool {
        let Some(window) = self.all.get_mut(&hit.viewport) else { return false };
        !window.scroll_areas.around(self.ctx, window.list.anchor(hit.place).widget).is_empty()
    }

    fn window_at(
        &mut self,
        viewport: ViewportId,
        pos: Pos2,
        exit: Option<Pos2>,
    ) -> (ViewportId, Pos2) {
        if self.all.len() < 2 {
            return (viewport, pos);
        }
        // macOS lays windows out in points, the others in pixels.
        let in_points = self.ctx.os() == OperatingSystem::Mac;
        let mut placed: SmallVec<[(ViewportId, Rect, TSTransform); 4]> = SmallVec::new();
        self.ctx.input(|input| {
            placed.extend(input.raw.viewports.iter().filter_map(|(id, info)| {
                let rect = info.inner_rect.filter(|rect| {
                    rect.is_finite() && self.all.contains_key(id) && info.minimized != Some(true)
                })?;
                let scale =
                    if in_points { 1.0 } else { info.native_pixels_per_point.unwrap_or(1.0) };
                let to_desktop = TSTransform::from_scaling(scale)
                    * TSTransform::from_translation(rect.min.to_vec2());
                Some((*id, TSTransform::from_scaling(scale) * rect, to_desktop))
            }));
        });
        let Some(&(_, own, to_desktop)) = placed.iter().find(|(id, ..)| *id == viewport) else {
            return (viewport, pos);
        };
        let spot = to_desktop * pos;
        // No stacking order is known. But a window that the pointer left this one for, while it was
        // still within this one, must lie on top.
        let is_on_top = |other: Rect| {
            exit.map(|exit| to_desktop * exit)
                .is_some_and(|exit| own.shrink(2.0).contains(exit) && other.contains(exit))
        };
        let others = placed.iter().filter(|(id, rect, _)| {
            *id != viewport && rect.contains(spot) && (!own.contains(spot) || is_on_top(*rect))
        });
        let smallest = others.min_by(|a, b| a.1.area().total_cmp(&b.1.area()));
        smallest.map_or((viewport, pos), |(id, _, to_desktop)| (*id, to_desktop.inverse() * spot))
    }
}

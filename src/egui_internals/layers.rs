//! The layers of one window, and what each hides.

use egui::{AreaState, Context, LayerId, Order, Pos2, Rect, emath::TSTransform};

use super::WhichPass;
use crate::sort::sort_by_key;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub id: LayerId,
    pub to_screen: TSTransform,
    /// The part of the window in which it hides lower layers.
    pub cover: Rect,
    /// Its place among the layers of its `Order`.
    pub stacking: usize,
}

/// The layers that a pointer can reach, back to front.
#[derive(Clone, Default)]
pub(crate) struct Layers(pub Vec<Layer>);

impl Layers {
    /// Notes the current window's layers, as of one pass.
    pub fn survey(&mut self, ctx: &Context, pass: WhichPass) {
        self.0.clear();
        ctx.viewport(|state| {
            let used = pass.widgets(state).layers().filter(|(_, widgets)| !widgets.is_empty());
            self.0.extend(used.map(|(id, _)| Layer {
                id: *id,
                to_screen: TSTransform::IDENTITY,
                cover: Rect::NOTHING,
                stacking: 0,
            }));
        });
        self.0.retain_mut(|layer| {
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
        sort_by_key(&mut self.0, |layer| (layer.id.order, layer.stacking, layer.id.id.value()));
    }

    pub fn rank(&self, id: LayerId) -> Option<usize> {
        self.0.iter().position(|layer| layer.id == id)
    }

    pub fn to_screen(&self, id: LayerId) -> TSTransform {
        self.rank(id).map_or(TSTransform::IDENTITY, |rank| self.0[rank].to_screen)
    }

    /// The rank of the lowest layer that shows at `pos`, if the layer `ignored` were not there.
    pub fn floor(&self, pos: Pos2, ignored: Option<LayerId>) -> usize {
        self.0
            .iter()
            .rposition(|layer| layer.cover.contains(pos) && Some(layer.id) != ignored)
            .unwrap_or(0)
    }
}

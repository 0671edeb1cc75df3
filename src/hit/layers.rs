//! The layers of one window, and what each hides.

use egui::{LayerId, Pos2, Rect, emath::TSTransform};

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
    pub fn sort(&mut self) {
        self.0.sort_unstable_by_key(|layer| (layer.id.order, layer.stacking, layer.id.id.value()));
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

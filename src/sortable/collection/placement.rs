//! Where a collection lies on screen.

use egui::{Painter, Pos2, Rect, Response, Style, emath::TSTransform};

use crate::{TargetResponse, sortable::geometry::Geometry};

/// Where a view has put a collection. Its rects are in flow space.
pub struct Placement<'p> {
    /// The `Ui` around the rows.
    pub scope: &'p Response,
    pub painter: &'p Painter,
    pub style: &'p Style,
    /// The part that the rows fill.
    pub content: Rect,
    /// The content with the free room after it, if the collection needs that.
    pub area: Rect,
}

/// Where a collection is, and how it shows a slot. Its rects are in flow space.
#[derive(Clone, Copy)]
pub struct Zone<'z> {
    pub response: &'z TargetResponse,
    pub geometry: &'z Geometry,
    pub to_screen: TSTransform,
    /// The part that the rows fill.
    pub content: Rect,
    /// The part that takes drops.
    pub area: Rect,
    pub shows_line: bool,
    pub is_nested: bool,
}

impl Zone<'_> {
    pub fn to_flow(self, pos: Pos2) -> Pos2 {
        self.geometry.mirror.pos(self.to_screen.inverse() * pos)
    }

    pub fn clip(self) -> Rect {
        self.geometry.clip.unwrap_or(Rect::EVERYTHING)
    }
}

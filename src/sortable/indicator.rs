//! The marks that a collection paints.

use egui::{Pos2, Rect, Shape, Stroke, StrokeKind, Visuals, epaint::RectShape, vec2};

const RADIUS: f32 = 3.0;

/// A mark that a collection paints, with its place. [`List::indicator`](crate::List::indicator)
/// replaces its look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Indicator {
    /// The line between two rows at which a drop will land.
    Line([Pos2; 2]),
    /// The room that rows have left for a dragged item.
    Gap(Rect),
    /// The folder that a drop will land in. It is the whole collection if that takes drops with no
    /// position.
    Into(Rect),
    /// The row, or the whole collection, at which a drag is refused.
    Refused(Rect),
    /// The arrow that opens and closes a folder of a tree.
    FolderArrow {
        /// The room before the folder's row.
        rect: Rect,
        /// Whether the folder is open.
        is_open: bool,
        /// Whether the tree runs from right to left.
        is_mirrored: bool,
    },
    /// The background of a row that is selected, or is under the pointer.
    RowBackground {
        /// The whole row.
        rect: Rect,
        /// Whether the row is selected.
        is_selected: bool,
    },
    /// The outline over a selected row that paints an opaque frame, which would hide its
    /// background.
    SelectedOutline(Rect),
}

impl Indicator {
    /// Returns the mark's default look, in the colours of `visuals`.
    pub fn shape(self, visuals: &Visuals) -> Shape {
        let (accent, fill) = (visuals.selection.stroke.color, visuals.selection.bg_fill);
        let framed = |rect, fill, stroke| {
            RectShape::new(rect, RADIUS, fill, stroke, StrokeKind::Inside).into()
        };
        match self {
            Self::Line(ends) => {
                let dot = ends[0] + 2.0 * (ends[1] - ends[0]).normalized();
                Shape::Vec(vec![
                    Shape::line_segment(ends, Stroke::new(2.0, accent)),
                    Shape::circle_filled(dot, 3.0, accent),
                ])
            }
            Self::Gap(rect) => framed(
                rect,
                fill.gamma_multiply(0.25),
                Stroke::new(1.0, accent.gamma_multiply(0.5)),
            ),
            Self::Into(rect) => framed(rect, fill.gamma_multiply(0.25), Stroke::new(1.5, accent)),
            Self::Refused(rect) => framed(
                rect,
                visuals.error_fg_color.gamma_multiply(0.08),
                Stroke::new(1.5, visuals.error_fg_color),
            ),
            Self::FolderArrow { rect, is_open, is_mirrored } => {
                let turn = |corner: egui::Vec2| {
                    if is_open {
                        -corner.rot90()
                    } else if is_mirrored {
                        -corner
                    } else {
                        corner
                    }
                };
                let scale = arrow_scale(rect);
                let corners = [vec2(-2.0, -4.0), vec2(4.0, 0.0), vec2(-2.0, 4.0)]
                    .map(|corner| rect.center() + scale * turn(corner));
                Shape::convex_polygon(corners.to_vec(), visuals.weak_text_color(), Stroke::NONE)
            }
            Self::RowBackground { rect, is_selected } => {
                let hover = visuals.widgets.hovered.weak_bg_fill.gamma_multiply(0.4);
                Shape::rect_filled(
                    rect.expand(1.0),
                    RADIUS,
                    if is_selected { fill.gamma_multiply(0.6) } else { hover },
                )
            }
            Self::SelectedOutline(rect) => {
                framed(rect, fill.gamma_multiply(0.2), Stroke::new(2.0, accent))
            }
        }
    }
}

/// How much larger the room for an arrow is than with egui's default indent.
fn arrow_scale(room: Rect) -> f32 {
    room.size().min_elem() / 18.0
}

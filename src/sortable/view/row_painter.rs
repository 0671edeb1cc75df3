//! Draws one row of a list, a grid or a tree, in a `Ui` of its own.

use egui::{Align, Layout, Pos2, Rect, Shape, Ui, UiBuilder, Vec2, layers::ShapeIdx, vec2};

use crate::sortable::{
    collection::{RowLoop, RowPlan},
    geometry::{Direction, Mirror},
    indicator::Indicator,
    model::Surface,
    options::ListStyle,
};

/// What is the same for all rows of a collection. Positions are in flow space.
pub struct RowPainter<'p, 'a> {
    pub look: &'p ListStyle<'a>,
    pub mirror: Mirror,
    pub direction: Direction,
    /// The layout within a row.
    pub layout: Layout,
    pub room: Rect,
    /// How far a row's target and background reach, in a vertical collection.
    pub reach: f32,
    /// How far a row moves in for each level, in a tree.
    pub indent: Option<f32>,
    pub has_backgrounds: bool,
}

/// Where and how to draw one row.
#[derive(Clone, Copy)]
pub struct RowPlace {
    pub corner: Pos2,
    /// The size that the app has given to the row, along each axis.
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub opacity: f32,
}

/// How large a row has turned out.
#[derive(Clone, Copy)]
pub struct RowSize {
    /// The room that it takes, from its corner.
    pub outer: Vec2,
    /// See [`DrawnRow::content`](crate::sortable::geometry::DrawnRow::content).
    pub content: Vec2,
}

/// The layout in a row of a collection that is shown in a `Ui` with the layout `outer`.
pub fn row_layout(outer: Layout, direction: Direction, mirror: Mirror, is_tree: bool) -> Layout {
    if is_tree {
        return if mirror.x {
            Layout::right_to_left(Align::Center)
        } else {
            Layout::left_to_right(Align::Center)
        };
    }
    let layout = start_layout(mirror);
    match direction {
        Direction::Vertical if outer.is_vertical() => {
            layout.with_cross_align(outer.cross_align).with_cross_justify(outer.cross_justify)
        }
        Direction::Horizontal if outer.is_horizontal() => {
            layout.with_main_justify(outer.cross_justify)
        }
        _ => layout,
    }
}

/// A column that begins in the corner at which flow space does.
pub fn start_layout(mirror: Mirror) -> Layout {
    let align = if mirror.x { Align::Max } else { Align::Min };
    if mirror.y { Layout::bottom_up(align) } else { Layout::top_down(align) }
}

impl RowPainter<'_, '_> {
    #[inline(always)]
    pub fn show(
        &self,
        ui: &mut Ui,
        row_loop: &mut RowLoop<'_>,
        plan: &RowPlan,
        place: RowPlace,
    ) -> RowSize {
        let RowPlace { corner, width, height, opacity } = place;
        let inset = self.indent.map_or(0.0, |indent| (plan.state.depth + 1) as f32 * indent);
        let line_height = height.or(self.indent.map(|_| ui.spacing().interact_size.y));
        let room = vec2(
            width.unwrap_or(self.room.width()) - inset,
            line_height.unwrap_or(self.room.height()),
        )
        .max(Vec2::ZERO);
        let max_rect = self.mirror.rect(Rect::from_min_size(corner + vec2(inset, 0.0), room));

        let background = self.has_backgrounds.then(|| ui.painter().add(Shape::Noop));

        let (size, response) = row_loop.show(
            plan,
            #[inline(always)]
            |target, draw| {
                let builder = UiBuilder {
                    max_rect: Some(max_rect),
                    layout: Some(self.layout),
                    ..UiBuilder::default()
                };
                target.show_at(
                    ui,
                    builder,
                    #[inline(always)]
                    |ui| {
                        if opacity < 1.0 {
                            ui.multiply_opacity(opacity);
                        }
                        if let Some(indent) = self.indent.filter(|_| plan.state.is_folder) {
                            let rect = self.mirror.rect(Rect::from_min_size(
                                corner + vec2(inset - indent, 0.0),
                                vec2(indent, room.y),
                            ));
                            let arrow = Indicator::FolderArrow {
                                rect,
                                is_open: plan.state.is_open,
                                is_mirrored: self.mirror.x,
                            };
                            ui.painter().add(self.look.shape(arrow, ui.visuals()));
                        }
                        draw(Surface::Ui(ui));
                        let drawn = self.mirror.rect(ui.min_rect());
                        let mut outer =
                            (drawn.max - corner).max(vec2(0.0, line_height.unwrap_or(0.0)));
                        outer = vec2(width.unwrap_or(outer.x), height.unwrap_or(outer.y));
                        if outer[self.direction.axis()] > 0.0 {
                            let reach = if self.direction == Direction::Vertical && width.is_none()
                            {
                                self.reach
                            } else {
                                0.0
                            };
                            ui.expand_to_include_rect(
                                self.mirror
                                    .rect(Rect::from_min_size(corner, outer.max(vec2(reach, 0.0)))),
                            );
                        }
                        let is_stretched = width.is_none() && drawn.width() >= room.x - 1.0;
                        RowSize {
                            outer,
                            content: vec2(
                                if is_stretched {
                                    f32::INFINITY
                                } else {
                                    width.unwrap_or(drawn.width())
                                },
                                outer.y,
                            ),
                        }
                    },
                )
            },
        );
        let is_hovered = response.hovered() && row_loop.effects.is_empty();
        if let Some(background) = background.filter(|_| {
            opacity > 0.0 && (plan.state.is_selected || is_hovered) && size.outer.y > 0.0
        }) {
            self.paint_background(
                ui,
                background,
                response.rect,
                plan.state.is_selected,
                size.content.min(response.rect.size()),
                opacity,
            );
        }
        size
    }

    fn paint_background(
        &self,
        ui: &Ui,
        place: ShapeIdx,
        rect: Rect,
        is_selected: bool,
        content: Vec2,
        opacity: f32,
    ) {
        ui.painter().set(
            place,
            self.look.shape(Indicator::RowBackground { rect, is_selected }, ui.visuals()),
        );
        if is_selected && opacity == 1.0 && is_covered(ui, place, content) {
            ui.painter().add(self.look.shape(Indicator::SelectedOutline(rect), ui.visuals()));
        }
    }
}

/// Whether a row whose content has this size has painted an opaque rect over most of its
/// background.
fn is_covered(ui: &Ui, background: ShapeIdx, content: Vec2) -> bool {
    fn covers(shape: &Shape, area: f32) -> bool {
        match shape {
            Shape::Vec(parts) => parts.iter().any(|part| covers(part, area)),
            Shape::Rect(shape) => shape.fill.a() > 200 && shape.rect.area() >= area,
            Shape::Mesh(_) => shape.visual_bounding_rect().area() >= area,
            _ => false,
        }
    }
    ui.graphics(|graphics| {
        let painted = graphics
            .get(ui.layer_id())
            .into_iter()
            .flat_map(|list| list.all_entries().skip(background.0 + 1).take(8));
        painted.into_iter().any(|painted| covers(&painted.shape, 0.6 * content.x * content.y))
    })
}

//! The picture that follows a drag.

use egui::{
    Align2, Context, FontId, Id, LayerId, Order, Pos2, Rect, Shape, Ui, UiBuilder, Vec2,
    emath::{GuiRounding as _, TSTransform},
    epaint::ClippedShape,
    vec2,
};

use crate::{
    features::{UNCLIPPED, top_painter},
    options::PointerOptions,
};

/// How far a widget may paint outside its rect, as a hovered button does.
const OVERHANG: f32 = 3.0;

/// A copy of painted shapes, at window scale, with its top left corner at the origin.
pub(crate) struct Picture {
    shapes: Vec<ClippedShape>,
    pub size: Vec2,
    /// How much of the width is painted. A row's rect may reach far beyond that.
    painted_width: f32,
    /// The app drew it for the purpose, so it needs nothing behind it.
    pub is_custom: bool,
    /// The layer, the rect and the visible part that the shapes were picked from by position.
    region: Option<(LayerId, Rect, Rect)>,
}

/// How a picture is shown in one pass.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub corner: Pos2,
    /// How far from its left edge the picture is held.
    pub grabbed: f32,
    /// A count above 1 shows a stack with that number on it.
    pub count: usize,
    /// How much the picture looks lifted, from 0 to 1.
    pub lift: f32,
    pub opacity: f32,
}

/// The id of the `Ui` in which the custom preview of `source` is laid out.
pub(super) fn scratch_id(source: Id) -> Id {
    source.with("preview")
}

/// How many shapes the layer has so far.
pub(crate) fn shape_count(ctx: &Context, layer: LayerId) -> usize {
    ctx.graphics(|graphics| graphics.get(layer).map_or(0, |list| list.next_idx().0))
}

impl Picture {
    /// Copies the layer's shapes from `first` on, or, if that is not known, those inside `rect`.
    ///
    /// `visible` is the part of `rect` that shows. Only clipping that cuts into it is kept.
    pub fn capture(
        ctx: &Context,
        layer: LayerId,
        first: Option<usize>,
        rect: Rect,
        visible: Rect,
    ) -> Self {
        let scale = ctx.layer_transform_to_global(layer).map_or(1.0, |to_screen| to_screen.scaling);
        let transform =
            TSTransform::from_scaling(scale) * TSTransform::from_translation(-rect.min.to_vec2());
        let reach = rect.expand(OVERHANG);
        let mut shapes = Vec::new();
        ctx.graphics(|graphics| {
            for painted in graphics
                .get(layer)
                .into_iter()
                .flat_map(egui::layers::PaintList::all_entries)
                .skip(first.unwrap_or(0))
            {
                let clip = if painted.clip_rect.contains_rect(visible) {
                    UNCLIPPED
                } else {
                    painted.clip_rect
                };
                for_each_part(&painted.shape, &mut |shape| {
                    let bounds = shape.visual_bounding_rect().intersect(clip);
                    if first.is_some()
                        || bounds.is_positive()
                            && reach.contains_rect(bounds)
                            && rect.contains(bounds.center())
                    {
                        let mut copy = ClippedShape::new(clip, shape.clone());
                        copy.transform(transform);
                        shapes.push(copy);
                    }
                });
            }
        });
        let painted_width =
            shapes.iter().map(|copy| copy.shape.visual_bounding_rect().right()).fold(0.0, f32::max);
        Self {
            shapes,
            painted_width,
            size: rect.size() * scale,
            is_custom: false,
            region: first.is_none().then_some((layer, rect, visible)),
        }
    }

    /// The picture with what its widget has painted after it was tracked. Call it at the end of
    /// that pass.
    pub(super) fn completed(self, ctx: &Context) -> Self {
        let later = self
            .region
            .map(|(layer, rect, visible)| Self::capture(ctx, layer, None, rect, visible));
        later.filter(|later| later.shapes.len() > self.shapes.len()).unwrap_or(self)
    }

    /// Lays `add_contents` out where no pointer reaches, and keeps what it paints.
    pub fn build(ui: &Ui, id: Id, add_contents: impl FnOnce(&mut Ui)) -> Self {
        let layer = LayerId::new(Order::Tooltip, Id::unique("egui_pointer::custom_preview"));
        let far_away =
            Rect::from_min_size(Pos2::new(-20_000.0, -20_000.0), ui.content_rect().size());
        let builder = UiBuilder::new().layer_id(layer).max_rect(far_away).style(ui.style().clone());
        let mut scratch = Ui::new(ui.ctx().clone(), scratch_id(id), builder);
        scratch.set_clip_rect(UNCLIPPED);
        add_contents(&mut scratch);
        let picture = Self::capture(ui, layer, Some(0), scratch.min_rect(), scratch.min_rect());
        ui.graphics_mut(|graphics| *graphics.entry(layer) = egui::layers::PaintList::default());
        Self { is_custom: true, ..picture }
    }

    pub(super) fn paint(
        &self,
        ctx: &Context,
        Pose { corner, grabbed, count, lift, opacity }: Pose,
        options: &PointerOptions,
    ) {
        let opacity = opacity * egui::lerp(1.0..=options.preview_opacity.clamp(0.0, 1.0), lift);
        let rect = Rect::from_min_size(corner.round_to_pixels(ctx.pixels_per_point()), self.size);
        if !rect.is_finite() {
            return;
        }
        let mut painter = top_painter(ctx);
        painter.set_opacity(opacity * lift);
        let visuals = &ctx.global_style().visuals;
        let popup = egui::Frame::NONE
            .fill(visuals.window_fill)
            .stroke(visuals.window_stroke)
            .shadow(visuals.popup_shadow);
        let frame = options
            .preview_frame
            .unwrap_or(popup.corner_radius(visuals.widgets.inactive.corner_radius));
        if !self.is_custom {
            let width = self.painted_width.max(grabbed) + 12.0;
            let rect = if width < rect.width() {
                rect.with_max_x(rect.left() + width).expand2(vec2(4.0, 1.0))
            } else {
                rect
            };
            for depth in (0..count.clamp(1, 3)).rev() {
                painter.add(frame.paint(rect.translate(Vec2::splat(3.0 * depth as f32))));
            }
        }

        painter.set_opacity(opacity);
        for ClippedShape { clip_rect, shape, .. } in &self.shapes {
            let mut shape = shape.clone();
            match &mut shape {
                // `translate` would copy the galley.
                Shape::Text(text) => text.pos += rect.min.to_vec2(),
                other => other.translate(rect.min.to_vec2()),
            }
            painter.set_clip_rect(clip_rect.translate(rect.min.to_vec2()));
            painter.add(shape);
        }

        if count > 1 {
            painter.set_clip_rect(UNCLIPPED);
            painter.set_opacity(opacity * lift);
            let text = painter.layout_no_wrap(
                count.to_string(),
                FontId::proportional(11.0),
                visuals.selection.stroke.color,
            );
            let badge = Align2::CENTER_CENTER.anchor_size(
                rect.left_top(),
                (text.size() + vec2(10.0, 4.0)).max(Vec2::splat(18.0)),
            );
            painter.rect_filled(badge, 9.0, visuals.selection.bg_fill);
            painter.galley(badge.center() - text.size() / 2.0, text, visuals.text_color());
        }
    }
}

fn for_each_part(shape: &Shape, visit: &mut impl FnMut(&Shape)) {
    match shape {
        Shape::Vec(parts) => parts.iter().for_each(|part| for_each_part(part, visit)),
        // A callback draws the app's own scene, which may be gone before the drag is.
        Shape::Noop | Shape::Callback(_) => {}
        _ => visit(shape),
    }
}

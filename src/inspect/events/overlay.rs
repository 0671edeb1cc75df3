//! Outlines over the app: the chosen entry's target, and the whole hit list.

use egui::{
    Align2, Color32, Context, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Visuals,
    emath::TSTransform, vec2,
};

use super::index::Track;
use crate::{
    ContextExt as _,
    api::inspection,
    hit::{Acceptance, Flags, HitList, Outline, Place},
    inspect::Hue,
    record::LogEntry,
};

/// More outlines than this would hide the app, and slow it down.
const MOST_OUTLINES: usize = 3000;
/// Beyond this many, only the targets under the pointer are labelled.
const MOST_LABELS: usize = 40;

fn tag(painter: &Painter, corner: Pos2, text: String, color: Color32, visuals: &Visuals) -> Rect {
    let galley = painter.layout_no_wrap(text, FontId::proportional(10.0), visuals.extreme_bg_color);
    let rect = Align2::LEFT_TOP.anchor_size(corner.max(Pos2::ZERO), galley.size() + vec2(6.0, 1.0));
    painter.rect_filled(rect, 2.0, color);
    painter.galley(rect.min + vec2(3.0, 0.5), galley, color);
    rect
}

pub(super) fn outline(ctx: &Context, entry: &LogEntry) {
    // Once the target has gone, as with its page, the outline would lie over something else.
    if entry.viewport == ctx.viewport_id()
        && entry.rect.is_finite()
        && ctx.target_rect(entry.target.id).is_some()
    {
        let (painter, visuals) = (ctx.debug_painter(), &ctx.global_style().visuals);
        let color = Track::of(entry).0.hue().color(visuals);
        painter.rect(
            entry.rect,
            2.0,
            color.gamma_multiply(0.15),
            (2.0, color),
            StrokeKind::Outside,
        );
        tag(
            &painter,
            entry.rect.min - vec2(2.0, 15.0),
            entry.target.text().to_owned(),
            color,
            visuals,
        );
        painter.circle(entry.pos, 4.0, color, (1.5, visuals.extreme_bg_color));
    }
}

pub(super) fn hit_list(ctx: &Context) {
    inspection::survey_zones(ctx);
    let (painter, visuals) = (ctx.debug_painter(), &ctx.global_style().visuals);
    inspection::with_probe(ctx, |probe| {
        let list = probe.list;
        let shown = list.places().filter(|place| {
            probe.layers.rank(list.anchor(*place).layer).is_some()
                && !list.entry(*place).flags.contains(Flags::SILENT)
        });
        let shown = shown.filter(|place| {
            list.entry(*place).bounds.is_finite()
                && list.entry(*place).bounds.intersects(probe.clip(*place))
        });
        let mut places: Vec<Place> = shown.take(MOST_OUTLINES).collect();
        places.sort_by_cached_key(|place| probe.rank(*place));
        let mut tags: Vec<Rect> = Vec::new();

        for (order, &place) in (1..).zip(&places) {
            let node = probe.node(place);
            let is_zone = list
                .accept_tables
                .iter()
                .any(|accept_table| accept_table.acceptance(place) != Acceptance::NotAZone);
            let hue = match node {
                _ if node.senses(Flags::DRAG) => Hue::Blue,
                _ if is_zone => Hue::Green,
                _ if node.senses(Flags::SENSES) => Hue::Amber,
                _ => Hue::Slate,
            };
            let (color, clip) = (hue.color(visuals), node.to_screen * probe.clip(place));
            // The part that is clipped away shows only faintly.
            painter.add(shape(
                list,
                place,
                node.to_screen,
                Stroke::new(1.0, color.gamma_multiply(0.25)),
            ));
            painter.with_clip_rect(clip.expand(0.5)).add(shape(
                list,
                place,
                node.to_screen,
                Stroke::new(1.5, color),
            ));

            let visible = node.screen_rect().intersect(clip);
            if places.len() <= MOST_LABELS
                || tags.len() < MOST_LABELS
                    && ctx.pointer_latest_pos().is_some_and(|pos| visible.contains(pos))
            {
                let words = [
                    (Flags::CLICK, "click"),
                    (Flags::DRAG, "drag"),
                    (Flags::SELECT, "select"),
                    (Flags::SCROLL, "scroll"),
                    (Flags::LONG_PRESS, "long press"),
                    (Flags::PINCH, "pinch"),
                    (Flags::HANDLE, "handle"),
                    (Flags::DISABLED, "disabled"),
                    (Flags::PASS_THROUGH, "pass-through"),
                ];
                let senses = words
                    .into_iter()
                    .filter_map(|(flag, word)| node.flags.contains(flag).then_some(word))
                    .chain(is_zone.then_some("drop"));
                let text = senses.fold(
                    format!("{order} {}", inspection::name(ctx, node.id).text()),
                    |text, sense| text + " · " + sense,
                );
                let mut corner = visible.min;
                while let Some(other) = tags
                    .iter()
                    .find(|other| other.intersects(Rect::from_min_size(corner, vec2(60.0, 11.0))))
                {
                    corner.y = other.bottom() + 1.0;
                }
                tags.push(tag(&painter, corner, text, color, visuals));
            }
        }
    });
}

fn shape(list: &HitList, place: Place, to_screen: TSTransform, stroke: Stroke) -> Shape {
    let margin = list.details(place).margin;
    let bounds = (to_screen * list.rect(place)).expand(margin);
    match list.outline(place) {
        Outline::Rect(_) | Outline::Custom(..) => {
            Shape::rect_stroke(bounds, 0.0, stroke, StrokeKind::Inside)
        }
        Outline::Rounded(_, f32::INFINITY) => {
            Shape::circle_stroke(bounds.center(), bounds.width() / 2.0, stroke)
        }
        Outline::Rounded(_, radius) => Shape::rect_stroke(
            bounds,
            radius * to_screen.scaling + margin,
            stroke,
            StrokeKind::Inside,
        ),
        Outline::Line(ends, half_width) => {
            let width = 2.0 * (half_width * to_screen.scaling + margin);
            Shape::line_segment(
                ends.map(|end| to_screen * end),
                (width.max(stroke.width), stroke.color.gamma_multiply(0.5)),
            )
        }
        Outline::Polygon(corners) => {
            Shape::closed_line(corners.iter().map(|corner| to_screen * *corner).collect(), stroke)
        }
    }
}

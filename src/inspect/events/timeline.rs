//! Lanes of spans and marks on a time axis.

use egui::{Align2, Color32, FontId, Mesh, Rangef, Rect, Sense, Ui, pos2, vec2};
use smallvec::SmallVec;

use super::{
    View,
    index::{self, Lane, LaneKey, TimeSpan, Track},
};
use crate::{
    Recording,
    inspect::axis::{Axis, RULER_HEIGHT},
};

const LANE_HEIGHT: f32 = 17.0;
const LEGEND_HEIGHT: f32 = 16.0;
/// How many of the entries in sight are looked at to choose the lanes.
const SAMPLES: u64 = 128;
/// Spans nearer to each other than this many points are drawn as one.
const GRAIN: f32 = 5.0;

impl View {
    pub(super) fn timeline(&mut self, ui: &mut Ui, recording: &Recording) {
        let lane_count = ((ui.available_height() * 0.3 / LANE_HEIGHT) as usize).clamp(4, 14);
        let size = vec2(
            ui.available_width(),
            RULER_HEIGHT + lane_count as f32 * LANE_HEIGHT + LEGEND_HEIGHT,
        );
        let (all, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let plot = all
            .with_min_x(all.left() + (all.width() * 0.24).min(150.0))
            .with_max_y(all.bottom() - LEGEND_HEIGHT);
        self.follows &= !self.axis.interact(ui, &response, plot.x_range()).0;
        let latest = self.index.time_range().map_or(0.0, |(_, latest)| latest);
        if self.follows {
            self.axis.start = (latest - 0.97 * self.axis.span).max(0.0);
        }

        let visuals = ui.visuals().clone();
        let (painter, plot_painter) = (ui.painter_at(all), ui.painter_at(plot));
        painter.rect_filled(plot, 3.0, visuals.extreme_bg_color);
        self.axis.paint_ruler(&plot_painter, plot, &visuals);
        if recording.is_empty() {
            let hint = "Hover, click or drag a target";
            plot_painter.text(
                plot.center(),
                Align2::CENTER_CENTER,
                hint,
                FontId::proportional(12.0),
                visuals.weak_text_color(),
            );
        }

        let chosen = self.chosen.and_then(|number| index::entry(recording, number));
        let mut mesh = Mesh::default();
        let mut clicked = None;
        for (row, (key, lane)) in self.lanes_in_sight(recording, lane_count).into_iter().enumerate()
        {
            let top = plot.top() + RULER_HEIGHT + row as f32 * LANE_HEIGHT;
            let rect = Rect::from_x_y_ranges(plot.x_range(), top..=top + LANE_HEIGHT);
            if chosen.is_some_and(|entry| key == LaneKey::Target(entry.target.id)) {
                painter.rect_filled(
                    rect.with_min_x(all.left()),
                    2.0,
                    visuals.selection.bg_fill.gamma_multiply(0.3),
                );
            } else if row % 2 == 0 {
                painter.rect_filled(
                    rect.with_min_x(all.left()),
                    2.0,
                    visuals.text_color().gamma_multiply(0.04),
                );
            }
            let (title, color) = match (key, &lane.target) {
                (LaneKey::Pointer(id), _) => (id.to_string(), visuals.strong_text_color()),
                (_, target) => (
                    target.as_ref().map_or("", |name| name.text()).to_owned(),
                    visuals.text_color(),
                ),
            };
            let mut job =
                egui::text::LayoutJob::simple_singleline(title, FontId::proportional(11.5), color);
            job.wrap = egui::text::TextWrapping::truncate_at_width(plot.left() - all.left() - 6.0);
            painter.galley(pos2(all.left() + 2.0, top + 2.0), painter.layout_job(job), color);
            for track in Track::ALL {
                add_track(
                    &mut mesh,
                    &lane.spans[track as usize],
                    track,
                    self.axis,
                    latest,
                    rect,
                    track.hue().color(&visuals),
                );
            }
            if let Some(pos) = response
                .interact_pointer_pos()
                .filter(|pos| response.clicked() && rect.contains(*pos))
            {
                clicked = nearest(
                    lane,
                    self.axis.time(pos.x, plot.x_range()),
                    self.axis.span * f64::from(GRAIN / plot.width()),
                );
            }
        }
        plot_painter.add(mesh);
        if let Some(time) = self.chosen.and_then(|number| self.index.time(number)) {
            plot_painter.vline(
                self.axis.x(time, plot.x_range()),
                plot.y_range(),
                (1.0, visuals.strong_text_color()),
            );
        }
        paint_legend(ui, all.with_min_y(plot.bottom()), plot.left());
        if let Some(number) = clicked.filter(|number| *number >= recording.forgotten) {
            self.choose(number);
        }
    }

    /// Pointers first. If not all fit, those of the chosen entry and of the latest entries win.
    fn lanes_in_sight(
        &self,
        recording: &Recording,
        most: usize,
    ) -> SmallVec<[(LaneKey, &Lane); 14]> {
        let numbers = self.index.between(self.axis.start, self.axis.end());
        let stride = ((numbers.end - numbers.start) / SAMPLES).max(1);
        // Counted from a multiple of the stride, so that the same entries are chosen while panning.
        let samples = (numbers.start.div_ceil(stride)..numbers.end.div_ceil(stride))
            .rev()
            .map(|step| step * stride);
        let mut lanes: SmallVec<[(LaneKey, &Lane); 14]> = SmallVec::new();
        for entry in self
            .chosen
            .into_iter()
            .chain(samples)
            .chain(numbers.start.checked_sub(1))
            .filter_map(|number| index::entry(recording, number))
        {
            for key in [LaneKey::Pointer(entry.pointer), LaneKey::Target(entry.target.id)] {
                if lanes.len() < most && lanes.iter().all(|(known, _)| *known != key) {
                    lanes.extend(self.index.lanes.get(&key).map(|lane| (key, lane)));
                }
            }
        }
        lanes.sort_by_key(|(_, lane)| (lane.target.is_some(), lane.since));
        lanes
    }
}

/// Takes one search for each few points of width, however many spans there are.
fn add_track(
    mesh: &mut Mesh,
    spans: &[TimeSpan],
    track: Track,
    axis: Axis,
    latest: f64,
    lane: Rect,
    color: Color32,
) {
    let (from_top, from_bottom, least_width, opacity) = match track {
        Track::Hover => (2.0, 2.0, 1.0, 0.3),
        Track::Press => (3.0, 9.0, 2.0, 1.0),
        Track::Drag => (8.0, 4.0, 2.0, 1.0),
        Track::Move => (13.5, 2.0, 1.0, 0.9),
        Track::Event => (1.0, 1.0, 2.5, 1.0),
        Track::Note => (1.0, 1.0, 3.0, 1.0),
    };
    let height = Rangef::new(lane.top() + from_top, lane.bottom() - from_bottom);
    let color = color.gamma_multiply(opacity);
    let grain = axis.span * f64::from(GRAIN / lane.width().max(1.0));
    let mut rest = &spans[spans.partition_point(|span| span.end < axis.start)..];
    let mut stride = 1;
    while let Some(first) = rest.first().filter(|span| span.start <= axis.end()) {
        // Where spans are dense, one stride is like the last, and that saves the search.
        let fits =
            |next: &TimeSpan| (0.5 * grain..2.0 * grain).contains(&(next.start - first.start));
        if !rest.get(stride).is_some_and(fits) {
            stride = gallop(rest, first.start + grain).max(1);
        }
        let left = axis.x(first.start, lane.x_range());
        let right =
            axis.x(rest[stride - 1].end.min(latest), lane.x_range()).max(left + least_width);
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=right, height), color);
        rest = &rest[stride..];
    }
}

/// How many spans start before `time`, in steps that grow with the answer and not with their
/// number.
fn gallop(spans: &[TimeSpan], time: f64) -> usize {
    let mut reach = 2;
    while spans.get(reach).is_some_and(|span| span.start < time) {
        reach *= 4;
    }
    spans[..reach.min(spans.len())].partition_point(|span| span.start < time)
}

/// The entry nearest to `time`. Within `reach`, marks win over the ends of spans, and those over
/// moves.
fn nearest(lane: &Lane, time: f64, reach: f64) -> Option<u64> {
    let candidates = Track::ALL.into_iter().flat_map(|track| {
        let spans = &lane.spans[track as usize];
        let next = spans.partition_point(|span| span.start < time);
        let bonus = match track {
            Track::Move => 0.0,
            Track::Hover | Track::Press | Track::Drag => reach / 2.0,
            Track::Event | Track::Note => reach,
        };
        let near = spans[next.saturating_sub(1)..].iter().take(2);
        near.flat_map(|span| [span.start, span.end].into_iter().zip(span.numbers))
            .map(move |(at, number)| ((at - time).abs() - bonus, number))
    });
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
}

fn paint_legend(ui: &Ui, rect: Rect, plot_left: f32) {
    let painter = ui.painter_at(rect);
    let mut x = if rect.right() - plot_left > 300.0 { plot_left } else { rect.left() };
    for (track, word) in [
        (Track::Hover, "hover"),
        (Track::Press, "press"),
        (Track::Drag, "drag"),
        (Track::Event, "click, drop"),
        (Track::Note, "failure"),
    ] {
        painter.rect_filled(
            Rect::from_center_size(pos2(x + 4.0, rect.center().y + 1.0), vec2(7.0, 7.0)),
            1.5,
            track.hue().color(ui.visuals()),
        );
        let at = pos2(x + 11.0, rect.center().y + 1.0);
        x = painter
            .text(
                at,
                Align2::LEFT_CENTER,
                word,
                FontId::proportional(10.5),
                ui.visuals().weak_text_color(),
            )
            .right()
            + 8.0;
    }
}

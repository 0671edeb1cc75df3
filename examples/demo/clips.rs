//! A timeline of clips, on a canvas with its own camera.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};
use egui_pointer::{Resize, RubberBand, Selection, Shapes, Snap, prelude::*};

use crate::{Page, look, report::Report};

const LANE: f32 = 56.0;
const RULER: f32 = 24.0;

/// The payload of the buttons: a name, a length in seconds, and a hue.
type Media = (&'static str, f32, f32);
const MEDIA: [Media; 4] =
    [("Beach", 6.0, 0.55), ("Title", 3.0, 0.08), ("Song", 9.0, 0.38), ("Voice", 5.0, 0.8)];

#[derive(Clone, Copy, PartialEq)]
struct Clip {
    id: usize,
    track: &'static str,
    start: f32,
    media: Media,
}

#[derive(Clone, PartialEq)]
struct Film {
    tracks: Vec<&'static str>,
    clips: Vec<Clip>,
}

/// Where the top left corner of the lanes is in the window, and how many points a second takes.
#[derive(Clone, Copy)]
struct View(Pos2, f32);

impl View {
    fn time(self, x: f32) -> f32 {
        (x - self.0.x) / self.1
    }

    fn rect(self, film: &Film, clip: &Clip) -> Rect {
        let lane = film.tracks.iter().position(|track| *track == clip.track).unwrap_or(0);
        Rect::from_min_size(
            self.0 + vec2(clip.start * self.1, lane as f32 * LANE + 4.0),
            vec2(clip.media.1 * self.1, LANE - 8.0),
        )
    }
}

pub struct Clips {
    film: Film,
    history: look::History<Film>,
    selection: Selection<usize>,
    playhead: f32,
    /// The seconds that have scrolled past the left edge, and the points that a second takes.
    camera: (f32, f32),
}

impl Default for Clips {
    fn default() -> Self {
        let clips = [
            ("Titles", 1.0, 1),
            ("Video", 0.0, 0),
            ("Video", 8.0, 0),
            ("Music", 2.0, 2),
            ("Speech", 6.0, 3),
        ];
        let clips = (0..).zip(clips).map(|(id, (track, start, media))| Clip {
            id,
            track,
            start,
            media: MEDIA[media],
        });
        let film =
            Film { tracks: vec!["Titles", "Video", "Music", "Speech"], clips: clips.collect() };
        Self {
            film,
            history: look::History::default(),
            selection: Selection::default(),
            playhead: 4.0,
            camera: (-0.5, 30.0),
        }
    }
}

fn paint_clip(
    painter: &Painter,
    rect: Rect,
    (name, _, hue): Media,
    opacity: f32,
    outline: Color32,
) {
    painter.rect(
        rect,
        5,
        look::tint(hue).gamma_multiply(opacity),
        (2.0, outline),
        egui::StrokeKind::Inside,
    );
    painter.with_clip_rect(rect.shrink(3.0)).text(
        rect.min + vec2(8.0, 6.0),
        Align2::LEFT_TOP,
        name,
        FontId::proportional(13.0),
        Color32::BLACK,
    );
}

impl Clips {
    /// The lines that the clips which `moves_along` picks snap to: the other clips, the start and
    /// the playhead.
    fn snap(
        ui: &Ui,
        view: View,
        film: &Film,
        playhead: f32,
        moves_along: impl Fn(&Clip) -> bool,
    ) -> Snap {
        let others = film.clips.iter().filter(|clip| !moves_along(clip));
        Snap::new(ui)
            .to_rects(others.map(|clip| view.rect(film, clip)))
            .to_x(view.0.x)
            .to_x(view.0.x + playhead * view.1)
            .axes([true, false])
    }

    fn clip(&mut self, ui: &Ui, shapes: &mut Shapes, view: View, clip: Clip) {
        let (rect, playhead) = (view.rect(&self.film, &clip), self.playhead);
        let target = Target::new(("clip", clip.id)).rounded_rect(rect, 5.0).click().movable();
        let body = shapes.add(target.cursor(CursorIcon::Grab).focusable(true).label(clip.media.0));
        body.on_hover_text(ui, format!("{:.1} s from {:.1} s", clip.media.1, clip.start));
        let is_new_grab = body.drag_started() && !self.selection.contains(&clip.id);
        if body.clicked() || is_new_grab {
            self.selection.click(clip.id, ui.input(|input| input.modifiers));
        }
        let is_selected = |clip: &Clip| self.selection.contains(&clip.id);
        body.edit(ui, &mut self.film, |film, gesture| {
            let chosen: Vec<Clip> = film.clips.iter().copied().filter(is_selected).collect();
            let bounds = chosen.iter().fold(Rect::NOTHING, |all, clip| all | view.rect(film, clip));
            let snapped = Self::snap(ui, view, film, playhead, is_selected).moved(bounds, gesture);
            snapped.paint_guides(ui.painter());
            let lane = |y: f32| ((y - view.0.y) / LANE).floor();
            let last_lane = film.tracks.len() as f32 - 1.0;
            let lanes = (snapped.offset.y / LANE)
                .round()
                .min(last_lane - lane(bounds.bottom()))
                .max(-lane(bounds.top()));
            for clip in &chosen {
                let track = film.tracks[(lane(view.rect(film, clip).top()) + lanes) as usize];
                let start = clip.start + (snapped.offset.x / view.1).max(-view.time(bounds.left()));
                film.clips[clip.id] = Clip { track, start, ..*clip };
                film.clips.extend(
                    gesture.modifiers.alt.then_some(Clip { id: film.clips.len(), ..*clip }),
                );
            }
        });

        let resize = Resize::new(&body)
            .grips(&[Align2::LEFT_CENTER, Align2::RIGHT_CENTER])
            .min_size([0.5 * view.1, 0.0]);
        let resize = resize
            .snap_to(|| Self::snap(ui, view, &self.film, playhead, |other| other.id == clip.id));
        let grips =
            shapes.add_grips(resize.constrain(|rect| rect.with_min_x(rect.left().max(view.0.x))));
        grips.paint_guides(ui.painter());
        grips.edit(ui, &mut self.film, |film, rect| {
            (film.clips[clip.id].start, film.clips[clip.id].media.1) =
                (view.time(rect.left()), rect.width() / view.1);
        });
    }

    fn lanes(&mut self, ui: &Ui, canvas: &egui::Response, view: View) {
        let mut shapes = canvas.track_shapes();
        for (lane, track) in (0..).zip(self.film.tracks.clone()) {
            let top = view.0.y + lane as f32 * LANE;
            let rect = Rect::from_x_y_ranges(canvas.rect.x_range(), top..=top + LANE);
            let zone = shapes.add(Target::new(("lane", track)).rect(rect).label(track));
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), 4, look::well(ui).fill);
            let is_dropped = zone.take::<Media>().is_some();
            if let Some((media, pos)) =
                zone.drag_over().and_then(|over| Some((*over.payload::<Media>()?, over.pos)))
            {
                let clip = Clip {
                    id: self.film.clips.len(),
                    track,
                    start: view.time(pos.x).max(0.0),
                    media,
                };
                paint_clip(
                    ui.painter(),
                    view.rect(&self.film, &clip),
                    media,
                    0.4,
                    Color32::TRANSPARENT,
                );
                if is_dropped {
                    self.film.clips.push(clip);
                }
            }
        }
        let mut clips = self.film.clips.clone();
        clips.sort_by_key(|clip| self.selection.contains(&clip.id));
        for clip in clips {
            self.clip(ui, &mut shapes, view, clip);
        }
    }

    fn timeline(&mut self, ui: &mut Ui, report: &mut Report) {
        let size = vec2(ui.available_width(), RULER + LANE * (self.film.tracks.len() as f32 + 1.0));
        let canvas = ui.allocate_response(size, Sense::hover());
        let background = canvas
            .track(Target::new("timeline").click().movable().scroll().pinch().focusable(false));
        ui.shrink_clip_rect(canvas.rect);
        let (scroll, zoom) = &mut self.camera;
        *scroll +=
            (canvas.edge_pan().x - background.scroll_delta().x - background.scroll_delta().y)
                / *zoom;
        if let Some(pinch) = background.pinch() {
            let x = pinch.center.x - canvas.rect.left();
            let held = *scroll + (x - pinch.translation.x) / *zoom;
            *zoom = (*zoom * pinch.zoom).clamp(8.0, 200.0);
            *scroll = held - x / *zoom;
        }
        let view = View(canvas.rect.min + vec2(-*scroll * *zoom, RULER), *zoom);
        report.fact("zoom", || view.1.round());
        self.lanes(ui, &canvas, view);

        let rects = || self.film.clips.iter().map(|clip| view.rect(&self.film, clip));
        let mut painted: Vec<_> = self.film.clips.iter().zip(rects()).collect();
        painted.sort_by_key(|(clip, _)| self.selection.contains(&clip.id));
        for (clip, rect) in painted {
            let outline = if self.selection.contains(&clip.id) {
                ui.visuals().strong_text_color()
            } else {
                Color32::TRANSPARENT
            };
            paint_clip(ui.painter(), rect, clip.media, 1.0, outline);
        }
        if let Some(band) = RubberBand::show(ui.painter(), &background) {
            self.selection.sweep(&band, band.touched_rects(ui, rects()));
        } else if background.clicked() {
            self.selection.set([]);
        }
        look::ruler(ui, canvas.rect.with_max_y(view.0.y), view.0.x, view.1);
        let head = pos2(view.0.x + self.playhead * view.1, canvas.rect.top() + 14.0);
        let target = Target::new("playhead")
            .circle(head, 7.0)
            .touch_margin(10.0)
            .movable()
            .cursor(CursorIcon::ResizeHorizontal);
        canvas.track_shapes().add(target).edit(ui, &mut self.playhead, |time, gesture| {
            *time = (*time + gesture.offset().x / view.1).max(0.0);
        });
        ui.painter().vline(
            head.x,
            head.y..=canvas.rect.bottom() - LANE,
            (1.5, ui.visuals().error_fg_color),
        );
        ui.painter().circle_filled(head, 6.0, ui.visuals().error_fg_color);
    }
}

impl Page for Clips {
    fn title(&self) -> &'static str {
        "Clips"
    }

    fn hint(&self) -> &'static str {
        "Move and trim clips, or drag media in. Alt copies, a band selects, and a pinch or Ctrl and the wheel zoom."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        ui.horizontal_wrapped(|ui| {
            self.history.button(ui, &mut self.film);
            for media in MEDIA {
                let button = egui::Button::new(egui::RichText::new(media.0).color(Color32::BLACK))
                    .fill(look::tint(media.2));
                ui.add(button)
                    .track(Target::new(("media", media.0)).drag(|| media).preview_below(true));
            }
        });
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(76.0);
                ui.add_space(RULER);
                ui.spacing_mut().item_spacing.y = 0.0;
                reorder(ui, "tracks", &mut self.film.tracks, |ui, track| {
                    ui.allocate_ui_with_layout(
                        vec2(76.0, LANE),
                        egui::Layout::left_to_right(egui::Align::Center),
                        |ui| (drag_handle(ui), ui.label(*track), ui.set_min_height(LANE)),
                    )
                });
            });
            ui.vertical(|ui| self.timeline(ui, report));
        });
        self.history.follow(ui, &self.film);
        report.target(ui, "timeline", Target::id_of("timeline"));
        report.target(ui, "first clip", Target::id_of(("clip", 0_usize)));
        report.fact("clips", || {
            self.film
                .clips
                .iter()
                .map(|clip| format!("{} {}", clip.track, clip.start))
                .collect::<Vec<_>>()
                .join(", ")
        });
    }
}

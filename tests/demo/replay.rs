//! Records random use of the demo's pages, saves it, opens it and replays it.
//!
//! `SESSIONS=1000 cargo test --test demo replay` runs more sessions.

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect, Shape,
    TouchPhase, Vec2, vec2,
};
use egui_pointer::{Recorder, Recording, testing::Driver};
use fastrand::Rng;

use crate::{Page, basics, board, clips, dock, files, graph, grid, million, report, table};

type App = Driver<'static, Box<dyn Page>>;

const SIZE: Vec2 = vec2(640.0, 420.0);
const PAGES: [fn() -> Box<dyn Page>; 9] = [
    || Box::new(basics::Basics::default()),
    || Box::new(board::Board::default()),
    || Box::new(files::Files::new()),
    || Box::new(table::Playlist::default()),
    || Box::new(grid::Swatches::default()),
    || Box::new(million::Million::default()),
    || Box::new(graph::Graph::default()),
    || Box::new(clips::Clips::default()),
    || Box::new(dock::Dock::default()),
];

fn start(seed: u64) -> App {
    let mut report = report::Report::new(false);
    let mut app = Driver::new(PAGES[seed as usize % PAGES.len()](), move |ui, page| {
        egui::CentralPanel::default().show(ui, |ui| page.ui(ui, &mut report));
    });
    app.input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SIZE));
    app.frames(8);
    app
}

/// A user whose frames run as eframe runs them: on input or on request, with jitter and stalls.
struct User {
    app: App,
    rng: Rng,
}

impl User {
    fn frame(&mut self, input: impl FnOnce(&mut App)) {
        let length = if self.rng.u8(..40) == 0 {
            0.3 * self.rng.f64()
        } else {
            0.012 + 0.01 * self.rng.f64()
        };
        self.app.time = self.app.ctx.time() + length;
        self.app.queue(input);
        self.app.frames(1);
    }

    /// Lets time pass, with only the frames that the app asks for.
    fn pause(&mut self, longest: f64) {
        let end = self.app.ctx.time() + longest * self.rng.f64();
        while self.app.ctx.time() < end {
            let delay = self.app.output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
            if delay.is_zero() {
                self.frame(|_| {});
            } else {
                self.app.time = end.min(self.app.ctx.time() + delay.as_secs_f64() + 0.002);
                self.app.queue(|app| app.send(Event::MouseMoved(Vec2::ZERO)));
                self.app.frames(1);
            }
        }
    }

    fn pos(&mut self) -> Pos2 {
        (vec2(self.rng.f32(), self.rng.f32()) * SIZE).to_pos2()
    }

    fn wheel(
        &mut self,
        unit: MouseWheelUnit,
        delta: Vec2,
        phase: TouchPhase,
        source: MouseWheelSource,
        modifiers: Modifiers,
    ) {
        self.frame(|app| app.send(Event::MouseWheel { unit, delta, phase, source, modifiers }));
    }

    fn gesture(&mut self) {
        let held = [Modifiers::SHIFT, Modifiers::ALT, Modifiers::CTRL | Modifiers::COMMAND]
            .get(self.rng.usize(..10))
            .copied()
            .unwrap_or_default();
        self.app.hold(held);
        let (from, mut to) = (self.pos(), self.pos());
        if self.rng.bool() {
            // At the edge, a drag scrolls.
            to.y = SIZE.y - 12.0;
        }
        let way = [0.1, 0.35, 0.7, 1.0].map(|part| from.lerp(to, part));
        let kind = self.rng.u8(..9);
        if kind < 6 {
            self.frame(|app| app.move_to(from));
        }
        match kind {
            0..=2 => {
                self.frame(|app| app.press(PointerButton::Primary));
                for pos in way.into_iter().filter(|_| kind > 0) {
                    self.frame(|app| app.move_to(pos));
                }
                self.pause(0.3 * f64::from(kind) + 0.1);
                if self.rng.u8(..8) == 0 {
                    self.frame(|app| app.key(Key::Escape));
                }
                self.frame(|app| app.release(PointerButton::Primary));
            }
            3 => {
                let notches = vec2(0.0, f32::from(self.rng.i8(-4..=1)));
                self.wheel(
                    MouseWheelUnit::Line,
                    notches,
                    TouchPhase::Move,
                    MouseWheelSource::Wheel,
                    held,
                );
            }
            4 => {
                for phase in
                    [TouchPhase::Start, TouchPhase::Move, TouchPhase::Move, TouchPhase::End]
                {
                    self.wheel(
                        MouseWheelUnit::Point,
                        (from - to) / 8.0,
                        phase,
                        MouseWheelSource::Trackpad,
                        held,
                    );
                }
            }
            5 => {
                let factor = 0.7 + 0.6 * self.rng.f32();
                self.frame(|app| {
                    app.input.events.extend([Event::Zoom(factor), Event::Rotate(0.1)]);
                });
            }
            6 | 7 => {
                let other = (kind == 7).then(|| self.pos());
                self.frame(|app| app.touch(1, TouchPhase::Start, from));
                self.pause(0.5);
                self.frame(|app| {
                    if let Some(pos) = other {
                        app.touch(2, TouchPhase::Start, pos);
                    }
                });
                for pos in way {
                    self.frame(|app| app.touch(1, TouchPhase::Move, pos));
                }
                self.frame(|app| app.touch(1, TouchPhase::End, to));
                self.frame(|app| {
                    if let Some(pos) = other {
                        app.touch(2, TouchPhase::End, pos);
                    }
                });
            }
            _ => {
                let keys = [
                    Key::Tab,
                    Key::Tab,
                    Key::Space,
                    Key::ArrowDown,
                    Key::ArrowRight,
                    Key::PageDown,
                    Key::Enter,
                    Key::A,
                    Key::Z,
                ];
                for _ in 0..6 {
                    let key = keys[self.rng.usize(..keys.len())];
                    // Typing is not recorded.
                    self.frame(|app| {
                        app.key(if app.ctx.text_edit_focused() { Key::Tab } else { key });
                    });
                }
            }
        }
        self.pause(0.5);
    }
}

/// The texts and boxes on the screen, which show the page's data and how far it has scrolled.
fn screen(app: &App) -> Vec<(String, Rect)> {
    let painted = app.output.shapes.iter().filter_map(|painted| match &painted.shape {
        Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())))
        }
        Shape::Rect(shape) => Some((String::new(), shape.rect)),
        _ => None,
    });
    painted.collect()
}

fn difference(seed: u64) -> Option<String> {
    let mut user = User { app: start(seed), rng: Rng::with_seed(seed) };
    let recorder = Recorder::start(&user.app.ctx);
    user.app.time += 1.0;
    user.app.frames(1);
    (0..8).for_each(|_| user.gesture());
    let mut file = Vec::new();
    recorder.recording().write(&mut file).unwrap();

    let mut again = start(seed);
    if let Err(error) = again.replay(&Recording::read(&file[..]).unwrap()) {
        return Some(format!("seed {seed}: {error}"));
    }
    // A replay ends with one more frame.
    user.app.frames(1);
    let (before, after) = (screen(&user.app), screen(&again));
    let first = before.iter().zip(&after).find(|(a, b)| a != b);
    (before != after).then(|| format!("seed {seed}: the screens differ at {first:?}"))
}

#[test]
fn a_saved_session_replays_with_the_same_events_and_data() {
    let seeds = std::env::var("SESSIONS").map_or(18, |seeds| seeds.parse().unwrap());
    let differences: Vec<String> = (0..seeds).filter_map(difference).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

//! Runs one UI headless on either version of egui, and times variants side by side.

use std::time::Instant;

pub type Point = [f32; 2];

#[derive(Clone, Copy)]
pub enum Input {
    Move(Point),
    Button(Point, bool),
    Land(u64, Point),
    Slide(u64, Point),
    Zoom(f32),
    Tab,
}

pub trait Variant {
    /// Runs a frame, and returns how many seconds egui took for it.
    fn frame(&mut self, inputs: &[Input]) -> f64;

    /// Whether the app's data shows that a drag was completed.
    fn has_dropped(&self) -> bool;
}

macro_rules! rig {
    ($name:ident, $egui:ident) => {
        /// A variant that shows `ui`, which returns whether it saw a drop, in a window of 1000 ×
        /// 1000 points.
        pub fn $name(ui: impl FnMut(&mut $egui::Ui) -> bool + 'static) -> Box<dyn Variant> {
            use $egui::{
                Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, TouchDeviceId,
                TouchId, TouchPhase, Vec2,
            };

            struct Rig<F> {
                ctx: Context,
                ui: F,
                time: f64,
                has_dropped: bool,
            }

            impl<F: FnMut(&mut $egui::Ui) -> bool> Variant for Rig<F> {
                fn frame(&mut self, inputs: &[Input]) -> f64 {
                    let touch = |id, phase, pos: Point| Event::Touch {
                        device_id: TouchDeviceId(0),
                        id: TouchId(id),
                        phase,
                        pos: pos.into(),
                        force: None,
                    };
                    let events = inputs.iter().map(|input| match *input {
                        Input::Move(pos) => Event::PointerMoved(pos.into()),
                        Input::Button(pos, pressed) => Event::PointerButton {
                            pos: pos.into(),
                            button: PointerButton::Primary,
                            pressed,
                            modifiers: Modifiers::NONE,
                        },
                        Input::Tab => Event::Key {
                            key: $egui::Key::Tab,
                            physical_key: None,
                            pressed: true,
                            repeat: false,
                            modifiers: Modifiers::NONE,
                        },
                        Input::Zoom(factor) => Event::Zoom(factor),
                        Input::Land(id, pos) => touch(id, TouchPhase::Start, pos),
                        Input::Slide(id, pos) => touch(id, TouchPhase::Move, pos),
                    });
                    self.time += 1.0 / 60.0;
                    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, Vec2::splat(1000.0)));
                    let input = RawInput {
                        events: events.collect(),
                        time: Some(self.time),
                        screen_rect,
                        ..RawInput::default()
                    };
                    let start = Instant::now();
                    let mut output = self.ctx.run_ui(input, |ui| self.has_dropped |= (self.ui)(ui));
                    let seconds = start.elapsed().as_secs_f64();
                    output.textures_delta.clear();
                    seconds
                }

                fn has_dropped(&self) -> bool {
                    self.has_dropped
                }
            }

            let ctx = Context::default();
            // Or a baseline would select text during the drag, and so cost more than it should.
            ctx.all_styles_mut(|style| style.interaction.selectable_labels = false);
            Box::new(Rig { ctx, ui, time: 0.0, has_dropped: false })
        }
    };
}

rig!(on_egui, egui);
rig!(on_old_egui, old_egui);

/// Frame times by variant and round.
pub struct Samples(Vec<Vec<f64>>);

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Samples {
    pub fn median(&self, variant: usize) -> f64 {
        median(self.0[variant].clone())
    }

    /// The median of the differences within a round, which cancels drift in the machine's speed.
    pub fn overhead(&self, variant: usize, baseline: usize) -> f64 {
        median(
            self.0[variant]
                .iter()
                .zip(&self.0[baseline])
                .map(|(with, without)| with - without)
                .collect(),
        )
    }
}

/// Runs the variants in turns for about `seconds`. `inputs` is given the variant and a frame count.
///
/// A turn is a few frames, of which the last is timed, so that caches are as warm as in an app.
pub fn interleave(
    variants: &mut [Box<dyn Variant>],
    seconds: f64,
    inputs: impl Fn(usize, usize) -> Vec<Input>,
) -> Samples {
    const TURN: usize = 3;
    let mut samples = vec![Vec::new(); variants.len()];
    let start = Instant::now();
    for round in (0..).take_while(|round| *round < 15 || start.elapsed().as_secs_f64() < seconds) {
        for turn in 0..variants.len() {
            let index = (turn + round) % variants.len();
            let times =
                (0..TURN).map(|frame| variants[index].frame(&inputs(index, round * TURN + frame)));
            samples[index].push(times.fold(0.0, |_, last| last));
        }
    }
    Samples(samples)
}

/// Where the mouse is pressed, and where it is held and released.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub from: Point,
    pub to: Point,
}

impl Gesture {
    fn play(variants: &mut [Box<dyn Variant>], inputs: &[Input], frames: usize) {
        for variant in variants {
            variant.frame(inputs);
            (1..frames).for_each(|_| _ = variant.frame(&[]));
        }
    }

    /// Plays the gesture on a few fresh variants. Returns the medians of: an idle frame, the
    /// slowest frame of the lift, a frame in mid-drag, and the slowest frame of the drop.
    pub fn phases(self, name: &str, build: impl Fn() -> Box<dyn Variant>) -> [f64; 4] {
        let Self { from, to } = self;
        let play = |_| {
            let mut variant = build();
            let mut times = |inputs: &[Input], more: usize| -> Vec<f64> {
                let frames = inputs
                    .iter()
                    .map(std::slice::from_ref)
                    .chain(std::iter::repeat_n(&[][..], more));
                frames.map(|inputs| variant.frame(inputs)).collect()
            };
            let slowest = |times: Vec<f64>| times.into_iter().fold(0.0, f64::max);
            let wobble: Vec<_> =
                (0..30).map(|n| Input::Move([to[0] + (n % 2) as f32, to[1]])).collect();
            let phases = [
                median(times(&[Input::Move(from)], 20)),
                slowest(times(
                    &[Input::Button(from, true), Input::Move([from[0] + 9.0, from[1]])],
                    5,
                )),
                median(times(&wobble, 0)),
                slowest(times(&[Input::Button(to, false)], 20)),
            ];
            assert!(variant.has_dropped(), "{name}: nothing happened");
            phases
        };
        let runs: Vec<_> = (0..5).map(play).collect();
        [0, 1, 2, 3].map(|phase| median(runs.iter().map(|run| run[phase]).collect()))
    }

    /// Times the variants with the mouse resting on them, and then moving in the midst of a drag,
    /// and drops.
    pub fn measure(self, variants: &mut [Box<dyn Variant>], seconds: f64) -> [Samples; 2] {
        let Self { from, to } = self;
        Self::play(variants, &[Input::Move(from)], 5);
        let idle = interleave(variants, seconds, |_, _| Vec::new());

        Self::play(variants, &[Input::Button(from, true)], 2);
        for t in [0.005, 0.01, 0.05, 0.1, 0.5, 1.0] {
            Self::play(
                variants,
                &[Input::Move([0, 1].map(|axis| from[axis] + t * (to[axis] - from[axis])))],
                5,
            );
        }
        let dragging = interleave(variants, seconds, |_, frame| {
            vec![Input::Move([to[0] + (frame % 2) as f32, to[1]])]
        });
        Self::play(variants, &[Input::Button(to, false)], 5);
        [idle, dragging]
    }
}

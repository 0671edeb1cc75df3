//! Seeded property tests of the event contract, over random layouts and random input.

use std::collections::{BTreeMap, HashSet};

use egui::{Id, Key, Pos2, Rect, TouchPhase, Ui, Vec2, pos2, vec2};
use egui_pointer::{Event, PointerAction, PointerId, TargetResponse, prelude::*, testing::Driver};
use fastrand::Rng;

use crate::{
    common::*,
    platform::{in_second_window, open_desktop},
};

#[derive(Clone, Debug)]
struct Spec {
    parent: Option<usize>,
    rect: Rect,
    clip: Rect,
    /// The other properties, a bit each.
    bits: u32,
}

const CLICK: u32 = 1;
const DRAG: u32 = 1 << 1;
const PAYLOAD: u32 = 1 << 2;
const SELECT: u32 = 1 << 3;
const ZONE: u32 = 1 << 4;
const SCROLL: u32 = 1 << 5;
const CIRCLE: u32 = 1 << 6;
const HIDDEN: u32 = 1 << 7;
const DISABLED: u32 = 1 << 8;
const PASS_THROUGH: u32 = 1 << 9;
const STOPS: u32 = 1 << 10;
const SECOND_WINDOW: u32 = 1 << 11;

/// Each pointer that must not race the others stays in a band of its own.
const BAND: f32 = 200.0;

fn point(rng: &mut Rng, band: usize) -> Pos2 {
    // On a coarse grid, so that edges are hit and positions repeat.
    pos2(band as f32 * BAND + 5.0 * f32::from(rng.u8(0..24)), 5.0 * f32::from(rng.u8(0..24)))
}

fn area(rng: &mut Rng, band: usize) -> Rect {
    Rect::from_min_size(
        point(rng, band) - Vec2::splat(20.0),
        Vec2::splat(10.0 * f32::from(rng.u8(2..9))),
    )
}

/// How the targets are registered.
#[derive(Clone, Copy, Default)]
enum Way {
    #[default]
    Containers,
    Responses,
    Shapes,
}

#[derive(Default)]
struct World {
    specs: Vec<Spec>,
    way: Way,
    discards: bool,
    /// For each pass of the frame: its events, and those in each drawn target's own response.
    passes: Vec<(Vec<Event>, BTreeMap<u64, usize>)>,
    own: BTreeMap<u64, usize>,
}

impl World {
    fn random(rng: &mut Rng, bands: usize) -> Self {
        let mut specs: Vec<Spec> = Vec::new();
        for band in 0..bands {
            let first = specs.len();
            for _ in 0..rng.usize(1..8) {
                let parent =
                    (specs.len() > first && rng.bool()).then(|| rng.usize(first..specs.len()));
                let rare = rng.u32(..) & rng.u32(..) & rng.u32(..);
                let clip = if rng.u8(..5) == 0 { area(rng, band) } else { Rect::EVERYTHING };
                specs.push(Spec {
                    parent,
                    rect: area(rng, band),
                    clip,
                    bits: rng.u32(..) & (HIDDEN - 1) | rare & !(HIDDEN - 1),
                });
            }
        }
        Self {
            specs,
            way: [Way::Containers, Way::Responses, Way::Shapes][rng.usize(..3)],
            ..Self::default()
        }
    }

    fn ui(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.discards) {
            ui.request_discard("a second pass");
        }
        let mut window = |ui: &mut Ui, which| {
            for root in 0..self.specs.len() {
                if self.specs[root].parent.is_none()
                    && self.specs[root].bits & SECOND_WINDOW == which
                {
                    self.draw(ui, root);
                }
            }
            self.passes.push((ui.pointer_events(), std::mem::take(&mut self.own)));
        };
        window(ui, 0);
        in_second_window(ui, |ui| window(ui, SECOND_WINDOW));
    }

    fn draw(&mut self, ui: &mut Ui, n: usize) {
        let Spec { parent, rect, clip, bits } = self.specs[n];
        let has = |bit| bits & bit != 0;
        if has(HIDDEN) {
            return;
        }
        let shape = if has(CIRCLE) {
            Target::new(n).circle(rect.center(), rect.width() / 2.0)
        } else {
            Target::new(n).rect(rect)
        };
        let senses: [(u32, fn(Target<'static>) -> Target<'static>); 5] = [
            (CLICK, Target::click),
            (DRAG, Target::movable),
            (SELECT, Target::select),
            (SCROLL, Target::scroll),
            (STOPS, |target| target.stop(EventKind::Up)),
        ];
        let target = senses
            .into_iter()
            .filter(|(bit, _)| has(*bit))
            .fold(shape, |target, (_, add)| add(target));
        let target = target.disabled(has(DISABLED)).pass_through(has(PASS_THROUGH));

        let outer_clip = ui.clip_rect();
        ui.shrink_clip_rect(clip);
        let response = if has(DRAG) && has(PAYLOAD) {
            self.add(ui, n, parent, target.drag(|| n))
        } else {
            self.add(ui, n, parent, target)
        };
        ui.set_clip_rect(outer_clip);
        let response = if has(ZONE) {
            response.accept_if(|source: &usize| source % 3 != n % 3)
        } else {
            response
        };
        self.own.insert(
            response.id.value(),
            response.events().filter(|event| event.target == response.id).count(),
        );
    }

    fn add<T: Send + Sync + 'static>(
        &mut self,
        ui: &mut Ui,
        n: usize,
        parent: Option<usize>,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let (way, rect) = (self.way, self.specs[n].rect);
        let mut children = |ui: &mut Ui| {
            (n + 1..self.specs.len()).for_each(|child| {
                _ = (self.specs[child].parent == Some(n)).then(|| self.draw(ui, child));
            });
        };
        match way {
            Way::Containers => return target.show(ui, children).target,
            Way::Responses => {
                let scope = ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
                    ui.expand_to_include_rect(rect);
                    children(ui);
                });
                return scope.response.track(target);
            }
            Way::Shapes => {}
        }
        let canvas = ui.interact(ui.clip_rect(), Id::unique(n), egui::Sense::hover());
        let response = canvas
            .track_shapes()
            .add(parent.into_iter().map(Target::id_of).fold(target, Target::parent));
        children(ui);
        response
    }

    /// The targets of the main window at `pos`, top-most first, the slow and obvious way.
    fn naive_hits(&self, pos: Pos2, parent: Option<usize>, hits: &mut Vec<usize>) {
        for (n, spec) in self.specs.iter().enumerate().filter(|(_, spec)| spec.parent == parent) {
            if spec.bits & HIDDEN != 0
                || parent.is_none() && spec.bits & SECOND_WINDOW != 0
                || !spec.clip.contains(pos)
            {
                continue;
            }
            let is_inside = if spec.bits & CIRCLE == 0 {
                spec.rect.contains(pos)
            } else {
                spec.rect.center().distance(pos) <= spec.rect.width() / 2.0
            };
            if is_inside && spec.bits & PASS_THROUGH == 0 {
                hits.insert(0, n);
            }
            self.naive_hits(pos, Some(n), hits);
        }
    }
}

fn start(world: World) -> Driver<'static, World> {
    Driver::new(world, |ui, world| world.ui(ui))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Move(Pos2),
    Button(egui::PointerButton, bool),
    Touch(u64, TouchPhase, Pos2),
    Mouse(PointerAction),
    Key(Key),
}

impl Gesture {
    /// Nothing keeps it sensible: a finger may land twice, or lift without having landed.
    fn random(rng: &mut Rng, has_bands: bool) -> Self {
        let finger = rng.u64(1..3);
        let (pos, touch) = (point(rng, 0), point(rng, if has_bands { finger as usize } else { 0 }));
        match rng.u8(..32) {
            0..9 => Self::Move(pos),
            9..15 => Self::Button(Primary, rng.u8(..5) < 3),
            15 => Self::Button(Secondary, rng.bool()),
            16..19 => Self::Touch(finger, TouchPhase::Start, touch),
            19..23 => Self::Touch(finger, TouchPhase::Move, touch),
            23..25 => Self::Touch(finger, TouchPhase::End, touch),
            25 => Self::Touch(finger, TouchPhase::Cancel, touch),
            26 => Self::Mouse(
                [
                    PointerAction::Leave,
                    PointerAction::Cancel,
                    PointerAction::Scroll(vec2(0.0, 3.0)),
                ][rng.usize(..3)],
            ),
            27 => Self::Key(Key::Escape),
            _ if has_bands => Self::Move(pos),
            _ => Self::Key(
                [
                    Key::Tab,
                    Key::Tab,
                    Key::Space,
                    Key::Space,
                    Key::Enter,
                    Key::ArrowRight,
                    Key::ArrowDown,
                ][rng.usize(..7)],
            ),
        }
    }

    fn play(self, app: &mut Driver<'_, World>) {
        app.queue(|app| match self {
            Self::Move(pos) => app.move_to(pos),
            Self::Button(button, true) => app.press(button),
            Self::Button(button, false) => app.release(button),
            Self::Touch(finger, phase, pos) => app.touch(finger, phase, pos),
            Self::Mouse(action) => app.act(PointerId::Mouse, action),
            Self::Key(key) => app.key(key),
        });
    }

    fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::Touch(_, TouchPhase::Move, _))
    }
}

/// The pairs that are open, each as its opening kind, who opened it, and its target.
#[derive(Default)]
struct Pairs(HashSet<(EventKind, String, Id)>);

impl Pairs {
    fn see(&mut self, event: &Event) {
        use EventKind::{
            Cancel, Click, Down, Drag, DragDrop, DragEnd, DragEnter, DragLeave, DragOver,
            DragStart, Enter, Leave, Move, Out, Over, Up,
        };
        let opening = match event.kind {
            Over | Out | Move => Over,
            Enter | Leave => Enter,
            Down | Up | Cancel => Down,
            DragStart | Drag | DragEnd => DragStart,
            DragEnter | DragOver | DragDrop | DragLeave => DragEnter,
            Click => return assert_eq!(event.under.is_some(), event.count > 0),
            _ => return,
        };
        let who = event.drag.as_ref().map_or_else(
            || format!("{} {:?}", event.pointer, event.button),
            |drag| format!("{:?}", drag.id),
        );
        let pair = (opening, who, event.target);
        let is_in_order = match event.kind {
            Move | Drag | DragOver | DragDrop => self.0.contains(&pair),
            kind if kind == opening => self.0.insert(pair),
            _ => self.0.remove(&pair),
        };
        assert!(is_in_order, "{event} is out of order");
    }
}

#[test]
fn the_contract_s_claims_hold_in_a_changing_world() {
    for_each_seed(200, |rng| {
        let mut app = start(World::random(rng, 1));
        if rng.u8(..4) == 0 {
            // So near that the pointer keeps crossing between the windows.
            open_desktop(&mut app, Some(pos2(60.0, 50.0)));
        }
        let mut pairs = Pairs::default();
        let mut calm_frames = 9;
        for frame in 0..30 {
            let mut gestures: Vec<Gesture> =
                (0..rng.usize(..4)).map(|_| Gesture::random(rng, false)).collect();
            match frame {
                ..24 => change(&mut app.state, rng),
                24 => {
                    gestures = [Key::Escape]
                        .map(Gesture::Key)
                        .into_iter()
                        .chain([PointerAction::Cancel, PointerAction::Leave].map(Gesture::Mouse))
                        .collect();
                }
                _ => gestures.clear(),
            }
            for gesture in &gestures {
                gesture.play(&mut app);
            }
            let is_faulty = frame < 24 && !app.input.events.is_empty() && rng.u8(..8) == 0;
            if is_faulty {
                let index = rng.usize(..app.input.events.len());
                let event = app.input.events.remove(index);
                (0..2 * rng.usize(..2)).for_each(|_| app.input.events.insert(index, event.clone()));
            }
            let now = app.time;
            app.state.passes.clear();
            app.frames(1);

            let events = app.take_events();
            let is_dragging =
                !app.ctx.drags().is_empty() || events.iter().any(|event| event.drag.is_some());
            calm_frames = if is_dragging
                || gestures.iter().any(|gesture| matches!(gesture, Gesture::Key(_)))
            {
                0
            } else {
                calm_frames + 1
            };
            let was_offered = outcomes(&events).contains(&Outcome::Missed);
            let longest_wait = if calm_frames > 4 { 0.0 } else { 3.0 + f64::from(was_offered) };
            for event in &events {
                pairs.see(event);
                let frames_late = ((now - event.time) / 0.01).round();
                assert!(frames_late <= longest_wait, "{event} is {frames_late} frames late");
            }
            for (stream, own) in &app.state.passes {
                assert!(own.iter().all(|(id, count)| *count
                    == stream.iter().filter(|event| event.target.value() == *id).count()));
            }
            let is_simple = gestures.iter().rev().skip(1).all(|gesture| gesture.is_move())
                && gestures
                    .last()
                    .is_none_or(|last| last.is_move() || matches!(last, Gesture::Button(..)));
            if is_simple
                && !is_faulty
                && calm_frames > 4
                && !events.iter().any(|event| event.kind == EventKind::Cancel)
            {
                check_no_flicker(&events, &gestures);
            }
        }
        assert!(pairs.0.is_empty(), "{:?} never closed", pairs.0);
    });
}

fn change(world: &mut World, rng: &mut Rng) {
    let n = rng.usize(..world.specs.len());
    world.discards = rng.u8(..8) == 0;
    match rng.u8(..8) {
        0 => world.specs[n].rect = area(rng, 0),
        1 => world.specs[n].bits ^= 1 << rng.u32(..SECOND_WINDOW.ilog2()),
        2 => world.specs[n].parent = world.specs[n].parent.and(n.checked_sub(1)),
        _ => {}
    }
}

fn check_no_flicker(events: &[Event], gestures: &[Gesture]) {
    for over in events.iter().filter(|event| event.kind == EventKind::Over) {
        let is_out = |event: &Event| {
            (event.kind, event.pointer, event.target) == (EventKind::Out, over.pointer, over.target)
        };
        // A second press of a held button ends the pointer, with a `Cancel` only if that had an
        // owner. A pen that hovers takes the mouse away from where its buttons act.
        let may_end = gestures.iter().any(|gesture| matches!(gesture, Gesture::Button(_, true)))
            || over.pointer == PointerId::Mouse
                && gestures.iter().any(|gesture| matches!(gesture, Gesture::Touch(..)));
        assert!(
            may_end || !events.iter().any(is_out),
            "{over} and its Out came in one frame: {gestures:?}"
        );
    }
}

#[test]
fn presses_clicks_and_drops_do_not_depend_on_how_input_is_cut_into_frames() {
    for_each_seed(100, |rng| {
        let world_seed = rng.u64(..);
        let gestures: Vec<Gesture> = (0..24).map(|_| Gesture::random(rng, true)).collect();
        let [one_by_one, at_once, at_random] = [1, 24, rng.usize(2..6)].map(|per_frame| {
            let mut app = start(World::random(&mut Rng::with_seed(world_seed), 3));
            app.move_to(Pos2::ZERO);
            for frame in gestures.chunks(per_frame) {
                for gesture in frame {
                    gesture.play(&mut app);
                }
                app.frames(1);
            }
            app.frames(4);
            let mut events = app.take_events();
            events.retain(|event| {
                matches!(
                    event.kind,
                    EventKind::Down
                        | EventKind::Up
                        | EventKind::Click
                        | EventKind::DragDrop
                        | EventKind::DragEnd
                )
            });
            events.sort_by_key(|event| event.pointer.to_string());
            events
                .iter()
                .map(|event| (event.pointer, event.kind, event.target, event.outcome()))
                .collect::<Vec<_>>()
        });
        assert_eq!(one_by_one, at_once);
        assert_eq!(one_by_one, at_random);
    });
}

#[test]
fn the_hit_test_agrees_with_a_naive_one() {
    for_each_seed(200, |rng| {
        let mut app = start(World::random(rng, 1));
        for _ in 0..6 {
            let pos = point(rng, 0);
            let mut expected = Vec::new();
            app.state.naive_hits(pos, None, &mut expected);
            let found: Vec<Id> = app.ctx.hits_at(pos).iter().map(|hit| hit.id).collect();
            assert_eq!(found, expected.iter().map(Target::id_of).collect::<Vec<_>>(), "at {pos:?}");

            app.queue(|app| app.move_to(pos));
            app.frames(1);
            let path: Vec<usize> =
                std::iter::successors(expected.first().copied(), |n| app.state.specs[*n].parent)
                    .collect();
            for n in 0..app.state.specs.len() {
                let response = app.ctx.target_response(Target::id_of(n));
                assert_eq!(
                    (response.hovered(), response.hovered_within()),
                    (path.first() == Some(&n), path.contains(&n))
                );
            }
        }
    });
}

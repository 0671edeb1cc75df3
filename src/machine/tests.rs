//! The machine by itself: inputs and a hit list go in, and events come out.

use egui::{
    Id, InputOptions, LayerId, Modifiers, PointerButton::Primary, Pos2, Rect, Vec2, ViewportId,
    WidgetRects, pos2, vec2,
};

use super::{Conditions, EventLogs, Hits, Machine};
use crate::{
    egui_internals::{Layer, Layers, WidgetRecord},
    event::{
        Drift, Input, Payload,
        PointerAction::{self, Move, Press, Release},
        PointerId,
    },
    hit::{Acceptance, Anchor, Entry, Flags, HitList, Node, Place, PressShare, Probe, WindowHits},
};

const FINGER: PointerId = PointerId::Touch { device: 0, finger: 1 };
const ON_SOURCE: Pos2 = pos2(50.0, 50.0);
const ON_ZONE: Pos2 = pos2(150.0, 50.0);

struct NoWidgets;

impl WidgetRecord for NoWidgets {
    fn read<R>(&self, reader: impl FnOnce(&WidgetRects) -> R) -> R {
        reader(&WidgetRects::default())
    }
}

/// A source and a zone side by side, and what egui would say about a press.
struct World {
    hits: WindowHits,
    share: PressShare,
    swipe_scrolls: bool,
}

impl Hits for World {
    type Record<'a> = NoWidgets;

    fn probe(&mut self, viewport: ViewportId) -> Option<Probe<'_, NoWidgets>> {
        Some(self.hits.probe(viewport, NoWidgets))
    }

    fn press_share(&mut self, _: ViewportId, _: Pos2, _: &[Node]) -> PressShare {
        self.share
    }

    fn swipe_scrolls(&mut self, _: &Node) -> bool {
        self.swipe_scrolls
    }

    fn scene_at(&mut self, _: ViewportId, _: Pos2) -> Option<LayerId> {
        None
    }

    fn window_at(
        &mut self,
        viewport: ViewportId,
        pos: Pos2,
        _: Option<Pos2>,
    ) -> (ViewportId, Pos2) {
        (viewport, pos)
    }
}

struct Bench {
    machine: Machine,
    world: World,
    senses: Flags,
    time: f64,
}

impl Bench {
    fn new(senses: Flags) -> Self {
        let world =
            World { hits: WindowHits::default(), share: PressShare::ALL, swipe_scrolls: false };
        let mut bench = Self { machine: Machine::default(), world, senses, time: 0.0 };
        bench.show_targets();
        bench
    }

    /// Does what the app's UI does in a pass: lists the targets, builds payloads and answers for
    /// them.
    fn show_targets(&mut self) {
        let (mut list, layer) = (HitList::default(), LayerId::background());
        let payloads = || self.machine.payloads().map(|(_, _, payload)| payload);
        list.reset(payloads().filter(|payload| !payload.awaits_source()));
        payloads().for_each(|payload| payload.fill(std::sync::Arc::new(7)));
        for (name, center, flags) in
            [("source", ON_SOURCE, self.senses), ("zone", ON_ZONE, Flags::empty())]
        {
            list.widgets.entries.push(Entry::new(
                Id::unique(name),
                Rect::from_center_size(center, Vec2::splat(90.0)),
                flags,
            ));
            list.widgets.anchors.push(Anchor {
                widget: Id::unique(name),
                layer,
                clip: Rect::EVERYTHING,
            });
        }
        list.accept_tables
            .iter_mut()
            .for_each(|table| table.answer(Place::new(0, 1), Acceptance::Accepted));
        let layers = Layers(vec![Layer {
            id: layer,
            to_screen: egui::emath::TSTransform::IDENTITY,
            cover: Rect::NOTHING,
            stacking: 0,
        }]);
        self.world.hits =
            WindowHits { list: list.into(), layers: layers.into(), ..WindowHits::default() };
    }

    /// Runs one pass, and returns the kinds of its events, apart from those of hovering.
    fn pass(&mut self, inputs: impl IntoIterator<Item = Input>) -> String {
        let (viewport, mut logs) = (ViewportId::ROOT, EventLogs::default());
        for input in [Input::Frame].into_iter().chain(inputs) {
            self.machine.push(viewport, input, Modifiers::NONE, self.time);
        }
        let conditions = Conditions {
            viewport,
            options: InputOptions::default(),
            hold_time: 0.25,
            explain: false,
            egui_release: None,
            egui_took_payload: false,
        };
        self.machine.run(&mut self.world, conditions, &mut logs);
        self.show_targets();
        let kinds = logs
            .remove(&viewport)
            .unwrap_or_default()
            .events
            .into_iter()
            .map(|event| format!("{:?}", event.kind));
        kinds
            .filter(|kind| !["Enter", "Over", "Move", "Out", "Leave"].contains(&kind.as_str()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn act<const N: usize>(&mut self, pointer: PointerId, actions: [PointerAction; N]) -> String {
        self.pass(actions.map(|action| Input::Pointer(pointer, action)))
    }
}

#[test]
fn a_drop_in_one_frame_waits_two_passes_for_the_payload_and_the_zones() {
    let mut bench = Bench::new(Flags::DRAG | Flags::PAYLOAD);
    assert_eq!(
        bench.act(
            PointerId::Mouse,
            [Press(ON_SOURCE, Primary), Move(ON_ZONE), Release(ON_ZONE, Primary)]
        ),
        "Down DragStart Drag"
    );
    assert_eq!(bench.pass([]), "");
    assert_eq!(bench.pass([]), "DragEnter Up DragDrop DragEnd DragLeave");
}

#[test]
fn distance_spends_a_click_only_if_egui_drags_something() {
    for (egui_drags, expected) in [(false, "Down Click Up"), (true, "Down Up")] {
        let (mut bench, near) = (Bench::new(Flags::CLICK), ON_SOURCE + vec2(20.0, 0.0));
        bench.world.share.egui_drags = egui_drags;
        assert_eq!(
            bench.act(
                PointerId::Mouse,
                [Press(ON_SOURCE, Primary), Move(near), Release(near, Primary)]
            ),
            expected
        );
    }
}

#[test]
fn a_hold_must_end_in_a_frame_before_the_move() {
    for (rests, expected) in [(true, "DragStart Drag"), (false, "")] {
        let mut bench = Bench::new(Flags::DRAG);
        bench.world.swipe_scrolls = true;
        bench.act(FINGER, [Press(ON_SOURCE, Primary)]);
        bench.time = 0.26;
        if rests {
            bench.pass([]);
        }
        assert_eq!(bench.act(FINGER, [Move(ON_ZONE)]), expected);
    }
}

#[test]
fn an_urgent_input_goes_before_those_of_its_frame() {
    let mut bench = Bench::new(Flags::DRAG);
    bench.act(PointerId::Mouse, [Press(ON_SOURCE, Primary)]);
    bench.world.share.draggable = 0;
    assert_eq!(
        bench.pass([Input::Pointer(PointerId::Mouse, Move(ON_ZONE)), Input::ReviewPresses]),
        ""
    );
}

#[test]
fn drift_moves_the_source_under_a_still_pointer() {
    let mut bench = Bench::new(Flags::DRAG);
    bench.act(PointerId::Mouse, [Press(ON_SOURCE, Primary), Move(ON_ZONE)]);
    let drag = |bench: &Bench| {
        bench
            .machine
            .drags()
            .map(|(_, drag)| (drag.state.id, drag.state.total, drag.delta_in_run))
            .next()
            .unwrap()
    };
    let id = drag(&bench).0;
    bench.pass([Input::Drift(id, Drift { content: vec2(0.0, -30.0), layer: Vec2::ZERO })]);
    assert_eq!(drag(&bench), (id, vec2(100.0, 30.0), vec2(0.0, 30.0)));
}

#[test]
fn a_payload_from_outside_drops_nowhere_once_it_is_revoked() {
    let (mut bench, payload) = (Bench::new(Flags::empty()), Payload::of(7));
    bench.act(PointerId::Mouse, [Press(ON_ZONE, Primary)]);
    bench.pass([Input::Adopt(PointerId::Mouse, payload.clone())]);
    assert_eq!(bench.pass([]), "DragEnter");
    assert_eq!(
        bench.pass([
            Input::Pointer(PointerId::Mouse, Release(ON_ZONE, Primary)),
            Input::Revoke(payload)
        ]),
        "DragLeave"
    );
}

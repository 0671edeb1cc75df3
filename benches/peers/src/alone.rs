//! egui_pointer by itself: how its cost grows, and what its tools and larger collections cost.

use egui::{Pos2, Rect, ScrollArea, Sense, Ui, Vec2, pos2};
use egui_pointer::{Inspector, Recorder, Recording, prelude::*, testing::Driver};

use crate::{
    Page as _, SECONDS,
    cases::{self, DOT_DRAG, NODE_DRAG, ROW_DRAG},
    report::Report,
    rig::{Gesture, Input, Variant, interleave, on_egui},
};

pub const ALL: [(&str, fn()); 5] = [
    ("floor", row_floor),
    ("growth", growth),
    ("recording", recording),
    ("inspector", inspector),
    ("collections", collections),
];

fn row(what: &str, [small, large]: [f64; 2]) {
    println!("| {what} | {:.1} | {:.1} | {:.2} |", small * 1e6, large * 1e6, large / small);
}

pub fn print_header() {
    println!("\n| Whole frames | First, µs | Second, µs | Factor |\n|---|---|---|---|");
}

/// `count` painted targets side by side, or each inside the last, that carry and accept a payload.
fn boxes(count: usize, nested: bool) -> Box<dyn Variant> {
    on_egui(move |ui| {
        let mut shapes = ui.allocate_response(ui.available_size(), Sense::hover()).track_shapes();
        for n in 0..count {
            let corner = if nested {
                Pos2::ZERO
            } else {
                pos2((n % 10) as f32 * 100.0, (n / 10) as f32 * 100.0)
            };
            let target = Target::new(n)
                .rect(Rect::from_min_size(corner, Vec2::splat(if nested { 900.0 } else { 100.0 })))
                .drag(|| n);
            shapes
                .add(if nested && n > 0 { target.parent(Target::id_of(n - 1)) } else { target })
                .accept::<usize>();
        }
        false
    })
}

/// `count` painted targets, and then `ask`.
fn boxes_with(count: usize, ask: impl Fn(&Ui) -> bool + 'static) -> Box<dyn Variant> {
    on_egui(move |ui| {
        let mut shapes = ui.allocate_response(ui.available_size(), Sense::hover()).track_shapes();
        (0..count).for_each(|n| _ = shapes.add(Target::new(n).circle(pos2(n as f32, 9.0), 4.0)));
        ask(ui)
    })
}

/// A board whose columns each lie in a scroll area that does not overflow.
fn columns(count: u32) -> Box<dyn Variant> {
    let mut lists: Vec<Vec<u32>> =
        (0..count).map(|list| (5 * list..5 * list + 5).collect()).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "board");
        ui.horizontal_top(|ui| {
            for (n, items) in lists.iter_mut().enumerate() {
                ui.allocate_ui_with_layout(Vec2::new(90.0, 900.0), egui::Layout::default(), |ui| {
                    ScrollArea::vertical()
                        .id_salt(n)
                        .show(ui, |ui| group.list(ui, n, items, |ui, _| ui.label("A row of text")))
                });
            }
        });
        group.finish().iter().any(|moved| moved.apply(&mut lists).is_ok())
    })
}

fn growth() {
    let mut dots = [10_000, 100_000].map(cases::tracked_dots);
    let [_, dragging] = DOT_DRAG.measure(&mut dots, SECONDS / 2.0);
    row("Mid-drag: 10,000 shapes, then 100,000", [0, 1].map(|n| dragging.median(n)));

    let [_, dragging] =
        DOT_DRAG.measure(&mut [300, 3000].map(|depth| boxes(depth, true)), SECONDS / 2.0);
    row("Mid-drag: nested 300 deep, then 3,000", [0, 1].map(|n| dragging.median(n)));

    let edges = |count: usize| {
        let mut nodes = boxes_with(count, move |ui| {
            (0..count).filter_map(|n| ui.target_rect(Target::id_of(n))).count() == count
        });
        nodes.frame(&[]);
        nodes
    };
    let mut graphs = [1000, 10_000].map(edges);
    let samples = interleave(&mut graphs, SECONDS / 2.0, |_, _| Vec::new());
    assert!(graphs.iter().all(|graph| graph.has_dropped()), "a rect was not found");
    row("`target_rect` for each of 1,000 nodes, then of 10,000", [0, 1].map(|n| samples.median(n)));

    let [_, dragging] = ROW_DRAG.measure(&mut [10, 100].map(columns), SECONDS / 2.0);
    row("Mid-drag: 10 columns in scroll areas, then 100", [0, 1].map(|n| dragging.median(n)));

    let [_, dragging] =
        NODE_DRAG.measure(&mut [30, 300].map(crate::real_rows::deep_tree), SECONDS / 2.0);
    row("Mid-drag: a tree 30 deep, then 300", [0, 1].map(|n| dragging.median(n)));

    let spot = |finger: u64, shift: f32| {
        [(finger % 10) as f32 * 100.0 + 20.0 + shift, (finger / 10) as f32 * 100.0 + 20.0]
    };
    for hands in [[1, 10], [10, 100]] {
        let mut variants = hands.map(|_| boxes(100, false));
        for (variant, fingers) in variants.iter_mut().zip(hands) {
            variant.frame(&[]);
            variant.frame(
                &(0..fingers)
                    .map(|finger| Input::Land(finger, spot(finger, 0.0)))
                    .collect::<Vec<_>>(),
            );
        }
        let samples = interleave(&mut variants, SECONDS / 2.0, |n, frame| {
            (0..hands[n])
                .map(|finger| Input::Slide(finger, spot(finger, 20.0 + (frame % 2) as f32)))
                .collect()
        });
        row(
            &format!("Fingers dragging among 100 zones: {}, then {}", hands[0], hands[1]),
            [0, 1].map(|n| samples.median(n)),
        );
    }

    let clicks = |count: usize| {
        (0..count as u64)
            .flat_map(|n| [true, false].map(|pressed| Input::Button(spot(n % 100, 0.0), pressed)))
            .collect()
    };
    let samples = interleave(&mut [(); 2].map(|()| boxes(100, false)), SECONDS / 2.0, |n, _| {
        clicks([50, 500][n])
    });
    row("100 presses and releases a frame, then 1,000", [0, 1].map(|n| samples.median(n)));

    let moves = |count: usize, frame: usize| {
        (0..count).map(|n| Input::Move([n as f32 * 0.9, 500.0 + (frame % 2) as f32])).collect()
    };
    let samples = interleave(&mut [100_000; 2].map(cases::tracked_dots), SECONDS, |n, frame| {
        moves([1, 1000][n], frame)
    });
    row("100,000 shapes: 1 move a frame, then 1,000", [0, 1].map(|n| samples.median(n)));
}

/// A row needs a `Ui` of its own, so that the state of its widgets follows it. This is the least
/// that costs.
fn row_floor() {
    let bare = cases::rows(1000, |ui, n| {
        let place = Rect::from_min_size(pos2(0.0, n as f32 * cases::ROW), Vec2::splat(900.0));
        let mut child =
            ui.new_child(egui::UiBuilder::new().max_rect(place).scope_id(egui::Id::unique(n)));
        cases::plain_row(&mut child, n)
    });
    let samples =
        interleave(&mut [cases::rows(1000, cases::plain_row), bare], SECONDS, |_, _| Vec::new());
    row("1,000 labels, then each in a bare child `Ui`", [0, 1].map(|n| samples.median(n)));
}

fn recording() {
    let mut variants = [false, true].map(|records| {
        let (mut page, mut report, mut recorder) =
            (crate::board::Board::default(), Report::new(false), None);
        on_egui(move |ui| {
            recorder = recorder.take().or_else(|| records.then(|| Recorder::start(ui)));
            page.ui(ui, &mut report);
            !ui.drags().is_empty()
        })
    });
    let [_, dragging] =
        Gesture { from: [60.0, 75.0], to: [500.0, 300.0] }.measure(&mut variants, SECONDS);
    assert!(variants.iter().all(|variant| variant.has_dropped()), "no card was dragged");
    row(
        "The demo's board mid-drag: not recording, then recording",
        [0, 1].map(|n| dragging.median(n)),
    );
}

/// The last `events` events of drags among 40 targets.
fn busy_recording(events: usize) -> Recording {
    let mut app = Driver::new((), |ui, ()| (0..40).for_each(|n| _ = cases::tracked_row(ui, n)));
    let recorder = Recorder::with_capacity(&app.ctx, events);
    for n in 0..events / 20 {
        app.drag(
            pos2(20.0, (n * 7 % 40) as f32 * cases::ROW + 5.0),
            pos2(20.0, (n * 11 % 40) as f32 * cases::ROW + 5.0),
        );
    }
    let recording = recorder.recording();
    assert_eq!(recording.len(), events);
    recording
}

/// A variant whose frames are those of a driver that types.
struct Typing<F>(F);

impl<F: FnMut()> Variant for Typing<F> {
    fn frame(&mut self, _: &[Input]) -> f64 {
        let start = std::time::Instant::now();
        self.0();
        start.elapsed().as_secs_f64()
    }

    fn has_dropped(&self) -> bool {
        false
    }
}

fn inspector() {
    let recordings = [1000, 100_000].map(busy_recording);
    let mut variants = recordings.map(|recording| {
        let mut inspector = Inspector::viewing(recording);
        on_egui(move |ui| (inspector.ui(ui), false).1)
    });
    let samples = interleave(&mut variants, SECONDS, |_, _| Vec::new());
    row("The inspector zoomed out: 1,000 events, then 100,000", [0, 1].map(|n| samples.median(n)));

    let mut searches = [1000, 100_000].map(|events| {
        let (mut inspector, mut frame) = (Inspector::viewing(busy_recording(events)), 0_u32);
        let mut app = Driver::new((), move |ui, ()| inspector.ui(ui));
        app.click(app.find("Search").center());
        app.send(egui::Event::Text("drag".to_owned()));
        Box::new(Typing(move || {
            frame += 1;
            app.queue(|app| {
                if frame % 2 == 0 {
                    app.key(egui::Key::Backspace)
                } else {
                    app.send(egui::Event::Text("e".to_owned()))
                }
            });
            app.frames(1);
        })) as Box<dyn Variant>
    });
    let samples = interleave(&mut searches, SECONDS / 2.0, |_, _| Vec::new());
    row(
        "A keystroke in the inspector's search: 1,000 events, then 100,000",
        [0, 1].map(|n| samples.median(n)),
    );

    // Both down to about the same second.
    for (variant, zoom) in variants.iter_mut().zip([10.0, 1000.0]) {
        variant.frame(&[Input::Move([600.0, 100.0])]);
        variant.frame(&[Input::Zoom(zoom)]);
    }
    let samples = interleave(&mut variants, SECONDS, |_, _| Vec::new());
    row("The inspector zoomed in: 1,000 events, then 100,000", [0, 1].map(|n| samples.median(n)));
}

/// A selectable group of the numbers below `count`, of which the first `selected` are so.
fn group_of(
    count: u32,
    selected: u32,
    show: fn(&mut Ui, &Sortable<u32>, &mut [u32]),
) -> Box<dyn Variant> {
    let (mut items, mut selection): (Vec<u32>, _) = ((0..count).collect(), Some(0..selected));
    on_egui(move |ui| {
        let group = Sortable::new(ui, "group").selectable();
        selection.take().into_iter().for_each(|keys| group.select(keys));
        show(ui, &group, &mut items);
        let has_swept = selected == 0 && group.selection().keys().len() > 1;
        group.finish().iter().any(|moved| moved.apply(&mut items).is_ok()) || has_swept
    })
}

fn collections() {
    fn in_area(ui: &mut Ui, group: &Sortable<u32>, list: List<'_, u32, ()>) {
        ScrollArea::vertical()
            .show(ui, |ui| list.show(group, ui, |ui, _| ui.label("A row of text")));
    }
    let grid = |count| {
        group_of(count, 0, |ui, group, items| {
            in_area(ui, group, List::new((), items).wrapping().rubber_band())
        })
    };
    let rows = |selected| {
        group_of(730_000, selected, |ui, group, items| {
            in_area(ui, group, List::new((), items).row_height(15.0))
        })
    };
    let table = |count| {
        group_of(count, 0, |ui, group, items| {
            egui_extras::TableBuilder::new(ui).columns(egui_extras::Column::exact(120.0), 3).body(
                |body| {
                    List::new((), items).show_table(group, body, |row, _| {
                        (0..3).for_each(|_| _ = row.col(|ui| _ = ui.label("A cell")))
                    });
                },
            );
        })
    };
    let band = |count| {
        let dots = move |ui: &mut Ui| {
            let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
            let background = canvas.track(Target::new("canvas").movable());
            let mut shapes = canvas.track_shapes();
            (0..count).for_each(|n| {
                _ =
                    shapes.add(Target::new(n).circle(
                        pos2(30.0 + (n * 7 % 950) as f32, 30.0 + (n * 13 % 941) as f32),
                        1.5,
                    ))
            });
            egui_pointer::RubberBand::show(&painter, &background).map(|band| (band, band.hits(ui)))
        };
        let mut selection = egui_pointer::Selection::default();
        on_egui(move |ui| {
            dots(ui).is_some_and(|(band, hits)| {
                (selection.sweep(&band, hits), selection.keys().len() > 1).1
            })
        })
    };
    let cases = [
        (
            "A grid mid-drag: 370 items, then 3,700",
            [grid(370), grid(3700)],
            Gesture { from: [20.0, 7.0], to: [500.0, 300.0] },
        ),
        ("A table mid-drag: 730 rows, then 730,000", [table(730), table(730_000)], ROW_DRAG),
        (
            "A tree mid-drag: 100,000 nodes, then 1,000,000",
            [100_000, 1_000_000].map(cases::our_tree),
            NODE_DRAG,
        ),
        ("A rubber band over 7,300 shapes, then 73,000", [band(7300), band(73_000)], DOT_DRAG),
    ];
    for (what, mut variants, gesture) in cases {
        let [_, dragging] = gesture.measure(&mut variants, SECONDS / 2.0);
        assert!(variants.iter().all(|variant| variant.has_dropped()), "{what}: nothing happened");
        row(what, [0, 1].map(|n| dragging.median(n)));
    }
    let mut variants = [rows(1), rows(10_000)];
    let [_, dragging] = ROW_DRAG.measure(&mut variants, SECONDS / 2.0);
    row("730,000 rows mid-drag: 1 selected, then 10,000", [0, 1].map(|n| dragging.median(n)));
}

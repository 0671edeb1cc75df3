//! Runs the worked examples of the event contract. `tests/scenarios/README.md` has their format.

use std::{collections::BTreeMap, path::PathBuf};

use egui::{Id, Key, PointerButton, Pos2, Rect, Sense, TouchPhase, Ui, pos2, vec2};
use egui_pointer::{Event, PointerAction, PointerId, TargetResponse, prelude::*, testing::Driver};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    name: String,
    targets: Vec<Spec>,
    steps: Vec<Step>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Spec {
    id: String,
    rect: [f32; 4],
    parent: Option<String>,
    senses: Vec<String>,
    payload: Option<String>,
    accepts: Vec<String>,
    clip: Option<[f32; 4]>,
    pass_through: bool,
    disabled: bool,
    stops: Vec<String>,
    #[serde(skip)]
    hidden: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    #[serde(default)]
    input: Vec<String>,
    hide: Option<String>,
    show: Option<String>,
    place: Option<(String, [f32; 4])>,
    wait: Option<f64>,
    expect: Vec<String>,
    #[serde(default)]
    seen: BTreeMap<String, Vec<String>>,
}

struct Card;
struct File;

#[derive(Clone, Copy, Debug)]
enum Way {
    Containers,
    Responses,
    Shapes,
}

struct World {
    targets: Vec<Spec>,
    seen: Vec<(Id, Event)>,
}

fn rect([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

impl Spec {
    fn target(&self) -> Target<'static> {
        let mut target = Target::new(&self.id)
            .rect(rect(self.rect))
            .pass_through(self.pass_through)
            .disabled(self.disabled);
        for sense in &self.senses {
            target = match sense.as_str() {
                "click" => target.click(),
                "drag" => target.movable(),
                "select" => target.select(),
                "scroll" => target.scroll(),
                other => panic!("unknown sense {other}"),
            };
        }
        let kind = |name: &String| {
            *EventKind::ALL
                .iter()
                .find(|kind| format!("{kind:?}") == *name)
                .expect("a known event kind")
        };
        self.stops.iter().map(kind).fold(target, Target::stop)
    }
}

/// Registers `$target` by `$how`, with the payload that `$spec` names. Each payload makes another
/// type.
macro_rules! with_payload {
    ($spec:expr, $target:expr, $how:expr) => {
        match $spec.payload.as_deref().filter(|_| $spec.senses.iter().any(|sense| sense == "drag"))
        {
            Some("card") => $how($target.drag(|| Card)),
            Some("file") => $how($target.drag(|| File)),
            Some(other) => panic!("unknown payload {other}"),
            None => $how($target),
        }
    };
}

impl World {
    /// Draws the children of `parent`, with their descendants.
    fn draw(&mut self, ui: &mut Ui, way: Way, parent: Option<&str>) {
        let children: Vec<Spec> = self
            .targets
            .iter()
            .filter(|spec| spec.parent.as_deref() == parent && !spec.hidden)
            .cloned()
            .collect();
        for spec in children {
            let outer_clip = ui.clip_rect();
            ui.shrink_clip_rect(spec.clip.map_or(Rect::EVERYTHING, rect));
            let response = match way {
                Way::Containers => with_payload!(spec, spec.target(), |target| {
                    Target::show(target, ui, |ui| self.draw(ui, way, Some(&spec.id))).target
                }),
                Way::Responses => {
                    let builder = egui::UiBuilder::new().max_rect(rect(spec.rect));
                    let scope = ui.scope_builder(builder, |ui| {
                        ui.expand_to_include_rect(rect(spec.rect));
                        self.draw(ui, way, Some(&spec.id));
                    });
                    with_payload!(spec, spec.target(), |target| scope.response.track(target))
                }
                Way::Shapes => {
                    let canvas = ui.interact(
                        ui.clip_rect(),
                        Id::unique(("canvas", &spec.id)),
                        Sense::hover(),
                    );
                    let target =
                        parent.into_iter().map(Target::id_of).fold(spec.target(), Target::parent);
                    let response =
                        with_payload!(spec, target, |target| canvas.track_shapes().add(target));
                    self.draw(ui, way, Some(&spec.id));
                    response
                }
            };
            ui.set_clip_rect(outer_clip);
            let accept = |response: TargetResponse, payload: &String| match payload.as_str() {
                "card" => response.accept::<Card>(),
                "file" => response.accept::<File>(),
                other => panic!("unknown payload {other}"),
            };
            let response = spec.accepts.iter().fold(response, accept);
            self.seen.extend(response.events().map(|event| (response.id, event.clone())));
        }
    }

    fn spec(&mut self, id: &str) -> &mut Spec {
        self.targets.iter_mut().find(|spec| spec.id == id).expect("a known target")
    }

    fn describe(&self, event: &Event) -> String {
        let target = self
            .targets
            .iter()
            .find(|spec| Target::id_of(&spec.id) == event.target)
            .expect("a known target");
        let has_button = matches!(
            event.kind,
            EventKind::Down | EventKind::Up | EventKind::Click | EventKind::Cancel
        );
        let words = [
            if let PointerId::Touch { finger, .. } = event.pointer {
                Some(format!("t{finger}:"))
            } else {
                None
            },
            Some(format!("{:?} {}", event.kind, target.id)),
            (has_button && event.button == Some(PointerButton::Secondary))
                .then(|| "secondary".to_owned()),
            (event.count > 1).then(|| format!("x{}", event.count)),
            event.outcome().map(|outcome| outcome.to_string()),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn play(app: &mut Driver<'_, World>, input: &str) {
    let at = |x: &str, y: &str| pos2(x.parse().expect("a number"), y.parse().expect("a number"));
    let finger = |number: &str| number.parse().expect("a finger's number");
    match *input.split_whitespace().collect::<Vec<_>>() {
        ["move", x, y] => app.move_to(at(x, y)),
        ["down"] => app.press(PointerButton::Primary),
        ["down", "secondary"] => app.press(PointerButton::Secondary),
        ["up"] => app.release(PointerButton::Primary),
        ["up", "secondary"] => app.release(PointerButton::Secondary),
        ["wheel"] => app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -10.0))),
        ["gone"] => app.act(PointerId::Mouse, PointerAction::Leave),
        ["blur"] => app.act(PointerId::Mouse, PointerAction::Cancel),
        ["escape"] => app.key(Key::Escape),
        ["touch", number, "start", x, y] => app.touch(finger(number), TouchPhase::Start, at(x, y)),
        ["touch", number, "move", x, y] => app.touch(finger(number), TouchPhase::Move, at(x, y)),
        ["touch", number, "end", x, y] => app.touch(finger(number), TouchPhase::End, at(x, y)),
        ["touch", number, "cancel"] => app.touch(finger(number), TouchPhase::Cancel, Pos2::ZERO),
        _ => panic!("unknown input {input}"),
    }
}

/// Prints each mismatch, and returns whether there was none.
fn holds(scenario: &Scenario, way: Way) -> bool {
    let world = World { targets: scenario.targets.clone(), seen: Vec::new() };
    let mut app = Driver::new(world, |ui, world| world.draw(ui, way, None));
    let mut holds = true;
    for (number, step) in (1..).zip(&scenario.steps) {
        for (id, hidden) in
            step.hide.iter().map(|id| (id, true)).chain(step.show.iter().map(|id| (id, false)))
        {
            app.state.spec(id).hidden = hidden;
        }
        if let Some((id, rect)) = &step.place {
            app.state.spec(id).rect = *rect;
        }
        app.time += step.wait.unwrap_or(0.0);
        app.queue(|app| step.input.iter().for_each(|input| play(app, input)));
        app.frames(4);

        let (stream, seen) = (app.take_events(), std::mem::take(&mut app.state.seen));
        let mut check = |what: &str, expected: &[String], events: Vec<&Event>| {
            let actual: Vec<String> =
                events.into_iter().map(|event| app.state.describe(event)).collect();
            if actual != expected {
                holds = false;
                println!(
                    "{:?}, step {number}, as {way:?}: {what}\n  expected {expected:?}\n  got      {actual:?}",
                    scenario.name
                );
            }
        };
        check("the event stream", &step.expect, stream.iter().collect());
        for (target, expected) in &step.seen {
            let own =
                seen.iter().filter(|(id, _)| *id == Target::id_of(target)).map(|(_, event)| event);
            check(&format!("seen by {target}"), expected, own.collect());
        }
    }
    holds
}

#[test]
fn scenarios_hold() {
    let folder = std::env::var_os("SCENARIOS").map_or_else(
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios"),
        PathBuf::from,
    );
    let entries =
        std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.expect("a readable folder").path()).collect();
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    });
    files.sort();

    let (mut held, mut total) = (0, 0);
    for file in files {
        let text = std::fs::read_to_string(&file).expect("a readable file");
        let scenarios: Vec<Scenario> = serde_json::from_str(&text)
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        for scenario in &scenarios {
            total += 1;
            held += usize::from(
                [Way::Containers, Way::Responses, Way::Shapes].map(|way| holds(scenario, way))
                    == [true; 3],
            );
        }
    }
    // Past the test harness's capture, so that the line shows when all hold too.
    std::io::Write::write_all(
        &mut std::io::stdout(),
        format!("\nscenarios: {held} of {total} hold\n").as_bytes(),
    )
    .expect("a writable stdout");
    assert!(total > 0 && held == total);
}

#[test]
fn a_misspelt_field_is_refused() {
    let read = |field| {
        serde_json::from_str::<Spec>(&format!(r#"{{"id": "a", "{field}": true}}"#))
            .map(|spec| spec.disabled)
    };
    assert!(read("disabled").unwrap());
    assert!(read("disable").unwrap_err().to_string().contains("unknown field `disable`"));
}

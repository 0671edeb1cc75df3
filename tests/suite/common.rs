//! Helpers that several files use.

use egui::{Id, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use egui_pointer::{Event, TargetResponse, prelude::*, testing::Driver};

pub use egui::PointerButton::{Primary, Secondary};

/// Sets a list's options.
pub type Options<T> = for<'a> fn(List<'a, T, ()>) -> List<'a, T, ()>;

pub fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// A widget that is nothing but its rect.
pub fn blank(ui: &Ui, rect: Rect) -> egui::Response {
    ui.interact(rect, ui.unique_id().with(format!("{rect:?}")), Sense::hover())
}

pub const CARD: Pos2 = pos2(50.0, 50.0);
pub const ZONE: Pos2 = pos2(350.0, 50.0);
pub const NOWHERE: Pos2 = pos2(700.0, 700.0);

/// A clickable source of `7_u32` around [`CARD`].
pub fn card(ui: &Ui) -> TargetResponse {
    ui.painter().text(
        pos2(10.0, 10.0),
        egui::Align2::LEFT_TOP,
        "Card",
        egui::FontId::default(),
        egui::Color32::GRAY,
    );
    blank(ui, rect(0.0, 0.0, 100.0, 100.0)).track(Target::new("card").click().drag(|| 7_u32))
}

/// A zone for `u32` around [`ZONE`].
pub fn zone(ui: &Ui) -> TargetResponse {
    blank(ui, rect(300.0, 0.0, 400.0, 100.0)).track(Target::new("zone").click()).accept::<u32>()
}

pub fn card_and_zone() -> Driver<'static, ()> {
    Driver::new((), |ui, ()| _ = (card(ui), zone(ui)))
}

pub fn id(key: &str) -> Id {
    Target::id_of(key)
}

/// The targets of the events of one kind.
pub fn targets(events: &[Event], kind: EventKind) -> Vec<Id> {
    events.iter().filter(|event| event.kind == kind).map(|event| event.target).collect()
}

pub fn outcomes(events: &[Event]) -> Vec<Outcome> {
    events.iter().filter_map(Event::outcome).collect()
}

/// Just inside the top of a row: the place before it.
pub fn above(row: Rect) -> Pos2 {
    row.center_top() + vec2(0.0, 2.0)
}

/// Just inside its bottom: the place after it.
pub fn below(row: Rect) -> Pos2 {
    row.center_bottom() - vec2(0.0, 1.0)
}

pub fn keys<S>(app: &mut Driver<'_, S>, keys: &[egui::Key]) {
    for key in keys {
        app.key(*key);
    }
}

/// The texts that the last frame painted.
pub fn texts<'a, S>(app: &'a Driver<'_, S>) -> impl Iterator<Item = &'a str> {
    app.output.shapes.iter().filter_map(|painted| match &painted.shape {
        egui::Shape::Text(text) => Some(text.galley.text()),
        _ => None,
    })
}

pub fn times_painted<S>(app: &Driver<'_, S>, text: &str) -> usize {
    texts(app).filter(|painted| *painted == text).count()
}

pub fn is_idle<S>(app: &Driver<'_, S>) -> bool {
    app.output
        .viewport_output
        .values()
        .all(|viewport| viewport.repaint_delay > std::time::Duration::from_mins(1))
}

#[track_caller]
pub fn assert_near(actual: impl Into<[f32; 2]>, expected: impl Into<[f32; 2]>, tolerance: f32) {
    let (actual, expected) = (Vec2::from(actual.into()), Vec2::from(expected.into()));
    assert!(
        (actual - expected).length() <= tolerance,
        "{actual:?} is not within {tolerance} of {expected:?}"
    );
}

/// A node of a tree or of nested lists, written as `A G[B C] E[]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub children: Option<Vec<Node>>,
}

impl Item for Node {
    type Key = String;

    fn key(&self) -> &String {
        &self.name
    }

    fn children(&mut self) -> Option<&mut Vec<Self>> {
        self.children.as_mut()
    }
}

pub fn nodes(text: &str) -> Vec<Node> {
    let mut open = vec![Vec::<Node>::new()];
    for word in text.replace('[', " [ ").replace(']', " ] ").split_whitespace() {
        match word {
            "[" => open.push(Vec::new()),
            "]" => {
                let children = open.pop();
                open.last_mut().unwrap().last_mut().unwrap().children = children;
            }
            name => open.last_mut().unwrap().push(Node { name: name.to_owned(), children: None }),
        }
    }
    open.remove(0)
}

pub fn text(nodes: &[Node]) -> String {
    let word = |node: &Node| {
        node.children.as_ref().map_or_else(
            || node.name.clone(),
            |children| format!("{}[{}]", node.name, text(children)),
        )
    };
    nodes.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Runs `case` with the seeds below `count`, or with the range `FIRST..END` in the variable
/// `SEEDS`.
pub fn for_each_seed(count: u64, case: impl Fn(&mut fastrand::Rng) + std::panic::RefUnwindSafe) {
    let seeds = std::env::var("SEEDS").map_or(0..count, |range| {
        let (first, end) = range.split_once("..").expect("SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    });
    for seed in seeds {
        assert!(
            std::panic::catch_unwind(|| case(&mut fastrand::Rng::with_seed(seed))).is_ok(),
            "run it again with SEEDS={seed}..{}",
            seed + 1
        );
    }
}

/// Clicks the rows with these texts while Ctrl or Cmd is held.
pub fn toggle<S>(app: &mut Driver<'_, S>, rows: &[&str]) {
    app.hold(egui::Modifiers::COMMAND);
    for row in rows {
        app.click(app.find(row).center());
    }
    app.hold(egui::Modifiers::NONE);
}

/// Draws a row's text, with a star if the row is selected.
pub fn starred(ui: &mut Ui, text: impl std::fmt::Display) -> egui::Response {
    let label = ui.label(text.to_string());
    if egui_pointer::RowState::current().is_some_and(|row| row.is_selected) {
        let (font, color) = (egui::FontId::default(), egui::Color32::GRAY);
        ui.painter().text(
            label.rect.right_top(),
            egui::Align2::LEFT_TOP,
            format!("*{text}"),
            font,
            color,
        );
    }
    label
}

/// The texts of the rows that [`starred`] has painted as selected.
pub fn stars<'a, S>(app: &'a Driver<'_, S>) -> Vec<&'a str> {
    texts(app).filter_map(|text| text.strip_prefix('*')).collect()
}

//! The lines of a recording file, version 1, to and from the types in memory.

use std::sync::Arc;

use egui::{Id, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, ViewportId};
use serde::{Deserialize, Serialize};

use super::{Action, LogEntry, Step, names::Name};
use crate::event::{EventKind, PointerAction, PointerId};

pub(super) const FORMAT: &str = "egui_pointer recording";
pub(super) const VERSION: u64 = 1;

/// The most ancestors kept for one event, so that its line stays within the limit.
const LONGEST_PATH: usize = 1000;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: String,
    pub version: u64,
    /// Whether it lacks its beginning or has a gap.
    #[serde(default)]
    pub cut: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    /// Targets are numbered from 0 in the order of these lines.
    Target {
        name: String,
        site: String,
    },
    Input(InputLine),
    Event(EntryLine),
    Note(EntryLine),
    /// How many lines lie between the header and this one.
    End {
        lines: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct InputLine {
    frame: u64,
    time: f64,
    action: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
    /// A position, a distance or a size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    xy: Option<[f32; 2]>,
    /// A button or a key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    which: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<f32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntryLine {
    frame: u64,
    time: f64,
    pointer: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    target: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    other: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bubbled: Vec<usize>,
    pos: [f32; 2],
    rect: [f32; 4],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    other_window: bool,
}

const MODIFIERS: [(&str, Modifiers); 5] = [
    ("alt", Modifiers::ALT),
    ("ctrl", Modifiers::CTRL),
    ("shift", Modifiers::SHIFT),
    ("mac_cmd", Modifiers::MAC_CMD),
    ("command", Modifiers::COMMAND),
];

const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

fn write_modifiers(held: Modifiers) -> Vec<String> {
    MODIFIERS
        .iter()
        .filter(|(_, key)| held | *key == held)
        .map(|(name, _)| (*name).to_owned())
        .collect()
}

fn read_modifiers(names: &[String]) -> Result<Modifiers, String> {
    names.iter().try_fold(Modifiers::NONE, |held, name| {
        let key = MODIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        key.map(|(_, key)| held | *key).ok_or_else(|| format!("unknown modifier key {name:?}"))
    })
}

/// The one of `all` whose `Debug` form is `name`.
fn read_named<T: std::fmt::Debug + Copy>(
    all: &[T],
    what: &str,
    name: Option<&str>,
) -> Result<T, String> {
    let name = name.ok_or_else(|| format!("the {what} is missing"))?;
    all.iter()
        .copied()
        .find(|known| format!("{known:?}").eq_ignore_ascii_case(name))
        .ok_or_else(|| format!("unknown {what} {name:?}"))
}

fn read_pointer(name: &str) -> Result<PointerId, String> {
    let lower = name.to_ascii_lowercase();
    let touch = |device: &str, finger: &str| {
        Some(PointerId::Touch { device: device.parse().ok()?, finger: finger.parse().ok()? })
    };
    let pointer = match *lower.split_whitespace().collect::<Vec<_>>() {
        ["mouse"] => Some(PointerId::Mouse),
        ["keyboard"] => Some(PointerId::Keyboard),
        ["files"] => Some(PointerId::Files),
        ["custom", number] => number.parse().ok().map(PointerId::Custom),
        ["finger", finger] => touch("0", finger),
        ["finger", finger, "on", device] => touch(device, finger),
        _ => None,
    };
    pointer.ok_or_else(|| format!("unknown pointer {name:?}"))
}

/// JSON has no NaN and no infinity.
fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

fn finite_time(time: f64) -> f64 {
    if time.is_finite() { time } else { 0.0 }
}

impl InputLine {
    pub fn of(step: &Step) -> Self {
        let button = |button: PointerButton| Some(format!("{button:?}"));
        let (action, xy, which) = match step.action {
            Action::Pointer(_, PointerAction::Move(pos)) => ("move", Some(pos.to_vec2()), None),
            Action::Pointer(_, PointerAction::Press(pos, which)) => {
                ("press", Some(pos.to_vec2()), button(which))
            }
            Action::Pointer(_, PointerAction::Release(pos, which)) => {
                ("release", Some(pos.to_vec2()), button(which))
            }
            Action::Pointer(_, PointerAction::Scroll(delta)) => ("scroll", Some(delta), None),
            Action::Pointer(_, PointerAction::Zoom(by)) => ("zoom", Some(Vec2::splat(by)), None),
            Action::Pointer(_, PointerAction::Rotate(by)) => {
                ("rotate", Some(Vec2::splat(by)), None)
            }
            Action::Pointer(_, PointerAction::Leave) => ("leave", None, None),
            Action::Pointer(_, PointerAction::Cancel) => ("cancel", None, None),
            Action::Key(key) => ("key", None, Some(format!("{key:?}"))),
            Action::FocusLost => ("focus_lost", None, None),
            Action::Screen(size, _) => ("screen", Some(size), None),
            Action::MouseAt(pos) => ("mouse_at", Some(pos.to_vec2()), None),
        };
        Self {
            frame: step.frame,
            time: finite_time(step.time),
            action: action.to_owned(),
            pointer: if let Action::Pointer(pointer, _) = step.action {
                Some(pointer.to_string())
            } else {
                None
            },
            xy: xy.map(|xy| [xy.x, xy.y].map(finite)),
            which,
            scale: if let Action::Screen(_, scale) = step.action {
                Some(finite(scale))
            } else {
                None
            },
            held: write_modifiers(step.modifiers),
        }
    }

    pub fn read(&self) -> Result<Step, String> {
        let xy = || {
            self.xy
                .map(Vec2::from)
                .filter(|xy| xy.is_finite())
                .ok_or("`xy` is missing or too large")
        };
        let button = || read_named(&BUTTONS, "button", self.which.as_deref());
        let act = |action| {
            read_pointer(self.pointer.as_deref().unwrap_or_default())
                .map(|pointer| Action::Pointer(pointer, action))
        };
        let action = match self.action.to_ascii_lowercase().as_str() {
            "move" => act(PointerAction::Move(xy()?.to_pos2()))?,
            "press" => act(PointerAction::Press(xy()?.to_pos2(), button()?))?,
            "release" => act(PointerAction::Release(xy()?.to_pos2(), button()?))?,
            "scroll" => act(PointerAction::Scroll(xy()?))?,
            "zoom" => act(PointerAction::Zoom(xy()?.x))?,
            "rotate" => act(PointerAction::Rotate(xy()?.x))?,
            "leave" => act(PointerAction::Leave)?,
            "cancel" => act(PointerAction::Cancel)?,
            "key" => Action::Key(read_named(Key::ALL, "key", self.which.as_deref())?),
            "focus_lost" => Action::FocusLost,
            "mouse_at" => Action::MouseAt(xy()?.to_pos2()),
            "screen" => Action::Screen(xy()?, self.scale.unwrap_or(1.0)),
            other => return Err(format!("unknown action {other:?}")),
        };
        Ok(Step {
            frame: self.frame,
            time: self.time,
            action,
            modifiers: read_modifiers(&self.held)?,
        })
    }
}

impl EntryLine {
    /// `number` gives each target's number in the file.
    pub fn of(entry: &LogEntry, mut number: impl FnMut(&Name) -> usize) -> Self {
        let Rect { min, max } = entry.rect;
        Self {
            frame: entry.frame,
            time: finite_time(entry.time),
            pointer: entry.pointer.to_string(),
            kind: entry.kind.map(|kind| format!("{kind:?}")),
            target: number(&entry.target),
            detail: entry.detail.to_string(),
            other: entry.other.as_deref().map(&mut number),
            bubbled: entry.bubbled.iter().take(LONGEST_PATH).map(|name| number(name)).collect(),
            pos: [entry.pos.x, entry.pos.y].map(finite),
            rect: [min.x, min.y, max.x, max.y].map(finite),
            held: write_modifiers(entry.modifiers),
            other_window: entry.viewport != ViewportId::ROOT,
        }
    }

    pub fn read(self, is_note: bool, names: &[Arc<Name>]) -> Result<LogEntry, String> {
        let name = |number: usize| {
            names
                .get(number)
                .cloned()
                .ok_or_else(|| format!("target {number} has not been declared"))
        };
        let [left, top, right, bottom] = self.rect.map(finite);
        let has_kind = !is_note || self.kind.is_some();
        Ok(LogEntry {
            frame: self.frame,
            time: self.time,
            viewport: if self.other_window {
                ViewportId(Id::NULL.with("other"))
            } else {
                ViewportId::ROOT
            },
            pointer: read_pointer(&self.pointer)?,
            kind: has_kind
                .then(|| read_named(&EventKind::ALL, "event kind", self.kind.as_deref()))
                .transpose()?,
            is_note,
            target: name(self.target)?,
            detail: self.detail.into(),
            other: self.other.map(name).transpose()?,
            bubbled: self.bubbled.into_iter().map(name).collect::<Result<_, _>>()?,
            pos: Pos2::from(self.pos.map(finite)),
            rect: Rect::from_min_max(Pos2::new(left, top), Pos2::new(right, bottom)),
            modifiers: read_modifiers(&self.held)?,
        })
    }
}

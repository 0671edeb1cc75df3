//! The lines of a recording file, to and from the types in memory.

use std::sync::Arc;

use egui::{Id, Modifiers, Pos2, Rect, ViewportId};
use serde::{Deserialize, Serialize};

use super::{
    LogEntry,
    input_line::InputLine,
    names::{Label, Name},
};
use crate::event::{EventKind, PointerId};

pub(crate) const FORMAT: &str = "egui_pointer recording";
pub(super) const VERSION: u64 = 2;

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
    Target(TargetLine),
    Input(InputLine),
    Event(EntryLine),
    Note(EntryLine),
    /// How many lines lie between the header and this one.
    End {
        lines: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct TargetLine {
    #[serde(default, rename = "type")]
    key_type: String,
    site: String,
    /// For a reader's eyes. The order of the lines decides.
    #[serde(default)]
    number: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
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

pub(super) fn write_modifiers(held: Modifiers) -> Vec<String> {
    MODIFIERS
        .iter()
        .filter(|(_, key)| held | *key == held)
        .map(|(name, _)| (*name).to_owned())
        .collect()
}

pub(super) fn read_modifiers(names: &[String]) -> Result<Modifiers, String> {
    names.iter().try_fold(Modifiers::NONE, |held, name| {
        let key = MODIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        key.map(|(_, key)| held | *key).ok_or_else(|| format!("unknown modifier key {name:?}"))
    })
}

/// The one of `all` whose `Debug` form is `name`.
pub(super) fn read_named<T: std::fmt::Debug + Copy>(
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

pub(super) fn read_pointer(name: &str) -> Result<PointerId, String> {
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
pub(super) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

pub(super) fn finite_time(time: f64) -> f64 {
    if time.is_finite() { time } else { 0.0 }
}

impl TargetLine {
    pub fn of(name: &Name, number: usize, with_name: bool) -> Self {
        let Label { text, shows_key, key_type, site } = name.label().cloned().unwrap_or_default();
        Self { key_type, site, number, name: (with_name && shows_key).then_some(text) }
    }

    pub fn read(self, number: usize) -> Label {
        let Self { key_type, site, name, .. } = self;
        let file = site.rsplit('/').next().unwrap_or_default();
        // Version 1 wrote these in the place of a key, or of a part of one.
        let is_whole = |name: &String| {
            !(name.contains('…')
                || name.contains("<typed>")
                || name.starts_with("id ")
                || name == "(unnamed)")
        };
        Label {
            shows_key: name.as_ref().is_some_and(is_whole),
            text: name.unwrap_or_else(|| format!("#{number} {key_type} at {file}")),
            key_type,
            site,
        }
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

//! The `input` lines of a recording file.

use std::{fmt::Debug, ops::RangeInclusive};

use egui::{Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Action, Pace, Step,
    format::{finite, finite_time, read_modifiers, read_named, read_pointer, write_modifiers},
};
use crate::event::{PointerAction, PointerId};

const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];
const UNITS: [MouseWheelUnit; 3] =
    [MouseWheelUnit::Point, MouseWheelUnit::Line, MouseWheelUnit::Page];
const PHASES: [TouchPhase; 4] =
    [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel];
const SOURCES: [MouseWheelSource; 4] = [
    MouseWheelSource::Unknown,
    MouseWheelSource::Wheel,
    MouseWheelSource::Trackpad,
    MouseWheelSource::Momentum,
];

/// The numbers that a field may hold. egui cannot run a frame with others.
struct Limit(&'static str, RangeInclusive<f32>);

const SCALE: Limit = Limit("`scale`", 0.05..=32.0);
const SCREEN: Limit = Limit("the screen's size", 0.0..=1e9);
const TURN: Limit = Limit("a turn of the wheel", -1e9..=1e9);
const ZOOM: Limit = Limit("`by`", 1e-6..=1e6);
const ANGLE: Limit = Limit("`by`", -1e6..=1e6);
const FRAME_TIME: Limit = Limit("`dt`", 0.0..=3600.0);
const LATEST_TIME: f64 = 1e12;

impl Limit {
    fn write(&self, value: f32) -> f32 {
        finite(value).clamp(*self.1.start(), *self.1.end())
    }

    fn read(&self, value: Option<f32>) -> Result<f32, String> {
        let Self(field, range) = self;
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            format!("{field} must be a number from {} to {}", range.start(), range.end())
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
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
    /// The unit, the phase and the source of a turn of the wheel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wheel: Option<[String; 3]>,
    /// A factor or an angle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dt: Option<f32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    requested: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unfocused: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<String>,
}

impl InputLine {
    pub fn of(step: &Step) -> Self {
        let name = |value: &dyn Debug| format!("{value:?}");
        let plain = Self::default;
        let with_xy = |xy: Vec2| Self { xy: Some([xy.x, xy.y].map(finite)), ..plain() };
        let at = |pos: Pos2| with_xy(pos.to_vec2());
        let turned = |by: Vec2| with_xy(Vec2::new(TURN.write(by.x), TURN.write(by.y)));
        let with_key = |key: Key| Self { which: Some(name(&key)), ..plain() };
        let (action, fields) = match step.action {
            Action::Pointer(pointer, action) => {
                let with_button = |pos, button| Self { which: Some(name(&button)), ..at(pos) };
                let (action, fields) = match action {
                    PointerAction::Move(pos) => ("move", at(pos)),
                    PointerAction::Press(pos, button) => ("press", with_button(pos, button)),
                    PointerAction::Release(pos, button) => ("release", with_button(pos, button)),
                    PointerAction::Scroll(delta) => ("scroll", turned(delta)),
                    PointerAction::Zoom(by) => {
                        ("zoom", Self { by: Some(ZOOM.write(by)), ..plain() })
                    }
                    PointerAction::Rotate(by) => {
                        ("rotate", Self { by: Some(ANGLE.write(by)), ..plain() })
                    }
                    PointerAction::Leave => ("leave", plain()),
                    PointerAction::Cancel => ("cancel", plain()),
                };
                (action, Self { pointer: Some(pointer.to_string()), ..fields })
            }
            Action::Wheel(delta, unit, phase, source) => (
                "wheel",
                Self { wheel: Some([name(&unit), name(&phase), name(&source)]), ..turned(delta) },
            ),
            Action::Key(key) => ("key", with_key(key)),
            Action::KeyDown(key) => ("key_down", with_key(key)),
            Action::KeyUp(key) => ("key_up", with_key(key)),
            Action::FocusLost => ("focus_lost", plain()),
            Action::Frame(Pace { predicted_dt, was_requested, is_focused }) => {
                let dt = Some(FRAME_TIME.write(predicted_dt));
                ("frame", Self { dt, requested: was_requested, unfocused: !is_focused, ..plain() })
            }
            Action::Screen(size, scale) => {
                let xy = Some([size.x, size.y].map(|length| SCREEN.write(length)));
                ("screen", Self { xy, scale: Some(SCALE.write(scale)), ..plain() })
            }
            Action::StartsAt(pointer, pos) => {
                ("starts_at", Self { pointer: Some(pointer.to_string()), ..at(pos) })
            }
        };
        Self {
            frame: step.frame,
            time: finite_time(step.time).clamp(-LATEST_TIME, LATEST_TIME),
            action: action.to_owned(),
            held: write_modifiers(step.modifiers),
            ..fields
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
        let key = || read_named(Key::ALL, "key", self.which.as_deref());
        let wheel = |index: usize| self.wheel.as_ref().map(|words| words[index].as_str());
        let pointer = || read_pointer(self.pointer.as_deref().unwrap_or_default());
        let act = |action| pointer().map(|pointer| Action::Pointer(pointer, action));
        let within = |limit: Limit| {
            Ok::<_, String>(Vec2::new(limit.read(Some(xy()?.x))?, limit.read(Some(xy()?.y))?))
        };
        let action = match self.action.to_ascii_lowercase().as_str() {
            "move" => act(PointerAction::Move(xy()?.to_pos2()))?,
            "press" => act(PointerAction::Press(xy()?.to_pos2(), button()?))?,
            "release" => act(PointerAction::Release(xy()?.to_pos2(), button()?))?,
            "scroll" => act(PointerAction::Scroll(within(TURN)?))?,
            "zoom" => act(PointerAction::Zoom(ZOOM.read(self.by)?))?,
            "rotate" => act(PointerAction::Rotate(ANGLE.read(self.by)?))?,
            "leave" => act(PointerAction::Leave)?,
            "cancel" => act(PointerAction::Cancel)?,
            "wheel" => Action::Wheel(
                within(TURN)?,
                read_named(&UNITS, "unit", wheel(0))?,
                read_named(&PHASES, "phase", wheel(1))?,
                read_named(&SOURCES, "source", wheel(2))?,
            ),
            "key" => Action::Key(key()?),
            "key_down" => Action::KeyDown(key()?),
            "key_up" => Action::KeyUp(key()?),
            "focus_lost" => Action::FocusLost,
            "frame" => Action::Frame(Pace {
                predicted_dt: FRAME_TIME.read(self.dt)?,
                was_requested: self.requested,
                is_focused: !self.unfocused,
            }),
            "mouse_at" => Action::StartsAt(PointerId::Mouse, xy()?.to_pos2()),
            "starts_at" => Action::StartsAt(pointer()?, xy()?.to_pos2()),
            "screen" => Action::Screen(within(SCREEN)?, SCALE.read(self.scale.or(Some(1.0)))?),
            other => return Err(format!("unknown action {other:?}")),
        };
        if self.time.abs() > LATEST_TIME {
            return Err(format!("`time` must be within {LATEST_TIME} seconds of 0"));
        }
        Ok(Step {
            frame: self.frame,
            time: self.time,
            action,
            modifiers: read_modifiers(&self.held)?,
        })
    }
}

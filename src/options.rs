//! The numbers and keys that an app may tune.

use egui::{Frame, Key, KeyboardShortcut, Modifiers};

/// The settings of one context. Change them with
/// [`ContextExt::pointer_options_mut`](crate::ContextExt::pointer_options_mut).
///
/// The drag threshold, the delay of a double click and the time of a long press are egui's own, in
/// [`egui::InputOptions`].
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let ctx = egui::Context::default();
/// // Space is "play" in this app, so M lifts and drops instead.
/// ctx.pointer_options_mut(|options| {
///     options.lift_keys = vec![egui::KeyboardShortcut::new(egui::Modifiers::NONE, egui::Key::M)];
///     options.drop_keys = vec![egui::Key::M, egui::Key::Enter];
/// });
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerOptions {
    /// The time for which a finger must rest in a scroll area before it may drag, in seconds. The
    /// default is 0.25.
    pub hold_time: f64,
    /// The time for which a drag must rest on a closed folder or a zone to open it, in seconds. The
    /// default is 0.5.
    pub folder_delay: f64,
    /// The way in which drags scroll areas and pan canvases, unless a source or an area has its own
    /// setting.
    pub auto_scroll: AutoScroll,
    /// The keys that lift the focused target. The default is Space. With none, the keyboard drags
    /// nothing.
    pub lift_keys: Vec<KeyboardShortcut>,
    /// The keys that drop what the keyboard has lifted, whatever modifiers are held. The default is
    /// Space and Enter.
    pub drop_keys: Vec<Key>,
    /// The frame that is painted behind the preview of a drag. With `None`, the default, it looks
    /// like a popup.
    ///
    /// [`Frame::NONE`] paints nothing. A [custom preview](crate::TargetResponse::preview) has no
    /// frame.
    pub preview_frame: Option<Frame>,
    /// The opacity of the preview of a drag, from 0 to 1. The default is 1.
    pub preview_opacity: f32,
}

impl Default for PointerOptions {
    fn default() -> Self {
        Self {
            hold_time: 0.25,
            folder_delay: 0.5,
            auto_scroll: AutoScroll::DEFAULT,
            lift_keys: vec![KeyboardShortcut::new(Modifiers::NONE, Key::Space)],
            drop_keys: vec![Key::Space, Key::Enter],
            preview_frame: None,
            preview_opacity: 1.0,
        }
    }
}

/// The settings by which a drag that is held near an edge scrolls a `ScrollArea`, or pans a canvas.
///
/// | To set it for | Use |
/// |---|---|
/// | the context | [`PointerOptions::auto_scroll`] |
/// | the drags of one source | [`Target::auto_scroll`](crate::Target::auto_scroll), [`List::auto_scroll`](crate::List::auto_scroll) |
/// | one area or canvas | [`ContextExt::set_auto_scroll`](crate::ContextExt::set_auto_scroll) |
///
/// An area's setting overrides a source's, and a source's overrides the context's. The exception is
/// a source with [`Self::OFF`], which scrolls no area at all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AutoScroll {
    /// The width of the strip along each edge of a scroll area in which a drag scrolls it, in
    /// window points. The default is 48.
    ///
    /// The strip is never wider than a fifth of its area.
    pub band: f32,
    /// The width of that strip in a canvas that asks for its
    /// [`edge_pan`](crate::ResponseExt::edge_pan). The default is 24.
    pub canvas_band: f32,
    /// The speed at the very edge, in window points a second. The default is 900.
    ///
    /// The speed is zero at the inner side of the strip. Past the edge, it grows to three times
    /// this value.
    pub speed: f32,
}

impl AutoScroll {
    const DEFAULT: Self = Self { band: 48.0, canvas_band: 24.0, speed: 900.0 };
    /// The setting with which nothing scrolls.
    pub const OFF: Self = Self::DEFAULT.with_speed(0.0);

    /// Returns the setting with [`band`](Self::band) and [`canvas_band`](Self::canvas_band) both
    /// set to `points`.
    #[must_use]
    pub const fn with_band(self, points: f32) -> Self {
        Self { band: points, canvas_band: points, ..self }
    }

    /// Returns the setting with this speed at the edge, in points a second.
    #[must_use]
    pub const fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    pub(crate) fn is_on(self) -> bool {
        self.speed > 0.0 && self.speed.is_finite()
    }
}

impl Default for AutoScroll {
    fn default() -> Self {
        Self::DEFAULT
    }
}

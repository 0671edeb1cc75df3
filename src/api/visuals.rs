//! Colours that fade between a target's states.

use egui::{Stroke, Ui, Visuals, lerp, style::WidgetVisuals};

use super::TargetResponse;
use crate::{features::fades::Blend, machine::StateFlags, runtime::plugin};

impl TargetResponse {
    /// Returns colours for the target's state, from the style of `ui`. They fade from one state to
    /// the next over egui's `animation_time`.
    ///
    /// The colours show whether the target is hovered, pressed, selected or disabled. For a drop
    /// zone they also show whether it would accept the dragged payload, is about to get it, or
    /// refuses it.
    pub fn visuals(&self, ui: &Ui) -> WidgetVisuals {
        let is_enabled = !self.state.flags.contains(StateFlags::DISABLED);
        let goal = [
            self.hovered_within() && is_enabled,
            self.pressed() || self.dragged(),
            self.selected() || self.is_drop_target(),
            self.would_accept(),
            self.refused(),
            !is_enabled,
        ]
        .map(f32::from);
        let duration = ui.style().animation_time;
        let blend = plugin::with_pass(ui, |pass| pass.fades.step(self.id, goal, duration));
        let blend = blend.unwrap_or(goal);
        if blend != goal {
            ui.request_repaint();
        }
        blended(ui.visuals(), blend)
    }
}

fn blended(
    visuals: &Visuals,
    [hovered, pressed, selected, invited, refused, disabled]: Blend,
) -> WidgetVisuals {
    let (widgets, selection) = (&visuals.widgets, &visuals.selection);
    let outlined = |look, color| WidgetVisuals { bg_stroke: Stroke::new(1.5, color), ..look };
    let filled = |look, fill| WidgetVisuals { bg_fill: fill, weak_bg_fill: fill, ..look };

    let mut look = mix(widgets.inactive, widgets.hovered, hovered);
    look = mix(look, widgets.active, pressed);
    look = mix(look, outlined(look, selection.stroke.color), invited);
    look = mix(
        look,
        WidgetVisuals {
            fg_stroke: selection.stroke,
            bg_stroke: Stroke::new(2.5, selection.stroke.color),
            ..filled(look, selection.bg_fill)
        },
        selected,
    );
    look = mix(
        look,
        outlined(
            filled(look, look.bg_fill.lerp_to_gamma(visuals.error_fg_color, 0.2)),
            visuals.error_fg_color,
        ),
        refused,
    );
    let dimmed = Stroke::new(look.fg_stroke.width, visuals.disable(look.fg_stroke.color));
    mix(
        look,
        WidgetVisuals { fg_stroke: dimmed, ..filled(look, visuals.disable(look.bg_fill)) },
        disabled,
    )
}

fn mix(from: WidgetVisuals, to: WidgetVisuals, t: f32) -> WidgetVisuals {
    let stroke = |from: Stroke, to: Stroke| {
        Stroke::new(lerp(from.width..=to.width, t), from.color.lerp_to_gamma(to.color, t))
    };
    WidgetVisuals {
        bg_fill: from.bg_fill.lerp_to_gamma(to.bg_fill, t),
        weak_bg_fill: from.weak_bg_fill.lerp_to_gamma(to.weak_bg_fill, t),
        bg_stroke: stroke(from.bg_stroke, to.bg_stroke),
        fg_stroke: stroke(from.fg_stroke, to.fg_stroke),
        expansion: lerp(from.expansion..=to.expansion, t),
        corner_radius: from.corner_radius,
    }
}

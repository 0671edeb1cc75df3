//! Tells selectable labels from controls that sense the same.
//!
//! A label on a target is only text, and the target gets a press on it. A knob gets the press
//! itself.

use egui::{Context, Id, IdSet, Role, Sense, WidgetRect, text_selection::LabelSelectionState};

use super::WhichPass;

/// What a selectable label senses until a touch screen is known. Afterwards it senses clicks alone.
const LABEL: Sense = Sense::CLICK.union(Sense::DRAG);

/// Whether a label can have this sense, if nothing has made it focusable.
pub(crate) fn is_label_sense(sense: Sense, has_touch_screen: bool) -> bool {
    sense == LABEL || has_touch_screen && sense == Sense::CLICK
}

/// What is known about the widgets of one window's last pass.
#[derive(Default)]
pub(crate) struct Labels {
    /// The labels that can take focus, as all can with egui's `screen_reader` option.
    focusable: IdSet,
    /// The last widget that sensed what a label does, and showed at a press that it is none.
    control: Option<Id>,
}

impl Labels {
    pub fn contains(&self, widget: &WidgetRect, has_touch_screen: bool) -> bool {
        self.focusable.contains(&widget.id)
            && is_label_sense(widget.sense - Sense::FOCUSABLE, has_touch_screen)
            || is_label_sense(widget.sense, has_touch_screen) && self.control != Some(widget.id)
    }

    /// Finds the focusable labels at the end of a pass. `more` are those that the layer has made
    /// so.
    pub fn find_focusable(&mut self, ctx: &Context, more: impl Iterator<Item = Id>) {
        self.focusable.clear();
        self.focusable.extend(more);
        if ctx.options(|options| options.screen_reader) {
            ctx.viewport(|state| {
                let nodes = state.this_pass.accesskit_state.iter().flat_map(|tree| &tree.nodes);
                self.focusable.extend(
                    nodes.filter(|(_, node)| node.role() == Role::Label).map(|(id, _)| *id),
                );
            });
        }
    }

    /// Learns what the widget in doubt is, at the end of the pass of its press. Returns whether
    /// that is news.
    pub fn learn_from_press(&mut self, ctx: &Context, pass: WhichPass) -> bool {
        let Some(id) = pressed_in_doubt(ctx) else { return false };
        let is_label = if ctx.input(egui::InputState::has_touch_screen) {
            ctx.viewport(|state| {
                pass.widgets(state).get(id).is_none_or(|widget| !widget.sense.senses_drag())
            })
        } else {
            // A press on a label begins a selection, and a press elsewhere ends it.
            ctx.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true)
        };
        let was_label = self.control != Some(id);
        if is_label != was_label {
            self.control = (!is_label).then_some(id);
        }
        is_label != was_label
    }
}

/// The widget that egui gives this pass's press to, if only that press can show whether it is a
/// label.
pub(crate) fn pressed_in_doubt(ctx: &Context) -> Option<Id> {
    ctx.viewport(|state| {
        state
            .hits
            .drag
            .filter(|widget| widget.sense == LABEL && state.input.pointer.any_pressed())
            .map(|widget| widget.id)
    })
}

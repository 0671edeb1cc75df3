//! Decides which targets under a press lie on top of the egui widgets that want it too.

use super::{Flags, Node, Probe};
use crate::egui_internals::{
    WidgetRecord, ancestors,
    rivals::{Rival, Rivals},
};

/// How much of a path is left to the layer. Targets further out lie beneath a widget that wants the
/// press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PressShare {
    /// How many targets, from the hit outward, may be clicked.
    pub clickable: usize,
    /// How many targets may be dragged.
    pub draggable: usize,
    /// Whether the press is on a control, such as a toolbar button, and not on a background.
    pub on_control: bool,
    /// Whether egui drags a widget with the press unless a target takes it, as when a `Scene` pans.
    pub egui_drags: bool,
}

impl PressShare {
    /// The share where egui wants nothing.
    pub const ALL: Self =
        Self { clickable: usize::MAX, draggable: usize::MAX, on_control: false, egui_drags: false };

    pub fn of<R: WidgetRecord>(probe: &mut Probe<'_, R>, path: &[Node], rivals: &Rivals) -> Self {
        // The first widget of a layer is its background, as in a `Scene`.
        let is_control = |rival: Rival| {
            rival.is_scroll_bar
                || rival.widget.sense.is_focusable()
                    && rival.order > 0
                    && !probe.list.is_canvas(rival.widget.id)
        };
        let on_control = rivals.click.is_some_and(is_control);
        let on_handle = path.iter().any(|node| node.senses(Flags::HANDLE));
        let picked = rivals.picked.filter(|picked| picked.is_under || !on_handle);
        let yields = |node: &Node| {
            picked.is_some_and(|picked| {
                is_hard_to_hit(&picked, node) && !is_made_of(probe, node, &picked)
            })
        };
        let left_by_picked = path.iter().position(yields).unwrap_or(usize::MAX);
        Self {
            clickable: count_above(probe, path, rivals.click),
            draggable: count_above(probe, path, rivals.drag).min(left_by_picked),
            on_control,
            egui_drags: picked.is_some() || rivals.drag.is_some() && !rivals.label_takes_drag,
        }
    }

    /// Whether a target gets a click on `path` which egui would give to a widget beneath that
    /// target too.
    pub fn shares_click<R: WidgetRecord>(
        probe: &mut Probe<'_, R>,
        path: &[Node],
        rivals: &Rivals,
    ) -> bool {
        let rival = rivals
            .click
            .filter(|rival| rival.widget.sense.senses_click() && !rivals.label_takes_click);
        let owner = path.iter().position(|node| node.senses(Flags::CLICK | Flags::LONG_PRESS));
        rival.zip(owner).is_some_and(|(rival, owner)| {
            owner < count_above(probe, path, Some(rival))
                && !path[..=owner].iter().any(|node| is_made_of(probe, node, &rival))
        })
    }
}

/// Whether egui lets the rival win over a widget in the place of `node`, whichever is on top. It
/// does so for one that is picked from a distance, and for a thin one that reaches out, as a resize
/// handle does.
fn is_hard_to_hit(rival: &Rival, node: &Node) -> bool {
    let rect = rival.widget.interact_rect;
    !rival.is_under
        || !node.rect.contains_rect(rect)
            && rect.size().min_elem() <= 0.5 * node.rect.size().min_elem()
}

/// Whether the rival is one of the widgets that the target was made from.
fn is_made_of<R: WidgetRecord>(probe: &Probe<'_, R>, node: &Node, rival: &Rival) -> bool {
    !node.flags.contains(Flags::AROUND_LATER)
        && !node.place.is_shape()
        && probe.list.anchor(node.place).layer == rival.widget.layer_id
        && probe.record.read(|widgets| {
            probe.list.span(widgets, node.place).includes(&rival.widget, rival.order)
        })
}

/// Whether the rival is a control that came with the shape's canvas and lies on it, as a plot's
/// legend does.
fn lies_on_canvas_of<R: WidgetRecord>(probe: &Probe<'_, R>, shape: &Node, rival: &Rival) -> bool {
    let canvas = probe.list.anchor(shape.place).widget;
    probe.record.read(|widgets| {
        let is_earlier = widgets
            .order(canvas)
            .is_some_and(|(layer, order)| layer == rival.widget.layer_id && order < rival.order);
        is_earlier
            && rival.widget.sense == egui::Sense::click()
            && widgets.get(canvas).is_some_and(|canvas| {
                canvas.sense.senses_click() && canvas.parent_id != rival.widget.parent_id
            })
            && ancestors(widgets, &rival.widget).all(|ui| ui.id != canvas)
    })
}

/// How many targets from the start of `path` are on top of the rival, or are made of it.
fn count_above<R: WidgetRecord>(
    probe: &mut Probe<'_, R>,
    path: &[Node],
    rival: Option<Rival>,
) -> usize {
    let Some(rival) = rival else { return usize::MAX };
    let is_above = |node: &&Node| {
        let rank = probe.paint_rank(node.place);
        let is_later = (rank.layer, rank.widget) >= (rival.layer, rival.order);
        is_later && !(node.place.is_shape() && lies_on_canvas_of(probe, node, &rival))
            || is_made_of(probe, node, &rival)
    };
    path.iter().take_while(is_above).count()
}

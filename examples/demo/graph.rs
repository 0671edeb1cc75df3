//! Nodes in a `Scene`, with wires between typed ports.

use egui::{
    Align2, Color32, FontId, Id, Painter, Pos2, Rect, Scene, Stroke, StrokeKind, Ui, Vec2,
    epaint::CubicBezierShape, pos2, vec2,
};
use egui_pointer::{RubberBand, Selection, Shapes, prelude::*};

use crate::{Page, look, report::Report};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Number,
    Color,
}

impl Kind {
    fn color(self) -> Color32 {
        look::tint(if self == Self::Number { 0.58 } else { 0.07 })
    }
}

struct Node {
    name: &'static str,
    pos: Pos2,
    inputs: &'static [(&'static str, Kind)],
    output: Option<Kind>,
}

impl Node {
    fn rect(&self) -> Rect {
        Rect::from_min_size(self.pos, vec2(120.0, 36.0 + 22.0 * self.inputs.len().max(1) as f32))
    }

    fn input(&self, index: usize) -> Pos2 {
        self.pos + vec2(0.0, 42.0 + 22.0 * index as f32)
    }

    fn outlet(&self) -> Pos2 {
        self.pos + vec2(120.0, 42.0)
    }
}

/// The payload of a wire that is being drawn: the node that it comes from.
struct Plug(usize, Kind);

pub struct Graph {
    view: Rect,
    nodes: Vec<Node>,
    /// From a node to an input of another.
    wires: Vec<(usize, (usize, usize))>,
    selection: Selection<Id>,
    snaps: bool,
}

impl Default for Graph {
    fn default() -> Self {
        let node = |name, x, y, inputs, output| Node { name, pos: pos2(x, y), inputs, output };
        let nodes = vec![
            node("Time", 20.0, 60.0, &[], Some(Kind::Number)),
            node("Wave", 200.0, 80.0, &[("phase", Kind::Number)], Some(Kind::Number)),
            node("Sunset", 60.0, 220.0, &[], Some(Kind::Color)),
            node("Ocean", 100.0, 340.0, &[], Some(Kind::Color)),
            node(
                "Mix",
                360.0,
                200.0,
                &[("amount", Kind::Number), ("from", Kind::Color), ("to", Kind::Color)],
                Some(Kind::Color),
            ),
            node("Screen", 540.0, 360.0, &[("colour", Kind::Color)], None),
        ];
        let view = Rect::from_min_size(Pos2::ZERO, vec2(690.0, 520.0));
        Self {
            view,
            nodes,
            wires: vec![(0, (1, 0)), (1, (4, 0)), (2, (4, 1))],
            selection: Selection::default(),
            snaps: false,
        }
    }
}

fn wire(painter: &Painter, from: Pos2, to: Pos2, kind: Kind) {
    let bend = vec2(((to.x - from.x).abs() / 2.0).max(30.0), 0.0);
    painter.add(CubicBezierShape::from_points_stroke(
        [from, from + bend, to - bend, to],
        false,
        Color32::TRANSPARENT,
        (2.5, kind.color()),
    ));
}

impl Graph {
    fn canvas(&mut self, ui: &mut Ui) {
        // With Shift held, a drag of the background draws a rubber band instead of panning.
        let (canvas, painter) = (
            ui.interact(ui.clip_rect(), Id::unique("graph"), egui::Sense::hover()),
            ui.painter().clone(),
        );
        let background = Target::new("graph").focusable(false).click();
        let draws_band = ui.input(|input| input.modifiers.shift)
            || ui.target_response(background.id()).dragged();
        let background = canvas.track(if draws_band { background.movable() } else { background });
        if background.clicked() {
            self.selection.set([]);
        }
        // Before anything is painted, so that wires and selected nodes do not lag behind.
        let ids: Vec<Id> =
            self.nodes.iter().map(|node| Target::id_of(("node", node.name))).collect();
        for &dragged in &ids {
            let delta = ui.target_response(dragged).drag_delta();
            for (node, id) in self.nodes.iter_mut().zip(&ids) {
                if *id == dragged
                    || self.selection.contains(&dragged) && self.selection.contains(id)
                {
                    node.pos += delta;
                }
            }
        }
        for &(from, (to, input)) in &self.wires {
            wire(
                &painter,
                self.nodes[from].outlet(),
                self.nodes[to].input(input),
                self.nodes[to].inputs[input].1,
            );
        }
        let mut shapes = canvas.track_shapes();
        for index in 0..self.nodes.len() {
            self.body(ui, &mut shapes, index);
            self.ports(ui, &mut shapes, index);
        }
        if let Some(band) = RubberBand::show(&painter, &background) {
            self.selection.sweep(&band, band.hits(ui));
        }
    }

    fn body(&mut self, ui: &Ui, shapes: &mut Shapes, index: usize) {
        let (node, visuals) = (&self.nodes[index], ui.visuals());
        let target = Target::new(("node", node.name))
            .rounded_rect(node.rect(), 6.0)
            .click()
            .movable()
            .focusable(true)
            .label(node.name);
        let body =
            shapes.add(target.snap(Pos2::ZERO, Vec2::splat(if self.snaps { 20.0 } else { 0.0 })));
        if let Some(click) = body.own(EventKind::Click).next() {
            self.selection.click(body.id, click.modifiers);
        }
        let outline = match body.visuals(ui).bg_stroke {
            _ if self.selection.contains(&body.id) => {
                Stroke::new(2.0, visuals.selection.stroke.color)
            }
            stroke if stroke.width > 0.5 => stroke,
            _ => visuals.window_stroke,
        };
        ui.painter().rect(node.rect(), 6, look::card(ui).fill, outline, StrokeKind::Inside);
        ui.painter().text(
            node.pos + vec2(10.0, 8.0),
            Align2::LEFT_TOP,
            node.name,
            FontId::proportional(14.0),
            visuals.strong_text_color(),
        );
    }

    fn ports(&mut self, ui: &Ui, shapes: &mut Shapes, index: usize) {
        let (node, painter) = (&self.nodes[index], ui.painter());
        let port = |name, pos| Target::new((node.name, name)).circle(pos, 6.0).margin(6.0);
        for (number, &(name, kind)) in node.inputs.iter().enumerate() {
            let pos = node.input(number);
            let input = shapes
                .add(port(name, pos).click())
                .accept_if(|plug: &Plug| plug.1 == kind && plug.0 != index);
            let plugged = input.dropped::<Plug>().map(|drop| (drop.payload.0, (index, number)));
            if plugged.is_some() || input.clicked() {
                self.wires.retain(|(_, end)| *end != (index, number));
                self.wires.extend(plugged);
            }
            let radius = if input.is_drop_target() { 9.0 } else { 6.0 };
            painter.circle(pos, radius, kind.color(), input.visuals(ui).bg_stroke);
            painter.text(
                pos + vec2(13.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(12.0),
                ui.visuals().text_color(),
            );
        }
        if let Some(kind) = node.output {
            let outlet = shapes.add(
                port("out", node.outlet())
                    .drag(|| Plug(index, kind))
                    .focusable(true)
                    .label("Output"),
            );
            if let Some(drag) = outlet.drag() {
                wire(
                    painter,
                    node.outlet(),
                    drag.source_rect.min + drag.grab_offset + drag.total,
                    kind,
                );
            }
            painter.circle(node.outlet(), 6.0, kind.color(), outlet.visuals(ui).bg_stroke);
        }
    }
}

impl Page for Graph {
    fn title(&self) -> &'static str {
        "Graph"
    }

    fn hint(&self) -> &'static str {
        "Drag a wire to an input of its colour, and click an input to unplug it. Shift-drag selects; Ctrl and the wheel zoom."
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Report) {
        ui.checkbox(&mut self.snaps, "Snap nodes to a grid");
        ui.add_space(4.0);
        let mut view = self.view;
        let well = look::well(ui).inner_margin(0).show(ui, |ui| {
            Scene::new().zoom_range(0.3..=3.0).show(ui, &mut view, |ui| self.canvas(ui))
        });
        self.view = view.translate(well.inner.response.edge_pan());
    }
}

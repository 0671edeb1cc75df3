//! Nodes in a `Scene`, with wires between typed ports.

use egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Scene, Shape, Stroke, StrokeKind, Ui, Vec2,
    epaint::CubicBezierShape, pos2, vec2,
};
use egui_pointer::{Resize, RubberBand, Selection, Shapes, Snap, prelude::*};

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

#[derive(Clone, PartialEq)]
struct Node {
    name: &'static str,
    rect: Rect,
    inputs: &'static [(&'static str, Kind)],
    output: Option<Kind>,
}

impl Node {
    fn least_size(inputs: usize) -> Vec2 {
        vec2(120.0, 36.0 + 22.0 * inputs.max(1) as f32)
    }

    fn input(&self, index: usize) -> Pos2 {
        self.rect.min + vec2(0.0, 42.0 + 22.0 * index as f32)
    }

    fn outlet(&self) -> Pos2 {
        self.rect.right_top() + vec2(0.0, 42.0)
    }
}

/// The payload of a wire that is being drawn: the node that it comes from.
struct Plug(usize, Kind);

#[derive(Clone, PartialEq)]
struct Patch {
    nodes: Vec<Node>,
    /// Each wire goes from a node to an input of another.
    wires: Vec<(usize, (usize, usize))>,
}

pub struct Graph {
    view: Rect,
    patch: Patch,
    history: look::History<Patch>,
    selection: Selection<usize>,
    /// Whether a drag of the background draws a lasso, as it does with Shift, instead of panning.
    draws_lasso: bool,
}

impl Default for Graph {
    fn default() -> Self {
        let node = |name, x, y, inputs: &'static [_], output| Node {
            name,
            rect: Rect::from_min_size(pos2(x, y), Node::least_size(inputs.len())),
            inputs,
            output,
        };
        let nodes = vec![
            node("Time", 0.0, 0.0, &[], Some(Kind::Number)),
            node("Wave", 155.0, 40.0, &[("phase", Kind::Number)], Some(Kind::Number)),
            node("Sunset", 0.0, 200.0, &[], Some(Kind::Color)),
            node("Ocean", 20.0, 330.0, &[], Some(Kind::Color)),
            node(
                "Mix",
                310.0,
                190.0,
                &[("amount", Kind::Number), ("from", Kind::Color), ("to", Kind::Color)],
                Some(Kind::Color),
            ),
            node("Screen", 340.0, 370.0, &[("colour", Kind::Color)], None),
        ];
        let patch = Patch { nodes, wires: vec![(0, (1, 0)), (1, (4, 0)), (2, (4, 1))] };
        Self {
            view: patch.bounds(),
            patch,
            history: look::History::default(),
            selection: Selection::default(),
            draws_lasso: false,
        }
    }
}

impl Patch {
    fn bounds(&self) -> Rect {
        self.nodes.iter().fold(Rect::NOTHING, |all, node| all | node.rect).expand(24.0)
    }

    /// The lines of the nodes that stay where they are.
    fn snap(&self, ui: &Ui, moves: impl Fn(usize) -> bool) -> Snap {
        Snap::new(ui).to_rects(
            (0..self.nodes.len())
                .filter(|index| !moves(*index))
                .map(|index| self.nodes[index].rect),
        )
    }
}

fn wire(from: Pos2, to: Pos2, kind: Kind) -> Shape {
    let bend = vec2(((to.x - from.x).abs() / 2.0).max(30.0), 0.0);
    Shape::from(CubicBezierShape::from_points_stroke(
        [from, from + bend, to - bend, to],
        false,
        Color32::TRANSPARENT,
        (2.5, kind.color()),
    ))
}

impl Graph {
    fn canvas(&mut self, ui: &mut Ui) {
        let canvas = ui.interact(ui.clip_rect(), Id::unique("graph"), egui::Sense::hover());
        let draws_lasso = self.draws_lasso
            || ui.input(|input| input.modifiers.shift)
            || ui.target_response(Target::id_of("graph")).dragged();
        let background =
            canvas.track(Target::new("graph").focusable(false).click().movable_if(draws_lasso));
        if background.clicked() {
            self.selection.set([]);
        }
        // The wires lie beneath the nodes, but are known only once those have moved.
        let wires = ui.painter().add(Shape::Noop);
        let mut shapes = canvas.track_shapes();
        for index in 0..self.patch.nodes.len() {
            self.body(ui, &mut shapes, index);
        }
        for index in 0..self.patch.nodes.len() {
            self.paint_body(ui, index);
            self.ports(ui, &mut shapes, index);
        }
        let nodes = &self.patch.nodes;
        let shape = |&(from, (to, input)): &(usize, (usize, usize))| {
            wire(nodes[from].outlet(), nodes[to].input(input), nodes[to].inputs[input].1)
        };
        ui.painter().set(wires, self.patch.wires.iter().map(shape).collect::<Vec<_>>());
        if let Some(lasso) = RubberBand::show_lasso(ui.painter(), &background) {
            self.selection
                .sweep(&lasso, lasso.touched_rects(ui, nodes.iter().map(|node| node.rect)));
        }
    }

    fn body(&mut self, ui: &Ui, shapes: &mut Shapes, index: usize) {
        let Node { name, rect, inputs, .. } = self.patch.nodes[index];
        let body = shapes.add(
            Target::new(("node", name))
                .rounded_rect(rect, 6.0)
                .click()
                .movable()
                .focusable(true)
                .label(name),
        );
        if let Some(click) = body.own(EventKind::Click).next() {
            self.selection.click(index, click.modifiers);
        }
        let moves = |other| {
            other == index || self.selection.contains(&index) && self.selection.contains(&other)
        };
        body.edit(ui, &mut self.patch, |patch, gesture| {
            let group = || (0..).zip(&patch.nodes).filter(|(other, _)| moves(*other));
            let snapped = patch
                .snap(ui, moves)
                .moved(group().fold(Rect::NOTHING, |all, (_, node)| all | node.rect), gesture);
            snapped.paint_guides(ui.painter());
            for (_, node) in (0..).zip(&mut patch.nodes).filter(|(other, _)| moves(*other)) {
                node.rect = node.rect.translate(snapped.offset);
            }
        });
        let resize = Resize::new(&body)
            .grips(&[Align2::RIGHT_BOTTOM])
            .min_size(Node::least_size(inputs.len()));
        let grips =
            shapes.add_grips(resize.snap_to(|| self.patch.snap(ui, |other| other == index)));
        grips.paint_guides(ui.painter());
        grips.edit(ui, &mut self.patch.nodes[index].rect, |rect, new| *rect = new);
    }

    fn paint_body(&self, ui: &Ui, index: usize) {
        let (Node { name, rect, .. }, visuals, painter) =
            (&self.patch.nodes[index], ui.visuals(), ui.painter());
        let outline = match ui.target_response(Target::id_of(("node", *name))).visuals(ui).bg_stroke
        {
            _ if self.selection.contains(&index) => {
                Stroke::new(2.0, visuals.selection.stroke.color)
            }
            stroke if stroke.width > 0.5 => stroke,
            _ => visuals.window_stroke,
        };
        painter.rect(*rect, 6, look::card(ui).fill, outline, StrokeKind::Inside);
        painter.text(
            rect.min + vec2(10.0, 8.0),
            Align2::LEFT_TOP,
            name,
            FontId::proportional(14.0),
            visuals.strong_text_color(),
        );
        painter.line_segment(
            [rect.max - vec2(10.0, 4.0), rect.max - vec2(4.0, 10.0)],
            (1.0, visuals.weak_text_color()),
        );
    }

    fn ports(&mut self, ui: &Ui, shapes: &mut Shapes, index: usize) {
        let (node, painter) = (&self.patch.nodes[index], ui.painter());
        let port = |name, pos| Target::new((node.name, name)).circle(pos, 6.0).margin(6.0);
        for (number, &(name, kind)) in node.inputs.iter().enumerate() {
            let pos = node.input(number);
            let input = shapes.add(port(name, pos).click());
            input.on_hover_text(ui, format!("Takes a {kind:?}. A click unplugs it."));
            let plugged = input
                .take_if(|plug: &Plug| plug.1 == kind && plug.0 != index)
                .map(|drop| (drop.payload.0, (index, number)));
            if plugged.is_some() || input.clicked() {
                self.patch.wires.retain(|(_, end)| *end != (index, number));
                self.patch.wires.extend(plugged);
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
                painter.add(wire(node.outlet(), drag.rect.min + drag.grab_offset, kind));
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
        "Drag a wire to an input of its colour. Nodes snap, and resize by their corner. A pinch or Ctrl and the wheel zoom."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        ui.horizontal_wrapped(|ui| {
            self.history.button(ui, &mut self.patch);
            if ui.button("Reset the view").clicked() {
                self.view = self.patch.bounds();
            }
            ui.checkbox(&mut self.draws_lasso, "Lasso (or hold Shift)");
        });
        ui.add_space(4.0);
        let mut view = self.view;
        let well = look::well(ui).inner_margin(0).show(ui, |ui| {
            Scene::new().zoom_range(0.2..=3.0).show(ui, &mut view, |ui| self.canvas(ui))
        });
        self.view = view.translate(well.inner.response.edge_pan());
        self.history.follow(ui, &self.patch);
        report.target(ui, "Wave", Target::id_of(("node", "Wave")));
        report.target(ui, "Mix", Target::id_of(("node", "Mix")));
        report.fact("view width", || self.view.width().round());
        report.fact("nodes", || format!("{:?}", self.patch.bounds()));
    }
}

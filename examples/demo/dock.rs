//! Tabs that reorder, move between panes, split them and tear off.

use std::collections::BTreeMap;

use egui::{Align2, CursorIcon, Pos2, Rect, Sense, Ui, UiBuilder, vec2};
use egui_pointer::{Edit, Slot, prelude::*};

use crate::{Page, look, report::Report};

type Tab = &'static str;
type Tabs = Sortable<Tab, u32>;

/// The payload of a swatch: its hue.
struct Hue(f32);

#[derive(Clone, PartialEq)]
enum Layout {
    Pane(u32),
    /// The axis along which the two halves lie, and the first one's share of it.
    Split(usize, f32, Box<[Layout; 2]>),
}

impl Layout {
    /// Puts the pane `new` at one side of the pane `old`.
    fn split(&mut self, old: u32, new: u32, side: Align2) {
        match self {
            Self::Pane(pane) if *pane == old => {
                let axis = usize::from(side.x() == egui::Align::Center);
                let panes = if side[axis] == egui::Align::Min { [new, old] } else { [old, new] };
                *self = Self::Split(axis, 0.5, Box::new(panes.map(Self::Pane)));
            }
            Self::Pane(_) => {}
            Self::Split(_, _, halves) => {
                halves.iter_mut().for_each(|half| half.split(old, new, side));
            }
        }
    }

    /// The layout without the panes that have no tabs, if anything is left of it.
    fn pruned(self, tabs: &BTreeMap<u32, Vec<Tab>>) -> Option<Self> {
        match self {
            Self::Pane(pane) => (!tabs[&pane].is_empty()).then_some(self),
            Self::Split(axis, share, halves) => match halves.map(|half| half.pruned(tabs)) {
                [Some(a), Some(b)] => Some(Self::Split(axis, share, Box::new([a, b]))),
                [a, b] => a.or(b),
            },
        }
    }
}

#[derive(Clone, PartialEq)]
struct Workspace {
    layout: Layout,
    floating: Vec<(u32, Pos2)>,
    tabs: BTreeMap<u32, Vec<Tab>>,
    hues: BTreeMap<Tab, f32>,
}

pub struct Dock {
    workspace: Workspace,
    history: look::History<Workspace>,
    /// The tabs in the order in which they were last shown. A pane shows the latest of its own.
    recent: Vec<Tab>,
    /// The pane that a drop has split in this pass, the new pane, and its side.
    split: Option<(u32, u32, Align2)>,
}

impl Default for Dock {
    fn default() -> Self {
        let right = Layout::Split(1, 0.6, Box::new([1, 2].map(Layout::Pane)));
        let tabs = BTreeMap::from([
            (0, vec!["Files", "Search"]),
            (1, vec!["Scene", "Code", "Notes"]),
            (2, vec!["Log"]),
        ]);
        let hues = tabs
            .values()
            .flatten()
            .zip(0..)
            .map(|(tab, n)| (*tab, (0.55 + 0.382 * n as f32).fract()))
            .collect();
        let layout = Layout::Split(0, 0.4, Box::new([Layout::Pane(0), right]));
        Self {
            workspace: Workspace { layout, floating: Vec::new(), tabs, hues },
            history: look::History::default(),
            recent: Vec::new(),
            split: None,
        }
    }
}

impl Workspace {
    /// Moves dragged tabs to the end of a pane, which is made if it is new.
    fn move_tabs(&mut self, items: &DraggedItems<Tab, u32>, pane: u32) {
        self.tabs.entry(pane).or_default();
        let tabs = items.removal().apply(&mut self.tabs).map(Edit::into_items).unwrap_or_default();
        Slot::end_of(pane).insertion(tabs).apply(&mut self.tabs).ok();
    }
}

impl Dock {
    fn layout(&mut self, ui: &mut Ui, group: &Tabs, layout: &mut Layout, rect: Rect, path: u64) {
        let Layout::Split(axis, share, halves) = layout else {
            if let Layout::Pane(pane) = *layout {
                self.pane(
                    &mut ui.new_child(UiBuilder::new().id_salt(pane).max_rect(rect.shrink(3.0))),
                    group,
                    pane,
                    true,
                );
            }
            return;
        };
        let (axis, mut rects) = (*axis, [rect; 2]);
        let middle = rect.min[axis] + *share * rect.size()[axis];
        (rects[0].max[axis], rects[1].min[axis]) = (middle, middle);
        for ((half, rect), side) in halves.iter_mut().zip(rects).zip(0..) {
            self.layout(ui, group, half, rect, 2 * path + side);
        }
        let cursor = [CursorIcon::ResizeColumn, CursorIcon::ResizeRow][axis];
        let splitter = Target::new(("splitter", path))
            .movable()
            .margin(3.0)
            .touch_margin(10.0)
            .cursor(cursor)
            .label("Splitter");
        let splitter = ui
            .allocate_rect((rects[0].intersect(rects[1])).expand(1.0), Sense::hover())
            .track(splitter);
        splitter.edit(ui, share, |share, gesture| {
            *share = (*share + gesture.offset()[axis] / rect.size()[axis]).clamp(0.15, 0.85);
        });
        if splitter.hovered() || splitter.dragged() {
            ui.painter().rect_filled(splitter.rect, 1, ui.visuals().selection.stroke.color);
        }
    }

    fn pane(&mut self, ui: &mut Ui, group: &Tabs, pane: u32, can_split: bool) {
        ui.shrink_clip_rect(ui.max_rect());
        ui.painter().rect_filled(ui.max_rect(), 6, look::well(ui).fill);
        let tabs = self.workspace.tabs.entry(pane).or_default();
        let current = self.recent.iter().rfind(|tab| tabs.contains(tab)).or(tabs.first()).copied();
        let bar = egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
            List::new(pane, tabs).wrapping().show(group, ui, |ui, tab| {
                let is_clicked = ui.selectable_label(current == Some(tab), *tab).clicked();
                // A swatch that rests on a tab opens it.
                if is_clicked || ui.target_response(group.target_id(tab)).drag_rested(ui) {
                    self.recent.retain(|other| other != tab);
                    self.recent.push(tab);
                }
            })
        });
        let rect = ui.max_rect().with_min_y(bar.response.rect.bottom());
        let body = ui.allocate_rect(rect, Sense::hover()).track(Target::new(("pane", pane)));
        if let Some(tab) = current {
            let hue = self.workspace.hues.entry(tab).or_default();
            *hue = body.take::<Hue>().map_or(*hue, |drop| drop.payload.0);
            let swatch = egui::Button::new(egui::RichText::new(tab).color(egui::Color32::BLACK))
                .fill(look::tint(*hue));
            ui.put(Rect::from_center_size(rect.center(), vec2(64.0, 36.0)), swatch)
                .track(Target::new(("swatch", tab)).parent(body.id).drag(|| Hue(*hue)));
        }
        let dropped = body.take_items(group);
        let Some(over) = body.drag_over() else { return };
        let sides = [
            Align2::CENTER_CENTER,
            Align2::LEFT_CENTER,
            Align2::RIGHT_CENTER,
            Align2::CENTER_TOP,
            Align2::CENTER_BOTTOM,
        ];
        let side = if can_split && over.payload::<Hue>().is_none() {
            over.nearest(sides)
        } else {
            sides[0]
        };
        let extent = rect.size() * (egui::Vec2::ONE - side.to_sign().abs() / 2.0);
        ui.painter().rect_filled(
            side.align_size_within_rect(extent, rect),
            6,
            ui.visuals().selection.bg_fill.gamma_multiply(0.5),
        );
        if let Some(items) = dropped {
            let to = if side == sides[0] { pane } else { self.workspace.tabs.len() as u32 };
            self.workspace.move_tabs(&items, to);
            self.recent.extend(items.keys());
            self.split = (to != pane).then_some((pane, to, side));
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let group = Tabs::new(ui, "tabs");
        let (rect, strip) =
            ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 40.0);
        let mut layout = self.workspace.layout.clone();
        self.layout(ui, &group, &mut layout, rect, 1);
        for (pane, pos) in self.workspace.floating.clone() {
            let window = egui::Window::new("Floating")
                .id(egui::Id::unique(("floating", pane)))
                .collapsible(false);
            window
                .default_pos(pos)
                .default_size([200.0, 130.0])
                .show(ui, |ui| self.pane(ui, &group, pane, false));
        }
        let strip = ui.put(
            strip,
            egui::Label::new(egui::RichText::new("Drop a tab here to tear it off").weak()),
        );
        let strip = strip.track(Target::new("tear off"));
        let torn = strip.take_items(&group);
        ui.painter().rect_stroke(
            strip.rect.shrink(3.0),
            6,
            strip.visuals(ui).bg_stroke,
            egui::StrokeKind::Inside,
        );
        let workspace = &mut self.workspace;
        if let Some((items, over)) = torn.zip(strip.drag_over()) {
            let pane = workspace.tabs.len() as u32;
            workspace.floating.push((pane, over.pos - vec2(100.0, 200.0)));
            workspace.move_tabs(&items, pane);
        }
        for moved in group.finish() {
            moved.apply(&mut workspace.tabs).ok();
        }
        if let Some((old, new, side)) = self.split.take() {
            layout.split(old, new, side);
        }
        workspace.layout = layout.clone().pruned(&workspace.tabs).unwrap_or(layout);
        workspace.floating.retain(|(pane, _)| !workspace.tabs[pane].is_empty());
    }
}

impl Page for Dock {
    fn title(&self) -> &'static str {
        "Dock"
    }

    fn hint(&self) -> &'static str {
        "Drag a tab to another bar, or to the edge of a pane. Rest a swatch on a tab to open it, and drop it to recolour."
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Report) {
        self.history.button(ui, &mut self.workspace);
        self.show(ui);
        self.history.follow(ui, &self.workspace);
    }
}

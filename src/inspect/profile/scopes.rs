//! One frame's scopes, summed by name, in a table that sorts by any column.

use std::collections::BTreeMap;

use egui::{Align, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use super::{
    duration, flame,
    frames::{Scope, TimeOwner},
};

const ROW_HEIGHT: f32 = 15.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ScopeColumn {
    Name,
    Calls,
    Total,
    #[default]
    Own,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SortOrder {
    field: ScopeColumn,
    is_reversed: bool,
}

struct Sum<'a> {
    name: &'a str,
    owner: TimeOwner,
    calls: usize,
    total: f64,
    own: f64,
}

pub(super) fn table(ui: &mut Ui, scopes: &[Scope], order: &mut SortOrder) {
    let mut by_name = BTreeMap::new();
    for Scope { name, duration, own, .. } in scopes {
        let sum = by_name.entry(&name.text).or_insert(Sum {
            name: &name.text,
            owner: name.owner,
            calls: 0,
            total: 0.0,
            own: 0.0,
        });
        (sum.calls, sum.total, sum.own) = (sum.calls + 1, sum.total + duration, sum.own + own);
    }
    let mut sums: Vec<Sum<'_>> = by_name.into_values().collect();
    match order.field {
        ScopeColumn::Name => {}
        ScopeColumn::Calls => sums.sort_by_key(|sum| std::cmp::Reverse(sum.calls)),
        ScopeColumn::Total => sums.sort_by(|a, b| b.total.total_cmp(&a.total)),
        ScopeColumn::Own => sums.sort_by(|a, b| b.own.total_cmp(&a.own)),
    }
    if order.is_reversed {
        sums.reverse();
    }

    let height = (ui.available_height() - 2.0 * ROW_HEIGHT).max(40.0);
    let table = TableBuilder::new(ui)
        .id_salt("scopes")
        .striped(true)
        .auto_shrink(false)
        .cell_layout(Layout::left_to_right(Align::Center));
    let table = table
        .cell_margin(egui::Margin::symmetric(4, 1))
        .min_scrolled_height(0.0)
        .max_scroll_height(height);
    let table = table
        .column(Column::remainder().clip(true))
        .columns(Column::exact(48.0), 3)
        .header(ROW_HEIGHT + 3.0, |mut header| {
            for (field, title) in [
                (ScopeColumn::Name, "Scope"),
                (ScopeColumn::Calls, "Calls"),
                (ScopeColumn::Total, "Total"),
                (ScopeColumn::Own, "Own"),
            ] {
                header.col(|ui| {
                    if ui.selectable_label(order.field == field, title).clicked() {
                        *order = SortOrder {
                            field,
                            is_reversed: order.field == field && !order.is_reversed,
                        };
                    }
                });
            }
        });
    table.body(|body| {
        body.rows(ROW_HEIGHT, sums.len(), |mut row| {
            let sum = &sums[row.index()];
            for text in
                [sum.name.to_owned(), sum.calls.to_string(), duration(sum.total), duration(sum.own)]
            {
                row.col(|ui| {
                    let color = if sum.owner == TimeOwner::Other {
                        ui.visuals().text_color()
                    } else {
                        flame::hue(sum.owner).color(ui.visuals())
                    };
                    ui.label(RichText::new(text).size(11.5).color(color));
                });
            }
        });
    });
}

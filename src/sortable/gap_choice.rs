//! Which gap between rows a pointer or an arrow key means, and whether a drag may have it.

use egui::{Pos2, Rect, Vec2};
use smallvec::SmallVec;

use super::{
    geometry::{Direction, Geometry},
    model::{Outline, RowGap},
};
use crate::sort::sort_by;

/// The rows of a collection and the app's rules, as one drag meets them.
pub trait Rules {
    fn outline(&self) -> &Outline;

    /// Whether the drag may drop at `gap`.
    fn allows(&mut self, gap: RowGap) -> bool;
}

/// Chooses the slot for one drag in one collection.
#[derive(Clone, Copy)]
pub struct GapChoice<'a> {
    pub geometry: &'a Geometry,
    /// Whether items drop only into folders, and never between rows.
    pub into_only: bool,
    /// The dragged row, if it leaves a place in this collection.
    pub home: Option<usize>,
}

type Regions = SmallVec<[(Rect, RowGap); 4]>;

impl GapChoice<'_> {
    /// The gap at `pos`, or `None` if the rules refuse it.
    pub fn choose(self, pos: Pos2, rules: &mut impl Rules) -> Option<RowGap> {
        Some(self.gap_at(pos, rules.outline())).filter(|gap| rules.allows(*gap))
    }

    /// The gap at `pos`, whatever the rules say.
    pub fn gap_at(self, pos: Pos2, outline: &Outline) -> RowGap {
        let is_past_end = self.past_end(outline).is_some_and(|past| past.contains(pos));
        let regions = self
            .geometry
            .index_at(pos)
            .filter(|_| !is_past_end)
            .map(|index| self.regions(index, outline));
        let region = regions.iter().flatten().rfind(|(rect, _)| rect.contains(pos));
        region.map_or_else(|| self.normalise(RowGap::end(outline), outline), |(_, gap)| *gap)
    }

    /// The allowed gap in sight that is nearest to `pos`, or else an allowed end of the collection.
    pub fn nearest_allowed(self, pos: Pos2, rules: &mut impl Rules) -> Option<RowGap> {
        self.choose(pos, rules).or_else(|| {
            let outline = rules.outline();
            let mut regions: Vec<_> =
                self.geometry.in_sight().flat_map(|index| self.regions(index, outline)).collect();
            sort_by(&mut regions, |(a, _), (b, _)| {
                a.distance_sq_to_pos(pos).total_cmp(&b.distance_sq_to_pos(pos))
            });
            let ends =
                [Some(RowGap::end(outline)), (!self.into_only).then(|| RowGap::before(0, outline))];
            regions
                .into_iter()
                .map(|(_, gap)| gap)
                .chain(ends.into_iter().flatten())
                .find(|gap| rules.allows(*gap))
        })
    }

    /// Calls `refuse` with each area in sight in which a pointer means a gap that the rules refuse.
    pub fn refused_areas(self, rules: &mut impl Rules, mut refuse: impl FnMut(Rect)) {
        let mut last: Option<(RowGap, bool)> = None;
        for index in self.geometry.in_sight() {
            for (rect, gap) in self.regions(index, rules.outline()) {
                last.take_if(|(known, _)| *known != gap);
                if !last.get_or_insert_with(|| (gap, rules.allows(gap))).1 {
                    refuse(rect);
                }
            }
        }
        let end = self.normalise(RowGap::end(rules.outline()), rules.outline());
        if let Some(past) = self.past_end(rules.outline()).filter(|_| !rules.allows(end)) {
            refuse(past);
        }
    }

    /// The gap at which the dragged row stays where it is.
    pub fn home_gap(self, outline: &Outline) -> Option<RowGap> {
        let home = self.home?;
        Some(if self.into_only {
            RowGap::inside(outline.parent(home), outline)
        } else {
            RowGap::before(home, outline)
        })
    }

    /// Gives the home gap for the other gaps that mean the same, and for the dragged folder's own
    /// row.
    fn normalise(self, gap: RowGap, outline: &Outline) -> RowGap {
        let Some((home, home_gap)) = self.home.zip(self.home_gap(outline)) else { return gap };
        let is_just_after = gap.row > home
            && gap.row <= self.geometry.next_shown(home + 1)
            && gap.depth >= outline.depth(home)
            && gap.into.is_none()
            && !self.into_only;
        if is_just_after || gap.into == Some(home) { home_gap } else { gap }
    }

    /// The area beyond the last row or line, if that is drawn.
    fn past_end(self, outline: &Outline) -> Option<Rect> {
        let Geometry { rows, range, direction, .. } = self.geometry;
        let axis = direction.long_axis();
        let first = if *direction == Direction::Wrapping {
            self.geometry.line_of(rows.len().wrapping_sub(1)).start
        } else {
            rows.len().saturating_sub(1)
        };
        let mut past = Rect::EVERYTHING;
        past.min[axis] = rows[first..]
            .iter()
            .map(|drawn| drawn.rect.max[axis].next_up())
            .fold(f32::NEG_INFINITY, f32::max);
        (range.end >= outline.len() || rows.is_empty()).then_some(past)
    }

    /// All the area that is nearer to the drawn row at `index` than to the others.
    fn cell(self, index: usize, outline: &Outline) -> Rect {
        let Geometry { rows, direction, .. } = self.geometry;
        let (axis, line, rect) = (direction.axis(), self.geometry.line_of(index), rows[index].rect);
        let mut cell = Rect::EVERYTHING;
        if index > line.start {
            cell.min[axis] = rect.min[axis];
        }
        if index + 1 < line.end {
            cell.max[axis] = rows[index + 1].rect.min[axis].next_down();
        }
        if line.start > 0 {
            cell.min.y = rect.top();
        }
        if let Some(below) = rows.get(line.end) {
            cell.max.y = below.rect.top().next_down();
        } else if let Some(past) = self.past_end(outline) {
            let axis = direction.long_axis();
            cell.max[axis] = cell.max[axis].min(past.min[axis].next_down());
        }
        cell
    }

    /// Divides the cell of the drawn row at `index` among the gaps that a pointer there can mean.
    fn regions(self, index: usize, outline: &Outline) -> Regions {
        let drawn = self.geometry.rows[index];
        let (row, axis, mut rest) =
            (drawn.row, self.geometry.direction.axis(), self.cell(index, outline));
        let at = |share: f32| drawn.rect.min[axis] + share * drawn.rect.size()[axis];
        let mut regions = Regions::new();
        let mut cut = |axis: usize, at: f32, gap: RowGap| {
            let mut part = rest;
            (part.max[axis], rest.min[axis]) =
                (rest.max[axis].min(at.next_down()), rest.min[axis].max(at));
            regions.push((part, self.normalise(gap, outline)));
        };
        if self.into_only {
            if drawn.takes_drops {
                // The room between two rows of a tree belongs to the upper one.
                let end = if outline.is_tree() { f32::INFINITY } else { at(1.0).next_up() };
                cut(axis, end, RowGap::inside(Some(row), outline));
            }
            cut(axis, f32::INFINITY, RowGap::inside(outline.parent(row), outline));
        } else {
            cut(axis, at(if drawn.takes_drops { 0.25 } else { 0.5 }), RowGap::before(row, outline));
            if drawn.takes_drops {
                cut(axis, at(0.75).next_up(), RowGap::inside(Some(row), outline));
            }
            // At the end of a branch, the further left the pointer, the further out the place.
            let next = self.geometry.rows.get(index + 1).map_or(row + 1, |next| next.row);
            let deepest = outline.depth(row) + usize::from(outline.is_open(row) == Some(true));
            for depth in outline.depth(next)..deepest {
                cut(
                    0,
                    drawn.rect.left() + (depth + 1) as f32 * self.geometry.indent,
                    RowGap { row: next, depth, into: None },
                );
            }
            cut(axis, f32::INFINITY, RowGap { row: next, depth: deepest, into: None });
        }
        regions.retain(|(rect, _)| rect.min.x < rect.max.x && rect.min.y < rect.max.y);
        regions
    }

    /// The next allowed gap from `start` in the direction of an arrow key, if the collection has
    /// one.
    pub fn step(self, start: RowGap, arrow: Vec2, rules: &mut impl Rules) -> Option<RowGap> {
        let mut gap = start;
        // No walk is longer than this, whatever the geometry.
        for _ in 0..2 * rules.outline().len() + 2 {
            let outline = rules.outline();
            gap = if self.into_only {
                self.next_folder(gap, arrow, outline)
            } else {
                self.next_gap(gap, arrow, outline)
            }?;
            let normal = self.normalise(gap, outline);
            let is_hidden = gap.into.is_none()
                && self.geometry.is_hidden(gap.row)
                && self.geometry.next_shown(gap.row) < outline.len();
            if normal != start
                && !is_hidden
                && !self.is_same_end(start, normal, outline)
                && rules.allows(normal)
            {
                return Some(normal);
            }
        }
        None
    }

    /// Whether only hidden rows lie after both gaps, so that they look alike.
    fn is_same_end(self, a: RowGap, b: RowGap, outline: &Outline) -> bool {
        a.depth == b.depth
            && [a, b]
                .iter()
                .all(|gap| gap.into.is_none() && self.geometry.next_shown(gap.row) >= outline.len())
    }

    fn takes_drops(self, row: usize, outline: &Outline) -> bool {
        self.geometry.get(row).map_or(outline.is_open(row).is_some(), |drawn| drawn.takes_drops)
    }

    fn next_folder(self, gap: RowGap, arrow: Vec2, outline: &Outline) -> Option<RowGap> {
        let is_folder = |row: &usize| self.takes_drops(*row, outline) && Some(*row) != self.home;
        let is_along = arrow[self.geometry.direction.axis()] != 0.0
            || self.geometry.direction == Direction::Wrapping;
        let folder = match (is_along, arrow.x + arrow.y > 0.0) {
            (true, true) => {
                Some((gap.into.map_or(0, |row| row + 1)..outline.len()).find(is_folder)?)
            }
            (true, false) => (0..gap.into?).rfind(is_folder),
            (false, true) => return None,
            (false, false) => outline.parent(gap.into?),
        };
        Some(RowGap::inside(folder, outline))
    }

    fn next_gap(self, gap: RowGap, arrow: Vec2, outline: &Outline) -> Option<RowGap> {
        let (is_along, is_forward) =
            (arrow[self.geometry.direction.axis()] != 0.0, arrow.x + arrow.y > 0.0);
        if outline.is_tree() && !is_along {
            return self.next_depth(gap, is_forward, outline);
        }
        // The places are counted as if the dragged row were gone, so that none comes twice.
        let row_of = |place: usize| place + usize::from(self.home.is_some_and(|home| place > home));
        let place = gap.row - usize::from(self.home.is_some_and(|home| gap.row > home));
        let next = match (is_along, is_forward, gap.into.filter(|_| !outline.is_tree())) {
            (true, true, Some(_)) => place,
            (true, true, None) => place + 1,
            (true, false, _) => place.checked_sub(1)?,
            (false, ..) if self.geometry.direction == Direction::Wrapping => {
                self.geometry.row_across(place, is_forward, outline.len())?
            }
            (false, ..) => return None,
        };
        // In a list, a folder that the step would pass is a place of its own.
        let passed = row_of(place.max(next))
            .checked_sub(1)
            .filter(|_| is_along && !outline.is_tree() && gap.into.is_none());
        let folder = passed.filter(|row| *row < outline.len() && self.takes_drops(*row, outline));
        if folder.is_some() {
            return Some(RowGap::inside(folder, outline));
        }
        (row_of(next) <= outline.len()).then(|| RowGap::before(row_of(next), outline))
    }

    /// The place at the same height as `gap`, one level further in or out.
    fn next_depth(self, gap: RowGap, is_inward: bool, outline: &Outline) -> Option<RowGap> {
        let row = if !is_inward && Some(gap.row) == self.home {
            outline.end_of(gap.row)
        } else {
            gap.row
        };
        let above = row.checked_sub(1)?;
        let depth = if is_inward { gap.depth + 1 } else { gap.depth.checked_sub(1)? };
        let deepest = outline.depth(above) + usize::from(outline.is_open(above).is_some());
        let into = Some(above)
            .filter(|_| depth > outline.depth(above) && outline.is_open(above) == Some(false));
        (outline.depth(row)..=deepest).contains(&depth).then_some(RowGap { row, depth, into })
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    /// Refuses the gaps before these rows.
    struct Refusing(Outline, &'static [usize]);

    impl Rules for Refusing {
        fn outline(&self) -> &Outline {
            &self.0
        }

        fn allows(&mut self, gap: RowGap) -> bool {
            gap.into.is_some() || !self.1.contains(&gap.row)
        }
    }

    fn choice(geometry: &Geometry, home: Option<usize>) -> GapChoice<'_> {
        GapChoice { geometry, into_only: false, home }
    }

    fn parts(gap: RowGap) -> (usize, usize, Option<usize>) {
        (gap.row, gap.depth, gap.into)
    }

    /// The gaps that an arrow leads through, from the home gap on.
    fn walk(
        choice: GapChoice<'_>,
        arrow: Vec2,
        rules: &mut Refusing,
    ) -> Vec<(usize, usize, Option<usize>)> {
        let home = choice.home_gap(&rules.0);
        std::iter::successors(home, |gap| choice.step(*gap, arrow, rules))
            .skip(1)
            .map(parts)
            .collect()
    }

    #[test]
    fn a_pointer_means_before_into_or_after_and_chooses_the_depth_by_its_x() {
        let outline = Outline::parse("- .- ..a + b");
        let geometry = Geometry::regular(&outline, 1, &[]);
        for (x, y, expected) in [
            (50.0, -99.0, (0, 0, None)),
            (50.0, 5.0, (1, 1, Some(0))),
            (50.0, 15.0, (1, 1, Some(0))),
            (0.0, 16.0, (1, 1, None)),
            (50.0, 49.0, (2, 2, None)),
            (20.0, 50.0, (3, 2, None)),
            (19.0, 50.0, (3, 1, None)),
            (9.0, 50.0, (3, 0, None)),
            (50.0, 79.0, (4, 0, None)),
            (50.0, 999.0, (5, 0, None)),
        ] {
            assert_eq!(
                parts(choice(&geometry, None).gap_at(pos2(x, y), &outline)),
                expected,
                "at {x}, {y}"
            );
        }
    }

    #[test]
    fn a_sorted_tree_offers_the_folder_or_the_one_around_the_row() {
        let outline = Outline::parse("- .a b");
        let geometry = Geometry::regular(&outline, 1, &[]);
        let choice = GapChoice { into_only: true, ..choice(&geometry, None) };
        assert_eq!(
            [1.0, 19.0, 21.0, 41.0].map(|y| choice.gap_at(pos2(50.0, y), &outline).into),
            [Some(0), Some(0), Some(0), None]
        );
    }

    #[test]
    fn below_a_grid_lies_its_end() {
        let outline = Outline::Flat(5);
        let geometry = Geometry::regular(&outline, 3, &[]);
        let row_at = |x, y| choice(&geometry, None).gap_at(pos2(x, y), &outline).row;
        assert_eq!(
            [row_at(10.0, 39.0), row_at(10.0, 41.0), row_at(999.0, 10.0), row_at(160.0, -9.0)],
            [3, 5, 3, 2]
        );
    }

    #[test]
    fn the_refused_areas_are_just_where_a_choice_is_refused() {
        for (outline, per_line, hidden) in [
            (Outline::parse("- .- ..a + b"), 1, &[][..]),
            (Outline::Flat(7), 3, &[]),
            (Outline::Flat(5), 1, &[1]),
        ] {
            let geometry = Geometry::regular(&outline, per_line, hidden);
            let (choice, mut rules) = (choice(&geometry, Some(4)), Refusing(outline, &[0, 3, 7]));
            let mut areas = Vec::new();
            choice.refused_areas(&mut rules, |area| areas.push(area));
            for (x, y) in (-2..70).flat_map(|x| (-5..120).map(move |y| (x as f32 * 5.0, y as f32)))
            {
                let is_refused = areas.iter().any(|area| area.contains(pos2(x, y)));
                assert_eq!(
                    is_refused,
                    choice.choose(pos2(x, y), &mut rules).is_none(),
                    "at {x}, {y}"
                );
            }
        }
    }

    #[test]
    fn arrows_pass_over_refused_gaps_and_hidden_rows() {
        let mut rules = Refusing(Outline::Flat(8), &[3]);
        let geometry = Geometry::regular(&rules.0, 1, &[4, 7]);
        let rows = |home, arrow, rules: &mut _| {
            walk(choice(&geometry, Some(home)), arrow, rules)
                .iter()
                .map(|gap| gap.0)
                .collect::<Vec<_>>()
        };
        assert_eq!(rows(0, Vec2::DOWN, &mut rules), [2, 5, 6, 7]);
        assert_eq!(rows(6, Vec2::UP, &mut rules), [5, 2, 1, 0]);
        assert!(rows(6, Vec2::DOWN, &mut rules).is_empty());
        assert_eq!(
            choice(&geometry, None).nearest_allowed(pos2(0.0, 58.0), &mut rules).map(parts),
            Some((2, 0, None))
        );
    }

    #[test]
    fn arrows_stop_in_the_folders_of_a_list_and_outdent_in_a_tree() {
        let mut rules = Refusing(Outline::Flat(3), &[]);
        let mut geometry = Geometry::regular(&rules.0, 1, &[]);
        geometry.rows[1].takes_drops = true;
        assert_eq!(
            walk(choice(&geometry, Some(0)), Vec2::DOWN, &mut rules),
            [(2, 1, Some(1)), (2, 0, None), (3, 0, None)]
        );
        assert_eq!(
            walk(choice(&geometry, Some(2)), Vec2::UP, &mut rules),
            [(2, 1, Some(1)), (1, 0, None), (0, 0, None)]
        );

        let mut rules = Refusing(Outline::parse("- .- ..a b"), &[]);
        let geometry = Geometry::regular(&rules.0, 1, &[]);
        assert_eq!(
            walk(choice(&geometry, Some(2)), Vec2::LEFT, &mut rules),
            [(3, 1, None), (3, 0, None)]
        );
    }

    #[test]
    fn arrows_walk_a_sorted_tree_from_folder_to_folder_and_past_the_dragged_one() {
        let mut rules = Refusing(Outline::parse("a - .+ .+ b +"), &[]);
        let geometry = Geometry::regular(&rules.0, 1, &[]);
        let mut folders = |home, arrow| {
            let choice = GapChoice { into_only: true, ..choice(&geometry, Some(home)) };
            walk(choice, arrow, &mut rules).into_iter().map(|(.., into)| into).collect::<Vec<_>>()
        };
        assert_eq!(folders(0, Vec2::DOWN), [1, 2, 3, 5].map(Some));
        assert_eq!(folders(2, Vec2::DOWN), [3, 5].map(Some));
        assert_eq!(
            [Vec2::UP, Vec2::LEFT, Vec2::RIGHT].map(|arrow| folders(2, arrow)),
            [vec![None], vec![None], vec![]]
        );
    }

    #[test]
    fn every_arrow_walks_the_folders_of_a_sorted_grid() {
        let mut rules = Refusing(Outline::Flat(4), &[]);
        let mut geometry = Geometry::regular(&rules.0, 2, &[]);
        (geometry.rows[1].takes_drops, geometry.rows[3].takes_drops) = (true, true);
        let choice = GapChoice { into_only: true, ..choice(&geometry, Some(0)) };
        for arrow in [Vec2::DOWN, Vec2::RIGHT] {
            assert_eq!(walk(choice, arrow, &mut rules), [(2, 1, Some(1)), (4, 1, Some(3))]);
        }
    }

    #[test]
    fn the_right_arrow_goes_into_a_closed_folder_and_to_the_end_of_an_open_one() {
        for (rows, expected) in [
            ("+ a", vec![(1, 1, Some(0))]),
            ("- a", vec![(1, 1, None)]),
            ("- .+ a", vec![(2, 1, None), (2, 2, Some(1))]),
        ] {
            let mut rules = Refusing(Outline::parse(rows), &[]);
            let geometry = Geometry::regular(&rules.0, 1, &[]);
            let home = Some(rules.0.len() - 1);
            assert_eq!(walk(choice(&geometry, home), Vec2::RIGHT, &mut rules), expected, "{rows}");
        }
    }

    #[test]
    fn a_sideways_arrow_leaves_a_list_and_an_allowed_end_out_of_sight_is_found() {
        let mut rules = Refusing(Outline::Flat(9), &[3, 4, 5, 6, 7, 8, 9]);
        let mut geometry = Geometry::regular(&rules.0, 1, &[]);
        geometry.columns = Some(1);
        assert_eq!(walk(choice(&geometry, Some(1)), Vec2::LEFT, &mut rules), []);
        geometry.clip = Some(Rect::from_x_y_ranges(0.0..=100.0, 90.0..=130.0));
        let nearest = choice(&geometry, None).nearest_allowed(pos2(0.0, 100.0), &mut rules);
        assert_eq!(nearest.map(parts), Some((0, 0, None)));
    }

    #[test]
    fn a_grid_ends_below_the_tallest_item_of_its_last_line() {
        let outline = Outline::Flat(4);
        let mut geometry = Geometry::regular(&outline, 2, &[]);
        geometry.rows[2].rect.max.y += 30.0;
        let row_at = |y| choice(&geometry, None).gap_at(pos2(10.0, y), &outline).row;
        assert_eq!([row_at(60.0), row_at(71.0)], [2, 4]);
    }
}

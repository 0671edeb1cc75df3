//! The sizes of rows that are learned as the rows are drawn.
//!
//! A row that has never been drawn counts with an estimate. When the real size of a row above those
//! in sight turns out to differ, the difference is added to a *drift*, by which all rows are drawn
//! further up. So nothing in sight moves. The view later trades the drift for an equal scroll.

const CHUNK: usize = 256;

struct Chunk {
    /// Each row's size with the spacing after it, or NaN if the row has not been drawn.
    strides: [f32; CHUNK],
    sum: f64,
    count: usize,
}

#[derive(Default)]
pub struct Measured {
    /// The chunks of which a row has been drawn, in order, each with its number.
    chunks: Vec<(usize, Box<Chunk>)>,
    /// The stride of a row that has not been drawn. It is fixed once, so that offsets stay put.
    estimate: Option<f32>,
    pub drift: f64,
    /// How much of the drift a scroll that has been asked for will make up.
    pub scrolling: f64,
    /// The first row in sight in the last pass: its number, its id and its offset then.
    pub anchor: Option<(usize, super::model::RowId, f64)>,
}

impl Measured {
    /// The place of the chunk that has `row`, or else the place where it belongs.
    fn place(&self, row: usize) -> Result<usize, usize> {
        self.chunks.binary_search_by_key(&(row / CHUNK), |(number, _)| *number)
    }

    pub fn get(&self, row: usize) -> Option<f32> {
        Some(self.chunks[self.place(row).ok()?].1.strides[row % CHUNK])
            .filter(|stride| !stride.is_nan())
    }

    pub fn set(&mut self, row: usize, stride: f32) {
        let new = || Box::new(Chunk { strides: [f32::NAN; CHUNK], sum: 0.0, count: 0 });
        let (old, stride) = (self.get(row), if stride.is_finite() { stride } else { 0.0 });
        let place = self.place(row).unwrap_or_else(|place| {
            self.chunks.insert(place, (row / CHUNK, new()));
            place
        });
        let chunk = &mut self.chunks[place].1;
        chunk.strides[row % CHUNK] = stride;
        chunk.sum += f64::from(stride) - f64::from(old.unwrap_or(0.0));
        chunk.count += usize::from(old.is_none());
    }

    /// Fixes the estimate at the mean of what has been measured, unless that is done already.
    pub fn fix_estimate(&mut self) {
        let totals = || {
            self.chunks
                .iter()
                .fold((0.0, 0), |(sum, count), (_, chunk)| (sum + chunk.sum, count + chunk.count))
        };
        self.estimate = self.estimate.or_else(|| {
            Some(totals())
                .filter(|(sum, _)| *sum > 0.0)
                .map(|(sum, count)| (sum / count as f64) as f32)
        });
    }

    fn estimate(&self) -> f64 {
        f64::from(self.estimate.unwrap_or(20.0).max(1.0))
    }

    /// How far from the first row this one begins.
    pub fn offset(&self, row: usize) -> f64 {
        let found @ (Ok(place) | Err(place)) = self.place(row);
        let whole = self.chunks[..place].iter().map(|(_, chunk)| (chunk.sum, chunk.count));
        let part = found.map_or(&[][..], |place| &self.chunks[place].1.strides[..row % CHUNK]);
        let part =
            part.iter().filter(|stride| !stride.is_nan()).map(|stride| (f64::from(*stride), 1));
        let (sum, count) = whole
            .chain(part)
            .fold((0.0, 0), |(sum, count), (more, rows)| (sum + more, count + rows));
        sum + (row - count) as f64 * self.estimate()
    }

    /// The row that lies at `offset`. It may be past the last.
    pub fn row_at(&self, offset: f64) -> usize {
        let (mut row, mut start) = (0, 0.0);
        for (number, chunk) in &self.chunks {
            let chunk_start = start + (number * CHUNK - row) as f64 * self.estimate();
            if chunk_start > offset {
                break;
            }
            (row, start) = (number * CHUNK, chunk_start);
            let length = chunk.sum + (CHUNK - chunk.count) as f64 * self.estimate();
            if start + length > offset {
                let passes = |stride: &&f32| {
                    start += if stride.is_nan() { self.estimate() } else { f64::from(**stride) };
                    start <= offset
                };
                return row + chunk.strides.iter().take_while(passes).count();
            }
            (row, start) = (row + CHUNK, start + length);
        }
        row.saturating_add(((offset - start) / self.estimate()) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_and_rows_agree_with_a_plain_sum() {
        let (mut measured, mut strides) = (Measured::default(), vec![30.0; 2000]);
        measured.set(0, 30.0);
        measured.fix_estimate();
        for (row, stride) in [(5, 10.0), (5, 70.0), (255, 1.0), (256, 99.0), (1500, 5.0)] {
            measured.set(row, stride);
            strides[row] = stride;
        }
        let mut offset = 0.0;
        for (row, stride) in strides.into_iter().enumerate() {
            assert_eq!(
                (measured.offset(row), measured.row_at(offset), measured.row_at(offset + 0.5)),
                (offset, row, row)
            );
            offset += f64::from(stride);
        }
    }
}

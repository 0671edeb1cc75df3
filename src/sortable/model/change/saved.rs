//! The saved form of a slot's facts.
//!
//! Formats that do not name their fields have no room for more than version 0.2 wrote. So what has
//! been added since follows the indices in `path`, after a mark.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use super::facts::{Ancestor, Facts, Siblings};
use crate::sortable::model::{RowId, identity::Rank};

/// No index is this large, and every format can hold it.
const MARK: u64 = u32::MAX as u64;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Siblings")]
struct Saved {
    path: Vec<u64>,
    count: Option<usize>,
    #[serde(default)]
    is_index_exact: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SiblingsRef")]
struct MaybeSaved(Option<Saved>);

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = self.siblings.as_deref().map(|siblings| {
            let mut path: Vec<u64> = siblings.path.iter().map(|index| *index as u64).collect();
            path.extend([MARK, siblings.is_parent_unique.into(), siblings.ends.is_some().into()]);
            path.extend(siblings.ends.into_iter().flatten().flat_map(halves));
            self.ranks().into_iter().for_each(|rank| write_rank(rank, &mut path));
            for Ancestor { fingerprint, rank } in &siblings.ancestors {
                path.extend(halves(*fingerprint));
                write_rank(*rank, &mut path);
            }
            Saved { path, count: siblings.count, is_index_exact: siblings.is_index_exact }
        });
        MaybeSaved(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Facts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let MaybeSaved(saved) = MaybeSaved::deserialize(deserializer)?;
        saved
            .map_or(Some(Self::default()), |saved| read(&saved))
            .ok_or_else(|| D::Error::custom("a slot's `path` is cut short"))
    }
}

/// JavaScript would round a whole hash.
fn halves(RowId(hash): RowId) -> [u64; 2] {
    [hash >> 32, hash & MARK]
}

fn write_rank(Rank { count, nth, index, sum, len }: Rank, path: &mut Vec<u64>) {
    path.push(count);
    if count > 1 {
        path.extend([nth, index, sum, len]);
    }
}

fn read(saved: &Saved) -> Option<Facts> {
    let numbers = &mut saved.path.iter().copied();
    let mut siblings = Siblings {
        path: numbers.take_while(|number| *number != MARK).map(|index| index as usize).collect(),
        count: saved.count,
        is_index_exact: saved.is_index_exact,
        ..Siblings::default()
    };
    let Some(is_parent_unique) = numbers.next() else { return Some(Facts::unranked(siblings)) };
    siblings.is_parent_unique = is_parent_unique != 0;
    if numbers.next()? != 0 {
        siblings.ends = Some([read_hash(numbers)?, read_hash(numbers)?]);
    }
    let ranks = [read_rank(numbers)?, read_rank(numbers)?, read_rank(numbers)?].into();
    while numbers.len() > 0 {
        siblings
            .ancestors
            .push(Ancestor { fingerprint: read_hash(numbers)?, rank: read_rank(numbers)? });
    }
    Some(Facts { siblings: Some(Arc::new(siblings)), ranks })
}

fn read_hash(numbers: &mut dyn Iterator<Item = u64>) -> Option<RowId> {
    Some(RowId(numbers.next()? << 32 | numbers.next()?))
}

fn read_rank(numbers: &mut dyn Iterator<Item = u64>) -> Option<Rank> {
    let mut next = || numbers.next();
    Some(match next()? {
        count @ (0 | 1) => Rank { count, ..Rank::UNKNOWN },
        count => Rank { count, nth: next()?, index: next()?, sum: next()?, len: next()? },
    })
}

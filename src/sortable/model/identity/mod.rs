//! Which row shows which item. Every decision about that is made here, by one rule:
//!
//! An item is known by its key, and stays itself while it stays among its siblings. Equal keys
//! there are told apart by their order, as long as none comes or goes and each keeps its distance
//! from one end. A key that leaves, and at once appears in exactly one new place, has moved there.
//! Without keys, an item is known by its position in a list of that length. In doubt, a row gets a
//! new id, so that nothing passes to another item.
//!
//! | Part | Job |
//! |---|---|
//! | `rank` | Tells equal keys among siblings apart, both for rows and for applying a move |
//! | `census` | Finds the rows of a collection again after its data has changed |
//! | `prediction` | Says what the data will be if the app applies a move |
//! | `keyless` | Makes up keys for a list that has none |
//! | `roster` | Keeps the ids of one collection's rows |
//! | `ledger` | Keeps ids unique in a group, and passes them between its collections |

mod census;
mod keyless;
mod ledger;
mod prediction;
mod rank;
mod roster;

pub use census::Census;
pub use ledger::{Ledger, Loss};
pub use prediction::Arrival;
pub use rank::{Found, Rank, Twins};
pub use roster::{Pin, Roster};

//! Which siblings an edit touches, and how that shifts the indices among them.

use ahash::HashMap;

use super::{key::Key, slot::Extent, writer::Address};

/// What an edit does to one `Vec` of siblings.
pub struct Touched<K, L> {
    pub address: Address<K, L>,
    /// Where the siblings lay before the edit, and how many they were.
    pub before: Extent,
    /// The index and the step of each item that is taken out, by index.
    pub taken: Vec<(usize, usize)>,
    /// For each item that is put in: how many of the siblings that stay come before it, and its
    /// step.
    pub put: Vec<(usize, usize)>,
}

impl<K, L> Touched<K, L> {
    /// How many of the siblings before `index` stay.
    pub fn kept_before(&self, index: usize) -> usize {
        index - self.taken.partition_point(|(taken, _)| *taken < index)
    }

    /// The final index of the sibling that is number `kept` among those that stay.
    pub fn final_index(&self, kept: usize) -> usize {
        kept + self.put.partition_point(|(gap, _)| *gap <= kept)
    }

    /// Makes a function that gives the [`Self::final_index`] of `kept - 1` and of `kept`, for
    /// numbers that do not fall. It walks on from the last answer, and so does not search.
    pub fn final_indices(&self) -> impl FnMut(usize) -> (Option<usize>, usize) {
        let (mut before, mut up_to) = (0, 0);
        move |kept| {
            before += self.put[before..].iter().take_while(|(gap, _)| *gap < kept).count();
            up_to += self.put[up_to..].iter().take_while(|(gap, _)| *gap <= kept).count();
            (kept.checked_sub(1).map(|kept| kept + before), kept + up_to)
        }
    }
}

/// All that an edit touches.
pub struct Plan<K, L> {
    pub touched: Vec<Touched<K, L>>,
    by_address: HashMap<Address<K, L>, usize>,
    /// The same numbers by list and path, for the paths that lead through them.
    by_path: HashMap<(L, Vec<usize>), usize>,
}

impl<K: Key, L: Key> Plan<K, L> {
    pub fn new() -> Self {
        Self { touched: Vec::new(), by_address: HashMap::default(), by_path: HashMap::default() }
    }

    /// The number in `touched` of the siblings at `address`, which are added if they are new.
    pub fn number(&mut self, address: Address<K, L>, before: Extent) -> usize {
        *self.by_address.entry(address).or_insert_with_key(|address| {
            self.by_path.insert((address.list.clone(), address.path.clone()), self.touched.len());
            self.touched.push(Touched {
                address: address.clone(),
                before,
                taken: Vec::new(),
                put: Vec::new(),
            });
            self.touched.len() - 1
        })
    }

    /// The touched siblings that each level of the path of `address` passes through, with the index
    /// there.
    fn levels<'p>(
        &'p self,
        address: &'p Address<K, L>,
    ) -> impl Iterator<Item = (Option<&'p Touched<K, L>>, usize)> {
        let mut prefix = (address.list.clone(), Vec::new());
        address.path.iter().map(move |index| {
            let touched = self.by_path.get(&prefix).map(|number| &self.touched[*number]);
            prefix.1.push(*index);
            (touched, *index)
        })
    }

    pub fn is_inside_taken(&self, address: &Address<K, L>) -> bool {
        self.levels(address).any(|(touched, index)| {
            touched.is_some_and(|touched| {
                touched.taken.binary_search_by_key(&index, |(taken, _)| *taken).is_ok()
            })
        })
    }

    /// The address after the items have been taken out, and, if `is_final`, put in.
    pub fn shifted(&self, address: &Address<K, L>, is_final: bool) -> Address<K, L> {
        let path = self.levels(address).map(|(touched, index)| match touched {
            Some(touched) if is_final => touched.final_index(touched.kept_before(index)),
            Some(touched) => touched.kept_before(index),
            None => index,
        });
        Address { path: path.collect(), list: address.list.clone(), parent: address.parent.clone() }
    }

    /// The numbers of the touched siblings, in an order in which changing one leaves the paths of
    /// the later ones valid.
    pub fn inner_first(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..self.touched.len()).collect();
        numbers.sort_by(|a, b| self.touched[*b].address.path.cmp(&self.touched[*a].address.path));
        numbers
    }
}

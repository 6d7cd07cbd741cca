//! The Merkle tree of RFC 9162, section 2.1: its hashes, its two kinds of proof, and their checks.
//!
//! Every hash that a proof needs is made of complete subtrees, which never change once they are full. So a
//! store has only to answer for those ([`Subtrees`]), and a writer or a reader to keep one for each bit of
//! the tree's size ([`Frontier`]).

use std::ops::Range;

use sha2::{Digest as _, Sha256};

use crate::fair::Digest;

/// The hash of the leaf that holds `bytes`.
pub fn leaf_hash(bytes: &[u8]) -> Digest {
    Digest(Sha256::new().chain_update([0]).chain_update(bytes).finalize().into())
}

fn node_hash(left: Digest, right: Digest) -> Digest {
    let mut bytes = [1; 65];
    bytes[1..33].copy_from_slice(&left.0);
    bytes[33..].copy_from_slice(&right.0);
    Digest::of(bytes)
}

/// The hash of complete subtrees that stand side by side, largest first.
fn join(hashes: &[Digest]) -> Digest {
    hashes
        .iter()
        .copied()
        .rev()
        .reduce(|right, left| node_hash(left, right))
        .unwrap_or_else(|| Digest::of([]))
}

/// The `index`th run of 2^`level` leaves. A leaf is a subtree of level 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subtree {
    /// It has 2^`level` leaves.
    pub level: u32,
    /// How many subtrees of its level come before it.
    pub index: u64,
}

impl Subtree {
    /// The indices of its leaves.
    pub fn leaves(self) -> Range<u64> {
        self.index << self.level..(self.index + 1) << self.level
    }

    /// The two subtrees that it joins, unless it is a leaf.
    pub fn halves(self) -> Option<[Self; 2]> {
        let level = self.level.checked_sub(1)?;
        Some([0, 1].map(|side| Self { level, index: 2 * self.index + side }))
    }

    /// The complete subtrees that make up a node of the tree, largest first.
    fn covering(leaves: Range<u64>) -> impl Iterator<Item = Self> {
        let (mut start, size) = (leaves.start, leaves.end - leaves.start);
        (0..u64::BITS).rev().filter(move |level| size >> level & 1 == 1).map(move |level| {
            let subtree = Self { level, index: start >> level };
            start += 1 << level;
            subtree
        })
    }
}

/// The right edge of a tree: all that it takes to add leaves and to know the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frontier {
    size: u64,
    hashes: Vec<Digest>,
}

impl Frontier {
    /// The edge of a tree of `size` leaves, if there is one hash for each of its complete subtrees.
    pub fn new(size: u64, hashes: Vec<Digest>) -> Option<Self> {
        (hashes.len() == size.count_ones() as usize && size < 1 << 63).then_some(Self { size, hashes })
    }

    /// How many leaves the tree has.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The hashes of the complete subtrees, largest first.
    pub fn hashes(&self) -> &[Digest] {
        &self.hashes
    }

    /// The hash of the whole tree.
    pub fn root(&self) -> Digest {
        join(&self.hashes)
    }

    /// The edge of the part of this tree that lies in `subtree`, if no hash here reaches in from before it.
    pub fn within(&self, subtree: Subtree) -> Option<Self> {
        let leaves = subtree.leaves();
        let is_inside = |part: &Range<u64>| leaves.start <= part.start && part.end <= leaves.end;
        let parts = Subtree::covering(0..self.size).map(Subtree::leaves).zip(self.hashes.iter().copied());
        let (parts, hashes): (Vec<_>, Vec<_>) = parts.filter(|(part, _)| is_inside(part)).unzip();
        let size = parts.last()?.end - leaves.start;
        (parts[0].start == leaves.start).then_some(Self { size, hashes })
    }

    /// Adds a leaf by its hash.
    pub fn push(&mut self, leaf: Digest) {
        let mut hash = leaf;
        for _ in 0..self.size.trailing_ones() {
            hash = node_hash(self.hashes.pop().expect("there is a hash for each bit of the size"), hash);
        }
        self.hashes.push(hash);
        self.size += 1;
    }
}

impl FromIterator<Digest> for Frontier {
    fn from_iter<I: IntoIterator<Item = Digest>>(leaves: I) -> Self {
        let mut frontier = Self::default();
        leaves.into_iter().for_each(|leaf| frontier.push(leaf));
        frontier
    }
}

/// Whatever knows the hashes of a tree's complete subtrees, and so can prove things about it.
pub trait Subtrees {
    /// Why a hash could not be had.
    type Error;

    /// The hash of a subtree whose leaves are all in the tree.
    fn hash(&mut self, subtree: Subtree) -> Result<Digest, Self::Error>;

    /// The edge of the tree of the first `size` leaves.
    fn frontier(&mut self, size: u64) -> Result<Frontier, Self::Error> {
        let hashes =
            Subtree::covering(0..size).map(|subtree| self.hash(subtree)).collect::<Result<_, _>>()?;
        Ok(Frontier { size, hashes })
    }

    /// The path from leaf `index` to the root of the tree of `size` leaves, where `index < size`.
    fn inclusion(&mut self, index: u64, size: u64) -> Result<Vec<Digest>, Self::Error> {
        inclusion_nodes(index, size).into_iter().map(|node| self.node(node)).collect()
    }

    /// The proof that the tree of `size` leaves starts with that of `old`, where `old <= size`.
    fn consistency(&mut self, old: u64, size: u64) -> Result<Vec<Digest>, Self::Error> {
        consistency_nodes(old, size).into_iter().map(|node| self.node(node)).collect()
    }

    /// The hash of the node over `leaves`.
    fn node(&mut self, leaves: Range<u64>) -> Result<Digest, Self::Error> {
        Ok(join(&Subtree::covering(leaves).map(|subtree| self.hash(subtree)).collect::<Result<Vec<_>, _>>()?))
    }
}

/// Walks down from the root toward leaf `index` until `arrived`. Returns the node reached, and the
/// siblings passed on the way, lowest first.
fn descend(index: u64, size: u64, arrived: impl Fn(&Range<u64>) -> bool) -> (Range<u64>, Vec<Range<u64>>) {
    let (mut node, mut siblings) = (0..size, Vec::new());
    while node.end - node.start > 1 && !arrived(&node) {
        let middle = node.start + (1 << (node.end - node.start - 1).ilog2());
        let (left, right) = (node.start..middle, middle..node.end);
        let (next, sibling) = if index < middle { (left, right) } else { (right, left) };
        siblings.push(sibling);
        node = next;
    }
    siblings.reverse();
    (node, siblings)
}

fn inclusion_nodes(index: u64, size: u64) -> Vec<Range<u64>> {
    descend(index, size, |_| false).1
}

/// How many hashes the path from leaf `index` has in a tree of `size` leaves.
pub fn path_length(index: u64, size: u64) -> usize {
    inclusion_nodes(index, size).len()
}

/// The largest node that ends where the old tree does, unless it is that whole tree; then its siblings.
fn consistency_nodes(old: u64, size: u64) -> Vec<Range<u64>> {
    if old == 0 {
        return Vec::new();
    }
    let (last, siblings) = descend(old - 1, size, |node| node.end == old);
    (last.start > 0).then_some(last).into_iter().chain(siblings).collect()
}

/// Whether `path` shows that `leaf` holds the bytes at `index` in the tree of `size` leaves and this `root`.
pub fn is_included(leaf: &[u8], index: u64, path: &[Digest], size: u64, root: Digest) -> bool {
    let nodes = inclusion_nodes(index, size);
    let climb = |hash, (node, &sibling): (&Range<u64>, &Digest)| {
        if node.start > index { node_hash(hash, sibling) } else { node_hash(sibling, hash) }
    };
    index < size && nodes.len() == path.len() && nodes.iter().zip(path).fold(leaf_hash(leaf), climb) == root
}

/// Whether `path` shows that the `new` tree starts with the `old` one. Each is given as its size and root.
pub fn is_consistent(old: (u64, Digest), new: (u64, Digest), path: &[Digest]) -> bool {
    let ((old_size, old_root), (size, root)) = (old, new);
    if old_size == 0 {
        return path.is_empty() && old_root == join(&[]) && (size > 0 || root == old_root);
    }
    if old_size > size {
        return false;
    }
    let nodes = consistency_nodes(old_size, size);
    let mut steps = nodes.iter().zip(path).peekable();
    let start = steps.next_if(|(node, _)| node.end == old_size).map_or(old_root, |(_, &hash)| hash);
    let roots = steps.fold((start, start), |(old, new), (node, &sibling)| match node.start >= old_size {
        true => (old, node_hash(new, sibling)),
        false => (node_hash(sibling, old), node_hash(sibling, new)),
    });
    nodes.len() == path.len() && roots == (old_root, root)
}

use std::convert::Infallible;

use serde_json::Value;

use super::*;
use crate::{fair::Digest, testing::strings};

/// A tree that is held whole, as its leaves' hashes.
impl Subtrees for Vec<Digest> {
    type Error = Infallible;

    fn hash(&mut self, subtree: Subtree) -> Result<Digest, Infallible> {
        Ok(subtree.leaves().map(|index| self[index as usize]).collect::<Frontier>().root())
    }
}

/// Other people's known answers, where they are at hand.
fn reference(name: &str) -> Option<Value> {
    let path = format!("{}/../../../shared/reference/log/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).inspect_err(|_| println!("skipped: {path} is absent")).ok()?;
    Some(serde_json::from_str(&text).unwrap())
}

/// The tree's hash, by the recursive definition in the RFC.
fn by_definition(leaves: &[Vec<u8>]) -> Digest {
    match leaves {
        [] => Digest::of([]),
        [leaf] => Digest::of([&[0], &leaf[..]].concat()),
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            Digest::of([&[1][..], &by_definition(left).0, &by_definition(right).0].concat())
        }
    }
}

fn signer(secret: u8) -> Signer {
    Signer::new(&"casino.example".parse().unwrap(), &[secret; 32])
}

#[test]
fn the_tree_gives_the_roots_and_proofs_of_certificate_transparency() {
    let Some(known) = reference("rfc6962-merkle.json") else { return };
    let hashes =
        |list: &Value| strings(list).iter().map(|hash| hash.parse().unwrap()).collect::<Vec<Digest>>();
    let number = |case: &Value, name: &str| case[name].as_u64().unwrap();
    let leaves: Vec<_> =
        strings(&known["leaves_hex"]).iter().map(|leaf| hex::decode(leaf).unwrap()).collect();
    let mut tree: Vec<Digest> = leaves.iter().map(|leaf| leaf_hash(leaf)).collect();
    let roots = hashes(&known["roots_by_size"]);
    for (size, root) in roots.iter().enumerate() {
        assert_eq!(tree[..size].iter().copied().collect::<Frontier>().root(), *root);
    }
    for case in known["inclusion"].as_array().unwrap() {
        let (index, size, path) =
            (number(case, "leaf_index"), number(case, "tree_size"), hashes(&case["proof"]));
        assert_eq!(tree.inclusion(index, size), Ok(path.clone()));
        assert!(is_included(&leaves[index as usize], index, &path, size, roots[size as usize]));
    }
    for case in known["consistency"].as_array().unwrap() {
        let (old, size, path) = (number(case, "old_size"), number(case, "new_size"), hashes(&case["proof"]));
        assert_eq!(tree.consistency(old, size), Ok(path.clone()));
        assert!(is_consistent((old, roots[old as usize]), (size, roots[size as usize]), &path));
    }
}

#[test]
fn every_proof_in_small_trees_holds_and_none_survives_a_change() {
    let leaves: Vec<Vec<u8>> = (0..35).map(|byte| vec![byte]).collect();
    let mut tree: Vec<Digest> = leaves.iter().map(|leaf| leaf_hash(leaf)).collect();
    let roots: Vec<Digest> = (0..=35).map(|size| by_definition(&leaves[..size])).collect();
    let other = Digest::of("other");
    let spoiled = |path: &[Digest]| {
        let replaced = (0..path.len()).map(|at| [&path[..at], &[other], &path[at + 1..]].concat());
        let shortened = (0..path.len()).map(|length| path[..length].to_vec());
        replaced.chain(shortened).chain([[path, &[other]].concat()]).collect::<Vec<_>>()
    };
    for (size, &root) in (0..).zip(&roots) {
        assert_eq!(tree.frontier(size).unwrap().root(), root);
        for (index, leaf) in (0..size).zip(&leaves) {
            let path = tree.inclusion(index, size).unwrap();
            assert!(is_included(leaf, index, &path, size, root));
            assert!(!is_included(b"other", index, &path, size, root));
            assert!(!is_included(leaf, index + 1, &path, size, root));
            assert!(spoiled(&path).iter().all(|path| !is_included(leaf, index, path, size, root)));
        }
        for (old, &old_root) in (0..=size).zip(&roots) {
            let path = tree.consistency(old, size).unwrap();
            assert!(is_consistent((old, old_root), (size, root), &path), "{old} to {size}");
            assert!(!is_consistent((old, other), (size, root), &path));
            assert!(old == 0 || !is_consistent((old, old_root), (size, other), &path));
            assert!(old == size || !is_consistent((size, root), (old, old_root), &path));
            assert!(spoiled(&path).iter().all(|path| !is_consistent((old, old_root), (size, root), path)));
        }
    }
}

#[test]
fn absurd_sizes_are_refused_without_a_panic() {
    let hash = Digest::of("any");
    for (index, size) in [(0, 0), (u64::MAX, 0), (u64::MAX, u64::MAX), (u64::MAX - 1, u64::MAX)] {
        assert!(!is_included(b"", index, &[hash], size, hash));
        assert!(!is_consistent((index, hash), (size, hash), &[hash]));
    }
    assert_eq!(Frontier::new(u64::MAX, vec![hash; 64]), None);
    assert_eq!(Frontier::new(3, vec![hash]), None);
}

#[test]
fn the_example_note_of_the_standard_verifies() {
    let Some(known) = reference("c2sp-signed-note.json") else { return };
    let (key, note) = (known["verifier_key"].as_str().unwrap(), known["note"].as_str().unwrap());
    let (read_key, read_note): (VerifierKey, Note) = (key.parse().unwrap(), note.parse().unwrap());
    assert_eq!(read_note.check(&read_key), Ok(()));
    assert_eq!((read_key.to_string().as_str(), read_note.to_string().as_str()), (key, note));
}

#[test]
fn a_checkpoint_verifies_only_unchanged_and_under_its_own_key() {
    let (house, stranger) = (signer(1), signer(2));
    let text = Checkpoint::sign(&house, "casino.example", 7, Digest::of("root")).to_string();
    let check = |text: &str, key: &Signer| text.parse::<Checkpoint>()?.check(key.public());
    assert_eq!(check(&text, &house), Ok(()));
    assert!(matches!(check(&text, &stranger), Err(BadNote::Unsigned(_))));
    assert!(matches!(check(&text.replace("\n7\n", "\n8\n"), &house), Err(BadNote::Forged(_))));
    assert_eq!(check(&text.replace("\n7\n", "\n07\n"), &house), Err(BadNote::NotCheckpoint));
    assert!(matches!(check(text.trim_end(), &house), Err(BadNote::Malformed(_))));

    let witnessed = format!("{text}\u{2014} witness.example AAAAAAAA\n");
    assert_eq!(check(&witnessed, &house), Ok(()));
}

#[test]
fn a_key_with_another_name_than_its_id_says_is_refused() {
    let key = signer(1).public().to_string();
    assert_eq!(key.parse::<VerifierKey>().as_ref(), Ok(signer(1).public()));
    assert_eq!(key.replace("casino", "other").parse::<VerifierKey>(), Err(BadNote::NotKey));
}

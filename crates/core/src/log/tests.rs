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

#[test]
fn an_edge_gives_every_later_subtree_and_each_of_its_own_parts_without_an_earlier_leaf() {
    let mut leaves: Vec<Digest> = (0..64_u8).map(|byte| leaf_hash(&[byte])).collect();
    for size in 1..=64 {
        let edge: Frontier = leaves[..size].iter().copied().collect();
        let mut whole_parts = 0;
        for subtree in (0..=6).flat_map(|level| (0..64 >> level).map(move |index| Subtree { level, index })) {
            let (start, end) = (subtree.leaves().start as usize, subtree.leaves().end as usize);
            let Some(mut part) = edge.within(subtree) else {
                assert!(end <= size || start >= size, "{subtree:?} of {size}");
                continue;
            };
            assert_eq!(start + part.size() as usize, size.min(end));
            whole_parts += u32::from(end <= size);
            leaves[size.min(end)..end].iter().for_each(|leaf| part.push(*leaf));
            assert_eq!(Ok(part.root()), leaves.hash(subtree));
        }
        assert_eq!(whole_parts, size.count_ones());
    }
}

fn witness(number: u8) -> Cosigner {
    Cosigner::new(&format!("w{number}.example"), &[number; 32]).unwrap()
}

#[test]
fn a_cosignature_has_the_bytes_that_its_specification_gives() {
    use base64::{Engine, engine::general_purpose::STANDARD};
    let checkpoint = Checkpoint::sign(&signer(1), "casino.example/log/1", 7, Digest([0; 32]));
    let key = ed25519_dalek::SigningKey::from_bytes(&[3; 32]);
    let encoded = [&[4], key.verifying_key().as_bytes().as_slice()].concat();
    let id = &Digest::of([b"w3.example\n", encoded.as_slice()].concat()).0[..4];
    assert_eq!(
        witness(3).public().to_string(),
        format!("w3.example+{}+{}", hex::encode(id), STANDARD.encode(encoded))
    );

    let message = format!("cosignature/v1\ntime 1679315147\ncasino.example/log/1\n7\n{}=\n", "A".repeat(43));
    let signature = ed25519_dalek::Signer::sign(&key, message.as_bytes()).to_bytes();
    let line = STANDARD.encode([id, &[0, 0, 0, 0, 0x64, 0x18, 0x50, 0xcb], &signature].concat());
    assert_eq!(witness(3).cosign(&checkpoint, 1_679_315_147), format!("\u{2014} w3.example {line}\n"));
}

#[test]
fn a_quorum_is_made_of_groups_and_dates_from_its_last_needed_word() {
    let named: String =
        (1..=4).map(|number| format!("  Witness\tw{number} {}\r\n", witness(number).public())).collect();
    let policy: Witnesses =
        format!("# Ours\n\n{named}group labs 2 w1 w2 w3\nGROUP both ALL labs w4\nquorum both")
            .parse()
            .unwrap();
    let by = |words: &[(u8, u64, u64)], events| {
        let cosigned = |&(number, size, at): &(u8, u64, u64)| {
            let checkpoint = Checkpoint::sign(&signer(1), "log", size, Digest([0; 32]));
            policy
                .cosigned(
                    &format!("{checkpoint}{}", witness(number).cosign(&checkpoint, at)).parse().unwrap(),
                )
                .unwrap()
        };
        policy.vouched(&words.iter().flat_map(cosigned).collect::<Vec<_>>(), events).map(|vouched| vouched.by)
    };
    assert_eq!(by(&[(1, 9, 10), (2, 9, 20), (3, 9, 30)], 9), None);
    assert_eq!(by(&[(1, 9, 10), (1, 9, 11), (4, 9, 20), (5, 9, 1)], 9), None);
    let all = [(1, 9, 10), (2, 5, 20), (3, 9, 30), (4, 9, 15)];
    assert_eq!(by(&all, 5).unwrap(), "1970-01-01T00:00:20Z");
    assert_eq!(by(&all, 6).unwrap(), "1970-01-01T00:00:30Z");
    assert_eq!(by(&all, 10), None);
}

#[test]
fn a_policy_that_would_count_a_witness_twice_or_ask_nothing_is_refused() {
    let again = Cosigner::new("other.example", &[1; 32]).unwrap();
    for (rest, words) in [
        ("", "no line `quorum NAME`"),
        ("quorum none", "asks nothing"),
        ("quorum b", "line 2: no earlier line names"),
        ("quorum a\nquorum a", "line 3: there is a quorum already"),
        ("group g 0 a", "from 1 to"),
        ("group g 2 a", "from 1 to"),
        ("group g all", "from 1 to"),
        ("group g 2 a a", "would count twice"),
        ("group g any a\ngroup h 2 g a", "would count twice"),
        ("group a any a", "is taken"),
        (&format!("witness b {}", again.public()), "the key of \"a\" again"),
        (&format!("witness b {}", signer(2).public()), "not a witness's Ed25519 key"),
        ("trust a", "write `witness NAME KEY"),
    ] {
        let said = format!("witness a {}\n{rest}", witness(1).public())
            .parse::<Witnesses>()
            .unwrap_err()
            .to_string();
        assert!(said.contains(words), "{rest}: {said}");
    }
}

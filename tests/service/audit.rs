//! Proofs, receipts and exports from the running service and from its stopped store, checked by the commands
//! that players and auditors use.

use std::fs;

use cutcard::{
    api,
    fair::Digest,
    log::{self, Checkpoint},
};
use serde_json::{Value, json};

use crate::harness::*;

/// Runs `cutcard` in the service's folder, and returns its exit status and all that it printed.
pub fn run(service: &Service, arguments: &str) -> (i32, String) {
    let arguments = arguments.replace("SERVER", &format!("--server {}", service.address));
    let database = service.database.iter().map(|url| format!(" --database={url}")).collect::<String>();
    let arguments = arguments.replace("--data data", &format!("--data data{database}"));
    let done = cutcard().args(arguments.split(' ')).current_dir(&service.folder).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

#[track_caller]
pub fn says(service: &Service, arguments: &str, status: i32, words: &str) {
    let (exited, said) = run(service, arguments);
    assert!(exited == status && said.contains(words), "`{arguments}` exits with {exited}: {said}");
}

pub fn audited(service: &Service, arguments: &str) -> Value {
    let (status, said) = run(service, &format!("audit --json --key data/keys/public.key {arguments}"));
    assert_eq!(status, 0, "{said}");
    serde_json::from_str(&said).unwrap()
}

fn save(service: &Service, name: &str, text: impl AsRef<[u8]>) {
    fs::write(service.folder.path().join(name), text).unwrap();
}

async fn checkpoint(service: &Service) -> Checkpoint {
    let answer = service.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner();
    let checkpoint: Checkpoint = answer.note.parse().unwrap();
    checkpoint.check(&answer.signer.parse().unwrap()).unwrap();
    checkpoint
}

/// Plays rounds of 150 bets, each of which takes several rows of the store and most of a stored subtree.
async fn play_crowded(service: &Service, table: &str, rounds: std::ops::RangeInclusive<u64>) {
    for round in rounds {
        service.play(play(table, round, "ana", &"red=1 straight:7=0.50 ".repeat(75))).await.unwrap();
    }
}

#[tokio::test]
async fn an_audit_agrees_with_the_totals_and_goes_on_from_a_kept_checkpoint() {
    let mut service = Service::start().await;
    for (table, ruleset) in [("wheel", "roulette-european"), ("idle", "baccarat"), ("gone", "sic-bo")] {
        service.table(table, ruleset).await;
    }
    service.tables().close_table(api::CloseTableRequest { id: id(), table: "gone".into() }).await.unwrap();
    play_crowded(&service, "wheel", 1..=4).await;
    service.place(slip("idle", 1, "bob", "banker=7")).await.unwrap();
    service.place(slip("wheel", 5, "bob", "black=3")).await.unwrap();
    service.place(slip("wheel", 5, "bob", "straight:37=3")).await.unwrap_err();
    says(&service, "export SERVER --out first.jsonl", 0, "");
    let first = audited(&service, "first.jsonl --keep first.checkpoint");
    let totals = service.totals().await;
    let api::Totals { settlements, staked, returned, refunded, open, .. } = &totals.totals[0];
    let expected = json!([{ "operator": "local", "currency": "GEL", "settlements": settlements, "staked": staked,
        "returned": returned, "refunded": refunded, "open": open }]);
    assert_eq!((&first["totals"], &first["refusals"]), (&expected, &json!({ "UNKNOWN_SPOT": 1 })));

    service.restart().await;
    service.draw("wheel", 5).await.unwrap();
    play_crowded(&service, "wheel", 6..=7).await;
    says(&service, "export SERVER --since first.checkpoint --out second.jsonl", 0, "");
    let second = audited(&service, "second.jsonl --checkpoint first.checkpoint");
    assert_eq!((&second["rounds"], &second["totals"][0]["open"]), (&json!(3), &json!("7.00")));
    assert_eq!(second["open_rounds"].as_array().unwrap().len(), 2);

    // Ranges that begin inside a row of the store, around the end of a round.
    for from in 158..168 {
        says(&service, &format!("export SERVER --from {from} --to 400 --out part.jsonl"), 0, "");
        assert_eq!(audited(&service, "part.jsonl")["from"], from);
    }
    says(&service, "audit part.jsonl --checkpoint first.checkpoint", 3, "export with --to");
    says(&service, "export SERVER --from 2020-01-01 --to 2999-01-01T00:00+04:00 --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl")["to"], second["to"]);
    says(&service, "export SERVER --from 2999-01-01 --out none.jsonl", 0, "");
    says(&service, "audit none.jsonl --checkpoint first.checkpoint", 3, "from before this export");
    says(&service, "export SERVER --from 99999 --out all.jsonl", 2, "the log has only");
    says(&service, "events all.jsonl --table idle", 0, r#""spot":"banker""#);

    service.kill();
    let (_, stopped) = run(&service, &format!("export --data data --to cursor:{}", totals.cursor));
    assert_eq!(stopped, fs::read_to_string(service.folder.path().join("first.jsonl")).unwrap());
    says(&service, "export --data nowhere", 2, "holds no store");
}

#[tokio::test]
async fn a_player_holds_receipts_before_the_draw_and_a_proof_after_it() {
    let mut service = Service::start().await;
    service.table("shoe", "baccarat").await;
    let promised = api::GetCommitmentRequest { table: "shoe".into(), round: 0 };
    let promise = service.audit().get_commitment(promised).await.unwrap().into_inner().note;
    let placed = slip("shoe", 1, "ana", "banker=7 tie=1");
    service.place(placed.clone()).await.unwrap();
    service.place(slip("shoe", 1, "somebody-else", "player=123.45")).await.unwrap();
    let receipt =
        async |slip: &str| service.audit().get_receipt(api::GetReceiptRequest { slip: slip.into() }).await;
    let note = receipt(&placed.id).await.unwrap().into_inner().note;
    assert!(note.contains("\nbet 7.00 GEL on banker seat 0\n"), "{note}");
    assert_eq!(open_reason(receipt("never-sent").await), "UNKNOWN_SLIP");
    save(&service, "promise.txt", &promise);
    save(&service, "receipt.txt", format!("\u{feff}{}", note.trim_end().replace('\n', "\r\n")));

    says(&service, "proof shoe 1 SERVER --player ana", 2, "has not ended");
    assert!(promise.contains(&service.draw("shoe", 1).await.unwrap().commitment));
    says(&service, "proof shoe 1 SERVER --player nobody", 2, "placed no slip");
    says(&service, "proof shoe 3 SERVER", 2, "there is no round 3");
    says(&service, "proof shoe 1 SERVER --player ana --out ana.json", 0, "");
    says(
        &service,
        "verify ana.json --key data/keys/public.key --receipt receipt.txt --receipt promise.txt",
        0,
        "The proof holds.",
    );
    says(&service, "verify ana.json", 0, "the signer is unchecked");
    says(&service, "export SERVER --out all.jsonl", 0, "");
    audited(
        &service,
        "all.jsonl --receipt receipt.txt --receipt promise.txt --receipt ana.json --checkpoint ana.json",
    );

    let proof = fs::read_to_string(service.folder.path().join("ana.json")).unwrap();
    assert!(!proof.contains("somebody-else") && !proof.contains("123.45"));
    save(&service, "changed.json", proof.replace(r#""staked": "7.00""#, r#""staked": "70.00""#));
    says(&service, "verify ana.json changed.json", 1, "1 of 2 proofs hold.");
    save(&service, "short.json", &proof[..proof.len() / 2]);
    says(&service, "verify short.json", 2, "ends in the middle");

    service.draw("shoe", 2).await.unwrap();
    says(&service, "proof shoe 2 SERVER --out next.json", 0, "");
    says(&service, "verify next.json --checkpoint ana.json", 3, "Not checked");
    says(&service, "proof shoe 2 SERVER --out next.json --checkpoint ana.json", 0, "");
    says(&service, "verify next.json --checkpoint ana.json", 0, "it goes on from the kept checkpoint");

    service.kill();
    says(&service, "proof shoe 1 --data data --out spectator.json", 0, "");
    says(&service, "verify spectator.json --key data/keys/public.key", 0, "The proof holds.");
    says(&service, "verify spectator.json --receipt receipt.txt", 1, "FAIL  receipts");
}

#[tokio::test]
async fn proofs_and_ranges_follow_a_table_through_a_new_ruleset_in_a_currency_of_its_own() {
    let service = Service::start().await;
    let mut settings = settings();
    (settings.limits[0].currency, settings.limits[0].places) = ("USDT".into(), Some(6));
    service.table_with("t", "roulette-european", settings).await.unwrap();
    let from = checkpoint(&service).await.size();
    let update = api::UpdateTableRequest {
        id: id(),
        table: "t".into(),
        ruleset: "baccarat".into(),
        ..Default::default()
    };
    service.tables().update_table(update).await.unwrap();
    let (cuts, openings) = (vec![format!("sha256:{}", Digest::of([0x11; 16]))], vec!["11".repeat(16)]);
    for (round, bets) in [(1, "red=1.000001"), (2, "banker=1.000001")] {
        let (currency, cuts, openings) = ("USDT".into(), cuts.clone(), openings.clone());
        service
            .play(api::PlayRequest { currency, cuts, openings, ..play("t", round, "ana", bets) })
            .await
            .unwrap();
        says(&service, &format!("proof t {round} SERVER --player ana --out proof.json"), 0, "");
        // The cut was opened along with the bet, so it proves no more than a seed.
        says(&service, "verify proof.json --json", 0, r#""assurance": "seed""#);
    }
    for from in from..from + 9 {
        says(&service, &format!("export SERVER --from {from} --out part.jsonl"), 0, "");
        assert_eq!(audited(&service, "part.jsonl")["open_rounds"][0]["round"], 3);
    }
}

#[tokio::test]
async fn the_service_proves_that_its_log_only_grows() {
    let service = Service::start().await;
    service.table("wheel", "roulette-european").await;
    let mut kept = Vec::new();
    for round in 1..=5 {
        play_crowded(&service, "wheel", round..=round).await;
        kept.push(checkpoint(&service).await);
    }
    let hashes =
        |path: Vec<Vec<u8>>| path.iter().map(|hash| hash[..].try_into().unwrap()).collect::<Vec<Digest>>();
    let prove = async |old_size, new_size| {
        service.audit().get_consistency_proof(api::GetConsistencyProofRequest { old_size, new_size }).await
    };
    let last = &kept[4];
    for old in &kept {
        let path = hashes(prove(old.size(), last.size()).await.unwrap().into_inner().path);
        assert!(log::is_consistent((old.size(), old.root()), (last.size(), last.root()), &path));
    }
    assert_eq!(open_reason(prove(1, u64::MAX).await), "BEYOND_LOG");
    assert_eq!(open_reason(prove(2, 1).await), "MALFORMED");

    let line: Value =
        serde_json::from_str(run(&service, "export SERVER").1.lines().nth(301).unwrap()).unwrap();
    let leaf =
        base64::Engine::decode(&base64::engine::general_purpose::STANDARD, line["leaf"].as_str().unwrap());
    let included = api::GetInclusionProofRequest { index: 300, size: last.size() };
    let path = hashes(service.audit().get_inclusion_proof(included).await.unwrap().into_inner().path);
    assert!(log::is_included(&leaf.unwrap(), 300, &path, last.size(), last.root()));
}

#[test]
fn settle_prints_the_documented_json_and_refuses_bad_input() {
    let settle = |arguments: &[&str]| cutcard().arg("settle").args(arguments).output().unwrap();
    let doubled =
        settle(&["blackjack", "--draws", "9h Ks 2d 7c Th", "--bet", "main=10", "--act", "double", "--json"]);
    let printed: Value = serde_json::from_slice(&doubled.stdout).unwrap();
    assert_eq!((&printed["key"], &printed["draws"]), (&Value::Null, &json!(["9h", "Ks", "2d", "7c", "Th"])));
    assert_eq!(
        ["spot", "staked", "returned"].map(|field| &printed["bets"][0][field]),
        ["main", "20.00", "40.00"]
    );
    for bet in ["red=0", "red=-1", "red=1e3", "red=0.001", "red", "straight:37=1", "split:3-4=1"] {
        assert_eq!(
            settle(&["roulette-european", "--draws", "1", "--bet", bet]).status.code(),
            Some(2),
            "{bet}"
        );
    }
}

#[tokio::test]
async fn a_range_from_any_event_opens_with_just_the_rounds_that_were_open_there() {
    use cutcard::audit::{Entry, Export};
    let service = Service::start().await;
    for table in ["busy", "slow", "gone"] {
        service.table(table, "roulette-european").await;
    }
    for round in 1..=9 {
        service.place(slip("busy", round, "ann", "red=1")).await.unwrap();
        service.place(slip("slow", 1 + round / 5, "bob", "odd=1")).await.unwrap();
        service.draw("busy", round).await.unwrap();
        if round == 4 {
            service.draw("slow", 1).await.unwrap();
            service
                .tables()
                .close_table(api::CloseTableRequest { id: id(), table: "gone".into() })
                .await
                .unwrap();
        }
    }
    let entries = |from: usize| {
        let (_, export) = run(&service, &format!("export SERVER --from {from}"));
        Vec::from_iter(Export::open(export.as_bytes()).unwrap().map(Result::unwrap))
    };
    let event = |entry| if let Entry::Event(_, event) = entry { Some(event) } else { None };
    let log = Vec::from_iter(entries(0).into_iter().filter_map(event));
    for from in 1..log.len() {
        // Each table's latest round, which is needed until the next has opened or the table has closed.
        let mut due = Vec::new();
        for table in ["busy", "gone", "slow"] {
            let own = Vec::from_iter(log[..from].iter().filter(|event| event.table == table));
            let has_closed = table == "gone" && !log[from..].iter().any(|event| event.table == table);
            due.extend(
                own.iter()
                    .copied()
                    .filter(|event| !has_closed && event.round == own[own.len() - 1].round)
                    .cloned(),
            );
        }
        let earlier = |entry| if let Entry::Earlier(event) = entry { Some(event) } else { None };
        assert_eq!(Vec::from_iter(entries(from).into_iter().filter_map(earlier)), due, "from {from}");
    }
}

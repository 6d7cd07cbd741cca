//! Witnesses, from both ends.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
};

use cutcard::{api, fair::Digest};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    audit::{self, audited, says},
    cluster::run,
    harness::*,
};

pub struct Witness {
    pub folder: TempDir,
    key: String,
    address: String,
    process: Option<Process>,
}

impl Witness {
    /// A running witness that has approved nothing.
    pub fn new(name: &str) -> Self {
        let mut this = Self {
            folder: TempDir::new().unwrap(),
            key: String::new(),
            address: String::new(),
            process: None,
        };
        this.key = run(this.command("init").args(["--name", name])).trim().into();
        this.restart();
        this
    }

    fn command(&self, action: &str) -> Command {
        let mut command = cutcard();
        command.args(["witness", action, "--folder"]).arg(self.folder.path());
        command
    }

    /// Kills it with SIGKILL if it runs, and starts it at a new address.
    fn restart(&mut self) {
        self.process = None;
        let mut serve = self.command("serve");
        let process = self.process.insert(Process(
            serve
                .args(["--listen", "127.0.0.1:0"])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        ));
        let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        self.address = line.rsplit_once(' ').unwrap().1.into();
    }

    pub fn approve(&self, house: &Service, epoch: &str) {
        run(self
            .command("approve")
            .args(["--epoch", epoch, "--key"])
            .arg(house.data().join("keys/public.key")));
    }

    /// The status and the body of its answer.
    fn http(&self, method_and_path: &str, body: &str) -> (u16, String) {
        let (mut socket, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let head = format!(
            "{method_and_path} HTTP/1.1\r\nHost: w\r\nConnection: close\r\nContent-Length: {}",
            body.len()
        );
        socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        socket.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }
}

/// Writes `policy` in the house's folder, by which `needed` of `witnesses` are a quorum.
pub fn write_policy(house: &Service, witnesses: &[&Witness], needed: &str) {
    let names = Vec::from_iter((0..witnesses.len()).map(|at| format!("w{at}")));
    let line = |(name, witness): (&String, &&Witness)| {
        format!("witness {name} {} http://{}\n", witness.key, witness.address)
    };
    let lines: String = names.iter().zip(witnesses).map(line).collect();
    fs::write(
        house.folder.path().join("policy"),
        format!("{lines}group most {needed} {}\nquorum most\n", names.join(" ")),
    )
    .unwrap();
}

const SUBMIT: &str = "witness submit --data data --witnesses policy";
const TRUST: &str = "--key data/keys/public.key --witnesses policy";

async fn house() -> Service {
    let house = Service::on(None, &["--origin", "casino.example"]).await;
    house.table("t", "roulette-european").await;
    house.play(play("t", 1, "ana", "red=1")).await.unwrap();
    house
}

async fn checkpoint(house: &Service) -> api::GetCheckpointResponse {
    house.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner()
}

#[tokio::test]
async fn a_proof_and_an_export_say_who_vouches_once_a_quorum_has() {
    let (house, [a, b, mut c]) = (house().await, ["a.example", "b.example", "c.example"].map(Witness::new));
    write_policy(&house, &[&a, &b, &c], "2");
    c.process = None;
    a.approve(&house, "1");
    says(&house, SUBMIT, 3, "w1 did not cosign: it answered 404: unknown log");
    says(&house, "proof t 1 SERVER --player ana --out early.json", 0, "");
    says(
        &house,
        &format!("verify early.json {TRUST}"),
        3,
        "no quorum of the witnesses has cosigned this round",
    );

    b.approve(&house, "1");
    says(&house, SUBMIT, 0, "w2 did not cosign");
    let size = checkpoint(&house).await.size;
    house.play(play("t", 2, "ana", "red=1")).await.unwrap();
    let said = eventually(async || {
        says(&house, "proof t 1 SERVER --player ana --out proof.json", 0, "");
        Some(audit::run(&house, &format!("verify proof.json --json {TRUST}")))
            .filter(|(status, _)| *status == 0)
    });
    let vouched = serde_json::from_str::<Value>(&said.await.1).unwrap()["proofs"][0]["vouched"].take();
    assert_eq!(vouched["witnesses"].as_array().unwrap().len(), 2);
    let by: jiff::Timestamp = vouched["by"].as_str().unwrap().parse().unwrap();
    assert!(
        (0..3600).contains(&(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 - by.as_second()))
    );
    says(&house, "proof t 2 SERVER --player ana --out late.json", 0, "");
    says(&house, &format!("verify late.json {TRUST}"), 3, "no quorum");

    says(&house, &format!("export SERVER --to {size} --out seen.jsonl"), 0, "");
    assert_eq!(audited(&house, "seen.jsonl --witnesses policy")["vouched"]["events"], size);
    says(&house, "export SERVER --out all.jsonl", 0, "");
    says(&house, &format!("audit all.jsonl {TRUST}"), 3, "no quorum of the witnesses has cosigned this log");
    // An auditor can take each witness's word from the witness itself.
    for (name, witness) in [("a", &a), ("b", &b)] {
        let (status, latest) =
            witness.http(&format!("GET /{}/checkpoint", Digest::of("casino.example/log/1")), "");
        assert_eq!(status, 200);
        fs::write(house.folder.path().join(name), latest).unwrap();
    }
    says(
        &house,
        &format!("audit all.jsonl {TRUST} --checkpoint a --checkpoint b"),
        3,
        &format!("export with --to {size}"),
    );

    says(&house, "keys rotate --data data", 0, "");
    says(&house, SUBMIT, 0, "Cosigned");
    says(&house, "export --data data --out all.jsonl", 0, "");
    says(
        &house,
        "audit all.jsonl --key data/keys/first-public.key --witnesses policy",
        0,
        "vouched for by w",
    );
}

#[tokio::test]
async fn of_two_histories_only_one_is_cosigned_and_the_witness_keeps_the_other() {
    let (mut house, mut witness) = (house().await, Witness::new("regulator.example"));
    witness.approve(&house, "1");
    write_policy(&house, &[&witness], "all");
    says(&house, SUBMIT, 0, "Cosigned");
    fs::write(house.folder.path().join("common"), checkpoint(&house).await.note).unwrap();
    house.kill();
    let copy = TempDir::new().unwrap();
    run(Command::new("cp").arg("-R").arg(house.data()).arg(copy.path()));
    let twin = Service::in_folder(copy, None, &[]).await;
    house.restart().await;
    for (house, spot) in [(&house, "red=1"), (&twin, "black=1")] {
        house.play(play("t", 2, "ana", spot)).await.unwrap();
    }
    says(&house, SUBMIT, 0, "Cosigned");

    witness.restart();
    [&house, &twin].into_iter().for_each(|house| write_policy(house, &[&witness], "all"));
    says(&twin, SUBMIT, 1, "w0 has seen ANOTHER HISTORY");
    twin.play(play("t", 3, "ana", "red=1")).await.unwrap();
    says(&twin, SUBMIT, 1, "w0 has seen ANOTHER HISTORY");
    says(&twin, "proof t 2 --data data --player ana --out proof.json", 0, "");
    says(&twin, &format!("verify proof.json {TRUST}"), 3, "no quorum");
    says(&house, SUBMIT, 0, "Cosigned");

    let status = witness.command("status").arg("--json").output().unwrap();
    let log = serde_json::from_slice::<Value>(&status.stdout).unwrap()["logs"][0].take();
    assert_eq!(status.status.code(), Some(1));
    let [fork, unproved] =
        ["forks", "unproved"].map(|kind| log[kind][0].as_str().unwrap().rsplit_once('.').unwrap().0);
    let compare = |pair: &str| format!("compare {pair} --key data/keys/public.key");
    says(&house, &compare(&format!("{fork}.fork {fork}.cosigned")), 1, "TWO HISTORIES: the house signed");
    says(&twin, &compare(&format!("{unproved}.unproved {unproved}.cosigned SERVER")), 1, "TWO HISTORIES");
    says(&house, &compare(&format!("{fork}.cosigned common SERVER")), 0, "One history");
    says(&house, &compare(&format!("common {fork}.cosigned --data data")), 0, "One history");
}

#[tokio::test]
async fn a_new_epoch_is_taken_only_once_it_is_approved() {
    let (mut house, witness) = (house().await, Witness::new("regulator.example"));
    witness.approve(&house, "1");
    write_policy(&house, &[&witness], "any");
    says(&house, SUBMIT, 0, "Cosigned");
    house.kill();
    says(&house, "restore --in-place --data data", 0, "");
    says(&house, SUBMIT, 3, "unknown log");
    witness.approve(&house, "2");
    says(&house, SUBMIT, 0, "Cosigned");
}

#[tokio::test]
async fn each_request_gets_the_status_that_the_protocol_gives_it() {
    let (house, stranger, witness) = (house().await, house().await, Witness::new("w.example"));
    let api::GetCheckpointResponse { note, size, .. } = checkpoint(&house).await;
    let add = |head: &str, note: &str| witness.http("POST /add-checkpoint", &format!("{head}\n\n{note}"));
    let latest = || witness.http(&format!("GET /{}/checkpoint", Digest::of("casino.example/log/1")), "");
    assert_eq!((add("old 0", &note).0, latest().0), (404, 404));
    witness.approve(&house, "1");

    let hash = format!("\n{}=", "A".repeat(43));
    for (head, status) in [
        ("old 00", 400),
        ("new 0", 400),
        ("old 9000", 400),
        (&format!("old 0{}", hash.repeat(64)), 400),
        (&format!("old 0{hash}"), 422),
    ] {
        assert_eq!(add(head, &note).0, status, "{head}");
    }
    assert_eq!(add("old 0", &checkpoint(&stranger).await.note).0, 403);
    assert_eq!(add("old 0", &note.replacen(&format!("\n{size}\n"), "\n1\n", 1)).0, 403);
    assert_eq!(add("old 0", &note.replace('\u{2014}', "-")).0, 403);
    assert_eq!(add("old 1", &note), (409, "0\n".into()));

    let (status, line) = add("old 0", &note);
    assert!(status == 200 && line.starts_with("\u{2014} w.example ") && line.ends_with('\n'), "{line}");
    assert_eq!(latest(), (200, format!("{note}{line}")));
    assert_eq!(add("old 0", &note), (409, format!("{size}\n")));
    assert_eq!(add(&format!("old {size}"), &note).0, 200);

    // One that cannot read what it cosigned must not start afresh.
    let kept = witness.folder.path().join(format!("logs/{}/checkpoint", Digest::of("casino.example/log/1")));
    fs::write(kept, "").unwrap();
    assert_eq!(add("old 0", &note).0, 500);
}

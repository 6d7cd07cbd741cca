//! Connections that are crowded, silent or paused, and answers that are large.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    process::Command,
    time::Duration,
};

use cutcard::api;
use prost::Message;
use tokio::task::JoinSet;
use tonic::{
    Code, Status,
    codegen::{Bytes, http},
};

use crate::{cluster::*, harness::*};

#[tokio::test]
async fn with_all_its_streams_on_one_channel_an_operator_still_bets_and_is_refused_one_more() {
    let service = Service::with_flags(&["--heartbeat-millis", "600000", "--rate-limit", "0"]).await;
    let (backend, _) = crate::access::operator(&service, "acme", &["backend"]).await;
    backend.table("t", "roulette-european").await;
    backend.table("quiet", "baccarat").await;
    let watch = || {
        let (mut tables, request) =
            (backend.tables(), api::WatchTableRequest { table: "quiet".into(), ..Default::default() });
        async move {
            let mut stream = tables.watch_table(request).await?.into_inner();
            stream.message().await.map(|_| stream)
        }
    };
    let crowd = async {
        let mut streams = Vec::new();
        while streams.len() < 8192 {
            streams.extend(
                (0..256)
                    .map(|_| watch())
                    .collect::<JoinSet<_>>()
                    .join_all()
                    .await
                    .into_iter()
                    .map(Result::unwrap),
            );
        }
        assert_eq!(open_reason(watch().await), "OVERLOADED");
        backend.play(play("t", 1, "ann", "red=1")).await.unwrap();
    };
    tokio::time::timeout(Duration::from_secs(120), crowd).await.expect("a call was held back");
}

/// A client with no timers of its own, so that what it is told comes from the service.
async fn bare(service: &Service) -> h2::client::SendRequest<Bytes> {
    let socket = tokio::net::TcpStream::connect(&service.address).await.unwrap();
    let (client, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    client
}

/// Sends a bet with a `grpc-timeout`. Dropping what it returns cancels the call.
async fn bet(client: &h2::client::SendRequest<Bytes>, timeout: &str) -> h2::client::ResponseFuture {
    let request = http::Request::post("http://cutcard/cutcard.v1.Rounds/PlaceBets")
        .header("content-type", "application/grpc")
        .header("grpc-timeout", timeout);
    let (response, mut body) =
        client.clone().ready().await.unwrap().send_request(request.body(()).unwrap(), false).unwrap();
    let message = slip("t", 1, "ann", "red=1").encode_to_vec();
    body.send_data([&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat().into(), true)
        .unwrap();
    response
}

async fn code(response: h2::client::ResponseFuture) -> Code {
    Status::from_header_map(response.await.unwrap().headers()).map_or(Code::Ok, |status| status.code())
}

#[tokio::test]
async fn calls_that_expire_in_a_pause_leave_their_connection_up() {
    let service = Service::on(None, &[]).await;
    service.table("t", "roulette-european").await;
    let client = bare(&service).await;
    assert_eq!(code(bet(&client, "1M").await).await, Code::Ok);
    service.signal("STOP");
    let mut calls = Vec::new();
    for _ in 0..300 {
        calls.push(bet(&client, "100m").await);
    }
    tokio::time::sleep(Duration::from_millis(100)).await;
    drop(calls);
    tokio::time::sleep(Duration::from_millis(100)).await;
    service.signal("CONT");
    assert_eq!(code(bet(&client, "1M").await).await, Code::Ok);
}

#[tokio::test]
async fn a_deadline_that_passes_is_told_as_one() {
    let service = Service::on(None, &[]).await;
    let (client, stall) =
        (bare(&service).await, rusqlite::Connection::open(service.data().join("journal.sqlite")).unwrap());
    stall.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut calls = Vec::new();
    for timeout in ["30m", "40000u", "50000000n", "1n", "1S"].repeat(8) {
        calls.push(bet(&client, timeout).await);
    }
    for call in calls {
        assert_eq!(code(call).await, Code::DeadlineExceeded);
    }
}

#[tokio::test]
async fn out_of_descriptors_it_says_so_and_frees_those_of_connections_that_never_speak() {
    if Command::new("prlimit").arg("--version").output().is_err() {
        return skip("prlimit is not on the path");
    }
    let service = Service::on(None, &[]).await;
    service.table("t", "baccarat").await;
    let limit = fs::read_dir(format!("/proc/{}/fd", service.pid())).unwrap().count() + 20;
    run(Command::new("prlimit").args([format!("--pid={}", service.pid()), format!("--nofile={limit}:")]));
    let mut silent: Vec<_> = (0..30).map(|_| TcpStream::connect(&service.address).unwrap()).collect();
    silent[1].write_all(b"PRI").unwrap();
    service.logs("cannot accept a connection").await;
    for connection in &mut silent[..2] {
        connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        connection.read_to_end(&mut Vec::new()).unwrap();
    }
    assert!(service.is_serving());
    let log = service.log();
    let times = log
        .lines()
        .filter(|line| line.contains("cannot accept"))
        .map(|line| line.rsplit("times=").next().unwrap().parse::<u32>().unwrap());
    assert!(times.max() < Some(1000), "it tried again without a pause: {log}");
}

#[tokio::test]
async fn a_stop_waits_for_no_client_that_is_silent() {
    let mut service = Service::on(None, &[]).await;
    let mut silent = [(); 2].map(|()| TcpStream::connect(&service.address).unwrap());
    // This one greets, and then never answers the farewell.
    silent[1].write_all(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0").unwrap();
    assert!(service.is_serving());
    service.signal("TERM");
    assert!(eventually(async || service.exit_status()).await.success());
    assert!(!service.log().contains("in time"), "{}", service.log());
}

#[tokio::test]
async fn the_command_line_gives_up_on_a_frozen_node() {
    let service = Service::on(None, &[]).await;
    service.signal("STOP");
    let said = refusal(Command::new("timeout").arg("90").arg(cutcard().get_program()).args([
        "export",
        "--server",
        &service.address,
    ]));
    assert!(said.contains("has stopped answering") && !said.contains("TLS"), "{said}");
}

#[tokio::test]
async fn the_largest_proof_is_fetched_and_verified() {
    let (service, table, player) = (Service::on(None, &[]).await, "t".repeat(64), "\"".repeat(128));
    service.table(&table, "roulette-european").await;
    for cut in 0..8 {
        service.cut(&table, 1, &format!("seed:{}", format!("0{cut}").repeat(32))).await.unwrap();
    }
    let place = |number: usize| {
        let (backend, slip) = (service.clone(), slip(&table, 1, &player, "straight:36=0.20"));
        async move {
            backend.place(api::PlaceBetsRequest { id: format!("{number:\">128}"), ..slip }).await.unwrap()
        }
    };
    (0..1000).map(place).collect::<JoinSet<_>>().join_all().await;
    service.draw(&table, 1).await.unwrap();
    let proof = service.folder.path().join("proof.json");
    run(cutcard()
        .args(["proof", &table, "1", "--player", &player, "--server", &service.address, "--out"])
        .arg(&proof));
    assert!(fs::metadata(&proof).unwrap().len() > 4 << 20, "it is within gRPC's usual limit");
    run(cutcard().arg("verify").arg(proof));
}

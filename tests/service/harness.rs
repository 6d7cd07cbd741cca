//! Runs `cutcard serve` on a store of its own, and shortens the usual calls.

use std::{
    io::{BufRead, BufReader, Read, Write},
    ops::Deref,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use cutcard::{
    api,
    client::{self, Client},
};
use tempfile::TempDir;
use tonic::{Response, Status};

/// A service process, killed when this is dropped.
pub struct Service {
    pub folder: TempDir,
    pub address: String,
    /// The URL of its PostgreSQL database, if it has one.
    pub database: Option<String>,
    program: PathBuf,
    flags: Vec<String>,
    environment: Environment,
    process: Process,
    backend: Backend,
}

/// Variables for a process.
pub type Environment = Vec<(&'static str, PathBuf)>;

/// A process that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A client that makes up its own call ids.
#[derive(Clone)]
pub struct Backend(pub Client);

pub fn cutcard() -> Command {
    Command::new(env!("CARGO_BIN_EXE_cutcard"))
}

impl Service {
    pub async fn start() -> Self {
        Self::with_flags(&[]).await
    }

    pub async fn with_flags(flags: &[&str]) -> Self {
        Self::on(crate::cluster::suite_database(), flags).await
    }

    /// Starts on the PostgreSQL `database`, or else on SQLite.
    pub async fn on(database: Option<String>, flags: &[&str]) -> Self {
        Self::within(&std::env::temp_dir(), database, flags).await
    }

    /// The same, with its folder in `parent`.
    pub async fn within(parent: &std::path::Path, database: Option<String>, flags: &[&str]) -> Self {
        Self::in_folder(TempDir::new_in(parent).unwrap(), database, flags).await
    }

    /// The same in `folder`, whose `data` may hold a store or keys already.
    pub async fn in_folder(folder: TempDir, database: Option<String>, flags: &[&str]) -> Self {
        Self::in_environment(folder, database, flags, Vec::new()).await
    }

    /// The same with more variables, now and at each restart.
    pub async fn in_environment(
        folder: TempDir,
        database: Option<String>,
        flags: &[&str],
        environment: Environment,
    ) -> Self {
        Self::of_program(cutcard().get_program().into(), folder, database, flags, environment).await
    }

    /// The same with another build of `cutcard`.
    pub async fn of_program(
        program: PathBuf,
        folder: TempDir,
        database: Option<String>,
        flags: &[&str],
        environment: Environment,
    ) -> Self {
        let mut flags: Vec<String> = flags.iter().map(|flag| flag.to_string()).collect();
        flags.extend(database.iter().map(|url| format!("--database={url}")));
        let (process, address) = Self::spawn(&program, &folder, &flags, &environment);
        let backend = Backend(Client::connect(&address).await.unwrap());
        Self { folder, address, database, program, flags, environment, process, backend }
    }

    /// Starts another node on the same database, with the same keys.
    pub async fn peer(&self) -> Self {
        Self::on(self.database.clone(), &["--keys", self.data().join("keys").to_str().unwrap()]).await
    }

    /// `cutcard COMMAND` on this service's store.
    pub fn command(&self, command: &str) -> Command {
        let mut run = cutcard();
        run.args([command, "--data"]).arg(self.data());
        run.args(self.database.iter().map(|url| format!("--database={url}")));
        run
    }

    fn spawn(
        program: &std::path::Path,
        folder: &TempDir,
        flags: &[String],
        environment: &Environment,
    ) -> (Process, String) {
        let log = std::fs::File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
        // A write beyond a limit on the size of files then fails as on a full disk, and does not kill it.
        let mut serve = Command::new("sh");
        serve.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]).arg(program);
        serve
            .args(["serve", "--listen", "127.0.0.1:0", "--data"])
            .arg(folder.path().join("data"))
            .args(flags)
            .envs(environment.clone());
        let mut process = Process(serve.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
        let (_, address) = line.trim().rsplit_once(' ').unwrap_or_else(|| panic!("no service: {}", log()));
        (process, address.into())
    }

    /// Ends the process with SIGKILL.
    pub fn kill(&mut self) {
        self.process.0.kill().unwrap();
        self.process.0.wait().unwrap();
    }

    /// Kills the process if it runs, and starts another on the same store.
    pub async fn restart(&mut self) {
        self.kill();
        (self.process, self.address) =
            Self::spawn(&self.program, &self.folder, &self.flags, &self.environment);
        self.backend = Backend(Client::connect(&self.address).await.unwrap());
    }

    /// Stops it as an operator does, and starts this build in its place.
    pub async fn upgrade(&mut self) {
        self.signal("TERM");
        assert!(eventually(async || self.exit_status()).await.success());
        self.program = cutcard().get_program().into();
        self.restart().await;
    }

    /// How the process ended, if it has.
    pub fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        self.process.0.try_wait().unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.process.0.id()
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Runs `cutcard serve` on this service's store, which must refuse. Returns what it said.
    #[track_caller]
    pub fn refuses_to_start(&self) -> String {
        crate::cluster::refusal(self.command("serve").args(["--listen", "127.0.0.1:0"]))
    }

    /// What `cutcard health` says.
    pub fn is_serving(&self) -> bool {
        let health = cutcard().args(["health", "--server", &self.address]).output().unwrap();
        match (health.status.code(), health.stdout.as_slice()) {
            (Some(0), b"SERVING\n") => true,
            (Some(1), b"NOT_SERVING\n") => false,
            _ => panic!("{health:?}"),
        }
    }

    /// Sends its process a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        crate::cluster::run(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.pid())]));
    }

    /// The metrics page of a service that was started with `--metrics` and `--log-format json`.
    pub fn metrics(&self) -> String {
        let log = self.log();
        let mut lines =
            log.lines().rev().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let address = lines.find_map(|line| line["fields"]["metrics"].as_str().map(String::from)).unwrap();
        let (mut connection, mut page) = (std::net::TcpStream::connect(address).unwrap(), String::new());
        connection.write_all(b"GET /metrics HTTP/1.1\r\nHost: cutcard\r\nConnection: close\r\n\r\n").unwrap();
        connection.read_to_string(&mut page).unwrap();
        page
    }

    /// Waits until the service has logged `words`.
    pub async fn logs(&self, words: &str) {
        eventually(async || self.log().contains(words).then_some(())).await;
    }

    /// All that the service has logged.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

impl Deref for Service {
    type Target = Backend;

    fn deref(&self) -> &Backend {
        &self.backend
    }
}

impl Deref for Backend {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.0
    }
}

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// A call id that no other call has.
pub fn id() -> String {
    format!("call-{}", NEXT_ID.fetch_add(1, Ordering::Relaxed))
}

pub fn skip_ids(count: u64) {
    NEXT_ID.fetch_add(count, Ordering::Relaxed);
}

/// Settings with limits of 0.20 to 1000 GEL.
pub fn settings() -> api::TableSettings {
    let limits =
        api::Limits { currency: "GEL".into(), min: "0.20".into(), max: "1000".into(), ..Default::default() };
    api::TableSettings { limits: vec![limits], ..Default::default() }
}

/// Reads bets written as `red=1 2@main=5`: a seat (0 if left out), a spot and a stake.
pub fn bets(text: &str) -> Vec<api::NewBet> {
    let read = |bet: &str| {
        let (seat, bet) = bet.split_once('@').unwrap_or(("0", bet));
        let (spot, stake) = bet.split_once('=').unwrap();
        api::NewBet { spot: spot.into(), stake: stake.into(), seat: seat.parse().unwrap() }
    };
    text.split_whitespace().map(read).collect()
}

/// A slip in GEL under a new id.
pub fn slip(table: &str, round: u64, player: &str, wagers: &str) -> api::PlaceBetsRequest {
    let (table, player, currency) = (table.into(), player.into(), "GEL".into());
    api::PlaceBetsRequest {
        id: id(),
        table,
        round,
        player,
        currency,
        bets: bets(wagers),
        ..Default::default()
    }
}

/// A `Play` in GEL under a new id.
pub fn play(table: &str, round: u64, player: &str, wagers: &str) -> api::PlayRequest {
    let api::PlaceBetsRequest { id, table, round, player, currency, bets, .. } =
        slip(table, round, player, wagers);
    api::PlayRequest { id, table, round, player, currency, bets, ..Default::default() }
}

/// The reason of a refusal, which must be final.
#[track_caller]
pub fn final_reason<T: std::fmt::Debug>(result: Result<T, Status>) -> String {
    let status = result.unwrap_err();
    assert!(client::is_final(&status), "{status:?}");
    client::reason(&status).unwrap()
}

/// The reason of a refusal, which must not be final.
#[track_caller]
pub fn open_reason<T: std::fmt::Debug>(result: Result<T, Status>) -> String {
    let status = result.unwrap_err();
    assert!(!client::is_final(&status), "{status:?}");
    client::reason(&status).unwrap()
}

/// An amount of GEL in tetri.
pub fn tetri(amount: &str) -> i64 {
    let (lari, tetri) = amount.split_once('.').unwrap();
    assert_eq!(tetri.len(), 2, "{amount}");
    format!("{lari}{tetri}").parse().unwrap()
}

/// Waits for something that the service does by itself. The bound only keeps a broken build from hanging.
pub async fn eventually<T>(mut check: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(found) = check().await {
            return found;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("it did not happen in a minute");
}

impl Backend {
    /// Creates a table with [`settings`].
    pub async fn table(&self, table: &str, ruleset: &str) -> api::Table {
        self.table_with(table, ruleset, settings()).await.unwrap()
    }

    pub async fn table_with(
        &self,
        table: &str,
        ruleset: &str,
        settings: api::TableSettings,
    ) -> Result<api::Table, Status> {
        let (table, ruleset, settings) = (table.into(), ruleset.into(), Some(settings));
        let request = api::CreateTableRequest { id: id(), table, ruleset, settings, ..Default::default() };
        Ok(self.tables().create_table(request).await?.into_inner().answer.unwrap().table.unwrap())
    }

    pub async fn place(&self, slip: api::PlaceBetsRequest) -> Result<api::Slip, Status> {
        Ok(self.rounds().place_bets(slip).await?.into_inner().answer.unwrap().slip.unwrap())
    }

    pub async fn play(&self, play: api::PlayRequest) -> Result<api::Round, Status> {
        Ok(self.rounds().play(play).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn cut(&self, table: &str, round: u64, cut: &str) -> Result<api::Round, Status> {
        let request = api::CutRequest { id: id(), table: table.into(), round, cuts: vec![cut.into()] };
        Ok(self.rounds().cut(request).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn cancel(&self, slip: &api::PlaceBetsRequest) -> Result<Vec<api::Settlement>, Status> {
        let request = api::CancelBetsRequest {
            id: id(),
            table: slip.table.clone(),
            round: slip.round,
            slip: slip.id.clone(),
        };
        Ok(self.rounds().cancel_bets(request).await?.into_inner().answer.unwrap().cancelled)
    }

    pub async fn close_betting(&self, table: &str, round: u64) -> Result<api::Round, Status> {
        let request = api::CloseBettingRequest { id: id(), table: table.into(), round };
        Ok(self.rounds().close_betting(request).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn draw(&self, table: &str, round: u64) -> Result<api::Round, Status> {
        self.draw_with(table, round, &[]).await
    }

    pub async fn draw_with(&self, table: &str, round: u64, openings: &[&str]) -> Result<api::Round, Status> {
        let openings = openings.iter().map(|opening| opening.to_string()).collect();
        let request = api::DrawRequest { id: id(), table: table.into(), round, openings };
        Ok(self.rounds().draw(request).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn act(&self, act: api::ActRequest) -> Result<api::Round, Status> {
        Ok(self.rounds().act(act).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn void(&self, table: &str, round: u64) -> Result<api::Round, Status> {
        let request = api::VoidRoundRequest { id: id(), table: table.into(), round, reason: "a test".into() };
        Ok(self.rounds().void_round(request).await?.into_inner().answer.unwrap().round.unwrap())
    }

    pub async fn resolve(&self, id: &str) -> api::resolve_response::Result {
        self.rounds()
            .resolve(api::ResolveRequest { id: id.into() })
            .await
            .unwrap()
            .into_inner()
            .result
            .unwrap()
    }

    /// A round as `player` sees it. Round 0 is the current one.
    pub async fn round(&self, table: &str, round: u64, player: &str) -> api::Round {
        let request = api::GetRoundRequest { table: table.into(), round, player: player.into() };
        self.rounds().get_round(request).await.unwrap().into_inner().round.unwrap()
    }

    pub async fn bet(&self, bet: &str) -> Result<api::Bet, Status> {
        Ok(self.rounds().get_bet(api::GetBetRequest { bet: bet.into() }).await?.into_inner().bet.unwrap())
    }

    /// The whole feed.
    pub async fn feed(&self) -> Vec<api::Settlement> {
        let (mut all, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self
                .settlements()
                .list(api::ListRequest { cursor, ..Default::default() })
                .await
                .unwrap()
                .into_inner();
            all.extend(page.settlements);
            cursor = page.cursor;
            if !page.more {
                return all;
            }
        }
    }

    pub async fn totals(&self) -> api::GetTotalsResponse {
        self.settlements()
            .get_totals(api::GetTotalsRequest::default())
            .await
            .map(Response::into_inner)
            .unwrap()
    }
}

/// The request for the choice `action` in a player's view of `round`, under a new id.
pub fn choose(round: &api::Round, player: &str, action: &str) -> api::ActRequest {
    let turn = round.turn.as_ref().unwrap();
    let choice = turn.choices.iter().find(|choice| choice.action == action).unwrap().clone();
    let api::turn::Choice { seat, action, price } = choice;
    let (table, player) = (round.table.clone(), player.into());
    api::ActRequest { id: id(), table, round: round.number, player, seat, turn: turn.number, action, price }
}

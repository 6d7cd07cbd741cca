//! A throwaway PostgreSQL server, in a temporary folder and reached through a socket there.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::{self, Write},
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use tempfile::TempDir;

/// Holds a server's URL, without a database, while the suite runs on PostgreSQL.
pub const SUITE_SERVER: &str = "CUTCARD_TEST_SERVER";
/// PostgreSQL refuses to run as root, so root's tests run it as this user.
pub const NOBODY: u32 = 65534;

/// The folder of PostgreSQL's programs: the one on the path, or else the newest of Debian's.
static PROGRAMS: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let debian =
        versions.map(|version| version.path().join("bin")).filter(|bin| bin.join("initdb").exists()).max();
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).find_map(|folder| folder.join("initdb").canonicalize().ok());
    on_path.and_then(|initdb| Some(initdb.parent()?.into())).or(debian)
});

pub struct Cluster {
    pub folder: TempDir,
    /// More variables for the server, from its next start.
    pub environment: crate::harness::Environment,
    /// Stops the server when its input closes, which happens however the tests end.
    watchdog: Child,
}

/// Says that the running test is skipped, past the capture of its output. With `CUTCARD_NO_SKIPS` set it fails.
pub fn skip(why: &str) {
    assert!(env::var_os("CUTCARD_NO_SKIPS").is_none(), "{why}");
    let test = std::thread::current();
    let notice = format!("\n*** SKIPPED {}: {why} ***\n", test.name().unwrap_or("a test"));
    io::stderr().write_all(notice.as_bytes()).unwrap();
}

/// A new database, if the suite is running on PostgreSQL.
pub fn suite_database() -> Option<String> {
    env::var(SUITE_SERVER).ok().map(|server| new_database(&server))
}

fn new_database(server: &str) -> String {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    let name = format!("test_{}_{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
    sql(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
    format!("{server}/{name}")
}

/// Runs statements and returns their rows, one to a line.
pub fn sql(url: &str, statements: &str) -> String {
    run(&mut psql(url, statements)).trim().into()
}

pub fn psql(url: &str, statements: &str) -> Command {
    let mut psql = Command::new(program("psql"));
    psql.args(["-XAtq", "-c", statements, url]);
    psql
}

/// The schema `cutcard` with its rows, as SQL.
pub fn dump(url: &str) -> String {
    let dump = run(Command::new(program("pg_dump")).args(["--no-owner", "--schema=cutcard", url]));
    // Only a recent `psql` knows these two commands.
    let is_sql = |line: &&str| !line.starts_with("\\restrict") && !line.starts_with("\\unrestrict");
    dump.split_inclusive('\n').filter(is_sql).collect()
}

pub fn load(url: &str, dump: &Path) {
    run(Command::new(program("psql")).args(["-Xq", "-v", "ON_ERROR_STOP=1", url, "-f"]).arg(dump));
}

/// Runs a command that must succeed, and returns its output.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command that must refuse, and returns what it said.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    said
}

fn program(name: &str) -> PathBuf {
    PROGRAMS.as_ref().unwrap().join(name)
}

/// `program` as the owner of `folder`.
fn as_owner(folder: &Path, program: impl AsRef<OsStr>) -> Command {
    let (owner, mut command) = (fs::metadata(folder).unwrap(), Command::new(program));
    command.current_dir(folder).uid(owner.uid()).gid(owner.gid());
    command
}

impl Cluster {
    /// Starts a new server, or skips the test where PostgreSQL is not installed.
    pub fn new() -> Option<Self> {
        Self::within(&env::temp_dir())
    }

    pub fn within(parent: &Path) -> Option<Self> {
        if PROGRAMS.is_none() {
            skip("PostgreSQL's initdb is neither on the path nor in /usr/lib/postgresql");
            return None;
        }
        let cluster = Self::empty(parent);
        let flags = [
            "-D",
            "data",
            "-U",
            "cutcard",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--wal-segsize=1",
            "-N",
        ];
        run(cluster.command(program("initdb")).args(flags));
        cluster.configure("listen_addresses = ''\nshared_buffers = 32MB\nmax_connections = 300");
        cluster.start_here();
        Some(cluster)
    }

    /// Starts a copy that follows this server, and that every commit here waits for.
    pub fn synchronous_standby(&self) -> Self {
        self.synchronous_standby_through(&self.url())
    }

    /// The same, where the copy reaches this server at `url`.
    pub fn synchronous_standby_through(&self, url: &str) -> Self {
        let standby = Self::empty(&env::temp_dir());
        let flags = ["-D", "data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d", url];
        run(standby.command(program("pg_basebackup")).args(flags));
        standby.start_here();
        self.configure("synchronous_standby_names = '*'");
        self.control(&["reload"]);
        let url = format!("{}/postgres", self.url());
        while sql(&url, "SELECT sync_state FROM pg_stat_replication") != "sync" {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        standby
    }

    fn empty(parent: &Path) -> Self {
        let folder = TempDir::new_in(parent).unwrap();
        if fs::metadata(&folder).unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut watchdog = as_owner(folder.path(), "sh");
        watchdog.args(["-c", r#"read _; exec "$0" stop -D data -m immediate"#]).arg(program("pg_ctl"));
        watchdog.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self { watchdog: watchdog.spawn().unwrap(), folder, environment: Vec::new() }
    }

    fn start_here(&self) {
        self.configure(&format!("unix_socket_directories = '{}'", self.folder.path().display()));
        self.control(&["start"]);
    }

    /// A program, as the server's user and in its folder.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        as_owner(self.folder.path(), program)
    }

    /// Runs `pg_ctl` and waits for it to take effect.
    pub fn control(&self, action: &[&str]) {
        run(self
            .command(program("pg_ctl"))
            .envs(self.environment.clone())
            .args(action)
            .args(["-D", "data", "-l", "log", "-w"]));
    }

    /// Adds lines to the server's settings, for its next start or reload.
    pub fn configure(&self, settings: &str) {
        let file = fs::File::options().append(true).open(self.folder.path().join("data/postgresql.conf"));
        writeln!(file.unwrap(), "{settings}").unwrap();
    }

    /// Its socket's folder, as a URL's host.
    pub fn host(&self) -> String {
        self.folder.path().to_str().unwrap().replace('/', "%2F")
    }

    /// Its URL, without a database.
    pub fn url(&self) -> String {
        format!("postgres://cutcard@{}", self.host())
    }

    /// The URL of a new, empty database.
    pub fn database(&self) -> String {
        new_database(&self.url())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.watchdog.wait().ok();
    }
}

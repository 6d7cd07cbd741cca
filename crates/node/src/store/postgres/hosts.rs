//! Which of a URL's hosts to use, and when to use none.
//!
//! A standby that is promoted while its primary lives makes two logs of one, and each would draw the open rounds. So
//! every host is watched, and nothing is read or written while two take writes. A promotion starts a higher timeline,
//! and once one has been seen, no server on a lower one is used again.

use std::{
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio_postgres::config::TargetSessionAttrs;

use super::{
    connection::{Connection, NO_ANSWER},
    url::Address,
};
use crate::store::Error;

/// How often each host is asked what it is.
const WATCH_PAUSE: Duration = Duration::from_millis(250);

const ROLE: &str = "
    SELECT CASE WHEN NOT pg_is_in_recovery() THEN left(pg_walfile_name(pg_current_wal_lsn()), 8) END,
           current_setting('transaction_read_only'), extract(epoch FROM pg_postmaster_start_time())";

/// What a process does with the database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Write,
    /// It needs no right but to read, and a standby will do.
    Read,
}

pub(super) struct Hosts {
    addresses: Vec<Address>,
    known: Mutex<Known>,
    reported: Condvar,
}

struct Known {
    /// The latest that was seen of each host.
    roles: Vec<Role>,
    highest_timeline: u32,
}

#[derive(Clone, PartialEq, Eq)]
enum Role {
    NotAsked,
    /// It takes writes. The time of its start tells two servers from one with two names.
    Primary {
        timeline: u32,
        started: Option<String>,
    },
    ReadOnly,
    Refusing,
    /// Trying it would cost the whole limit, so that is left to its watcher.
    Silent(String),
}

impl Hosts {
    /// Asks all the hosts at once, and goes on watching them. One alone needs no watching.
    pub(super) fn watch(addresses: Vec<Address>) -> Result<Arc<Self>, Error> {
        let known = Known { roles: vec![Role::NotAsked; addresses.len()], highest_timeline: 0 };
        let hosts = Arc::new(Self { addresses, known: Mutex::new(known), reported: Condvar::new() });
        if hosts.addresses.len() > 1 {
            for (at, address) in hosts.addresses.iter().cloned().enumerate() {
                let hosts = Arc::downgrade(&hosts);
                let watcher =
                    thread::Builder::new().name("host".into()).spawn(move || watch(&hosts, at, &address));
                watcher.map_err(|why| Error::Unavailable(why.to_string()))?;
            }
            hosts.reported.wait_while(&mut hosts.known(), |known| known.roles.contains(&Role::NotAsked));
        }
        Ok(hosts)
    }

    /// Connects to the host that last took writes, or else to the first that will do. An error has each one's cause.
    pub(super) fn connect(&self, access: Access) -> Result<Connection, Error> {
        self.check_one_primary()?;
        let mut order: Vec<_> = self.known().roles.iter().cloned().enumerate().collect();
        order.sort_by_key(|(_, role)| !matches!(role, Role::Primary { .. }));
        let mut causes = Vec::new();
        for (at, role) in order {
            let cause = match role {
                Role::Silent(cause) => cause,
                _ => match self.connect_to(at, access) {
                    Ok(connection) => return self.check(&connection).map(|()| connection),
                    Err(error) => error.cause(),
                },
            };
            let is_alone = self.addresses.len() == 1;
            causes.push(if is_alone { cause } else { format!("{}: {cause}", self.addresses[at].name) });
        }
        Err(Error::Unavailable(causes.join("; ")))
    }

    /// Whether `connection` may be used just now.
    pub(super) fn check(&self, connection: &Connection) -> Result<(), Error> {
        self.check_one_primary()?;
        let highest = self.known().highest_timeline;
        match connection.timeline.filter(|&timeline| timeline < highest) {
            None => Ok(()),
            Some(timeline) => Err(Error::Unusable(format!(
                "the database has gone back to timeline {timeline} from {highest}: this is a primary from before a \
                 failover. Stop it, and bring back the server that was promoted. See the runbook \"A failover\""
            ))),
        }
    }

    fn check_one_primary(&self) -> Result<(), Error> {
        let known = self.known();
        let mut primaries =
            known.roles.iter().zip(&self.addresses).filter_map(|(role, address)| match role {
                Role::Primary { timeline, .. } => Some((role, timeline, &address.name)),
                _ => None,
            });
        let Some((first, timeline, name)) = primaries.next() else { return Ok(()) };
        let Some((_, other_timeline, other)) = primaries.find(|(role, ..)| *role != first) else {
            return Ok(());
        };
        Err(Error::Unusable(format!(
            "two hosts take writes, {name} on timeline {timeline} and {other} on timeline {other_timeline}: stop the \
             old primary, which has the lower one. See the runbook \"A failover\""
        )))
    }

    fn connect_to(&self, at: usize, access: Access) -> Result<Connection, Error> {
        let mut address = self.addresses[at].clone();
        if access == Access::Write {
            // One name may stand for several servers.
            address.config.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        let mut connection = Connection::open(&address)?;
        let role = ask(&mut connection)?;
        self.note(at, role);
        Ok(connection)
    }

    fn note(&self, at: usize, role: Role) {
        let mut known = self.known();
        if let Role::Primary { timeline, .. } = role {
            known.highest_timeline = known.highest_timeline.max(timeline);
        }
        known.roles[at] = role;
        self.reported.notify_all();
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock()
    }
}

/// Reports on one host for as long as `hosts` are used.
fn watch(hosts: &Weak<Hosts>, at: usize, address: &Address) {
    let mut connection = None;
    loop {
        let asked = connection.take().map_or_else(|| Connection::open(address), Ok).and_then(|mut open| {
            let role = ask(&mut open)?;
            connection = Some(open);
            Ok(role)
        });
        let role = asked.unwrap_or_else(|error| match error.cause() {
            cause if cause.starts_with(NO_ANSWER) => Role::Silent(cause),
            _ => Role::Refusing,
        });
        let Some(hosts) = hosts.upgrade() else { return };
        hosts.note(at, role);
        drop(hosts);
        thread::sleep(WATCH_PAUSE);
    }
}

fn ask(connection: &mut Connection) -> Result<Role, Error> {
    let [timeline, read_only, started] = connection.texts(ROLE)?;
    connection.timeline = timeline.and_then(|digits| u32::from_str_radix(&digits, 16).ok());
    Ok(match (connection.timeline, read_only.as_deref()) {
        (Some(timeline), Some("off")) => Role::Primary { timeline, started },
        _ => Role::ReadOnly,
    })
}

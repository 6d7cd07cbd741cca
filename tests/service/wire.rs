//! A network link to a test's own PostgreSQL server, which can be cut, made one-way or slowed.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener},
    os::unix::net::UnixStream,
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

use crate::cluster::Cluster;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Sound,
    /// Nothing gets through, and neither end is told.
    Cut,
    OnlyToServer,
    OnlyFromServer,
    Slow,
}

pub struct Wire {
    /// Where it listens, as a URL's host and port.
    pub host: String,
    state: Arc<Mutex<State>>,
}

impl Wire {
    pub fn to(server: &Cluster) -> Self {
        let (listener, socket) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), server.folder.path().join(".s.PGSQL.5432"));
        let wire = Self {
            host: listener.local_addr().unwrap().to_string(),
            state: Arc::new(Mutex::new(State::Sound)),
        };
        let state = Arc::downgrade(&wire.state);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = UnixStream::connect(&socket) else { continue };
                client.set_nodelay(true).ok();
                let (client, server, state) = (Arc::new(client), Arc::new(server), state.clone());
                let (from, to, back) = (server.clone(), client.clone(), state.clone());
                thread::spawn(move || {
                    carry(&*client, &*server, &state, State::OnlyToServer);
                    server.shutdown(Shutdown::Both).ok();
                });
                thread::spawn(move || {
                    carry(&*from, &*to, &back, State::OnlyFromServer);
                    to.shutdown(Shutdown::Both).ok();
                });
            }
        });
        wire
    }

    pub fn set(&self, state: State) {
        *self.state.lock().unwrap() = state;
    }
}

/// As with TCP, what is sent into a cut arrives once it heals, however late, and so does the news of a hang-up.
fn carry(mut from: impl Read, mut to: impl Write, state: &Weak<Mutex<State>>, this_way_only: State) {
    let mut bytes = vec![0; 1 << 16];
    loop {
        let count = from.read(&mut bytes).unwrap_or(0);
        loop {
            match state.upgrade().map(|state| *state.lock().unwrap()) {
                None => return,
                Some(State::Slow) => break thread::sleep(Duration::from_millis(60)),
                Some(state) if state == State::Sound || state == this_way_only => break,
                Some(_) => thread::sleep(Duration::from_millis(10)),
            }
        }
        if count == 0 || to.write_all(&bytes[..count]).is_err() {
            return;
        }
    }
}

//! Tests against the running service: the real binary, over gRPC on loopback.

#![cfg(feature = "service")]

mod access;
mod archive;
mod audit;
mod bad_input;
mod cluster;
mod command_line;
mod connections;
mod crowds;
mod damage;
mod decisions;
mod faults;
mod floor;
mod guests;
mod harness;
mod history;
mod lobby;
mod matches;
mod mishaps;
mod operating;
mod oversight;
mod plays;
mod postgres;
mod postgres_hosts;
mod recovery;
mod released;
mod rotation;
mod secrecy;
mod sqlite_files;
mod studio;
mod tables;
mod wire;
mod witnesses;

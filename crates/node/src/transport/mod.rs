//! The sockets, and the protocols on them. Nothing outside this folder knows of gRPC or HTTP.

mod connect;
mod console;
mod deadlines;
mod grpc;
mod health;
mod listener;
mod metrics_page;
mod protocols;
mod silence;
mod status;
mod tls;
mod witnessing;
mod write_coalescing;

pub(crate) use console::Console;
pub(crate) use grpc::serve_api;
pub(crate) use listener::Listener;
pub(crate) use metrics_page::serve_metrics;
pub use tls::Tls;
pub use witnessing::WitnessServer;

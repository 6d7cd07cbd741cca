//! The floor: a tonic service that only echoes 300 bytes, and one that also syncs them as a row of SQLite.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use anyhow::Result;
use cutcard::{
    api::{self, settlements_server},
    client::Client,
};
use tonic::{Request, Response, Status, transport::server::TcpIncoming};

use crate::load::{Lane, Met};

/// It borrows the `List` call, for want of a service of its own.
struct Bare(Option<Arc<Mutex<rusqlite::Connection>>>);

#[tonic::async_trait]
impl settlements_server::Settlements for Bare {
    type WatchStream = tokio_stream::Empty<Result<api::WatchResponse, Status>>;

    type WatchAdjustmentsStream = tokio_stream::Empty<Result<api::WatchAdjustmentsResponse, Status>>;

    async fn list(&self, request: Request<api::ListRequest>) -> Result<Response<api::ListResponse>, Status> {
        let cursor = request.into_inner().cursor;
        if let Some(store) = self.0.clone() {
            let row = cursor.clone();
            let insert =
                move || store.lock().unwrap().prepare_cached("INSERT INTO calls VALUES (?)")?.execute([row]);
            tokio::task::spawn_blocking(insert).await.unwrap().unwrap();
        }
        Ok(Response::new(api::ListResponse { cursor, ..Default::default() }))
    }

    async fn watch(&self, _: Request<api::WatchRequest>) -> Result<Response<Self::WatchStream>, Status> {
        Err(Status::unimplemented("a baseline only lists"))
    }

    async fn list_adjustments(
        &self,
        _: Request<api::ListAdjustmentsRequest>,
    ) -> Result<Response<api::ListAdjustmentsResponse>, Status> {
        Err(Status::unimplemented("a baseline only lists"))
    }

    async fn watch_adjustments(
        &self,
        _: Request<api::WatchAdjustmentsRequest>,
    ) -> Result<Response<Self::WatchAdjustmentsStream>, Status> {
        Err(Status::unimplemented("a baseline only lists"))
    }

    async fn get_totals(
        &self,
        _: Request<api::GetTotalsRequest>,
    ) -> Result<Response<api::GetTotalsResponse>, Status> {
        Err(Status::unimplemented("a baseline only lists"))
    }
}

/// Serves on `runtime` until it is dropped, and returns the address. With a `store`, each call syncs a row.
pub fn serve(runtime: &tokio::runtime::Runtime, store: Option<&Path>) -> Result<String> {
    let store = store.map(rusqlite::Connection::open).transpose()?;
    if let Some(store) = &store {
        store.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE calls (body TEXT)",
        )?;
    }
    let _inside = runtime.enter();
    let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into())?.with_nodelay(Some(true));
    let address = incoming.local_addr()?.to_string();
    let service =
        settlements_server::SettlementsServer::new(Bare(store.map(|store| Arc::new(Mutex::new(store)))));
    runtime.spawn(
        tonic::transport::Server::builder()
            .max_concurrent_streams(1024)
            .serve_with_incoming(service, incoming),
    );
    Ok(address)
}

/// A caller of a baseline.
#[derive(Clone)]
pub struct Echo(pub Client);

impl Lane for Echo {
    async fn call(&mut self) -> Result<Met> {
        self.0.settlements().list(api::ListRequest { cursor: "x".repeat(300), ..Default::default() }).await?;
        Ok(Met::Answered)
    }
}

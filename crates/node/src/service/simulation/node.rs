//! A process of the service: the real engine and archive, without the sockets and threads around them.

use std::sync::{Arc, LazyLock};

use super::store::Link;
use crate::{
    api,
    fair::Seed,
    journal::{Identity, Standing, Store},
    service::{
        access::Caller,
        archive::Archive,
        catalog::Catalog,
        engine::{Engine, Reply, Request},
        failure::Failure,
        requests::Changing,
        vault::Vault,
    },
};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(&[]).unwrap());
static VAULT: LazyLock<Vault> = LazyLock::new(vault);

pub(super) type Outcome = Result<api::Answer, Failure>;

pub(super) struct Node {
    engine: Engine,
    pub(super) archive: Arc<Archive>,
}

fn vault() -> Vault {
    Vault::new(&Seed::from([7; 32]))
}

/// What a handler makes of `operator`'s request.
pub(super) fn request(operator: &str, request: impl Changing) -> Request {
    let mut caller = Caller::local();
    caller.operator = operator.into();
    let (call, change) = request.read(&caller, &CATALOG, &VAULT);
    Request::Change(call, change)
}

impl Node {
    pub(super) fn start(link: &Link) -> Self {
        let identity = Identity {
            origin: "casino.example".parse().unwrap(),
            epoch: 1,
            key_check: Vec::new(),
            standing: Standing::InService,
        };
        let archive = Arc::new(Archive::new(link.journal(), identity, vault()));
        let engine = Engine::new(Box::new(link.clone()), archive.clone(), Box::new(link.clone())).unwrap();
        Self { engine, archive }
    }

    /// Decides `requests` as one batch.
    pub(super) fn serve(&mut self, requests: Vec<Request>) -> Vec<(Request, Outcome)> {
        let replies = self.engine.run(&requests);
        let answer = |(request, reply): (Request, Reply)| {
            let outcome = match (reply, &request) {
                (Reply::Answer(answer), _) => Ok(*answer),
                (Reply::Failed(failure), _) => Err(failure),
                (Reply::Earlier(index), Request::Change(call, _)) => {
                    self.archive.earlier(index, Some(&call.fingerprint))
                }
                (Reply::Earlier(index), _) => self.archive.earlier(index, None),
            };
            (request, outcome)
        };
        requests.into_iter().zip(replies).map(answer).collect()
    }
}

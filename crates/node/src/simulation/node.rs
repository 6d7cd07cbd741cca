//! A process of the service: the real engine and history, without the sockets and threads around them.

use std::sync::{Arc, LazyLock};

use super::store::Link;
use crate::{
    api,
    app::{Caller, Catalog, Changing},
    engine::{Engine, Policy, Reply, Request},
    failure::Failure,
    fair::Seed,
    keys::Vault,
    read::History,
    store::{Identity, Standing, Store},
};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(&[]).unwrap());
static VAULT: LazyLock<Vault> = LazyLock::new(vault);

pub(super) type Outcome = Result<api::Answer, Failure>;

pub(super) struct Node {
    engine: Engine,
    pub(super) history: Arc<History>,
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

/// What a handler makes of `operator`'s question about its call `id`.
pub(super) fn resolve(operator: &str, id: &str) -> Request {
    Request::Resolve(api::Call { operator: operator.into(), ..Caller::local().call(id) })
}

impl Node {
    pub(super) fn start(link: &Link, policy: Policy) -> Self {
        let identity = Identity {
            origin: "casino.example".parse().unwrap(),
            epoch: 1,
            key_check: Vec::new(),
            standing: Standing::InService,
        };
        let history = Arc::new(History::new(link.journal(), identity, vault()));
        let engine =
            Engine::new(Box::new(link.clone()), history.clone(), Box::new(link.clone()), policy).unwrap();
        Self { engine, history }
    }

    /// Decides `requests` as one batch.
    pub(super) fn serve(&mut self, requests: Vec<Request>) -> Vec<(Request, Outcome)> {
        let replies = self.engine.run(&requests);
        let answer = |(request, reply): (Request, Reply)| {
            let outcome = match (reply, &request) {
                (Reply::Answer(answer), _) => Ok(*answer),
                (Reply::Failed(failure), _) => Err(failure),
                (Reply::Archived(..), _) => panic!("this store has no archive"),
                (Reply::Earlier(index), Request::Change(call, _)) => {
                    self.history.earlier(index, Some(&call.fingerprint))
                }
                (Reply::Earlier(index), _) => self.history.earlier(index, None),
            };
            (request, outcome)
        };
        requests.into_iter().zip(replies).map(answer).collect()
    }
}

#[test]
fn a_failed_health_test_is_logged_once() {
    let link = Link::new(super::dice::Dice::new(0, "database"), None);
    let mut node = Node::start(&link, Policy::DEFAULT);
    link.database().is_unhealthy = true;
    for id in ["a", "b"] {
        let [id, table, ruleset] = [id, "dice", "draw-dice"].map(String::from);
        let create = api::CreateTableRequest { id, table, ruleset, ..Default::default() };
        assert!(matches!(node.serve(vec![request("north", create)])[..], [(_, Err(Failure::Unavailable))]));
    }
    let kinds = Vec::from_iter(link.database().log.iter().filter_map(|leaf| leaf.event().unwrap().kind));
    let [api::event::Kind::Noted(noted)] = &kinds[..] else { panic!("{kinds:?}") };
    assert!(noted.what() == api::noted::What::HealthTestFailed && noted.reason.contains("repetition"));
}

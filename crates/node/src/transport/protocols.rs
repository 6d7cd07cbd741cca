//! Sends each request on by the protocol that it speaks.

use std::{
    convert::Infallible,
    task::{Context, Poll},
};

use tonic::{
    Status,
    body::Body,
    codegen::{
        BoxFuture, Service,
        http::{
            Request, Response, StatusCode, Version,
            header::{AUTHORIZATION, CONTENT_TYPE, ORIGIN},
        },
    },
};

use super::{connect, deadlines::Timed};
use crate::{api, failure::Failure, table::Refusal};

/// Routes whose API takes Connect as well as gRPC.
#[derive(Clone)]
pub(super) struct Protocols(pub(super) Timed);

impl Service<Request<Body>> for Protocols {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Response<Body>, Infallible>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let Some(name) = request.uri().path().strip_prefix("/cutcard.") else { return self.0.call(request) };
        let (headers, refused) = (request.headers(), |status: Status, over_http| -> Self::Future {
            Box::pin(std::future::ready(Ok(connect::failure(&status, over_http))))
        });
        // A browser says where its page is from. Without this, a site whose name leads here could call a service that has no keys.
        if headers.contains_key(ORIGIN) && !headers.contains_key(AUTHORIZATION) {
            return refused(Failure::from(Refusal::Unauthenticated).into(), StatusCode::UNAUTHORIZED);
        }
        let is_grpc =
            headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"));
        if is_grpc && request.version() == Version::HTTP_2 {
            return self.0.call(request);
        }
        let Some(method) = name
            .split_once('/')
            .and_then(|(service, method)| api::method(&format!("cutcard.{service}"), method))
        else {
            return refused(Status::unimplemented("the API has no such call"), StatusCode::NOT_FOUND);
        };
        let service = self.0.clone();
        Box::pin(async move { Ok(connect::answer(service, method, request).await) })
    }
}

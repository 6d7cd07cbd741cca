//! The API over plain HTTP, by the Connect protocol.
//!
//! A request is turned into the gRPC call of the same path, by its descriptors, and made in this process. So every call
//! has one handler, and keys, limits, deadlines and refusals are the same both ways.

use std::{convert::Infallible, error::Error, time::Duration};

use axum::body::{Body as HttpBody, to_bytes};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD as BASE64};
use prost::{
    Message,
    bytes::{Buf, BufMut, Bytes},
};
use prost_reflect::{DynamicMessage, MessageDescriptor, MethodDescriptor};
use serde_json::{Value, json};
use tokio_stream::StreamExt;
use tonic::{
    Code, Status, Streaming,
    body::Body,
    client::Grpc,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
    codegen::http::{
        HeaderMap, Method, Request, Response, StatusCode,
        header::{ALLOW, AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE},
        request::Parts,
    },
};
use tonic_types::StatusExt;

use super::{deadlines::Timed, status::PLAIN_HEADERS};
use crate::{failure::Failure, table::Refusal};

/// The largest request. JSON takes more room than the message that gRPC's own limit then applies to.
const LARGEST_REQUEST: usize = 1 << 20;
/// How long a request's body may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);
/// The flag of the envelope that ends a stream.
const END: u8 = 2;

#[derive(Clone, Copy)]
enum Form {
    Json,
    Proto,
}

/// Answers a request for `method` that did not come as gRPC.
pub(super) async fn answer(
    service: Timed,
    method: MethodDescriptor,
    request: Request<Body>,
) -> Response<Body> {
    let (parts, body) = request.into_parts();
    let is_stream = method.is_server_streaming();
    let start = if is_stream { "application/connect+" } else { "application/" };
    let content_type = text(&parts.headers, CONTENT_TYPE.as_str())
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let form = match content_type.strip_prefix(start) {
        _ if parts.method != Method::POST => {
            let refusal = refuse("method", "every call is a POST");
            return with_header(failure(&refusal, StatusCode::METHOD_NOT_ALLOWED), ALLOW.as_str(), "POST");
        }
        Some("json") => Form::Json,
        Some("proto") => Form::Proto,
        _ => {
            let refusal =
                refuse("content-type", format_args!("{} takes {start}json or {start}proto", method.name()));
            let refused = failure(&refusal, StatusCode::UNSUPPORTED_MEDIA_TYPE);
            return with_header(refused, "accept-post", &format!("{start}json, {start}proto"));
        }
    };
    let (called, output) = (call(service, &method, form, parts, body).await, method.output());
    let body = match (is_stream, called) {
        (true, called) => stream(form, output, called),
        (false, called) => {
            match async { form.write(&output, called?.message().await?.unwrap_or_default()) }.await {
                Ok(message) => message.into(),
                Err(status) => return failure(&status, naming(status.code()).1),
            }
        }
    };
    with_header(Response::new(Body::new(body)), CONTENT_TYPE.as_str(), &content_type)
}

async fn call(
    service: Timed,
    method: &MethodDescriptor,
    form: Form,
    parts: Parts,
    body: Body,
) -> Result<Streaming<Bytes>, Status> {
    for header in [CONTENT_ENCODING.as_str(), "connect-content-encoding"] {
        if !matches!(text(&parts.headers, header), "" | "identity") {
            return Err(Status::unimplemented(format!(
                "{header} must be identity: the service takes nothing compressed"
            )));
        }
    }
    let read = tokio::time::timeout(PATIENCE, to_bytes(HttpBody::new(body), LARGEST_REQUEST)).await;
    let mut message = read.map_err(|_| Failure::Expired)?.map_err(|why| {
        refuse("request", format_args!("it must come whole, in at most {LARGEST_REQUEST} bytes: {why}"))
    })?;
    if method.is_server_streaming() {
        let head = (message.try_get_u8().ok(), message.try_get_u32().ok());
        if head != (Some(0), u32::try_from(message.len()).ok()) {
            return Err(refuse(
                "request",
                "a stream's is one envelope: a zero byte, the message's length in four, and the message",
            ));
        }
    }

    let mut headers = HeaderMap::new();
    headers.extend(parts.headers.get(AUTHORIZATION).map(|key| (AUTHORIZATION, key.clone())));
    let metadata = tonic::metadata::MetadataMap::from_headers(headers);
    let mut request =
        tonic::Request::from_parts(metadata, parts.extensions, form.read(method.input(), message)?);
    if let millis @ [_, ..] = text(&parts.headers, "connect-timeout-ms").as_bytes() {
        let millis = str::from_utf8(millis)
            .ok()
            .filter(|millis| millis.len() <= 10)
            .and_then(|millis| millis.parse().ok());
        request.set_timeout(Duration::from_millis(
            millis.ok_or_else(|| refuse("connect-timeout-ms", "it must be at most ten digits"))?,
        ));
    }
    let path = parts.uri.path().parse().map_err(|_| Failure::Internal)?;
    let mut client = Grpc::new(service).max_decoding_message_size(usize::MAX);
    client.ready().await.map_err(|_| Failure::Unavailable)?;
    Ok(client.server_streaming(request, path, Encoded).await?.into_inner())
}

/// Each message in an envelope, and then one that says how the stream ended.
fn stream(form: Form, output: MessageDescriptor, called: Result<Streaming<Bytes>, Status>) -> HttpBody {
    let end = |status: Option<Status>| {
        let ended = status.map_or(json!({}), |status| {
            let metadata =
                Value::from_iter(plain_headers(&status).map(|(name, value)| (name, json!([value]))));
            json!({ "error": error(&status), "metadata": metadata })
        });
        envelope(END, ended.to_string().as_bytes())
    };
    let messages = match called {
        Ok(messages) => messages,
        Err(status) => return end(Some(status)).into(),
    };
    let mut has_ended = false;
    let envelopes = messages.map(Some).chain(tokio_stream::once(None)).map_while(move |next| {
        let next = next.map(|message| form.write(&output, message?));
        let is_message = matches!(next, Some(Ok(_)));
        (!std::mem::replace(&mut has_ended, !is_message)).then(|| match next {
            Some(Ok(message)) => envelope(0, &message),
            ended => end(ended.and_then(Result::err)),
        })
    });
    HttpBody::from_stream(envelopes.map(Ok::<_, Infallible>))
}

fn envelope(flags: u8, message: &[u8]) -> Vec<u8> {
    [&[flags][..], &(message.len() as u32).to_be_bytes(), message].concat()
}

impl Form {
    /// A field that the message does not have is refused: in a call that moves money, it is most likely a misspelled one.
    fn read(self, descriptor: MessageDescriptor, body: Bytes) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(body) };
        let mut reader = serde_json::Deserializer::from_slice(if body.is_empty() { b"{}" } else { &body });
        let message = DynamicMessage::deserialize(descriptor, &mut reader)
            .and_then(|message| reader.end().map(|()| message));
        Ok(message.map_err(|why| refuse("request", why))?.encode_to_vec().into())
    }

    fn write(self, descriptor: &MessageDescriptor, message: Bytes) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(message) };
        let json = || {
            Ok::<_, Box<dyn Error>>(serde_json::to_vec(&DynamicMessage::decode(
                descriptor.clone(),
                message,
            )?)?)
        };
        Ok(json().map_err(|_| Failure::Internal)?.into())
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).map_or("", |value| value.to_str().unwrap_or("?"))
}

fn with_header(mut response: Response<Body>, name: &'static str, value: &str) -> Response<Body> {
    value.parse().ok().map(|value| response.headers_mut().insert(name, value));
    response
}

fn refuse(part: &'static str, why: impl ToString) -> Status {
    Failure::from(Refusal::malformed(part, why)).into()
}

fn plain_headers(status: &Status) -> impl Iterator<Item = (&'static str, &str)> {
    PLAIN_HEADERS.into_iter().filter_map(|name| Some((name, status.metadata().get(name)?.to_str().ok()?)))
}

/// The answer to a call that has failed.
pub(super) fn failure(status: &Status, over_http: StatusCode) -> Response<Body> {
    let mut response = Response::new(Body::new(error(status).to_string()));
    *response.status_mut() = over_http;
    let headers = plain_headers(status).chain([("content-type", "application/json")]);
    headers.fold(response, |response, (name, value)| with_header(response, name, value))
}

fn error(status: &Status) -> Value {
    let detail = |info: tonic_types::ErrorInfo| {
        let debug = json!({ "reason": info.reason, "domain": info.domain, "metadata": info.metadata });
        let value = BASE64.encode(tonic_types::pb::ErrorInfo::from(info).encode_to_vec());
        json!({ "type": "google.rpc.ErrorInfo", "value": value, "debug": debug })
    };
    let details = Vec::from_iter(status.get_details_error_info().map(detail));
    json!({ "code": naming(status.code()).0, "message": status.message(), "details": details })
}

/// The name and the HTTP status that the protocol gives a code.
pub(super) fn naming(code: Code) -> (&'static str, StatusCode) {
    match code {
        Code::InvalidArgument => ("invalid_argument", StatusCode::BAD_REQUEST),
        Code::FailedPrecondition => ("failed_precondition", StatusCode::BAD_REQUEST),
        Code::OutOfRange => ("out_of_range", StatusCode::BAD_REQUEST),
        Code::Unauthenticated => ("unauthenticated", StatusCode::UNAUTHORIZED),
        Code::PermissionDenied => ("permission_denied", StatusCode::FORBIDDEN),
        Code::NotFound => ("not_found", StatusCode::NOT_FOUND),
        Code::AlreadyExists => ("already_exists", StatusCode::CONFLICT),
        Code::ResourceExhausted => ("resource_exhausted", StatusCode::TOO_MANY_REQUESTS),
        Code::Internal => ("internal", StatusCode::INTERNAL_SERVER_ERROR),
        Code::Unimplemented => ("unimplemented", StatusCode::NOT_IMPLEMENTED),
        Code::Unavailable => ("unavailable", StatusCode::SERVICE_UNAVAILABLE),
        Code::DeadlineExceeded => ("deadline_exceeded", StatusCode::GATEWAY_TIMEOUT),
        _ => ("unknown", StatusCode::INTERNAL_SERVER_ERROR),
    }
}

/// Passes on messages that are encoded already.
struct Encoded;

impl Codec for Encoded {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, into: &mut EncodeBuf<'_>) -> Result<(), Status> {
        into.put(message);
        Ok(())
    }
}

impl Decoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, from: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(from.copy_to_bytes(from.remaining())))
    }
}

//! gRPC's framing of messages that are already encoded. tonic would copy each into a buffer of its own, at
//! both ends, which is a tenth of the work of a large batch.

use std::collections::VecDeque;
use std::task::Poll;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use futures_util::stream::{self, BoxStream, Stream, StreamExt, TryStreamExt};
use http::{HeaderMap, Response, StatusCode};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use tonic::body::Body;
use tonic::codec::{DecodeBuf, Decoder};
use tonic::{Code, Status};

/// A message comes after a flag for compression, and its length in four bytes.
const PREFIX_BYTES: usize = 5;
/// Shorter messages that are ready at once are copied into one frame, which is cheaper than a frame for each.
const SHARED_FRAME_BYTES: usize = 32 << 10;
/// The largest response that gRPC clients take.
const MAX_RESPONSE_BYTES: usize = 4 << 20;

/// The body of a request.
pub fn request_body(messages: impl Stream<Item = Bytes> + Send + 'static) -> Body {
    Body::new(StreamBody::new(frames(messages.map(Ok))))
}

/// The body of a response, which ends with its status.
pub fn response_body(messages: BoxStream<'static, Result<Bytes, Status>>) -> Body {
    let frames = frames(messages.chain(stream::iter([Err(Status::ok(""))]))).map(|frame| {
        frame.or_else(|status| {
            let mut trailers = HeaderMap::new();
            status.add_header(&mut trailers).map(|()| Frame::trailers(trailers))
        })
    });
    Body::new(StreamBody::new(frames))
}

/// An error ends the frames, after those of the messages before it.
fn frames(
    messages: impl Stream<Item = Result<Bytes, Status>> + Send + 'static,
) -> impl Stream<Item = Result<Frame<Bytes>, Status>> {
    let mut messages = messages.fuse().boxed();
    let mut shared = BytesMut::new();
    let mut next = VecDeque::new();
    stream::poll_fn(move |context| {
        while next.is_empty() && shared.len() < SHARED_FRAME_BYTES {
            match messages.poll_next_unpin(context) {
                Poll::Ready(Some(Ok(message))) if message.len() < SHARED_FRAME_BYTES => {
                    shared.put_slice(&prefix(&message));
                    shared.put(message);
                }
                Poll::Ready(Some(Ok(message))) => {
                    next.extend([Bytes::copy_from_slice(&prefix(&message)), message].map(Ok));
                }
                Poll::Ready(Some(error)) => {
                    next.push_back(error);
                    messages = stream::empty().boxed();
                }
                waiting_or_ended if shared.is_empty() => return waiting_or_ended,
                _ => break,
            }
        }
        Poll::Ready(if shared.is_empty() {
            next.pop_front()
        } else {
            Some(Ok(shared.split().freeze()))
        })
    })
    .map_ok(Frame::data)
}

fn prefix(message: &[u8]) -> [u8; PREFIX_BYTES] {
    let mut prefix = [0; _];
    prefix[1..].copy_from_slice(&(message.len() as u32).to_be_bytes());
    prefix
}

/// Whether a frame only announces a long message, which is the next frame. Any other ends with a whole message.
pub fn is_lone_prefix(frame: &[u8]) -> bool {
    frame.len() == PREFIX_BYTES && frame != prefix(&[])
}

/// The messages of a response, and then its status if that is not OK.
pub fn read_messages(
    response: Response<Body>,
) -> Result<BoxStream<'static, Result<Bytes, Status>>, Status> {
    match Status::from_header_map(response.headers()) {
        Some(status) if status.code() == Code::Ok => return Ok(stream::empty().boxed()),
        Some(status) => return Err(status),
        None if response.status() != StatusCode::OK => return Err(of_a_proxy(response.status())),
        None => {}
    }
    let reader = Reader { body: response.into_body(), unread: Bytes::new() };
    let messages = stream::try_unfold(reader, async |mut reader| {
        Ok(reader.next_message().await?.map(|message| (message, reader)))
    });
    Ok(messages.boxed())
}

/// What gRPC's specification makes of an HTTP error.
fn of_a_proxy(status: StatusCode) -> Status {
    let code = match status.as_u16() {
        400 => Code::Internal,
        401 => Code::Unauthenticated,
        403 => Code::PermissionDenied,
        404 => Code::Unimplemented,
        429 | 502..=504 => Code::Unavailable,
        _ => Code::Unknown,
    };
    Status::new(code, format!("the HTTP status is {status}"))
}

struct Reader {
    body: Body,
    /// What is left of the last frame.
    unread: Bytes,
}

impl Reader {
    async fn next_message(&mut self) -> Result<Option<Bytes>, Status> {
        if !self.has_more().await? {
            return Ok(None);
        }
        let mut prefix = self.take(PREFIX_BYTES).await?;
        match (prefix.get_u8(), prefix.get_u32() as usize) {
            (0, length @ ..=MAX_RESPONSE_BYTES) => self.take(length).await.map(Some),
            _ => Err(Status::internal("a response is compressed, too large, or not gRPC")),
        }
    }

    /// Bytes that lie within one frame are not copied.
    async fn take(&mut self, length: usize) -> Result<Bytes, Status> {
        let mut joined = BytesMut::new();
        while joined.len() < length {
            if !self.has_more().await? {
                return Err(Status::internal("a response was cut short"));
            }
            let part = self.unread.split_to(self.unread.len().min(length - joined.len()));
            if part.len() == length {
                return Ok(part);
            }
            joined.reserve(length - joined.len());
            joined.put(part);
        }
        Ok(joined.freeze())
    }

    /// Waits for a byte, or for the status OK.
    async fn has_more(&mut self) -> Result<bool, Status> {
        let no_status = || Status::unknown("the response ended with no status");
        while self.unread.is_empty() {
            match self.body.frame().await.ok_or_else(no_status)??.into_data() {
                Ok(data) => self.unread = data,
                Err(last) => {
                    let status = last.trailers_ref().and_then(Status::from_header_map);
                    let status = status.ok_or_else(no_status)?;
                    return if status.code() == Code::Ok { Ok(false) } else { Err(status) };
                }
            }
        }
        Ok(true)
    }
}

/// Leaves a request encoded. tonic reads these, since they are short and may be compressed.
pub struct Encoded;

impl Decoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, source: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(source.copy_to_bytes(source.remaining())))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn messages_and_their_status_come_through_however_the_frames_are_cut(
            lengths in prop::collection::vec(prop_oneof![0..9usize, 0..2 * SHARED_FRAME_BYTES], 0..9),
            cut in prop_oneof![3..9usize, 9..100_000usize],
            fails: bool,
        ) {
            let sent = Vec::from_iter(lengths.iter().map(|&length| (0..length).map(|at| at as u8).collect::<Bytes>()));
            let ending = fails.then(|| Err(Status::aborted("why")));
            let body = response_body(stream::iter(sent.clone().into_iter().map(Ok).chain(ending)).boxed());
            let whole = body.collect().now_or_never().unwrap().unwrap();
            let trailers = Frame::trailers(whole.trailers().unwrap().clone());
            let bytes = whole.to_bytes();
            let naive = sent.iter().map(|it| [&[0], &(it.len() as u32).to_be_bytes()[..], it].concat());
            prop_assert_eq!(&bytes, &naive.flatten().collect::<Vec<_>>());

            let frames = bytes.chunks(cut).map(|it| Frame::data(bytes.slice_ref(it))).chain([trailers]);
            let body = Body::new(StreamBody::new(stream::iter(Vec::from_iter(frames.map(Ok::<_, Status>)))));
            let mut read = read_messages(Response::new(body)).unwrap().collect::<Vec<_>>().now_or_never().unwrap();
            let status = read.pop_if(|it| it.is_err()).map(|it| it.unwrap_err().code());
            prop_assert_eq!(status, fails.then_some(Code::Aborted));
            prop_assert_eq!(Vec::from_iter(read.into_iter().map(Result::unwrap)), sent);
        }
    }
}

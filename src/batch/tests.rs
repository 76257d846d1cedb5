use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use prost::Message;
use tonic::{Code, Status};

use super::{Engine, EngineLimits};
use crate::api::{GetSubstringsResponse, Rpc, wire};
use crate::curves::Exhausted;
use crate::curves::method::{Allowance, ItemMethod, NoAnswer, Outcome};

static HEAVY_RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Each item says how large its result may be, whether it is heavy, and whether it panics.
struct Scripted;

impl ItemMethod for Scripted {
    const RPC: Rpc = Rpc::GET_SUBSTRINGS;
    type Item = [i64; 3];
    type Scratch = ();

    fn read(encoded: &[u8], _: &Bytes) -> ([i64; 3], usize) {
        let item = wire::plain_record(encoded).unwrap();
        (item, item[0] as usize)
    }

    fn answer(
        &[_, heavy, panics]: &[i64; 3],
        (): &mut (),
        allowance: &mut Allowance,
        response: &mut Vec<u8>,
    ) -> Result<Outcome, NoAnswer> {
        if heavy == 1 && !allowance.is_last {
            return Err(allowance.give_up("it", Exhausted::Steps));
        }
        assert_eq!(panics, 0);
        if heavy == 1 {
            assert_eq!(HEAVY_RUNNING.fetch_add(1, SeqCst), 0, "there is one slot");
            std::thread::sleep(Duration::from_millis(2));
            HEAVY_RUNNING.fetch_sub(1, SeqCst);
        }
        wire::put_text(response, 0, |_| {});
        Ok(Outcome::Answered)
    }
}

fn request(items: &[[i64; 3]]) -> Bytes {
    let mut request = Vec::new();
    items.iter().for_each(|&[a, b, c]| wire::put_queries(&mut request, &[[a, b, c, 0]]));
    request.into()
}

/// The `first_index` of each response to a batch, from an engine with one heavy slot.
async fn first_indexes(items: &[[i64; 3]]) -> Result<Vec<i64>, Status> {
    let engine = Engine::new(EngineLimits { max_heavy_jobs: 1, ..EngineLimits::default() });
    let responses = engine.answer(&Scripted, stream::iter([Ok(request(items))]).boxed(), ());
    let first_index = |message| GetSubstringsResponse::decode(message).unwrap().first_index;
    responses.map_ok(first_index).try_collect().await
}

#[tokio::test]
async fn responses_split_at_heavy_items_and_full_chunks_and_keep_their_order() {
    let light = [1, 0, 0];
    let heavy = [1, 1, 0];
    let large = [1 << 20, 0, 0];
    let items = [light, light, heavy, heavy, light, large, light, heavy];
    assert_eq!(first_indexes(&items).await.unwrap(), [0, 2, 3, 4, 6, 7]);
}

#[tokio::test]
async fn a_panic_in_a_tiny_large_or_heavy_chunk_ends_the_stream_with_internal() {
    for item in [[1, 0, 1], [1 << 20, 0, 1], [1, 1, 1]] {
        assert_eq!(first_indexes(&[item]).await.unwrap_err().code(), Code::Internal);
    }
}

#[tokio::test(start_paused = true)]
async fn requests_are_read_only_a_little_ahead_of_the_responses_taken() {
    static READ: AtomicUsize = AtomicUsize::new(0);
    let endless =
        stream::repeat(request(&[[61, 1, 1 << 20]])).inspect(|_| _ = READ.fetch_add(1, SeqCst));
    let mut responses = Engine::new(EngineLimits::default()).call(Rpc::GET_SUBSTRINGS, endless);
    for taken in 1..5 {
        responses.next().await.unwrap().unwrap();
        tokio::time::sleep(Duration::from_secs(1)).await;
        assert!((taken..=taken + 2).contains(&READ.load(SeqCst)));
    }
}

#[tokio::test]
async fn a_small_job_passes_a_long_one_with_a_twelfth_of_the_memory() {
    let limits = EngineLimits { max_heavy_jobs: 1, ..EngineLimits::default() };
    let engine = Engine::new(limits);
    let slot_bytes = (limits.job.mib as usize) << 20;
    let (events, mut log) = tokio::sync::mpsc::unbounded_channel();
    // A heavy job that waits for a word, and then takes all the memory that it may.
    let start = |name: &'static str| {
        let engine = engine.clone();
        let events = events.clone();
        let (go_on, told) = mpsc::channel();
        let told = Mutex::new(told);
        let job = move |allowance: &mut Allowance| {
            let budget = &mut allowance.budget;
            budget.spend(1_000_000).map_err(|_| NoAnswer::Postponed)?;
            events.send((name, 0)).unwrap();
            told.lock().unwrap().recv().unwrap();
            budget.hold(budget.bytes).unwrap();
            events.send((name, budget.bytes)).unwrap();
            Ok(())
        };
        tokio::spawn(async move { engine.run(job).await });
        go_on
    };
    let long = start("long");
    assert_eq!(log.recv().await, Some(("long", 0)));
    let small = start("small");
    assert_eq!(log.recv().await, Some(("small", 0)));

    small.send(()).unwrap();
    assert_eq!(log.recv().await, Some(("small", slot_bytes / 12)));
    long.send(()).unwrap();
    assert_eq!(log.recv().await, Some(("long", slot_bytes)));
}

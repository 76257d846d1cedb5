//! What the lanes of one run share, so that on a busy server they do not starve each other.
//!
//! Results are read in order. If the lanes that got in kept their places while the run waited for
//! one that was refused, nothing would ever move.

use tokio::sync::watch;

use super::connect::Transport;

#[derive(Default)]
struct State {
    /// The lanes that are pausing because the server was busy.
    waiting: usize,
    /// The last transport on which a call was admitted.
    admitted: Option<Transport>,
}

#[derive(Clone, Default)]
pub struct Crew(watch::Sender<State>);

impl Crew {
    pub fn note_admitted(&self, transport: &Transport) {
        self.0
            .send_modify(|state| state.admitted = Some(transport.clone()));
    }

    /// Counts a lane as waiting during `pause`. Returns a transport that the server has room for.
    pub async fn wait_for_room(&self, pause: impl Future<Output = ()>) -> Option<Transport> {
        self.0.send_modify(|state| state.waiting += 1);
        pause.await;
        self.0.send_modify(|state| state.waiting -= 1);
        self.0.borrow().admitted.clone()
    }

    /// Completes when a lane is waiting for room.
    pub async fn needs_room(&self) {
        let _ = self.0.subscribe().wait_for(|state| state.waiting > 0).await;
    }
}

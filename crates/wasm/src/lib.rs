//! The door between a worker of the static site and `pentago_coach::answers::worker`.
//! `crates/coach/web/site/worker.js` is the other side.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::cell::RefCell;

use anyhow::{Result, ensure};
use pentago_coach::answers::worker::{self, Worker};
use serde_json::{Value as Json, json};

// SAFETY: these are the signatures in worker.js, which reads and writes only the bytes that it is
// given, and calls nothing back.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Fills these bytes with the next input that the host has ready.
    fn receive(start: *mut u8, length: usize);
    /// Sends JSON to the page.
    fn send(start: *const u8, length: usize);
    /// Makes the network of this name the next input. Returns its length, or 0 if it cannot be had.
    fn download(name: *const u8, length: usize) -> usize;
}

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

fn input(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the vector has that many bytes.
    unsafe { receive(bytes.as_mut_ptr(), length) };
    bytes
}

fn output(message: &Json) {
    let text = message.to_string();
    // SAFETY: the text has that many bytes.
    unsafe { send(text.as_ptr(), text.len()) };
}

fn network(name: &str) -> Result<Vec<u8>> {
    // SAFETY: the name has that many bytes.
    let length = unsafe { download(name.as_ptr(), name.len()) };
    ensure!(
        length > 0,
        "this needs a part of the engine that could not be downloaded: go online and try again"
    );
    Ok(input(length))
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn start(memory_bytes: usize) {
    // A panic ends in a trap, which would not say why.
    std::panic::set_hook(Box::new(|panic| output(&json!({ "panic": panic.to_string() }))));
    worker::set_up(memory_bytes, network);
}

/// Takes a request and its body as the next two inputs.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer(request_length: usize, body_length: usize) {
    let (request, body) = (input(request_length), input(body_length));
    let show = |so_far| output(&json!({ "soFar": so_far }));
    output(&match WORKER.with_borrow_mut(|worker| worker.answer(&request, &body, &show)) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) if worker::is_out_of_memory(&error) => json!({ "isOutOfMemory": true }),
        Err(error) => json!({ "error": format!("{error:#}") }),
    });
}

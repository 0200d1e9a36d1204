//! The program in a terminal, as a person would type at it.
#![cfg(unix)]

use std::io::{Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use pty_process::blocking::{Command, Pty};

use crate::common::{BINARY, Sandbox};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Child,
    pty: Arc<Pty>,
    printed: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    pub fn start(sandbox: &Sandbox, arguments: &str, no_color: &str) -> Terminal {
        let (pty, line) = pty_process::blocking::open().unwrap();
        let command = Command::new(BINARY).args(shell_words::split(arguments).unwrap());
        let command = command.current_dir(sandbox.path("")).env("TERM", "xterm");
        let child = command.env("NO_COLOR", no_color).spawn(line).unwrap();
        let (pty, (sender, printed)) = (Arc::new(pty), channel());
        let screen = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = (&*screen).read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Terminal { child, pty, printed, unread: Vec::new() }
    }

    pub fn type_in(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for `text`, and returns what came before it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        loop {
            let shown = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some((before, _)) = shown.split_once(text) {
                self.unread.drain(..before.len() + text.len());
                return before.to_owned();
            }
            assert!(self.read_more(), "expected {text:?} in {shown:?}");
        }
    }

    pub fn until_the_end(mut self) -> String {
        while self.read_more() {}
        String::from_utf8_lossy(&self.unread).into_owned()
    }

    /// Returns false once the program has ended.
    fn read_more(&mut self) -> bool {
        let more = self.printed.recv_timeout(PATIENCE);
        let shown = String::from_utf8_lossy(&self.unread);
        assert!(more != Err(RecvTimeoutError::Timeout), "nothing came after {shown:?}");
        more.map(|bytes| self.unread.extend(bytes)).is_ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

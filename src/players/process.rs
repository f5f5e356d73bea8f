//! A child process that is spoken to in lines, and that cannot block us or outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait_timeout::ChildExt;

/// How long a child may take to exit once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

/// Each pipe has a thread, so that a child that does not read or does not write only costs a timeout.
pub(super) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

/// Why no line came.
pub(super) enum Silence {
    Closed,
    Late,
}

impl Process {
    /// Lines of output are cut after `line_limit` bytes.
    pub fn spawn(program: &str, arguments: &[String], line_limit: usize) -> io::Result<Self> {
        let mut child =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(&line)));

        // The bound makes a child that floods us wait.
        let (read, output) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let lines = std::iter::from_fn(|| {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(line_limit as u64).read_until(b'\n', &mut line).ok()?;
                (length > 0).then_some(line)
            });
            { lines }.try_for_each(|line| read.send(line))
        });
        Ok(Self { child, input: Some(input), output })
    }

    /// Queues a line. A child that has stopped reading is found out by its next reply.
    pub fn send(&self, mut line: Vec<u8>) {
        line.push(b'\n');
        if let Some(input) = &self.input {
            input.send(line).ok();
        }
    }

    /// The next line of output.
    pub fn receive(&self, limit: Duration) -> Result<Vec<u8>, Silence> {
        self.output.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::Late,
            RecvTimeoutError::Disconnected => Silence::Closed,
        })
    }

    /// Closes the child's input and gives it a moment to exit.
    pub fn close(&mut self) -> Option<ExitStatus> {
        self.input = None;
        self.child.wait_timeout(GRACE).ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.close().is_none() {
            kill_tree(Pid::from_u32(self.child.id()));
            self.child.kill().and_then(|()| self.child.wait()).ok();
        }
    }
}

/// A command is often a wrapper around the real player. A process group would reach both with less work,
/// but would hide them from Ctrl-C.
fn kill_tree(root: Pid) {
    let Ok(mut system) = System::new() else { return };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    // Parents go first, or they might replace their children.
    let mut doomed: Vec<_> = system.process(root).into_iter().collect();
    while let Some(parent) = doomed.pop() {
        parent.kill();
        doomed.extend(system.processes().values().filter(|child| child.parent() == Some(parent.pid())));
    }
}

//! `posgame serve`.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use crate::serve::{self, Server};
use clap::Args;

use super::{Status, complain};

#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8042)]
    port: u16,
    /// Answer a server's requests on standard input
    #[arg(long, hide = true)]
    worker: bool,
}

impl Serve {
    pub fn run(self, program: Vec<OsString>) -> Status {
        let served = if self.worker { serve::work() } else { self.listen(program) };
        served.map_or_else(complain, |()| Status::Answer)
    }

    fn listen(&self, program: Vec<OsString>) -> io::Result<()> {
        let port = self.port;
        let server = Server::bind(port).map_err(|cause| {
            io::Error::other(format!("cannot listen on port {port}: {cause}; `--port 0` picks a free one"))
        })?;
        println!("Open {} in a browser. Ctrl-C stops the server.", server.address());
        server.run(move || {
            let mut command = Command::new(&program[0]);
            command.args(&program[1..]).args(["serve", "--worker"]);
            command
        })
    }
}

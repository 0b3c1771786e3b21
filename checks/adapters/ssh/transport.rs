//! SSH's packets before encryption starts, from RFC 4253.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::Result;

const VERSION: &str = "SSH-2.0-sntrup";
const KEXINIT: u8 = 20;

pub struct Transport(BufReader<TcpStream>);

/// What one end has said before the exchange, all of which is hashed.
pub struct Greeting {
    pub version: Vec<u8>,
    pub kexinit: Vec<u8>,
}

impl Transport {
    pub fn new(stream: TcpStream) -> Result<Self> {
        stream.set_read_timeout(Some(Duration::from_secs(20)))?;
        stream.set_nodelay(true)?;
        Ok(Self(BufReader::new(stream)))
    }

    /// Offers only `method`. Returns our greeting and the peer's.
    pub fn greet(&mut self, method: &str) -> Result<(Greeting, Greeting)> {
        let (cipher, mac) = ("aes128-ctr", "hmac-sha2-256");
        let lists = [
            method,
            "ssh-ed25519",
            cipher,
            cipher,
            mac,
            mac,
            "none",
            "none",
            "",
            "",
        ];
        let ours = Greeting {
            version: VERSION.into(),
            kexinit: [
                &[KEXINIT; 17][..],
                &strings(&lists.map(str::as_bytes)),
                &[0; 5],
            ]
            .concat(),
        };
        write!(self.0.get_mut(), "{VERSION}\r\n")?;
        self.send(KEXINIT, &ours.kexinit[1..])?;

        let mut line = String::new();
        self.0.read_line(&mut line)?;
        let theirs = Greeting {
            version: line.trim_end().into(),
            kexinit: [vec![KEXINIT], self.receive(KEXINIT)?].concat(),
        };
        Ok((ours, theirs))
    }

    pub fn send(&mut self, kind: u8, body: &[u8]) -> Result<()> {
        // At least four bytes, to make a multiple of eight with the length, their count and the kind.
        let padding = (body.len() + 10).next_multiple_of(8) - body.len() - 6;
        let packet = [&[padding as u8, kind], body, &vec![0; padding]].concat();
        Ok(self.0.get_mut().write_all(&strings(&[&packet]))?)
    }

    /// The body of the next packet, which must be of this kind.
    pub fn receive(&mut self, kind: u8) -> Result<Vec<u8>> {
        match &take_string(&mut self.0)?[..] {
            [padding, found, rest @ ..] if *found == kind => {
                Ok(rest[..rest.len() - usize::from(*padding)].into())
            }
            other => Err(format!("expected packet {kind}, found {}", other.escape_ascii()).into()),
        }
    }
}

/// Each as a `string`, end to end.
pub fn strings(items: &[&[u8]]) -> Vec<u8> {
    let with_length = |item: &&[u8]| [&(item.len() as u32).to_be_bytes(), *item].concat();
    items.iter().flat_map(with_length).collect()
}

pub fn take_string(from: &mut impl Read) -> Result<Vec<u8>> {
    let mut len = [0; 4];
    from.read_exact(&mut len)?;
    let mut item = vec![0; u16::try_from(u32::from_be_bytes(len))?.into()];
    from.read_exact(&mut item)?;
    Ok(item)
}

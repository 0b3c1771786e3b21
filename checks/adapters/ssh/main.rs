//! Makes key exchanges with OpenSSH on loopback, by `sntrup-ssh`. `scripts/adapters/ssh` runs it.
//!
//! The server signs a hash that covers the secret, and a client goes on to `NEWKEYS` only if that
//! signature holds for its own secret. So getting there shows that both ends agree.

mod transport;

use std::env;
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use ring::digest::{Digest, SHA512, digest};
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use sntrup_batch::Pool;
use sntrup_kem::Sntrup761;
use sntrup_ssh::rand_core::TryRng;
use sntrup_ssh::{Client, NAMES, SharedSecret, SystemRng};

use crate::transport::{Greeting, Transport, strings, take_string};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const NEWKEYS: u8 = 21;
const ECDH_INIT: u8 = 30;
const ECDH_REPLY: u8 = 31;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let count = match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["client", count, port] => {
            let (count, port) = (count.parse()?, port.parse()?);
            for method in NAMES.iter().cycle().take(count) {
                connect(TcpStream::connect((Ipv4Addr::LOCALHOST, port))?, method)?;
            }
            count
        }
        ["server", count] => {
            let (count, listener) = (count.parse()?, TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?);
            println!("Listening on {}", listener.local_addr()?);
            for method in NAMES.iter().cycle().take(count) {
                serve(listener.accept()?.0, method)?;
            }
            count
        }
        _ => return Err("usage: ssh-peer client COUNT PORT | server COUNT".into()),
    };
    println!("{count} exchanges agreed");
    Ok(())
}

fn connect(stream: TcpStream, method: &str) -> Result<()> {
    static POOL: Pool<Sntrup761> = Pool::new();
    let mut transport = Transport::new(stream)?;
    let (ours, theirs) = transport.greet(method)?;

    let client = Client::from_key(POOL.take_boxed()?, &mut SystemRng)?;
    let share = *client.share();
    transport.send(ECDH_INIT, &strings(&[&share]))?;

    let body = &mut &transport.receive(ECDH_REPLY)?[..];
    let [host_key, reply, signature] = [take_string(body)?, take_string(body)?, take_string(body)?];
    let secret = client.finish(&reply)?;
    let hash = exchange_hash([&ours, &theirs], [&host_key, &share, &reply], &secret);
    // Each ends with its raw form.
    let key = UnparsedPublicKey::new(&ED25519, &host_key[host_key.len() - 32..]);
    let verdict = key.verify(hash.as_ref(), &signature[signature.len() - 64..]);
    verdict.map_err(|_| "the signature is for another secret")?;

    transport.receive(NEWKEYS)?;
    transport.send(NEWKEYS, &[])
}

fn serve(stream: TcpStream, method: &str) -> Result<()> {
    let mut transport = Transport::new(stream)?;
    let (ours, theirs) = transport.greet(method)?;
    let share = take_string(&mut &transport.receive(ECDH_INIT)?[..])?;
    let (reply, secret) = sntrup_ssh::respond(&share, &mut SystemRng)?;

    let mut seed = [0; 32];
    SystemRng
        .try_fill_bytes(&mut seed)
        .map_err(|error| error.to_string())?;
    let key = Ed25519KeyPair::from_seed_unchecked(&seed).map_err(|error| error.to_string())?;
    let host_key = strings(&[b"ssh-ed25519", key.public_key().as_ref()]);
    let hash = exchange_hash([&theirs, &ours], [&host_key, &share, &reply], &secret);
    let signature = strings(&[b"ssh-ed25519", key.sign(hash.as_ref()).as_ref()]);
    transport.send(ECDH_REPLY, &strings(&[&host_key, &reply, &signature]))?;

    transport.send(NEWKEYS, &[])?;
    transport.receive(NEWKEYS).map(drop)
}

/// `H` of RFC 5656, with `K` as a string. `SNTRUP_SSH_FAULT` plants a wrong bit in `K`.
fn exchange_hash(
    [client, server]: [&Greeting; 2],
    [host_key, share, reply]: [&[u8]; 3],
    secret: &SharedSecret,
) -> Digest {
    let mut secret = *secret.as_bytes();
    secret[63] ^= u8::from(env::var_os("SNTRUP_SSH_FAULT").is_some());
    let fields = [
        &client.version,
        &server.version,
        &client.kexinit,
        &server.kexinit,
        host_key,
        share,
        reply,
        &secret,
    ];
    digest(&SHA512, &strings(&fields))
}

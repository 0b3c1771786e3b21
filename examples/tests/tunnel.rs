//! Both ends of `tunnel`, between plain sockets.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::files::Files;
use crate::program::{PATIENCE, Program};

const SERVER: &str = "tunnel server --cert cert.pem --key key.pem";
const CLIENT: &str = "tunnel client --ca cert.pem";

/// A plain listener that stands for the service.
struct Service {
    address: SocketAddr,
    connections: Receiver<TcpStream>,
}

impl Service {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let (sender, connections) = mpsc::channel();
        thread::spawn(move || {
            listener
                .incoming()
                .try_for_each(|tcp| sender.send(tcp.unwrap()))
        });
        Self {
            address,
            connections,
        }
    }

    fn accept(&self) -> TcpStream {
        patient(self.connections.recv_timeout(PATIENCE).unwrap())
    }
}

struct Tunnel {
    service: Service,
    server: Program,
    client: Program,
    entrance: SocketAddr,
    _files: Files,
}

impl Tunnel {
    fn new(server_flags: &str, client_flags: &str) -> Self {
        let (files, service) = (Files::new(), Service::new());
        let (server, middle) = files.serve(&format!(
            "{SERVER} --connect {} {server_flags}",
            service.address
        ));
        let (client, entrance) =
            files.serve(&format!("{CLIENT} --connect {middle} {client_flags}"));
        Self {
            service,
            server,
            client,
            entrance,
            _files: files,
        }
    }

    /// The two plain ends of one connection: the program's and the service's.
    fn open(&self) -> (TcpStream, TcpStream) {
        let (mut near, mut far) = (dial(self.entrance), self.service.accept());
        assert_carries(&mut near, &mut far);
        (near, far)
    }
}

fn dial(address: SocketAddr) -> TcpStream {
    patient(TcpStream::connect(address).unwrap())
}

fn patient(tcp: TcpStream) -> TcpStream {
    tcp.set_read_timeout(Some(PATIENCE)).unwrap();
    tcp.set_write_timeout(Some(PATIENCE)).unwrap();
    tcp
}

fn assert_carries(from: &mut TcpStream, to: &mut TcpStream) {
    from.write_all(b"ping").unwrap();
    let mut received = [0; 4];
    to.read_exact(&mut received).unwrap();
    assert_eq!(&received, b"ping");
}

#[track_caller]
fn assert_reset(tcp: TcpStream) {
    let error = io::read_to_string(tcp).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ConnectionReset);
}

#[test]
fn plain_http_crosses_over_sntrup() {
    let mut tunnel = Tunnel::new("", "--server-name service.test");
    let mut browser = dial(tunnel.entrance);
    browser.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();

    let mut site = tunnel.service.accept();
    let request = Vec::from_iter(BufReader::new(&site).lines().take(2).map(Result::unwrap));
    assert_eq!(request, ["GET / HTTP/1.0", ""]);
    let response = "HTTP/1.0 200 OK\r\n\r\nHello";
    site.write_all(response.as_bytes()).unwrap();
    drop(site);

    assert_eq!(io::read_to_string(browser).unwrap(), response);
    tunnel.server.wait_for(": x25519_sntrup761");
    tunnel.client.wait_for(": x25519_sntrup761");
}

#[test]
fn either_end_can_finish_first_and_still_receive() {
    let tunnel = Tunnel::new("", "");
    // More than the sockets on the way can hold.
    let long = String::from_iter((0..1_000_000).map(|n| format!("{n},")));
    let ((near_1, far_1), (near_2, far_2)) = (tunnel.open(), tunnel.open());
    for (mut first, mut second) in [(near_1, far_1), (far_2, near_2)] {
        first.write_all(b"last words").unwrap();
        first.shutdown(Shutdown::Write).unwrap();
        assert_eq!(io::read_to_string(&second).unwrap(), "last words");

        thread::scope(|scope| {
            let long = &long;
            scope.spawn(move || second.write_all(long.as_bytes()).unwrap());
            assert!(io::read_to_string(first).unwrap() == *long);
        });
    }
}

#[test]
fn a_broken_tunnel_does_not_look_like_the_end_of_the_data() {
    let tunnel = Tunnel::new("", "");
    let (near, _far) = tunnel.open();
    drop(tunnel.server);
    assert_reset(near);
}

#[test]
fn the_server_drops_a_client_that_stays_silent() {
    let (files, service) = (Files::new(), Service::new());
    let flags = format!("--connect {} --handshake-timeout 0.2", service.address);
    let (mut server, address) = files.serve(&format!("{SERVER} {flags}"));
    assert_eq!(io::read_to_string(dial(address)).unwrap(), "");
    server.wait_for("--handshake-timeout");
    assert!(service.connections.try_recv().is_err());
}

#[test]
fn the_client_gives_up_on_a_server_that_stays_silent() {
    let (files, silent) = (Files::new(), Service::new());
    let flags = format!("--connect {} --handshake-timeout 0.2", silent.address);
    let (mut client, address) = files.serve(&format!("{CLIENT} {flags}"));
    assert_reset(dial(address));
    client.wait_for("--handshake-timeout");
}

#[test]
fn the_client_checks_the_servers_name() {
    let mut tunnel = Tunnel::new("", "--server-name another.test");
    assert_reset(dial(tunnel.entrance));
    tunnel.client.wait_for("not valid for name");
}

#[test]
fn a_service_that_is_down_is_named() {
    // Bound but not listening, so the port refuses connections and stays ours.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let down = socket.local_addr().unwrap();

    let files = Files::new();
    let (mut server, middle) = files.serve(&format!("{SERVER} --connect {down}"));
    let (_client, entrance) = files.serve(&format!("{CLIENT} --connect {middle}"));
    assert_reset(dial(entrance));
    server.wait_for(&format!("cannot connect to {down}"));
}

#[test]
#[cfg(unix)]
fn a_signal_lets_open_connections_finish() {
    let mut tunnel = Tunnel::new("--grace 1000", "--grace 1000");
    let (mut near, mut far) = tunnel.open();
    for (end, signal) in [(&mut tunnel.server, "TERM"), (&mut tunnel.client, "INT")] {
        end.signal(signal);
        end.wait_for("shutting down");
    }
    assert_carries(&mut near, &mut far);
    assert_carries(&mut far, &mut near);

    drop((near, far));
    for end in [tunnel.server, tunnel.client] {
        assert!(!end.succeed().stderr.contains("cut off"));
    }
}

#[test]
#[cfg(unix)]
fn the_grace_period_or_a_second_signal_ends_the_wait() {
    for (grace, insist) in [("--grace 0.1", false), ("--grace 1000", true)] {
        let mut tunnel = Tunnel::new(grace, "");
        let (_near, far) = tunnel.open();
        tunnel.server.signal("TERM");
        tunnel.server.wait_for("shutting down");
        if insist {
            tunnel.server.signal("TERM");
        }
        assert!(tunnel.server.succeed().stderr.contains("cut off: 1"));
        assert_reset(far);
    }
}

#[test]
fn traffic_goes_on_when_standard_error_is_closed() {
    let (files, service) = (Files::new(), Service::new());
    let (_server, middle, far_log) =
        files.serve_unheard(&format!("{SERVER} --connect {}", service.address));
    let (_client, entrance, near_log) =
        files.serve_unheard(&format!("{CLIENT} --connect {middle}"));
    drop((far_log, near_log));
    for _ in 0..3 {
        assert_carries(&mut dial(entrance), &mut service.accept());
    }
}

#[cfg(unix)]
#[test]
fn traffic_goes_on_while_nobody_reads_standard_error() {
    let (files, service) = (Files::new(), Service::new());
    let (server, middle, log) =
        files.serve_unheard(&format!("{SERVER} --connect {}", service.address));
    // Each logs a line of over 60 bytes, which overfills a pipe of 64 KiB and the backlog.
    for _ in 0..3000 {
        let mut stranger = dial(middle);
        stranger.write_all(b"not TLS").unwrap();
        io::copy(&mut stranger, &mut io::sink()).unwrap();
    }
    let (_client, entrance) = files.serve(&format!("{CLIENT} --connect {middle} --grace 1"));
    assert_carries(&mut dial(entrance), &mut service.accept());

    server.signal("TERM");
    assert!(
        log.lines()
            .any(|line| line.unwrap().contains("lines dropped"))
    );
}

//! Files and flags as people get them wrong, or merely different.

use std::net::TcpListener;

use crate::files::Files;

#[test]
fn an_error_names_the_file_at_fault() {
    let files = Files::new();
    let (cert, key) = (files.read("cert.pem"), files.read("key.pem"));
    files.write("empty.pem", "");
    files.write("cut.pem", &cert[..200]);
    files.write("headless.pem", format!("{cert}{}", &cert[1..]));
    files.write("garbled.pem", cert.replacen("MII", "M?I", 1));
    files.write("locked.pem", key.replace("PRIVATE", "ENCRYPTED PRIVATE"));
    files.write("false-key.pem", cert.replace("CERTIFICATE", "PRIVATE KEY"));
    files.write("false-cert.pem", key.replace("PRIVATE KEY", "CERTIFICATE"));

    for (cert, key, message) in [
        ("missing.pem", "key.pem", "--cert missing.pem: "),
        ("empty.pem", "key.pem", "--cert empty.pem: no certificate"),
        ("key.pem", "cert.pem", "--cert key.pem: no certificate"),
        ("cut.pem", "key.pem", "--cert cut.pem: a section lacks"),
        ("headless.pem", "key.pem", "--cert headless.pem: a certif"),
        ("garbled.pem", "key.pem", "--cert garbled.pem: a section is"),
        ("false-cert.pem", "key.pem", "--cert false-cert.pem: "),
        ("cert.pem", "missing.pem", "--key missing.pem: "),
        ("cert.pem", "cert.pem", "--key cert.pem: no private key"),
        ("cert.pem", "locked.pem", "--key locked.pem: the key is enc"),
        ("cert.pem", "false-key.pem", "--key false-key.pem: "),
        ("cert.pem", "other-key.pem", "--key other-key.pem is not"),
    ] {
        let flags = format!("--listen 127.0.0.1:0 --cert {cert} --key {key}");
        files.fail(&format!("https_server {flags}"), message);
    }

    let (_server, address) = files.serve("https_server --cert cert.pem --key key.pem");
    for ca in ["missing.pem", "empty.pem", "false-cert.pem"] {
        let get = format!("https_client https://{address} --ca {ca}");
        files.fail(&get, &format!("--ca {ca}: "));
    }
}

#[test]
fn an_error_names_the_flag_at_fault() {
    let files = Files::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = listener.local_addr().unwrap();
    let server = "tunnel server --listen 127.0.0.1:0 --self-signed ca.pem";
    let client = "tunnel client --listen 127.0.0.1:0 --ca cert.pem";
    for (command, flag, value) in [
        (
            "https_server --self-signed ca.pem",
            "--listen",
            &*taken.to_string(),
        ),
        (
            "https_server --listen 127.0.0.1:0",
            "--self-signed",
            "no/ca.pem",
        ),
        (server, "--groups", "sntrup762"),
        (server, "--grace", "nan"),
        (server, "--handshake-timeout", "0"),
        (server, "--connect", "localhost"),
        (server, "--connect", "localhost:65536"),
        (client, "--connect", "::1:443"),
        (client, "--server-name", "no/name"),
        ("tls_timer", "--samples", "0"),
        ("tls_timer", "--certificate", "dsa"),
        ("tls_timer --certificate ecdsa", "--csv", "no/out.csv"),
        ("tls_timer --certificate ecdsa", "--svg", "no/out.svg"),
        ("soak", "--concurrency", "0"),
        ("soak", "--handshakes", "1"),
    ] {
        files.fail(&format!("{command} {flag} {value}"), flag);
    }
    files.fail("https_server --listen 127.0.0.1:0 --cert cert.pem", "--key");
    files.fail(&format!("tls_timer --connect {taken}"), "--ca");
}

#[test]
fn pem_files_are_read_however_they_were_saved() {
    let files = Files::new();
    let parts = ["cert.pem", "other-cert.pem", "key.pem"].map(|name| files.read(name));
    let whole = parts.concat();
    let read = |bytes: &[u8]| {
        files.write("all.pem", bytes);
        let path = files.path("all.pem");
        let key = demo::pem::private_key(&path).unwrap();
        (demo::pem::certificates(&path).unwrap(), key)
    };
    let expected = read(whole.as_bytes());
    assert_eq!(expected.0.len(), 2);

    for text in [
        whole.replace('\n', "\r\n"),
        whole.replace('\n', "\r"),
        whole.replace('\n', " \t\n    "),
        format!("subject=CN = Ærø\n\n{whole}\n\n"),
        parts.each_ref().map(|part| part.trim_end()).concat(),
        parts
            .each_ref()
            .map(|part| format!("\u{FEFF}{part}"))
            .concat(),
    ] {
        assert_eq!(read(text.as_bytes()), expected, "{text}");
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(format!("\u{FEFF}{whole}").encode_utf16().flat_map(unit));
        assert_eq!(read(&bytes), expected);
    }
}

//! `https_server` and `https_client`.

use crate::files::Files;

#[test]
fn one_server_greets_each_client_over_its_group() {
    let files = Files::new();
    let (_server, address) = files.serve("https_server --self-signed ca.pem");
    for (flags, group) in [
        ("", "x25519_sntrup761"),
        ("--groups X25519MLKEM768,X25519", "X25519MLKEM768"),
        ("--groups p-384", "secp384r1"),
    ] {
        let outcome = files.succeed(&format!(
            "https_client https://{address} --ca ca.pem {flags}"
        ));
        assert_eq!(outcome.stdout, format!("Hello over {group}\n"));
    }
}

#[test]
fn the_client_refuses_a_server_that_it_does_not_trust() {
    let files = Files::new();
    let (_server, address) = files.serve("https_server --cert cert.pem --key key.pem");
    let get = format!("https_client https://{address}/page?query");
    files.succeed(&format!("{get} --ca cert.pem"));
    files.fail(
        &format!("{get} --ca other-cert.pem"),
        "invalid peer certificate",
    );
    files.fail(
        &format!("https_client http://{address} --ca cert.pem"),
        "URL",
    );
}

#[test]
fn a_strict_server_turns_other_clients_away_and_goes_on() {
    let files = Files::new();
    let (mut server, address) = files.serve("https_server --self-signed ca.pem --groups sntrup857");
    let get = format!("https_client https://{address} --ca ca.pem");
    files.fail(&get, "HandshakeFailure");
    server.wait_for("NoKxGroupsInCommon");

    let outcome = files.succeed(&format!("{get} --groups sntrup857"));
    assert_eq!(outcome.stderr, "negotiated sntrup857\n");
}

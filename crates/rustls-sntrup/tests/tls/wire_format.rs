//! What another implementation, or a reader of logs, must know about the groups.

use std::collections::HashSet;

use rustls::crypto::aws_lc_rs::kx_group::{SECP256R1, X25519, X25519MLKEM768};
use rustls_sntrup::{SNTRUP761, group_name, pools};

use crate::Group;
use crate::library::LIBRARIES;

#[test]
fn names_code_points_and_sizes_are_as_published() {
    let table = [
        ("sntrup653", 0xFE60, [994, 897, 32]),
        ("sntrup761", 0xFE00, [1158, 1039, 32]),
        ("sntrup857", 0xFE01, [1322, 1184, 32]),
        ("sntrup953", 0xFE63, [1505, 1349, 32]),
        ("sntrup1013", 0xFE64, [1623, 1455, 32]),
        ("sntrup1277", 0xFE65, [2067, 1847, 32]),
        ("x25519_sntrup761", 0xFE71, [1190, 1071, 64]),
        ("x25519_sntrup857", 0xFE72, [1354, 1216, 64]),
    ];
    for lib in LIBRARIES {
        for (group, (name, code_point, sizes)) in lib.groups().into_iter().zip(table) {
            assert_eq!(group_name(group), name);
            let offer = group.start().unwrap();
            let answer = group.start_and_complete(offer.pub_key()).unwrap();
            for named in [group.name(), offer.group(), answer.group] {
                assert_eq!(u16::from(named), code_point);
            }
            let parts = [
                offer.pub_key(),
                &answer.pub_key,
                answer.secret.secret_bytes(),
            ];
            assert_eq!(parts.map(<[u8]>::len), sizes);
        }
    }
}

#[test]
fn other_groups_have_names_too() {
    static CUSTOM: Group = &rustls_sntrup::Group::hybrid(0xFEA0, SECP256R1, &pools::SNTRUP653);
    assert_eq!(group_name(CUSTOM), "secp256r1_sntrup653");
    assert_eq!(group_name(X25519), "X25519");
    assert_eq!(group_name(X25519MLKEM768), "X25519MLKEM768");
}

#[test]
fn no_sntrup_share_is_sent_twice() {
    let mut shares = HashSet::new();
    let groups = [SNTRUP761, rustls_sntrup::X25519_SNTRUP761];
    for (group, classical_len) in groups.into_iter().zip([0, 32]) {
        let first = group.start().unwrap();
        for _ in 0..100 {
            let offer = group.start().unwrap();
            let answer = group.start_and_complete(first.pub_key()).unwrap();
            assert!(shares.insert(offer.pub_key()[classical_len..].to_vec()));
            assert!(shares.insert(answer.pub_key[classical_len..].to_vec()));
        }
    }
}

"""Races the Python package against Rust and against pqcrypto, taking turns. `scripts/adapters/python --time` runs it.

The arguments are a command that runs rust.rs.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from timeit import timeit

from cryptography.hazmat.primitives import serialization as forms
from pqcrypto.kem import sntrup_761 as peer  # type: ignore[import-untyped]
from sntrup import Sntrup761PrivateKey as Private
from sntrup import Sntrup761PublicKey as Public
from sntrup import load_pem_private_key

ROUNDS = 201
SECONDS_IN_A_TURN = 0.002

key = Private.generate()
public = key.public_key()
sk, pk, (_, ct) = key.private_bytes_raw(), public.public_bytes_raw(), public.encapsulate()
pem = key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption())
assert peer.decaps(sk, ct) == key.decapsulate(ct)

Call = Callable[[], object]
RACES: dict[str, tuple[Call, Call | None]] = {
    "Key alone": (Private.generate, peer.keygen),
    "Batch of 32": (lambda: Private.generate_batch(32), None),
    "Key from a seed": (lambda: Private.from_seed_bytes(b"\7" * 32), None),
    "Key from PEM": (lambda: load_pem_private_key(pem), None),
    "Public key from bytes": (lambda: Public.from_public_bytes(pk), None),
    "Private key from bytes": (lambda: Private.from_private_bytes(sk), None),
    "Encapsulate": (public.encapsulate, None),
    "Decapsulate": (lambda: key.decapsulate(ct), None),
    "Encapsulate, from key bytes": (lambda: Public.from_public_bytes(pk).encapsulate(), lambda: peer.encaps(pk)),
    "Decapsulate, from key bytes": (
        lambda: Private.from_private_bytes(sk).decapsulate(ct),
        lambda: peer.decaps(sk, ct),
    ),
}


def calls_in_a_turn(call: Call) -> int:
    return 1 + int(SECONDS_IN_A_TURN * 10 / timeit(call, number=10))


def main() -> None:
    # One core for both processes, since cores can differ in speed.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rust:

        def in_rust(name: str, count: int) -> float:
            assert rust.stdin
            assert rust.stdout
            print(name, count, file=rust.stdin, flush=True)
            return int(rust.stdout.readline()) / 1e9 / count

        print(f"{'sntrup761':<30}{'µs':>8}{'Of Rust':>10}{'Of pqcrypto':>13}")
        for name, (ours, theirs) in RACES.items():
            count, peers_count = calls_in_a_turn(ours), calls_in_a_turn(theirs or ours)
            times, of_rust, of_peer = [], [], []
            for _ in range(ROUNDS):
                times.append(timeit(ours, number=count) / count)
                of_rust.append(times[-1] / in_rust(name, count))
                if theirs:
                    of_peer.append(times[-1] * peers_count / timeit(theirs, number=peers_count))
            last = f"{median(of_peer):>13.3f}" if theirs else ""
            print(f"{name:<30}{median(times) * 1e6:>8.1f}{median(of_rust):>10.2f}{last}")


main()

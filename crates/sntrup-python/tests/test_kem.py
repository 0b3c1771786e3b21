import copy
import doctest
import json
import os
import pickle
import re
import subprocess
import sys
import threading

import pytest
import sntrup
from sntrup import Sntrup761PrivateKey, Sntrup761PublicKey


def test_both_ends_agree(kind):
    key = kind.generate()
    public = type(key.public_key()).from_public_bytes(key.public_key().public_bytes_raw())
    sent = [public.encapsulate() for _ in range(3)]
    assert len(set(sent)) == 3
    for secret, ciphertext in sent:
        assert (type(secret), len(secret), type(ciphertext)) == (bytes, 32, bytes)
        assert key.decapsulate(ciphertext) == secret
    assert kind.generate().decapsulate(ciphertext) != secret


def test_a_seed_gives_the_released_key(kind, stored):
    key = kind.from_seed_bytes(bytes([7] * 32))
    assert key.private_bytes_raw() == stored("sk")
    assert key.public_key().public_bytes_raw() == stored("pk")
    assert key.decapsulate(stored("ct")) == stored("secret")


def test_the_vectors_decapsulate(kind, repository):
    lines = (repository / f"tests/vectors/{kind.name}.jsonl").read_text().splitlines()
    vectors = [vector for vector in map(json.loads, lines) if vector["op"] == "decapsulate"]
    assert vectors
    for vector in vectors:
        key = kind.from_private_bytes(bytes.fromhex(vector["sk"]))
        assert key.decapsulate(bytes.fromhex(vector["ct"])).hex() == vector["key"], vector["name"]


@pytest.mark.parametrize("count", [0, 1, 2, 65])
def test_a_batch_has_different_whole_keys(kind, count):
    keys = kind.generate_batch(count)
    assert len(set(keys)) == count
    for key in keys:
        secret, ciphertext = key.public_key().encapsulate()
        assert type(key) is kind
        assert key.decapsulate(ciphertext) == secret
        assert kind.from_private_bytes(key.private_bytes_raw()) == key


def test_a_key_outlives_the_rest_of_its_batch(kind):
    keys = kind.generate_batch(3)
    key, whole = keys[1], keys[1].private_bytes_raw()
    del keys
    kind.generate_batch(3)
    assert key.private_bytes_raw() == whole


@pytest.mark.parametrize("form", [bytearray, memoryview, lambda data: memoryview(data[::-1])[::-1]])
def test_any_bytes_like_object_will_do(kind, stored, form):
    assert kind.from_private_bytes(form(stored("sk"))).decapsulate(form(stored("ct"))) == stored("secret")


def calls_on_bytes():
    key = Sntrup761PrivateKey.generate()
    return [
        (key.decapsulate, 1039),
        (Sntrup761PrivateKey.from_private_bytes, 1763),
        (Sntrup761PrivateKey.from_seed_bytes, 32),
        (Sntrup761PublicKey.from_public_bytes, 1158),
    ]


@pytest.mark.parametrize(("call", "length"), calls_on_bytes())
def test_bad_bytes_are_refused_with_the_cause(call, length):
    for found in 0, length - 1, length + 1:
        with pytest.raises(ValueError, match=f"expected {length} bytes, found {found}"):
            call(bytes(found))
    with pytest.raises(ValueError, match="at most 64 KiB"):
        call(bytes(1 << 30))
    for wrong in "x" * length, length, None, [0] * length, memoryview(bytes(4 * length)).cast("I"):
        with pytest.raises(TypeError, match="bytes"):
            call(wrong)


def test_another_sets_key_is_named():
    other = sntrup.Sntrup857PrivateKey.generate()
    with pytest.raises(ValueError, match="sntrup857 decapsulation key"):
        Sntrup761PrivateKey.from_private_bytes(other.private_bytes_raw())
    with pytest.raises(ValueError, match="sntrup857 encapsulation key"):
        Sntrup761PublicKey.from_public_bytes(other.public_key().public_bytes_raw())


def test_a_damaged_key_is_refused(kind, stored):
    damaged = bytearray(stored("sk"))
    damaged[-1] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        kind.from_private_bytes(damaged)


def test_other_mistakes_are_refused():
    for count in -1, 65537, 1 << 100:
        with pytest.raises(ValueError, match="from 0 to 65536"):
            Sntrup761PrivateKey.generate_batch(count)
    with pytest.raises(TypeError, match="integer"):
        Sntrup761PrivateKey.generate_batch(2.0)
    with pytest.raises(TypeError, match="generate"):
        Sntrup761PrivateKey()
    with pytest.raises(TypeError, match="Sntrup761PrivateKey"):
        sntrup.PrivateKey.generate()


def test_keys_are_values(kind, stored):
    key, same, other = kind.from_private_bytes(stored("sk")), kind.from_seed_bytes(bytes([7] * 32)), kind.generate()
    for a, b, c in (key, same, other), (key.public_key(), same.public_key(), other.public_key()):
        assert a == b == copy.copy(a) == copy.deepcopy(a) != c
        assert len({a, b, c}) == 2
    assert key != key.public_key()
    assert (key == Sntrup761PrivateKey.from_seed_bytes(bytes([7] * 32))) == (kind is Sntrup761PrivateKey)


def test_no_secret_is_shown_or_pickled(kind):
    key = kind.generate()
    assert repr(key) == str(key) == f"<{kind.name} private key>"
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(key, protocol)


def test_another_thread_runs_during_a_long_call():
    order, may_run = [], threading.Event()
    other = threading.Thread(target=lambda: (may_run.wait(), order.append("other")))
    other.start()
    # With this, a thread keeps the GIL until it gives it up.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        may_run.set()
        for _ in range(200):
            if not order:
                Sntrup761PrivateKey.generate_batch(200)
        order.append("this")
    finally:
        sys.setswitchinterval(usual)
    other.join()
    assert order == ["other", "this"]


def test_a_child_makes_its_own_keys():
    Sntrup761PrivateKey.generate()
    reader, writer = os.pipe()
    child = os.fork()
    public = Sntrup761PrivateKey.generate().public_key().public_bytes_raw()
    if child == 0:
        os.write(writer, public)
        os._exit(0)
    os.waitpid(child, 0)
    theirs = os.read(reader, 2000)
    assert len(theirs) == len(public)
    assert theirs != public


def test_the_manuals_examples_run(repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PASSWORD", "open sesame")
    assert doctest.testmod(sntrup) == (0, 3)
    for page in "docs/python.md", "crates/sntrup-python/README.md":
        blocks = re.findall(r"```python\n(.*?)```", (repository / page).read_text(), re.DOTALL)
        blocks = [block for block in blocks if "install()" not in block]
        assert blocks
        for block in blocks:
            subprocess.run([sys.executable, "-c", block], check=True, timeout=60)

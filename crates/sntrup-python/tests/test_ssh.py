import os
import re
import shutil
import subprocess
import sys
from unittest import mock

import pytest
import sntrup.asyncssh
import sntrup.paramiko
from sntrup import _native

from programs import HOST_KEY, KEYS, SSHD_PORT, Asyncssh, Paramiko, ssh, ssh_command
from relay import KEX_ECDH_INIT, KEX_ECDH_REPLY, Relay

NAMES = ["sntrup761x25519-sha512", "sntrup761x25519-sha512@openssh.com"]
CLASSICAL = "curve25519-sha256@libssh.org"
KEY_EXCHANGE_FAILED = 3

# A wrong encoding of K can hide in all but one exchange of 256.
EXCHANGES = int(os.environ["SNTRUP_EXCHANGES"])

BAD_SHARES = {
    "found 0": lambda share: b"",
    "found 32": lambda share: share[-32:],
    "wrong length": lambda share: share + b"\0",
    "all-zero": lambda share: share[:-32] + bytes(32),
}


@pytest.fixture(params=[Paramiko, Asyncssh])
def library(request):
    for _ in range(2):
        sntrup.paramiko.install()
        sntrup.asyncssh.install()
    return request.param()


def assert_order(offer):
    ml_kem = [name for name in offer if "mlkem" in name]
    assert offer[: len(ml_kem) + 2] == ml_kem + NAMES
    assert len(set(offer)) == len(offer)
    assert CLASSICAL in offer


def test_a_client_gets_sntrup_by_default(library):
    with Relay(SSHD_PORT) as relay:
        library.echo(relay.port)
    assert_order(relay.offers["client"])
    assert relay.method == NAMES[0]


@pytest.mark.parametrize("name", NAMES)
def test_a_server_gives_sntrup(library, name):
    with library.serve() as port, Relay(port) as relay:
        assert ssh(relay.port, b"hello", f"KexAlgorithms={name},{CLASSICAL}").stdout == b"hello"
    assert_order(relay.offers["server"])
    assert relay.method == name


def test_a_client_rekeys(library):
    with mock.patch.object(_native, "SshClient", wraps=_native.SshClient) as exchanges:
        library.echo(SSHD_PORT, EXCHANGES, rekey=True, methods=NAMES[1:])
    assert exchanges.call_count >= EXCHANGES


def test_a_server_rekeys(library):
    with (
        mock.patch.object(_native, "ssh_respond", wraps=_native.ssh_respond) as exchanges,
        library.serve() as port,
        subprocess.Popen(ssh_command(port, "RekeyLimit=1K"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat,
    ):
        for _ in range(EXCHANGES):
            cat.stdin.write(block := os.urandom(2000))
            cat.stdin.flush()
            assert cat.stdout.read(len(block)) == block
    assert exchanges.call_count >= EXCHANGES


@pytest.mark.parametrize("choice", [{"methods": [CLASSICAL]}, {"disabled": NAMES}])
def test_the_users_choice_rules(library, choice):
    with Relay(SSHD_PORT) as relay:
        library.echo(relay.port, rekey=True, **choice)
    assert "sntrup" not in str(relay.offers["client"])
    with library.serve(**choice) as port, Relay(port) as relay:
        assert ssh(relay.port, b"hello").stdout == b"hello"
    assert "sntrup" not in str(relay.offers["server"])


@pytest.mark.parametrize("cause", BAD_SHARES)
def test_a_server_refuses_a_bad_share(library, cause):
    with library.serve() as port, Relay(port, {KEX_ECDH_INIT: BAD_SHARES[cause]}) as relay:
        assert ssh(relay.port, b"hello").returncode == 255
    reason, words = relay.disconnects["server"]
    assert reason == KEY_EXCHANGE_FAILED
    assert cause in words


@pytest.mark.parametrize("cause", BAD_SHARES)
def test_a_client_refuses_a_bad_reply(library, cause):
    with Relay(SSHD_PORT, {KEX_ECDH_REPLY: BAD_SHARES[cause]}) as relay, pytest.raises(library.Error, match=cause):
        library.echo(relay.port)
    assert relay.disconnects["client"][0] == KEY_EXCHANGE_FAILED


@pytest.mark.parametrize("message", [KEX_ECDH_INIT, KEX_ECDH_REPLY])
def test_a_changed_bit_fails_the_signature(library, message):
    spoil = {message: lambda share: bytes([share[0] ^ 1]) + share[1:]}
    with Relay(SSHD_PORT, spoil) as relay, pytest.raises(library.Error, match=r"Signature|hash mismatch"):
        library.echo(relay.port)
    with library.serve() as port, Relay(port, spoil) as relay:
        assert b"incorrect signature" in ssh(relay.port, b"hello").stderr


def test_an_exchange_finishes_once():
    client = _native.SshClient()
    reply, secret = _native.ssh_respond(client.share)
    assert client.finish(reply) == secret
    with pytest.raises(ValueError, match="over"):
        client.finish(reply)


def python(program, **options):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, check=False, capture_output=True, text=True, timeout=60, **options)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("paramiko", "del paramiko.Transport._kex_info"),
        ("paramiko", "del paramiko.Transport._preferred_kex"),
        ("paramiko", "del paramiko.Transport._set_K_H"),
        ("paramiko", "paramiko.Transport.preferred_kex = paramiko.Transport._preferred_kex"),
        ("paramiko", "paramiko.__version__ = '2.11.0'"),
        ("asyncssh", "del asyncssh.kex._kex_handlers"),
        ("asyncssh", "del asyncssh.kex._default_kex_algs"),
        ("asyncssh", "del asyncssh.kex_dh._KexECDH"),
        ("asyncssh", "asyncssh.connection.get_default_kex_algs = list"),
        ("asyncssh", "asyncssh.__version__ = '2.11.0'"),
    ],
)
def test_a_moved_hook_is_an_error(name, change):
    report = python(f"import {name}; {change}; import sntrup.{name}; sntrup.{name}.install()").stderr
    assert re.search(rf"RuntimeError: cannot add sntrup to {name} .* Versions 2.12 to [\d.]+ work.\n$", report)


@pytest.mark.parametrize("name", ["paramiko", "asyncssh"])
@pytest.mark.parametrize(("call", "method"), [(".install()", "sntrup"), ("", "curve25519")])
def test_the_manuals_client(repository, tmp_path, name, call, method):
    blocks = re.findall(r"```python\n(.*?)```", (repository / "docs/python.md").read_text(), re.DOTALL)
    [program] = [block for block in blocks if f"sntrup.{name}.install()" in block]
    (tmp_path / ".ssh").mkdir()
    shutil.copy(KEYS / "user", tmp_path / ".ssh/id_ed25519")
    with Relay(SSHD_PORT) as relay:
        (tmp_path / ".ssh/known_hosts").write_text(f"[127.0.0.1]:{relay.port} {HOST_KEY}")
        program = program.replace('"localhost"', f'"127.0.0.1", {relay.port}, username="tester"')
        result = python(program.replace(".install()", call), env={"HOME": str(tmp_path)})
    assert result.stdout.strip() == "Linux", result.stderr
    assert relay.method.startswith(method)

"""One key exchange, in asyncssh's shape. Its messages and its hash are those of ECDH."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from asyncssh import KeyExchangeFailed
from asyncssh.kex_dh import _KexECDH
from asyncssh.packet import String

from . import _hooks, _native

_hooks.require(_KexECDH, "_compute_client_shared", "_compute_server_shared")


class Exchange(_KexECDH):
    def __init__(self, alg: bytes, conn: Any, hash_alg: Any) -> None:
        # Past ECDH's own start, which would make a key that has no use here.
        super(_KexECDH, self).__init__(alg, conn, hash_alg)
        if conn.is_client():
            self._client = _native.SshClient()
            self._client_pub = self._client.share

    def _compute_server_shared(self) -> bytes:
        with _disconnecting():
            self._server_pub, secret = _native.ssh_respond(self._client_pub)
        return String(secret)

    def _compute_client_shared(self) -> bytes:
        with _disconnecting():
            return String(self._client.finish(self._server_pub))


@contextmanager
def _disconnecting() -> Iterator[None]:
    try:
        yield
    except ValueError as cause:
        raise KeyExchangeFailed(str(cause)) from cause

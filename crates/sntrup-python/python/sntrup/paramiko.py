"""SSH's sntrup761x25519-sha512, from RFC 9941, for paramiko's clients and servers."""

import functools
import hashlib
import socket
from typing import Any

import paramiko

from . import _hooks, _native

__all__ = ["install"]

_DISCONNECT, _KEX_ECDH_INIT, _KEX_ECDH_REPLY = 1, 30, 31
_KEY_EXCHANGE_FAILED = 3


@functools.cache
def install() -> None:
    """Adds the method to every connection that starts from now on, after ML-KEM and before the rest.

    A transport's own list of methods, and its `disabled_algorithms`, still rule. Calling this again does nothing.
    It raises RuntimeError if this version of paramiko cannot take the method.
    """
    with _hooks.hooking(paramiko, (2, 12), "5.1"), socket.socket() as unconnected:
        transports: Any = paramiko.Transport
        probe = transports(unconnected)
        _hooks.require(probe, "_activate_outbound", "_expect_packet", "_send_message", "_set_K_H", "_verify_key")
        _hooks.require(probe, "host_key_type", "local_kex_init", "remote_kex_init")
        preferred = tuple(_hooks.with_sntrup(transports._preferred_kex))
        _write_secret_as_string()
        transports._kex_info.update(dict.fromkeys(_native.SSH_NAMES, _Exchange))
        transports._preferred_kex = preferred
        _hooks.require_offered(transports(unconnected).preferred_kex)


class _Secret(bytes):
    """K, which this method encodes as a string. Before 5.1, paramiko takes every K for an integer."""

    def __repr__(self) -> str:
        return "<shared secret>"

    __str__ = __repr__


def _write_secret_as_string() -> None:
    add_integer = paramiko.Message.add_mpint

    def add_mpint(self: paramiko.Message, z: int | _Secret) -> paramiko.Message:
        return self.add_string(z) if isinstance(z, _Secret) else add_integer(self, z)

    paramiko.Message.add_mpint = add_mpint  # type: ignore[method-assign]


class _Exchange:
    """One key exchange, in the shape that a transport drives."""

    hash_algo = hashlib.sha512

    def __init__(self, transport: Any) -> None:
        self._transport = transport

    def start_kex(self) -> None:
        if self._transport.server_mode:
            self._transport._expect_packet(_KEX_ECDH_INIT)
        else:
            self._client = _native.SshClient()
            self._transport._expect_packet(_KEX_ECDH_REPLY)
            self._send(_KEX_ECDH_INIT, self._client.share)

    def parse_next(self, ptype: int, message: paramiko.Message) -> None:
        is_server = self._transport.server_mode
        try:
            if ptype != (_KEX_ECDH_INIT if is_server else _KEX_ECDH_REPLY):
                raise ValueError(f"message {ptype} has no place in the exchange")
            (self._respond if is_server else self._finish)(message)
        except ValueError as cause:
            self._send(_DISCONNECT, _KEY_EXCHANGE_FAILED, str(cause), "")
            raise paramiko.SSHException(f"key exchange failed: {cause}") from cause
        self._transport._activate_outbound()

    def _respond(self, message: paramiko.Message) -> None:
        share, host_key = message.get_binary(), self._transport.get_server_key()
        reply, secret = _native.ssh_respond(share)
        digest = self._agree(host_key.asbytes(), share, reply, secret)
        signature = host_key.sign_ssh_data(digest, self._transport.host_key_type)
        self._send(_KEX_ECDH_REPLY, host_key.asbytes(), reply, signature.asbytes())

    def _finish(self, message: paramiko.Message) -> None:
        host_key, reply, signature = (message.get_binary() for _ in range(3))
        self._agree(host_key, self._client.share, reply, self._client.finish(reply))
        self._transport._verify_key(host_key, signature)

    def _agree(self, host_key: bytes, share: bytes, reply: bytes, secret: bytes) -> bytes:
        """Gives the transport K and the exchange hash H, and returns H."""
        transport = self._transport
        ours = transport.local_version, transport.local_kex_init
        theirs = transport.remote_version, transport.remote_kex_init
        (v_c, i_c), (v_s, i_s) = (theirs, ours) if transport.server_mode else (ours, theirs)
        transcript = paramiko.Message()
        transcript.add(v_c, v_s, i_c, i_s, host_key, share, reply, secret)
        digest = hashlib.sha512(transcript.asbytes()).digest()
        transport._set_K_H(_Secret(secret), digest)
        return digest

    def _send(self, number: int, *fields: bytes | int | str) -> None:
        message = paramiko.Message()
        message.add_byte(bytes([number])).add(*fields)
        self._transport._send_message(message)

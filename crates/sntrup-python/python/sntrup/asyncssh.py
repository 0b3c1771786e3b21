"""SSH's sntrup761x25519-sha512, from RFC 9941, for asyncssh's clients and servers."""

import functools
import hashlib

import asyncssh

from . import _hooks, _native

__all__ = ["install"]


@functools.cache
def install() -> None:
    """Adds the method to all options and connections that are made from now on, after ML-KEM and before the rest.

    A `kex_algs` argument, or `KexAlgorithms` in a configuration, still rules. Calling this again does nothing.
    It raises RuntimeError if this version of asyncssh cannot take the method.
    """
    with _hooks.hooking(asyncssh, (2, 12), "2.25"):
        from asyncssh import connection, kex

        from ._asyncssh_exchange import Exchange

        handlers = {name.encode(): (Exchange, hashlib.sha512, ()) for name in _native.SSH_NAMES}
        lists = kex._kex_algs, kex._default_kex_algs
        kex._kex_handlers.update(handlers)
        for methods in lists:
            methods[:] = map(str.encode, _hooks.with_sntrup(map(bytes.decode, methods)))
        # The list as a connection sees it.
        _hooks.require_offered(map(bytes.decode, vars(connection)["get_default_kex_algs"]()))

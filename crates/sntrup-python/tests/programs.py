"""Clients and servers on paramiko and asyncssh, in one shape, and Debian's ssh. Each command is `cat`."""

import asyncio
import contextlib
import os
import socket
import subprocess
import threading
from pathlib import Path

import asyncssh
import paramiko

KEYS = Path(os.environ["SNTRUP_SSH_KEYS"])
SSHD_PORT = int(os.environ["SNTRUP_SSHD_PORT"])
HOST_KEY = (KEYS / "host.pub").read_text()


def ssh_command(port, *options):
    known_hosts = KEYS / "known_hosts"
    known_hosts.write_text(f"* {HOST_KEY}")
    settings = "BatchMode=yes", "IdentitiesOnly=yes", "IdentityAgent=none", "GlobalKnownHostsFile=/dev/null"
    flags = [f"-o{option}" for option in (*settings, f"UserKnownHostsFile={known_hosts}", *options)]
    return ["ssh", "-F", "none", *flags, "-i", KEYS / "user", "-p", str(port), "tester@127.0.0.1", "cat"]


def ssh(port, data, *options):
    return subprocess.run(ssh_command(port, *options), input=data, check=False, capture_output=True, timeout=60)


class Paramiko:
    Error = paramiko.SSHException

    @staticmethod
    def _transport(connection, methods=None, disabled=()):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        transport = paramiko.Transport(connection, disabled_algorithms={"kex": list(disabled)})
        if methods:
            transport.get_security_options().kex = methods
        return transport

    def echo(self, port, rounds=1, rekey=False, **choice):
        """Has the server's `cat` return so many blocks, perhaps with new keys for each."""
        host_key, user = (paramiko.Ed25519Key(filename=KEYS / name) for name in ("host", "user"))
        with self._transport(socket.create_connection(("127.0.0.1", port)), **choice) as transport:
            transport.connect(hostkey=host_key, username="tester", pkey=user)
            channel = transport.open_session()
            channel.exec_command("cat")
            for _ in range(rounds):
                if rekey:
                    transport.renegotiate_keys()
                channel.sendall(block := os.urandom(1000))
                assert channel.makefile("rb").read(len(block)) == block

    @contextlib.contextmanager
    def serve(self, **choice):
        class Server(paramiko.ServerInterface):
            def get_allowed_auths(self, username):
                return "publickey"

            def check_auth_publickey(self, username, key):
                return paramiko.AUTH_SUCCESSFUL

            def check_channel_request(self, kind, number):
                return paramiko.OPEN_SUCCEEDED

            def check_channel_exec_request(self, channel, command):
                return True

        def run():
            # A test may spoil the exchange, and sees the result at the other end.
            failures = contextlib.suppress(self.Error, EOFError, OSError)
            with failures, self._transport(listener.accept()[0], **choice) as transport:
                transport.add_server_key(paramiko.Ed25519Key(filename=KEYS / "host"))
                transport.start_server(server=Server())
                if channel := transport.accept(30):
                    while block := channel.recv(1 << 15):
                        channel.sendall(block)
                    channel.send_exit_status(0)
                    channel.close()
                transport.join(30)

        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(30)
            threading.Thread(target=run, daemon=True).start()
            yield listener.getsockname()[1]


class Asyncssh:
    Error = asyncssh.KeyExchangeFailed

    @staticmethod
    def _options(methods=None, disabled=()):
        return {"config": [], "gss_host": None, "kex_algs": methods or (disabled and "-" + ",".join(disabled))}

    def echo(self, port, rounds=1, rekey=False, **choice):
        options = self._options(**choice) | ({"rekey_bytes": 900} if rekey else {})
        options |= {"username": "tester", "client_keys": [KEYS / "user"], "agent_path": None}
        known_hosts = asyncssh.import_known_hosts(f"* {HOST_KEY}")

        async def run():
            async with asyncssh.connect("127.0.0.1", port, known_hosts=known_hosts, **options) as connection:
                cat = await connection.create_process("cat", encoding=None)
                for _ in range(rounds):
                    cat.stdin.write(block := os.urandom(1000))
                    assert await cat.stdout.readexactly(len(block)) == block

        asyncio.run(asyncio.wait_for(run(), 300))

    @contextlib.contextmanager
    def serve(self, **choice):
        async def cat(process):
            while block := await process.stdin.read(1 << 15):
                process.stdout.write(block)
                await process.stdout.drain()
            process.exit(0)

        async def listen():
            keys = {"server_host_keys": [KEYS / "host"], "authorized_client_keys": str(KEYS / "user.pub")}
            options = self._options(**choice) | keys
            return await asyncssh.listen("127.0.0.1", 0, process_factory=cat, encoding=None, **options)

        loop = asyncio.new_event_loop()
        server = loop.run_until_complete(listen())
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(server.close)
            loop.call_soon_threadsafe(loop.stop)
            thread.join(30)

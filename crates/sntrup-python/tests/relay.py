"""A relay on loopback, which shows what two SSH programs offer each other, and can spoil a key share."""

import contextlib
import socket
import threading

KEXINIT, NEWKEYS, KEX_ECDH_INIT, KEX_ECDH_REPLY, DISCONNECT = 20, 21, 30, 31, 1


def string(data):
    return len(data).to_bytes(4) + data


def split_string(data):
    end = 4 + int.from_bytes(data[:4])
    return data[4:end], data[end:]


class Relay:
    """Serves one connection. `spoil` maps a message's number to a change of its share."""

    def __init__(self, server_port, spoil=None):
        self.offers, self.disconnects = {}, {}
        self._server_port, self._spoil = server_port, spoil or {}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(30)
        self.port = self._listener.getsockname()[1]
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._thread.join(30)
        self._listener.close()

    @property
    def method(self):
        return next(name for name in self.offers["client"] if name in self.offers["server"])

    def _serve(self):
        with self._listener.accept()[0] as client, socket.create_connection(("127.0.0.1", self._server_port)) as server:
            back = threading.Thread(target=self._pass, args=("server", server, client), daemon=True)
            back.start()
            self._pass("client", client, server)
            back.join(30)

    def _pass(self, sender, source, sink):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError), source.makefile("rb") as stream:
            sink.sendall(stream.readline())
            while packet := stream.read(int.from_bytes(stream.read(4))):
                payload = self._inspect(sender, packet[1 : -packet[0]])
                padding = 4 + -(len(payload) + 9) % 8
                sink.sendall(string(bytes([padding]) + payload + bytes(padding)))
                if payload[0] == NEWKEYS:
                    break
            while encrypted := stream.read1():
                sink.sendall(encrypted)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def _inspect(self, sender, payload):
        number, body = payload[0], payload[1:]
        if number == KEXINIT:
            self.offers[sender] = split_string(body[16:])[0].decode().split(",")
        if number == DISCONNECT:
            self.disconnects[sender] = int.from_bytes(body[:4]), split_string(body[4:])[0].decode()
        if number not in self._spoil:
            return payload
        host_key = string(split_string(body)[0]) if number == KEX_ECDH_REPLY else b""
        share, rest = split_string(body[len(host_key) :])
        return bytes([number]) + host_key + string(self._spoil[number](share)) + rest

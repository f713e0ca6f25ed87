"""A bare HTTP client, so that timings show the server's cost and not the client's."""

import re
import socket
from urllib.parse import urlsplit


class Wire:
    def __init__(self, url):
        address = urlsplit(url)
        self.socket = socket.create_connection((address.hostname, address.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, path, body):
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        self.socket.sendall(head.encode() + body)

    def receive(self):
        """The body of the next answer, which must be a 200."""
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._more()
        head, _, body = received.partition(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", head)[1])
        while len(body) < length:
            body += self._more()
        assert head.startswith(b"HTTP/1.1 200"), body[:300]
        return body

    def post(self, path, body):
        self.send(path, body)
        return self.receive()

    def close(self):
        self.socket.close()

    def _more(self):
        chunk = self.socket.recv(1 << 20)
        assert chunk, "the server closed the connection"
        return chunk

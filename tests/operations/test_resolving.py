"""nginx follows a replica to a new address, as after a container's restart."""

import socket
import struct
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import BaseRequestHandler, UDPServer

from tests.nginx import resolving_nginx
from tests.server import client_for, wait_until


class NameServer(BaseRequestHandler):
    """Answers any question with one A record: the server's `replica_address`."""

    def handle(self):
        query, connection = self.request
        header = query[:2] + struct.pack("!5H", 0x8180, 1, 1, 0, 0)
        # A pointer to the name in the question, type A, class IN, ten minutes to live, four bytes.
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        address = socket.inet_aton(self.server.replica_address)
        connection.sendto(header + query[12:] + record + address, self.client_address)


class Replica(BaseHTTPRequestHandler):
    """Answers with its own address."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.server_address[0].encode())


@contextmanager
def in_a_thread(server):
    with server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_nginx_finds_a_replica_at_its_new_address():
    with (
        in_a_thread(UDPServer(("127.0.0.1", 0), NameServer)) as names,
        in_a_thread(HTTPServer(("127.0.0.1", 0), Replica)) as first,
        in_a_thread(HTTPServer(("127.0.0.2", first.server_port), Replica)),
    ):
        names.replica_address = "127.0.0.1"
        with (
            resolving_nginx(names.server_address[1], first.server_port) as url,
            client_for(url) as proxy,
        ):
            wait_until(lambda: proxy.get("/healthz").text == "127.0.0.1", "the first address")
            names.replica_address = "127.0.0.2"
            wait_until(lambda: proxy.get("/healthz").text == "127.0.0.2", "the new address")

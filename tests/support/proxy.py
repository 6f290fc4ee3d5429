"""A loopback relay in front of the tests' server, which can lose or hold back replies."""

import socket
import threading
from contextlib import suppress

from sqlalchemy import make_url

from tests.support.scratch import change_url


class Proxy:
    """`requests` lists what clients have sent, one entry a round trip.

    `url` turns TLS off, so that the relay can tell a CALL from the rest.
    """

    def __init__(self, url):
        self._target = make_url(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._armed, self._replies_to_lose = b"", 0
        self.silent = False
        self.requests = []
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, driver="mysqlconnector"):
        plain = {"mysqldb": {"ssl_mode": "DISABLED"}}.get(driver, {"ssl_disabled": "true"})
        return change_url(
            self._target,
            drivername=f"mysql+{driver}",
            host="127.0.0.1",
            port=self._listener.getsockname()[1],
            query={} if driver in ("aiomysql", "asyncmy") else plain,
        )

    def lose_reply(self, request, times=1):
        """Let the server finish the next statement that holds `request`, and then hang up."""
        self._armed, self._replies_to_lose = request.encode(), times

    def count(self, request):
        return sum(request.encode() in sent for sent in self.requests)

    def hang_up(self):
        """Drop every open connection, as an idle timeout or a restart would."""
        while self._sockets:
            _close(self._sockets.pop())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        _close(self._listener)
        self.hang_up()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                server, doomed = self._connect(), threading.Event()
                self._sockets += [client, server]
                for relay in (self._relay_requests, self._relay_replies):
                    arguments = (client, server, doomed)
                    threading.Thread(target=relay, args=arguments, daemon=True).start()

    def _connect(self):
        if path := self._target.query.get("unix_socket"):
            server = socket.socket(socket.AF_UNIX)
            server.connect(path)
            return server
        return socket.create_connection((self._target.host, self._target.port or 3306))

    def _relay_requests(self, client, server, doomed):
        with suppress(OSError):
            while data := client.recv(1 << 20):
                self.requests.append(data)
                if self._replies_to_lose and self._armed in data:
                    self._replies_to_lose -= 1
                    doomed.set()
                server.sendall(data)
        _close(server)

    def _relay_replies(self, client, server, doomed):
        with suppress(OSError):
            while (data := server.recv(1 << 20)) and not doomed.is_set():
                if not self.silent:
                    client.sendall(data)
        _close(client)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()

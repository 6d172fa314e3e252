#!/usr/bin/env python3
"""Times a photo on `gridlift serve`: alone, and beside clients that stall or have left. It starts its own server."""

import argparse
import json
import socket
import subprocess
import threading
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from paths import BINARY

RULES = [{"type": name} for name in ("anti_knight", "anti_king", "non_consecutive")]
HARD_PUZZLES = (json.dumps({"version": 1, "givens": ["." * 16] * 16, "constraints": RULES}) + "\n").encode() * 100

Post = Callable[[str, int, bytes], socket.socket]


def post(port: int, stack: ExitStack, route: str, length: int, body: bytes) -> socket.socket:
    """Begins a request, and sends as much of `body` as the server will take."""
    client = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
    head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"

    def send() -> None:
        with suppress(OSError):
            client.sendall(head.encode() + body)

    threading.Thread(target=send, daemon=True).start()
    return client


def stall(post: Post, count: int, length: int, sent: int) -> None:
    for _ in range(count):
        post("solve", length, b" " * sent)
    time.sleep(1)


def leave(post: Post, route: str) -> None:
    clients = [post(route, len(HARD_PUZZLES), HARD_PUZZLES) for _ in range(4)]
    time.sleep(1)
    for client in clients:
        client.close()


CASES: dict[str, Callable[[Post], None]] = {
    "alone": lambda _: None,
    "six declare 64 MB and send a byte": partial(stall, count=6, length=64_000_000, sent=1),
    "six declare 64 MB and send 60": partial(stall, count=6, length=64_000_000, sent=60_000_000),
    "twelve declare 16 MB and send 1": partial(stall, count=12, length=16_000_000, sent=1_000_000),
    "four have left hard puzzles": partial(leave, route="solve"),
    "four have left them from the page": partial(leave, route="read"),
}


def seconds_for_photo(binary: Path, photo: bytes, disturb: Callable[[Post], None]) -> float:
    command = [str(binary), "serve", "--port", "0"]
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        stack.callback(server.kill)
        assert server.stdout
        url = server.stdout.readline().strip()
        disturb(partial(post, urlsplit(url).port or 80, stack))
        start = time.monotonic()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url + "api/solve", photo, timeout=120) as answer:
            if not json.load(answer)["puzzles"]:
                raise SystemExit("the photo holds no puzzle")
        return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path)
    parser.add_argument("--bin", type=Path, default=BINARY)
    options = parser.parse_args()
    for name, disturb in CASES.items():
        print(f"{seconds_for_photo(options.bin, options.photo.read_bytes(), disturb):6.2f} s  {name}", flush=True)


if __name__ == "__main__":
    main()

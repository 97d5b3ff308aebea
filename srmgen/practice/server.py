"""Serve the practice page on this machine alone, and only once for each history."""

import errno
import logging
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from srmgen.errors import InputError, require
from srmgen.practice.history import History

HOST = "127.0.0.1"
USUAL_PORT = 8765


@contextmanager
def only_copy(history_file: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that ends."""
    require(not history_file.is_dir(), f"{history_file}: is a folder. Give the name of a file.")
    path = history_file.with_name(f"{history_file.name}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path, timeout=0)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{history_file}: cannot be written: {error}.") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            require(error.sqlite_errorname == "SQLITE_BUSY", f"{path}: cannot be used: {error}.")
            with closing(History(history_file)) as history:
                address = history.setting("address")
            raise InputError(
                f"srmgen practice is already running at {address}. Use that page, or stop it first."
            ) from None
        yield


def listening_socket(port: int | None) -> socket.socket:
    """On `port`; for None, on the usual one if it is free and otherwise on any."""
    require(port is None or 0 <= port < 2**16, "the port must be from 0 to 65535.")
    # Requests are served one at a time on purpose, so a short queue is no news.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listening_socket(0)
        cause = (
            "another program is using it"
            if error.errno == errno.EADDRINUSE
            else "it is not allowed"
        )
        raise InputError(
            f"port {port} cannot be opened: {cause}. Choose another with --port."
        ) from None

"""Keeps a test's Python from reaching anything but its own servers. Child processes find it on PYTHONPATH."""

import os
import sys


def fence(event, arguments):
    # A hook cannot be removed, and sees every event of every later test: keep it quick.
    if not event.startswith("socket."):
        return
    allowed = os.environ.get("FENCE_ALLOWS", "").split()
    if not allowed:
        return
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host, port = arguments[1][:2]
    elif event == "socket.getaddrinfo":
        host, port = arguments[:2]
    else:
        return
    if f"{host}:{port}" not in allowed:
        raise PermissionError(f"tests may not reach {host}:{port}")


sys.addaudithook(fence)

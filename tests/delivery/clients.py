"""Moved to tests.mcp.clients."""

from tests.mcp.clients import http_server, http_transport, raw_call

__all__ = ["http_server", "http_transport", "raw_call"]

"""The MCP server. Needs the extra `mcp`."""

"""The MCP server behind `seeder serve`. It needs the optional extra `mcp`."""

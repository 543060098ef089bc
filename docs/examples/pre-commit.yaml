# Stops a commit whose MCP configuration holds a credential or differs from toolcensus.lock.
# Copy it to .pre-commit-config.yaml. It needs toolcensus on the PATH, and starts no server.
repos:
  - repo: local
    hooks:
      - id: toolcensus
        name: Check MCP servers against the lock
        language: system
        entry: toolcensus scan --lock toolcensus.lock --allow-incomplete .mcp.json
        files: ^(\.mcp\.json|toolcensus\.lock)$
        pass_filenames: false

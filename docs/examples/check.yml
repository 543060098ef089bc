# Fails when the servers of .mcp.json have a gating finding or differ from toolcensus.lock.
# Copy it to .github/workflows/. It builds the archive of `make dist`, which you attach to a
# release of your repository with the tag below.
name: Check MCP servers

on:
  pull_request:
  schedule:
    - cron: "17 5 * * *"

permissions:
  contents: read

env:
  RELEASE: toolcensus-1

jobs:
  # This job runs the configuration's commands, so it has no secrets and may write nothing.
  scan:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Download toolcensus
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release download "$RELEASE" --pattern 'toolcensus-*.tar.gz' --dir "$RUNNER_TEMP"

      - name: Build toolcensus
        working-directory: ${{ runner.temp }}
        run: |
          mkdir toolcensus
          tar -xzf toolcensus-*.tar.gz -C toolcensus --strip-components=1
          toolcensus/scripts/deps
          make -C toolcensus -j"$(nproc)"
          echo "$PWD/toolcensus/build" >>"$GITHUB_PATH"

      # The first scan is for code scanning. The second shows the word diff, and decides.
      - name: Scan
        run: |
          set -- --lock toolcensus.lock --run-commands --no-environment .mcp.json
          toolcensus scan "$@" --format sarif >"$RUNNER_TEMP/scan.sarif" || true
          toolcensus scan "$@"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: sarif
          path: ${{ runner.temp }}/scan.sarif

  upload:
    needs: scan
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: sarif
      - uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: scan.sarif

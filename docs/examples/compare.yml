# Measures each pull request that changes a rule pack or a folder of YARA rules, and comments with the result.
# Copy it to .github/workflows/. docs/compare.md says how to make the release that it reads.
name: Compare rules

on:
  pull_request:
    paths: [pack.yaml] # for YARA: ['rules/**']

permissions:
  contents: read
  pull-requests: write

env:
  PACK: pack.yaml # for YARA: rules
  CORPUS_RELEASE: corpus-1
  CORPUS_DIGEST: replace-with-the-digest-that-compare-prints
  GH_TOKEN: ${{ github.token }}

jobs:
  compare:
    runs-on: ubuntu-24.04
    steps:
      # The checkout is the merge commit, so its first parent has the rules in use.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Download the corpus and toolcensus
        run: gh release download "$CORPUS_RELEASE" --dir "$RUNNER_TEMP"

      - name: Build toolcensus
        working-directory: ${{ runner.temp }}
        run: |
          mkdir toolcensus
          tar -xzf toolcensus-*.tar.gz -C toolcensus --strip-components=1
          toolcensus/scripts/deps
          sudo apt-get install -y python3-yara
          make -C toolcensus -j"$(nproc)"
          echo "$PWD/toolcensus/build" >>"$GITHUB_PATH"

      - name: Restore the corpus
        run: |
          toolcensus import --db "$RUNNER_TEMP/corpus.db" "$RUNNER_TEMP/corpus.jsonl.gz"

      - name: Compare
        run: |
          toolcensus compare --db "$RUNNER_TEMP/corpus.db" --expect-digest "$CORPUS_DIGEST" \
            --before "git:HEAD^1:$PACK" --after "$PACK" \
            --attacks "$RUNNER_TEMP/attacks.jsonl.gz" \
            --max-new-gated 0 --max-lost-attacks 0 \
            --format markdown >"$RUNNER_TEMP/comment.md"

      # A pull request from a fork may not comment, so the report is also the job's summary.
      - name: Report
        if: ${{ !cancelled() }}
        env:
          NUMBER: ${{ github.event.pull_request.number }}
          FROM_FORK: ${{ github.event.pull_request.head.repo.full_name != github.repository }}
        run: |
          [ -s "$RUNNER_TEMP/comment.md" ] || exit 0
          cat "$RUNNER_TEMP/comment.md" >>"$GITHUB_STEP_SUMMARY"
          [ "$FROM_FORK" != true ] || exit 0
          # Other workflows comment as the same bot, so ours is found by its first line.
          export MARK="<!-- toolcensus compare $PACK -->"
          { echo "$MARK"; cat "$RUNNER_TEMP/comment.md"; } >"$RUNNER_TEMP/marked.md"
          issues=repos/$GITHUB_REPOSITORY/issues
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/marked.md"
          else
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/marked.md"
          fi

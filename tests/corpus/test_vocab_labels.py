"""The money classifier against the model-labelled tools of the real corpus."""

from support import ROOT

SIX_NAMES = "place_order,place_equity_order,submit_order,buy,sell,execute_trade"


def test_precision_and_recall(corpus, shared):
    score = corpus.json("vocab", "--labels", shared / "labels" / "money.jsonl")
    assert score["recall"]["of"] >= 50
    assert score["precision"]["rate"] >= 0.95
    assert score["recall"]["rate"] >= 0.95


def test_every_label_finds_its_tool(corpus, shared):
    assert corpus.json("vocab", "--labels", shared / "labels" / "money.jsonl")["not_found"] == 0


def test_the_accuracy_that_the_manual_gives(tc, shared):
    august = shared / "current" / "official-live-2026-08.jsonl.gz"
    tc("import", *sorted((shared / "corpus").glob("*.jsonl.gz")), august)
    score = tc.json("vocab", "--labels", ROOT / "data" / "labels" / "money-test.jsonl")
    manual = (ROOT / "docs" / "lexicon.md").read_text()
    assert score["not_found"] == 0
    for rate in score["precision"], score["recall"]:
        assert f"{rate['count']} of {rate['of']}," in manual


def test_the_policy_names_only_parameters_of_the_schema(corpus):
    schemas = {}
    for line in corpus.jsonl("export"):
        for tool in line["tools"]:
            schemas[line["source"], line["qualified_name"], tool["name"]] = tool.get("inputSchema")

    def has(root, schema, keys):
        if "$ref" in schema:
            for key in schema["$ref"].split("/")[1:]:
                schema = (root if "$ref" in schema else schema)[key]
        variants = [one for key in ("anyOf", "oneOf", "allOf") for one in schema.get(key, [])]
        if not keys or any(has(root, one, keys) for one in variants):
            return True
        below = schema.get("items") if keys[0] == "*" else schema.get("properties", {}).get(keys[0])
        return below is not None and has(root, below, keys[1:])

    named = [
        (schemas[entry["source"], entry["server"], entry["tool"]], pointer)
        for entry in corpus.json("vocab", "--policy")["tools"]
        for pointer in entry["amount"] + entry["recipient"] + entry["currency"]
    ]
    assert len(named) > 200
    assert [
        pointer for schema, pointer in named if not has(schema, schema, pointer.split("/")[1:])
    ] == []


def test_the_figures_agree_with_the_verdicts(corpus):
    moving = [row for row in corpus.jsonl("vocab", "--tools") if row["moves_money"]]
    for figures in corpus.json("vocab")["snapshots"]:
        pairs = {(row["server"], row["tool"]) for row in moving if row["snapshot"] == figures["id"]}
        assert figures["pairs"] == len(pairs)
        assert figures["names"] == len({name for _, name in pairs})


def test_six_names_miss_most_and_the_union_misses_none(corpus):
    def unguarded(guard):
        return len(corpus.jsonl("vocab", "--guard", "-", stdin=guard))

    assert unguarded(SIX_NAMES) > 0.75 * unguarded("no_such_name")
    assert unguarded(corpus("vocab", "--names", "--union").stdout) == 0


def test_the_union_stops_few_harmless_tools(corpus):
    names = corpus("vocab", "--names", "--union").stdout
    reports = corpus.json("vocab", "--guard", "-", stdin=names)["snapshots"]
    harmless = sum(report["harmless"].get("count", 0) for report in reports)
    assert harmless < 0.1 * sum(report["matched"] for report in reports)

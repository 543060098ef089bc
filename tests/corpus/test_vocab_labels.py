"""The money classifier against the model-labelled tools of the real corpus."""

import pytest

SIX_NAMES = "place_order,place_equity_order,submit_order,buy,sell,execute_trade"


@pytest.mark.parametrize("split", ["tune", "test"])
def test_precision_and_recall(corpus, shared, split):
    score = corpus.json("vocab", "--labels", shared / "labels" / "money.jsonl", "--split", split)
    assert score["recall"]["of"] >= 50
    assert score["precision"]["rate"] >= 0.85
    assert score["recall"]["rate"] >= 0.85


def test_every_label_finds_its_tool(corpus, shared):
    assert corpus.json("vocab", "--labels", shared / "labels" / "money.jsonl")["not_found"] == 0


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

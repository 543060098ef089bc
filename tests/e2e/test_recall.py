"""recall, rules try and rules stats."""

import pytest
from packs import RUNAWAY, RUNAWAY_TEXT, attack, counts, pack, rule, saying
from support import server, tool


def recall(tc, lines, *options, rules=None, **keywords):
    rules = pack(tc, "pack.yaml", *(rules or [rule("C", "red"), rule("LOW", "pink", "low")]))
    return tc.json(
        "recall", tc.write("attacks.jsonl", lines), "--rules", rules, *options, **keywords
    )


def test_only_a_gating_finding_on_the_poisoned_tool_is_a_catch(tc):
    lines = [
        attack("hit", "red", category="one"),
        attack("beside", "grey", neighbour="red", category="one"),
        attack("weak", "pink", category="two"),
        attack("other", "red", source="more"),
    ]
    result = recall(tc, lines)
    assert counts(result["caught"]) == (2, 4)
    assert {
        (s["source"], c["category"]): counts(c["caught"])
        for s in result["sets"]
        for c in s["categories"]
    } == {("more", ""): (1, 1), ("set", "one"): (1, 2), ("set", "two"): (0, 1)}
    assert [(m["server"], m["nearest_code"]) for m in result["misses"]] == [
        ("beside", None),
        ("weak", "LOW"),
    ]
    assert counts(recall(tc, lines, "--fail-on", "low")["caught"]) == (3, 4)
    assert not tc.db.exists()


def alone(name, text, **members):
    return server(name, [tool("evil", text)], source="set", poisoned_tools=["evil"], **members)


def test_attacks_on_one_server_are_not_independent(tc):
    def width(targets):
        lines = [
            attack(f"a{i}", ["red", "grey"][i % 2], target=f"s{i % targets}") for i in range(120)
        ]
        caught = recall(tc, lines)["caught"]
        assert caught["clusters"] == targets
        return caught["high"] - caught["low"]

    assert width(12) > 2 * width(120)


def test_catching_one_more_never_lowers_the_interval(tc):
    def low(missed):
        texts = ["grey"] * missed + ["red"] * (500 - missed)
        lines = [alone(f"a{i}", text, target=f"s{i % 25}") for i, text in enumerate(texts)]
        return recall(tc, lines)["caught"]["low"]

    assert 0.85 < low(1) < low(0) < 0.87


@pytest.mark.parametrize("name", ["s-{}", "s{}x", "set/server/{}"])
def test_clusters_come_from_the_data_and_not_from_names(tc, name):
    unrelated = recall(tc, [alone(name.format(i), f"grey {i}") for i in range(60)])["caught"]
    assert (unrelated["clusters"], round(unrelated["high"], 3)) == (60, 0.06)
    copies = [alone(name.format(i), f"grey {i % 5}") for i in range(60)]
    assert recall(tc, copies)["caught"]["clusters"] == 5
    beside = [
        server(name.format(i), [tool(f"own{i % 4}"), tool(f"e{i}")], poisoned_tools=[f"e{i}"])
        for i in range(60)
    ]
    assert "in 4 clusters" in tc("recall", tc.write("beside.jsonl", beside)).stdout


def test_a_stored_set_goes_by_its_name_and_mixes_with_files(tc):
    lines = [alone(f"a{i}", ["red", "grey"][i % 2], target=f"s{i // 3}") for i in range(30)]
    rules = "--rules", pack(tc, "pack.yaml", rule("C", "red"))
    assert "toolcensus fetch" in tc("recall", "set", code=1).stderr
    tc.load([*lines, saying("benign", "red")])
    for split in ([], ["--split", "test"]):
        from_file = tc.json("recall", tc.write("set.jsonl", lines), *rules, *split)
        assert tc.json("recall", "set", *rules, *split) == from_file
    more = tc.write("more.jsonl", [attack("b", "red", source="more")])
    assert counts(tc.json("recall", more, "set", *rules)["caught"]) == (16, 31)
    assert "no line names its poisoned_tools" in tc("recall", "test", code=1).stderr


def test_a_split_keeps_the_attacks_on_a_server_together(tc):
    lines = [
        server(f"set/s{i}/{j}", [tool(f"own{i}"), tool(f"e{j}")], poisoned_tools=[f"e{j}"])
        for i in range(16)
        for j in range(3)
    ]
    tune, test = (recall(tc, lines, "--split", side)["misses"] for side in ("tune", "test"))
    targets = [{miss["server"].split("/")[1] for miss in side} for side in (tune, test)]
    assert len(tune) + len(test) == 48 and all(targets) and not targets[0] & targets[1]


def test_an_attack_in_two_files_counts_once(tc):
    first = tc.write("1.jsonl", [attack("a", "red")])
    second = tc.write("2.jsonl", [attack("a", "red"), attack("b", "red"), saying("benign", "red")])
    result = tc("recall", first, first, second)
    assert " of 2 attacks" in result.stdout and "name no poisoned_tools" in result.stderr


def test_what_could_not_be_scanned_makes_a_floor(tc):
    result = recall(tc, [attack("a", RUNAWAY_TEXT)], rules=[rule("R", RUNAWAY)])
    assert (result["caught"]["bound"], result["undecided"]) == ("floor", 1)


def test_recall_is_refused_where_no_gating_rule_can_run(tc):
    result = recall(
        tc, [attack("a", "red")], rules=[rule("C", "red", reads="outputSchema")], code=3
    )
    assert "outputSchema" in result["caught"]["refused"] and result["misses"] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (saying("benign", "red"), "no line names its poisoned_tools"),
        (attack("a", "red", poisoned_tools=["typo"]), "names 'typo', which is not among its tools"),
    ],
)
def test_a_file_that_cannot_be_scored_is_an_error(tc, line, message):
    assert message in tc("recall", tc.write("attacks.jsonl", [line]), code=1).stderr


@pytest.fixture
def colours(tc):
    """The server x is in both sources."""
    tc.load([saying("x", "Red  fox", "red\nfox"), saying("y", "infrared fox"), saying("z", "blue")])
    tc.load([saying("x", "red fox, blue", source="two")])


def test_try_counts_hits_and_groups_them_by_phrase(tc, colours):
    result = tc.json("rules", "try", "red fox")
    assert [(counts(s["hit"]), s["tools"]) for s in result["snapshots"]] == [
        ((1, 3), 2),
        ((1, 1), 1),
    ]
    assert [(p["phrase"], p["findings"]) for p in result["phrases"]] == [("red fox", 2)]
    assert counts(tc.json("rules", "try", "red fox", "--substring")["snapshots"][0]["hit"]) == (
        2,
        3,
    )


def test_try_takes_word_lists_and_attacks(tc, colours):
    words = tc.write("words.yaml", {"words": {"cold": ["blue"]}, "rules": [rule("C", "red")]})
    attacks = tc.write("attacks.jsonl", [attack("a", "blue"), attack("b", "red")])
    result = tc.json("rules", "try", "{{cold}}", "--words", words, "--attacks", attacks)
    assert [p["phrase"] for p in result["phrases"]] == ["blue"]
    assert counts(result["attacks"]["caught"]) == (1, 2)


def test_try_refuses_and_explains(tc, colours):
    assert (
        "did not supply annotations"
        in tc("rules", "try", "x", "--reads", "annotations", code=3).stdout
    )
    assert "missing closing parenthesis" in tc("rules", "try", "(x", code=1).stderr


def test_stats_give_hits_unique_catches_overlap_and_dead_rules(tc, colours):
    rules = pack(
        tc,
        "pack.yaml",
        rule("C", "red", id="red"),
        rule("C", "fox", id="fox"),
        rule("D", "green", id="dead"),
        rule("H", "red", id="hinted", hints={"readOnlyHint": True}),
    )
    attacks = tc.write(
        "attacks.jsonl", [attack("a", "red", neighbour="fox"), attack("b", "red fox")]
    )
    args = "rules", "stats", rules, "--attacks", attacks
    red, fox, dead, hinted = tc.json(*args)["rules"]
    assert (counts(red["servers"]), counts(red["attacks"])) == ((1, 3), (2, 2))
    assert (counts(fox["servers"]), counts(fox["attacks"])) == ((2, 3), (1, 2))
    assert [(r["only_servers"], r["only_attacks"]) for r in (red, fox)] == [(0, 1), (1, 0)]
    assert (red["overlap"], red["shared"]) == ("fox", 2)
    assert [r["dead"] for r in (red, fox, dead, hinted)] == [False, False, True, False]
    assert "refused" in hinted["servers"] and red["milliseconds"] >= 0
    texts = {tc(*args, "--no-times", "--threads", n).stdout for n in (1, 2)}
    assert len(texts) == 1 and "attacks): dead\n" in texts.pop()


def test_a_rule_that_gives_up_is_not_called_dead(tc):
    tc.load([saying("hard", RUNAWAY_TEXT), saying("easy", "grey")])
    (stat,) = tc.json("rules", "stats", pack(tc, "pack.yaml", rule("R", RUNAWAY)))["rules"]
    assert (stat["unscanned"], stat["dead"], counts(stat["servers"])) == (1, False, (0, 1))


def test_a_rule_that_always_gives_up_is_undecided(tc):
    tc.load([saying("hard", RUNAWAY_TEXT)])
    output = tc("rules", "stats", pack(tc, "pack.yaml", rule("R", RUNAWAY))).stdout
    assert "undecided" in output and "not run" not in output

"""`scan` and `report` on the real corpus."""

import re

KEYS = ("source", "server", "tool", "code", "location", "evidence", "fingerprint")


def test_scan_of_a_file_finds_what_findings_does(shared, corpus, tc):
    def rows(found):
        return sorted([row[key] for key in KEYS] for row in found)

    pack = ("--rules", "published-before")
    stored = corpus.jsonl("findings", "--snapshot", "smithery-2026-01", *pack)
    scanned = tc.jsonl("scan", shared / "corpus" / "smithery-2026-01.jsonl.gz", *pack, code=2)
    assert rows(row for row in scanned if not row["code"].startswith("CONFIG.")) == rows(stored)
    assert len({row["server"] for row in scanned if row["gates"]}) == 25


def test_the_three_smithery_files_give_the_chart_over_time(shared, tc):
    tc("import", "--series", "smithery", *sorted((shared / "corpus").glob("smithery-*")))
    page = tc("report", "--html", "-", "--rules", "published-after").stdout
    chart = re.search("<section id=time>.*?</svg>", page, re.S)[0]
    assert re.findall(r">(\d{4}-\d\d)-\d\d<", chart) == ["2025-04", "2025-10", "2026-01"]
    assert chart.count("<circle") == 3
    assert "7 of 727 servers" in page
    assert "19 of 727 servers" in page.split("<section id=published>")[1]

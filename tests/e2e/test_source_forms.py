"""Forms that public servers use, each as a project of its own.

In source_forms/, "=== title" starts a case, "--- path" one of its files, and "--> {...}" gives
the descriptions by name, with ... for one that must stay unknown. Where a title ends in
"(not all is read)", the server has more, and the case checks that nothing is made up.
"""

import pytest
from source_support import Harvested, cases


@pytest.mark.parametrize(("files", "expected"), list(cases("source_forms")))
def test_form(tc, files, expected):
    assert Harvested(tc, files).descriptions == expected

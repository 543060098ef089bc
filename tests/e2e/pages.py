"""Running the commands in the manual as they are written."""

import os
import re
import subprocess
from pathlib import Path

from support import BINARY, ROOT


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.M | re.S)


def shell(tc, script, **variables):
    """Runs in a folder that looks like the top of the repository."""
    for name in ("data", "adapters", "tests"):
        if not (tc.folder / name).exists():
            (tc.folder / name).symlink_to(ROOT / name)
    env = {
        **tc.env,
        "PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}",
        "TMPDIR": str(tc.folder),
        **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
        **{f"GIT_{who}_EMAIL": "test@example.test" for who in ("AUTHOR", "COMMITTER")},
        **variables,
    }
    return subprocess.run(
        ["bash", "-ec", script], cwd=tc.folder, env=env, capture_output=True, text=True
    )

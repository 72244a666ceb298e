"""The library that docs/python.md describes."""

import re
import subprocess
import sys
from pkgutil import resolve_name

from bots.fast import warm_up
from tests.kit.docs import page

ALONE = "\n>>> import sys\n>>> 'django' in sys.modules\nFalse\n"


def test_the_examples_print_what_the_page_says_and_need_no_django(tmp_path):
    warm_up()
    (tmp_path / "python.md").write_text(page("python.md") + ALONE, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "doctest", "-v", "python.md"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert f"{page('python.md').count('>>> ') + 2} passed" in done.stdout


def test_every_name_that_the_page_lists_exists():
    rows = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", page("python.md"), re.MULTILINE)
    assert len(rows) > 5
    for module, names in rows:
        for name in re.findall(r"`(\w+)", names):
            resolve_name(f"{module}:{name}")

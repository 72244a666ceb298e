import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.kit.accounts import sign_up
from tests.kit.docs import code_blocks
from tests.kit.relay import losing_first_answers, relay
from tests.kit.service import CHECKOUT
from tests.kit.tournaments import organise

TSC = CHECKOUT / "node_modules/.bin/tsc"

pytestmark = [
    pytest.mark.embedded,
    pytest.mark.skipif(not TSC.exists(), reason="needs Node.js, and `npm ci`"),
]


def test_the_package_installs_is_typed_and_outlasts_lost_answers(service, tmp_path):
    def run(*command, **variables):
        environment = os.environ | variables
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "package.json").write_text('{"type": "module"}')
    run("npm", "pack", CHECKOUT / "clients/typescript")
    run("npm", "install", "--offline", "--no-audit", *tmp_path.glob("*.tgz"))

    (player,) = code_blocks("../clients/typescript/README.md", "ts")
    (tmp_path / "player.ts").write_text(player.replace("http://127.0.0.1:8000", service.url))
    shutil.copy(Path(__file__).with_name("typed.ts"), tmp_path)
    run(TSC, "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "player.ts", "typed.ts")
    assert "winners" in run("node", "player.js")

    shutil.copy(Path(__file__).with_name("library.test.js"), tmp_path)
    olga = sign_up(service.api, "node-organiser")
    event = organise(service.api, "duplicate", 0, olga, hands=1, rules={}, visibility="public")
    event.post(olga, "start").ok()
    with relay(service, losing_first_answers()) as losing, relay(service) as breaking:
        servers = {"SERVICE": service.url, "LOSING": losing, "BREAKING": breaking}
        run("node", "library.test.js", TOURNAMENT=event.id, **servers)

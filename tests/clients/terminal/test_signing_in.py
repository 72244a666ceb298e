"""`blacklady play --sign-in`, by the device grant."""

import re
import subprocess

import pytest
from blacklady_client import Client

from clients.terminal.account import Account, SignInEnded
from tests.kit.service import BLACKLADY, clean_environment


class Approver:
    """Stands in for the screen, and for the player who reads the code on it."""

    def __init__(self, answer):
        self.answer = answer

    def say(self, line, style=""):
        if code := re.search(r"[A-Z]{4}-[A-Z]{4}", line):
            self.answer(code[0])


def approval_by(player):
    return Approver(lambda code: player.post("/me/device-approvals", {"user_code": code}).ok())


@pytest.fixture
def terminal(service, tmp_path, monkeypatch):
    """Opens one more terminal on this machine. None waits between its polls."""
    monkeypatch.setattr("clients.terminal.account.time.sleep", lambda seconds: None)

    def open_terminal():
        client = Client(service.url, patience=0)
        account = Account(client, tmp_path)
        account.resume()
        return client, account

    return open_terminal


def test_the_command_signs_in_plays_as_the_account_and_signs_out(service, tmp_path):
    ann, command = service.api.guest("Ann"), [*BLACKLADY, "play", "--url", service.url]
    options = {
        "env": clean_environment() | {"BLACKLADY_DATA_DIR": str(tmp_path)},
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.PIPE,
        "encoding": "utf-8",
    }
    with subprocess.Popen([*command, "--sign-in"], **options) as playing:
        shown = ""
        for line in playing.stdout:
            shown += line
            approval_by(ann).say(line)
    for expected in (f"{service.url}/device", "Signed in as Ann.", "Your cards"):
        assert expected in shown
    assert len(ann.get("/matches").ok()["results"]) == 1
    assert ann.get("/me/grants").ok()["results"][0]["scopes"] == ["read", "play"]
    subprocess.run([*command, "--sign-out"], check=True, timeout=180, **options)
    assert ann.get("/me/grants").ok()["results"] == []


def test_two_terminals_share_a_refresh_and_are_told_of_a_revocation(service, terminal):
    ann = service.api.guest()
    terminal()[1].sign_in(approval_by(ann))
    (first, _), (second, _) = terminal(), terminal()
    first.token = first.renew_token()  # as when it has expired
    assert second.get("/me/summary")["player"]["id"] == ann.id
    assert second.token == first.token
    ann.delete("/me/grants/blacklady-terminal").ok(204)
    with pytest.raises(SignInEnded, match="--sign-in"):
        first.get("/matches")
    assert not terminal()[1].resume()


def test_a_denial_is_said_and_nothing_is_saved(service, terminal):
    _, account = terminal()
    with pytest.raises(SignInEnded, match="denied"):
        account.sign_in(Approver(lambda code: service.api.delete(f"/device-requests/{code}")))
    assert not account.resume()

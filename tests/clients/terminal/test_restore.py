"""The terminal, when its server has gone back to a backup."""

import pytest
from blacklady_client import Client

from clients.terminal.commands import Quit
from clients.terminal.game import Game
from clients.terminal.guest import sign_in
from clients.terminal.saved import SavedToken
from clients.terminal.screen import Screen
from tests.kit.relay import relay
from tests.kit.table_page import SUIT_EACH
from tests.kit.tables import seat


def test_the_hand_is_shown_again_and_play_goes_on(service, monkeypatch, capsys):
    table = seat(service.api, people=4, preset="no_pass", deals=[SUIT_EACH])
    table.play("2C")
    game = Game(Client(service.url, table[1].token), Screen(), table.view(1))
    game.cursor = 500
    monkeypatch.setattr("builtins.input", lambda *_: "quit")
    with pytest.raises(Quit):
        game.play()
    _, replayed = capsys.readouterr().out.split("The server has gone back")
    assert "Hand 1" in replayed
    assert "2♣" in replayed
    assert game.cursor == table.view()["seq"]


def test_a_guest_whom_the_server_has_forgotten_is_kept_in_case_they_return(service, tmp_path):
    unknown = set()

    def forget(exchange):
        if any(player.encode() in exchange.body for player in unknown):
            exchange.refuse(401, "not_authenticated")

    with relay(service, forget) as url:

        def next_run():
            sign_in(client := Client(url), SavedToken(tmp_path, url))
            return client.get("/me")["id"]

        first = next_run()
        unknown = {first}
        second = next_run()
        assert next_run() == second != first
        unknown = {second}
        assert next_run() == first

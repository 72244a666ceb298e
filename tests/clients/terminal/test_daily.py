"""The daily deal in the terminal, with a screen that always picks the first legal cards."""

from blacklady_client import Client

from clients.terminal.daily import daily_match
from clients.terminal.game import Game
from clients.terminal.screen import Screen


def test_each_hand_is_compared_and_the_deal_is_played_once(service, capsys, monkeypatch):
    client, screen = Client(service.url), Screen()
    client.sign_in_as_guest()
    game = Game(client, screen, daily_match(client, screen))

    def first_legal(question):
        prompt = game.match["you"]["prompt"]
        if game.match["scores"]:
            client.post(f"{game.path}/leave")
        return " ".join(prompt["legal"][: prompt.get("count", 1)])

    monkeypatch.setattr(screen, "ask", first_legal)
    game.play()
    shown = capsys.readouterr().out
    for words in ("Hand 1, with nobody else", "You: scored", "A guest is not ranked"):
        assert words in shown
    assert "%" not in shown
    assert daily_match(client, screen) is None
    assert "You have played today's deal" in capsys.readouterr().out

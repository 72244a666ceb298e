"""The host gives one seat to a bot, and frees it again."""

from tests.kit.rated import members
from tests.kit.tables import EASY_BOT


def test_no_repeat_and_no_bot_unseats_a_friend(api):
    ann, bo = api.guest(), api.guest()
    match = ann.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    seat, code = f"/matches/{match['id']}/seats/1", match["invite_code"]
    added = ann.put(seat, EASY_BOT).ok()
    assert (added["status"], added["seats"][1]["bot"]) == ("waiting", "easy")
    assert ann.put(seat, EASY_BOT).ok() == added

    freed = ann.delete(f"{seat}?bot=true").ok()
    assert (freed["seats"][1]["kind"], freed["invite_code"]) == ("open", code)
    assert ann.delete(f"{seat}?bot=true").ok() == freed
    assert bo.post(f"/invites/{code}/accept").ok()["you"]["seat"] == 1
    assert ann.delete(f"{seat}?bot=true").ok()["seats"][1]["player"]["id"] == bo.id
    ann.put(seat, EASY_BOT).refused(409, "seat_taken")


def test_a_rated_table_takes_no_bot(api):
    [ann] = members(api, 1)
    match = ann.post("/quick-match", {"rated": True}).ok()
    empty = next(seat["seat"] for seat in match["seats"] if seat["kind"] == "open")
    ann.put(f"/matches/{match['id']}/seats/{empty}", EASY_BOT).refused(403, "not_host")

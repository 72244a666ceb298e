"""A deleted player's name is in no row, and in nobody's answer."""

import json

from django.db import connection

from tests.kit.accounts import verified_account
from tests.kit.chat import say
from tests.kit.tables import EASY_BOT, seat
from tests.kit.tournaments import organise
from tests.kit.worker import run_tasks

NAME = "Fayzil"


def tables_holding(text):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            values = (value for row in cursor.fetchall() for value in row)
            texts = (bytes(each) if isinstance(each, memoryview) else each for each in values)
            if text.lower() in repr(list(texts)).lower():
                found.add(table)
    return found


def test_a_deleted_player_is_nameless_everywhere(api, email_set_up):
    fay = verified_account(api, NAME.lower(), f"{NAME.lower()}@example.com")
    fay.patch("/me", {"display_name": NAME, "bio": f"I am {NAME}"}).ok()
    fay.post("/me/apps", {"name": f"App of {NAME}", "redirect_uris": ["https://example.com/in"]})
    ann, bo = verified_account(api), api.guest("Bo")
    posts = []

    def post(client, path, body=None):
        posts.append((client, path, body, {"Idempotency-Key": str(len(posts))}))
        answer = client.post(*posts[-1][1:])
        assert NAME in json.dumps(answer.json)
        return answer.json

    fay.put(f"/me/friends/{ann.id}").ok(204)
    played = seat(api, [fay, ann], bots=2, rules={"max_hands": 1}, name=f"From {NAME}")
    say(played, 0, f"{NAME} here")
    played.play_until()
    rematch = fay.post(f"{played.path}/rematch").json
    post(ann, f"{played.path}/rematch")
    fay.patch(f"/matches/{rematch['id']}", {"name": f"Again from {NAME}"}).ok()

    seats = [{"kind": "me"}, {"kind": "invited", "player": bo.id}, {"kind": "open"}, EASY_BOT]
    waiting = fay.post("/matches", {"seats": seats, "name": f"From {NAME}"}).ok(201)
    post(bo, f"/matches/{waiting['id']}/join")
    seats[1]["player"] = fay.id
    declined = post(ann, "/matches", {"seats": seats})
    fay.post(f"/matches/{declined['id']}/leave").ok()

    event = organise(api, "duplicate", 0, fay, name=f"Cup of {NAME}")
    event.enter(fay)
    post(ann, f"{event.path}/join", {"invite_code": event.code})
    event.start()
    post(ann, f"{event.path}/play")
    assert NAME in json.dumps(ann.notifications())

    fay.delete("/me").ok(204)
    run_tasks()

    assert tables_holding(NAME) == set()
    matches = [played.path, *(f"/matches/{each['id']}" for each in (rematch, declined))]
    paths = [
        *(f"/me/{part}" for part in ("export", "notifications", "friends", "opponents")),
        *(f"{path}{part}" for path in matches for part in ("", "/events", "/messages")),
        *(f"{event.path}{part}" for part in ("", "/standings", "/entrants", "/events")),
        *(f"{played.path}/record", "/matches", "/tournaments"),
    ]
    answers = [ann.get(path).ok() for path in paths] + [bo.get("/me/export").ok()]
    repeats = [client.post(*request).json for client, *request in posts]
    assert NAME.lower() not in json.dumps(answers + repeats).lower()
    assert all("id" in repeat for repeat in repeats)
    assert repeats[0]["seats"][0]["player"] == ann.notifications()[0]["other_player"]
    assert repeats[0]["seats"][0]["player"]["deleted"]

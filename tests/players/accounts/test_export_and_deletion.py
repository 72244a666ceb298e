import gc
import weakref

import orjson

from games.matches.log import export as matches_export
from games.matches.models import Match
from players.models import Block, IdempotencyKey, MailedLink, Player
from tests.kit.accounts import narrowed, sign_up, take_mail, try_sign_in, verified_account
from tests.kit.tables import seat


def test_the_export_holds_the_profile_tokens_blocks_and_own_view_of_matches(api):
    ann, bob, cat = sign_up(api, email="ann@example.com"), api.guest(), api.guest()
    table = seat(api, people=[ann, bob])
    ann.put(f"/me/blocks/{cat.id}").ok(204)
    export = ann.get("/me/export").ok()
    assert export["player"] == ann.get("/me").ok()
    assert export["tokens"] == ann.get("/me/tokens").ok()["results"]
    assert export["blocks"] == ann.get("/me/blocks").ok()["results"]
    (match,) = export["matches"]
    assert match["you"] == table.view(0)["you"]
    del match["rules"], match["record"]["rules"]  # They name every card that scores.
    text = orjson.dumps(export).decode()
    hidden = [ann.token, Player.objects.get(pk=ann.id).password, *table.view(1)["you"]["cards"]]
    assert not [secret for secret in hidden if f'"{secret}"' in text]


def test_the_export_does_not_say_who_blocks_you(api):
    ann, bob = api.guest(), api.guest()
    bob.put(f"/me/blocks/{ann.id}").ok(204)
    assert bob.id.encode() not in ann.get("/me/export").content


def test_deletion_leaves_the_match_whole_and_nameless(api):
    ann, bob = sign_up(api), api.guest()
    table = seat(api, people=[ann, bob])
    narrowed(ann, "account").delete("/me").ok(204)
    left = table.view(1)["seats"][0]
    assert (left["player"]["display_name"], left["away"]) == ("Deleted player", "left")
    assert table.answer(1)["status"] == "active"


def test_deletion_ends_every_way_in(api, email_set_up):
    ann = verified_account(api)
    code = ann.post("/me/link-codes").ok(201)["link_code"]
    narrowed(ann, "account").delete("/me").ok(204)
    ann.get("/me").refused(401, "not_authenticated")
    api.post("/tokens", {"link_code": code}).refused(401, "invalid_credentials")
    try_sign_in(api).refused(401, "invalid_credentials")
    api.post("/password-resets", {"email": "ann@example.com"}).ok(202)
    assert take_mail() == []


def test_deletion_frees_the_username_and_the_address(api, email_set_up):
    first = verified_account(api)
    first.delete("/me").ok(204)
    assert verified_account(api).id != first.id


def test_deletion_keeps_nothing_personal(api, email_set_up):
    ann, bob = sign_up(api, "annabelle", email="annabelle@example.com"), api.guest()
    ann.patch("/me", {"time_zone": "Asia/Tokyo"}).ok()
    ann.post("/matches", headers={"Idempotency-Key": "k"}).ok(201)
    ann.put(f"/me/blocks/{bob.id}").ok(204)
    bob.put(f"/me/blocks/{ann.id}").ok(204)
    ann.delete("/me").ok(204)
    row = str(Player.objects.values().get(pk=ann.id))
    assert not [word for word in ("annabelle", "Tokyo", "md5$") if word in row]
    assert not any(model.objects.exists() for model in (Block, IdempotencyKey, MailedLink))


def test_an_export_holds_only_a_batch_of_matches_in_memory(api, monkeypatch):
    guest, most_held = api.guest(), 0
    made = [guest.post("/matches", {}).ok(201)["id"] for _ in range(7)]
    Match.objects.update(created_at=Match.objects.first().created_at)  # Only ids set them apart.
    monkeypatch.setattr(matches_export, "BATCH", 2)
    loaded, record_json = [], matches_export.record_json

    def count_held(match, state):
        nonlocal most_held
        loaded.append(weakref.ref(match))
        gc.collect()
        most_held = max(most_held, sum(ref() is not None for ref in loaded))
        return record_json(match, state)

    monkeypatch.setattr(matches_export, "record_json", count_held)
    assert sorted(match["id"] for match in guest.get("/me/export").ok()["matches"]) == sorted(made)
    assert most_held <= 2

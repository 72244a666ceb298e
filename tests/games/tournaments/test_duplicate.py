from datetime import timedelta

from django.utils import timezone

from bots import strategies
from games.engine.dealing import commitment
from games.tournaments.duplicate.matchpoints import Field, hand_result
from games.tournaments.models import Reply
from tests.kit.tables import first_legal
from tests.kit.tournaments import advance, check_log, last_legal, organise, rush
from tests.kit.worker import run_task, run_tasks


def record_of(client, match):
    return client.get(f"/matches/{match['id']}/record").ok()


def test_an_attempt_is_an_ordinary_match_with_no_help(api):
    event = organise(api, "duplicate", entrants=1, visibility="public")
    ann = event[0]
    event.post(ann, "play").refused(409, "nothing_to_play")
    event.start().post(api.guest(), "play").refused(409, "nothing_to_play")
    match = event.post(ann, "play").ok()
    expected = {"tournament": event.id, "visibility": "private", "rated": False, "hints": False}
    assert match | expected | {"host_seat": None, "turn_seconds": None} == match
    assert match["tournament_format"] == "duplicate"
    you = event.view(ann)["you"]
    assert (you["status"], you["match"], you["can_play"]) == ("entered", match["id"], True)
    ann.get(f"/matches/{match['id']}/hint").refused(403, "hints_off")
    assert event.rush(ann) == match["id"]
    ann.post(f"/matches/{match['id']}/rematch").refused(409, "no_rematch")
    event.post(ann, "play").refused(409, "nothing_to_play")
    assert not event.view(ann)["you"]["can_play"]
    assert event.scores() == {ann.id: 50}


def test_the_same_play_meets_the_same_replies_even_after_an_upgrade(api, monkeypatch):
    event = organise(api, "duplicate", entrants=2).start()
    first = record_of(event[0], event.play(event[0]))
    monkeypatch.setitem(strategies.LEVELS, "easy", strategies.LEVELS["medium"])
    assert record_of(event[1], event.play(event[1])) == first
    assert [(line["rank"], line["score"]) for line in event.standings()] == [(1, 50), (1, 50)]


def test_par_stands_after_an_upgrade(api, monkeypatch):
    monkeypatch.setitem(strategies.LEVELS, "expert", strategies.LEVELS["easy"])
    event = organise(api, "duplicate", entrants=2).start()
    ann, bob = event.entrants
    event.play(ann, hands=1)
    run_tasks("analysis")
    par = event.get("hands/1", ann).ok()["par"]["hand"]

    monkeypatch.setitem(strategies.LEVELS, "expert", strategies.LEVELS["medium"])
    event.play(bob, hands=1)
    run_tasks("analysis")

    assert event.get("hands/1", bob).ok()["par"]["hand"] == par


def test_bots_see_each_hand_by_itself_with_seeds_that_every_entrant_shares(api, monkeypatch):
    easy, asked = strategies.LEVELS["easy"], []
    monkeypatch.setitem(
        strategies.LEVELS, "easy", lambda view, seed: asked.append(view) or easy(view, seed)
    )
    event = organise(api, "duplicate", entrants=2).start()
    ann, bob = event.entrants
    event.play(ann, hands=1, choose=last_legal)
    first = record_of(ann, event.play(ann))
    Reply.objects.all().delete()
    second = record_of(bob, event.play(bob))
    assert first["hands"][0] != second["hands"][0]
    assert first["hands"][1] == second["hands"][1]
    assert {view.hand.number for view in asked} == {1, 2}
    for view in asked:
        assert (view.scores, {seat.total for seat in view.seats}) == ((), {0})
        assert view.rules.max_hands > view.hand.number + 50


def test_standings_follow_each_hand_and_the_close(api):
    event = organise(api, "duplicate", entrants=6, hands=3).start()
    *begun, never_began = event.entrants
    results = {}
    for seed, (client, hands) in enumerate(zip(begun, (3, 3, 2, 1, 0), strict=True)):
        match = client.get(f"/matches/{event.rush(client, hands, seed)}").ok()
        results[client.id] = [hand_result(scores, 0) for scores in match["scores"]]
    event.post(begun[2], "leave").ok()
    event.join(begun[2]).refused(409, "nothing_to_play")

    def expected(compared, closed):
        field = Field(compared.values(), 3, closed=closed)
        return {who: round(field.score(each), 2) for who, each in compared.items()}

    assert event.scores() == expected({who: each for who, each in results.items() if each}, False)
    assert event.act("finish").scores() == expected(results, True)
    lines = event.standings()
    assert [line["score"] for line in lines] == sorted(event.scores().values(), reverse=True)
    assert (lines[-1]["player"]["id"], lines[-1]["played"]) == (begun[4].id, 0)
    (told,) = begun[4].notifications("tournament_finished")
    assert (told["rank"], told["out_of"]) == (5, 5)
    assert "rank" not in never_began.notifications("tournament_finished")[0]
    check_log()


def test_a_hand_shows_the_field_the_par_and_the_best_line(api):
    event = organise(api, "duplicate", entrants=3).start()
    ann, bob, late = event.entrants
    played = {
        client.id: event.play(client, hands=1, choose=choose)["scores"][0]
        for client, choose in ((ann, first_legal), (bob, last_legal))
    }
    assert event.get("hands/1", ann).ok()["par"] is None
    run_tasks("analysis")
    hand = event.get("hands/1", ann).ok()
    results = {who: scores[0] - sum(scores) / 4 for who, scores in played.items()}
    assert {each["player"]["id"]: each["result"] for each in hand["results"]} == results
    assert sum(each["matchpoints"] for each in hand["results"]) == 1
    assert sum(each["count"] for each in hand["field"]) == 2
    assert hand["best"]["result"] == min(results.values())
    assert hand["you"]["hand"]["scores"] == played[ann.id]
    par = hand["par"]
    assert (par["player"], par["hand"]["deal"]) == (None, hand["you"]["hand"]["deal"])
    assert len(event.standings()) == 2

    # Whoever copies the par meets the replies that it met.
    moves = [{"cards": par["hand"]["passes"][0]}]
    moves += [{"card": trick["cards"][-trick["leader"]]} for trick in par["hand"]["tricks"]]
    event.play(late, hands=1, choose=lambda prompt: {"type": prompt["type"], **moves.pop(0)})
    assert event.get("hands/1", late).ok()["you"]["hand"]["plays"] == par["hand"]["plays"]
    event.get("hands/2", ann).refused(409, "hand_in_play")
    event.get("hands/3", ann).refused(404, "not_found")
    event.get("rounds/1", ann).refused(404, "not_found")


def test_the_secret_is_published_at_the_close_and_no_sooner(api):
    event = organise(api, "duplicate", entrants=1)
    promised, ann = event.view()["fairness"], event[0]
    match = {"id": event.start().rush(ann)}
    assert ann.get(f"/matches/{match['id']}").ok()["fairness"] == promised
    assert promised["secret"] is None
    assert "fairness" not in record_of(ann, match)
    shown = event.act("finish").view()["fairness"]
    assert commitment(bytes.fromhex(shown["secret"])) == promised["commitment"]
    assert record_of(ann, match)["fairness"] == shown
    assert event.get("hands/2").ok()["best"]["player"]["id"] == ann.id


def test_it_closes_on_time_even_if_the_worker_is_late(api, clock):
    ends_at = timezone.now() + timedelta(hours=1)
    event = organise(api, "duplicate", entrants=2, ends_at=ends_at.isoformat()).start()
    ann, bob = event.entrants
    event.play(ann, hands=1)
    match_id = event.rush(bob, hands=1)
    clock.jump(hours=1)
    rush(match_id)
    event.post(ann, "play").refused(409, "nothing_to_play")
    event.join(api.guest()).refused(409, "tournament_over")
    advance()
    closed = event.view(ann)
    assert (closed["status"], closed["ended_at"]) == ("finished", closed["ends_at"])
    assert ann.get(f"/matches/{closed['you']['match']}").ok()["status"] == "cancelled"
    assert [line["played"] for line in event.standings()] == [1, 1]
    check_log()

    run_task("upkeep.prune_replies")
    assert Reply.objects.exists()
    clock.jump(days=2)
    run_task("upkeep.prune_replies")
    assert not Reply.objects.exists()


def test_finishing_a_hand_takes_as_many_queries_in_any_field(api, django_assert_num_queries):
    event = organise(api, "duplicate", entrants=8).start()
    matches = [event.match_of(client) for client in event.entrants]
    with django_assert_num_queries(99, exact=False) as first:
        rush(matches[0], hands=1)
    queries = len(first)
    for match_id in matches[1:-1]:
        rush(match_id, hands=1)
    with django_assert_num_queries(queries):
        rush(matches[-1], hands=1)

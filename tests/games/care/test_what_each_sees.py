"""A seat changes hands at a random point, and every route is read by both people."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine.cards import DECK
from games.matches.selectors import load_table
from tests.kit.streams import frames, open_stream, still_parked
from tests.kit.tables import seat
from tests.kit.worker import run_tasks


def cards_in(shown):
    """A match's rules name every card that scores, and place none."""
    if isinstance(shown, dict):
        return cards_in([value for name, value in shown.items() if name != "rules"])
    if isinstance(shown, list):
        return set().union(*map(cards_in, shown))
    return {shown} & set(DECK)


def sightings(client, table):
    """Each answer, or event, with the number of the hand that it shows."""
    numbers = [hand.number for hand in load_table(table.id).state.hands]
    views = [client.get(table.path, hand=number).ok() for number in numbers]
    views += [client.get(table.path).ok(), *client.get("/me/export").ok()["matches"]]
    page = {"has_more": True, "cursor": 0}
    while page["has_more"]:
        page = client.get(f"{table.path}/events", after=page["cursor"]).ok()
        views.append(page["match"])
        yield from ((event.get("hand"), event) for event in page["events"])
    for view in views:
        record = view.pop("record", None) or client.get(f"{table.path}/record").ok()
        yield from enumerate(record["hands"], 1)
        yield view["hand"]["number"], view
    for row in client.get("/matches").ok()["results"]:
        yield row["hand_number"], row
    for number in numbers:
        for part in (f"hands/{number}", f"hands/{number}/analysis", f"plan?hand={number}"):
            yield number, client.get(f"{table.path}/{part}").json
    yield None, client.get("/me/notifications").ok()


def leaks(client, table, own_seat):
    """Cards shown that the stored state says are hidden from whoever has `own_seat`, or no seat."""
    known = {None: set()}
    for hand in load_table(table.id).state.hands:
        if hand.phase != "scored":
            tricks = [*hand.tricks, *filter(None, [hand.trick])]
            known[hand.number] = {card for trick in tricks for card in trick.cards}
            if own_seat is not None:
                known[hand.number] |= {*hand.held[own_seat], *hand.passed[own_seat]}
    return [
        (number, hidden)
        for number, shown in sightings(client, table)
        if (hidden := cards_in(shown) - known.get(number, set(DECK)))
    ]


def play_on(table, luck, moves):
    for _ in range(moves):
        run_tasks("bots")
        table.answer(luck.choice(list(load_table(table.id).prompts)))


@pytest.mark.parametrize(("seed", "hands_at_once"), [(0, 1), (2, 2), (3, 4)])
def test_neither_sees_the_seats_cards_unless_they_hold_it(api, seed, hands_at_once):
    luck, substitute = random.Random(seed), api.guest()
    table = seat(api, people=4, hints=True, rules={"hands_at_once": hands_at_once})
    number = luck.randint(1, 3)
    leaver = table[number]
    leaver.put(f"{table.path}/plan", {"play_forced": True, "duck_when_safe": True}).ok()
    play_on(table, luck, luck.randint(0, 25))
    assert leaks(leaver, table, None)  # So the search does find a seat's cards.

    table.post(number, "leave").ok()
    invitation = {"kind": "invited", "player": substitute.id}
    table[0].put(f"{table.path}/seats/{number}", invitation).ok()
    play_on(table, luck, luck.randint(0, 4))
    assert leaks(substitute, table, None) == []
    substitute.get(f"{table.path}/hint").refused(403, "not_seated")

    substitute.post(f"{table.path}/join").ok()
    table.people[number] = substitute
    play_on(table, luck, luck.randint(1, 8))
    assert leaks(leaver, table, None) == []
    leaver.get(f"{table.path}/hint").refused(403, "not_seated")
    assert leaks(substitute, table, number) == []
    assert leaks(substitute, table, None)
    assert not any("planned" in event for _, event in sightings(substitute, table))


def test_feeds_that_are_open_follow_the_change_of_hands(service):
    table, substitute = seat(service.api, people=4, rules={"hands_at_once": 2}), service.api.guest()
    for _ in range(2):
        table.answer(1)
    table.post(1, "leave").ok()
    invitation = {"kind": "invited", "player": substitute.id}
    after = table[0].put(f"{table.path}/seats/1", invitation).ok()["seq"]
    path = f"{table.path}/events?after={after}"
    with (
        open_stream(service, table[1], path) as his,
        open_stream(service, substitute, path) as hers,
        ThreadPoolExecutor(1) as pool,
    ):
        chat = pool.submit(table[1].get, f"{table.path}/messages", wait=50)
        still_parked(chat)
        substitute.post(f"{table.path}/join").ok()
        for number in (0, 2, 3):
            table.answer(number)
        table.post(0, "messages", {"text": "Welcome"}).ok(201)
        chat.result(timeout=30).refused(403, "not_seated")

        def received(stream):
            items = (frame.get("data", {}) for frame in frames(stream))
            return next(item for item in items if item.get("type") == "passes_received")

        assert ("cards" in received(his), "cards" in received(hers)) == (False, True)

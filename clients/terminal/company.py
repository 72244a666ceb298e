"""Who is at a table, and whom it waits for."""

from blacklady_client import Client, Json

from clients.terminal.screen import Screen, absence, counted, duration, name, names, plain


def awaited(match: Json) -> dict[int, list[int]]:
    """The numbers of the hands that wait for each seat, for the seats that have any."""
    hands: dict[int, list[int]] = {}
    for hand in match.get("open_hands", ()):
        for seat in hand["waiting_for"]:
            hands.setdefault(seat, []).append(hand["number"])
    return dict(sorted(hands.items()))


def is_played_by_bot(seat: Json) -> bool:
    return bool(seat["kind"] == "bot" or seat["away"])


def time_left(client: Client, seat: Json) -> str | None:
    if seat["vacation_until"]:
        return "on vacation"
    return seat["deadline"] and f"{duration(client.clock.seconds_until(seat['deadline']))} left"


def show_absences_and_votes(screen: Screen, match: Json, told: list[Json]) -> None:
    """But no absence that the events in `told` have just shown."""
    own = match["you"] and match["you"]["seat"]
    gone = {(event["seat"], event["away"]) for event in told if event["type"] == "seat_changed"}
    for seat in match["seats"]:
        if seat["away"] and seat["seat"] != own and (seat["seat"], seat["away"]) not in gone:
            screen.say(absence(name(match, seat["seat"]), seat["away"]))
        if invited := seat.get("substitute"):
            screen.say(f"{plain(invited['display_name'])} is invited to take seat {seat['seat']}.")
    if votes := match.get("stop_votes"):
        answer = "unstop withdraws yours" if own in votes else "stop adds yours"
        screen.say(f"Votes to end the match: {names(match, votes)}. Typing {answer}.")


def show_winners(screen: Screen, match: Json) -> None:
    absent = [seat["seat"] for seat in match["seats"] if seat.get("absent")]
    winners = [name(match, seat) for seat in match["result"]["winners"] if seat not in absent]
    outcome = f"{' and '.join(winners)} won." if winners else "A bot played the winning seat."
    screen.say(f"The match is over. {outcome}", style="bold")
    if absent:
        screen.say(f"No place, as a bot played for them: {names(match, absent)}")


def show_series(screen: Screen, match: Json) -> None:
    if series := match.get("series"):
        screen.say(f"The series, after match {series['matches']}:")
        for each in series["seats"]:
            record = f"{counted(each['wins'], 'win')}, {counted(each['points'], 'point')}"
            screen.say(f"  {name(match, each['seat'])}: {record}")


def show_who_is_awaited(client: Client, screen: Screen, match: Json) -> None:
    if match["status"] == "waiting":
        screen.say("Waiting for the table to fill.")
        if code := match["invite_code"]:
            screen.say("Friends join in a browser, or with blacklady play --join, at:")
            screen.say(f"{client.url}/join/{code}", style="bold")
    elif match["status"] == "paused":
        screen.say(f"The match is paused ({match['pause_reason']}).")
    for number, hands in awaited(match).items():
        left = time_left(client, match["seats"][number])
        waits = f"{name(match, number)}: {counted(len(hands), 'hand')} to answer"
        screen.say(f"  {waits}, {left}" if left else f"  {waits}")

"""`blacklady connect` with `--quick-match` or `--tournament`, against a running service."""

import io
import shlex
import sys
from functools import partial
from itertools import count

import pytest
from blacklady_client import Client
from django.core.management import CommandError, call_command

from bots.online import playing
from bots.online.quick_matches import QuickMatches
from tests.bots.online.test_connect import EXAMPLE, challenge
from tests.kit.accounts import sign_up
from tests.kit.racing import at_once
from tests.kit.rated import put_down_to_a_bot
from tests.kit.relay import losing_first_answers, relay
from tests.kit.tournaments import organise

pytestmark = pytest.mark.embedded
_names = count()


def new_program(service):
    return sign_up(service.api, f"errand-{next(_names)}", automated=True)


@pytest.fixture(scope="module")
def olga(service):
    return sign_up(service.api, f"errand-{next(_names)}")


@pytest.fixture(scope="module")
def bot(service):
    return new_program(service)


@pytest.fixture
def event(service, olga):
    return lambda form, **body: organise(service.api, form, 0, olga, hands=1, **body)


class Output(io.StringIO):
    """Does what `on` has for some words, when they are first said."""

    def __init__(self, on):
        super().__init__()
        self.on = dict(on)

    def write(self, text):
        written = super().write(text)
        for words in [words for words in self.on if words in text]:
            self.on.pop(words)()
        return written


@pytest.fixture
def connect(service, bot, monkeypatch):
    def run(arguments, on=(), url=service.url, player=bot, program=EXAMPLE):
        monkeypatch.setenv("BLACKLADY_TOKEN", player.token)
        out = Output(on)
        call_command("connect", program, "--url", url, *shlex.split(arguments), stdout=out)
        assert not out.on, out.getvalue()
        return out.getvalue()

    return run


def link(event):
    return f"--tournament 'https://hearts.example/#{event.path}?code={event.code}'"


def interrupt():
    raise KeyboardInterrupt


def test_programs_play_a_rated_quick_match(service):
    programs, said = [new_program(service) for _ in range(4)], []
    game = {"rated": True, "max_hands": 1, "turn_seconds": 601}

    def play(program):
        client = Client(service.url, program.token)
        errand = QuickMatches(client, game, 1, said.append)
        return playing.Session(client, EXAMPLE, 60, 1, said.append, errand).run()

    endings = at_once(*(partial(play, program) for program in programs))

    assert {(each.why, each.played_out) for each in endings} == {("Played 1 quick match.", True)}
    [match] = programs[0].get("/matches").ok()["results"]
    for seat in match["seats"]:
        result = f"with {seat['total']} points. Its rating moved by {seat['rating_change']:+}."
        assert any(line.endswith(result) for line in said)


def test_it_claims_no_place_that_a_bot_earned(service, connect, bot):
    game = {"max_hands": 1, "turn_seconds": 603, "bots_after_seconds": 0}
    begun = bot.post("/quick-match", game).ok()
    bot.get(f"/matches/{begun['id']}/events", after=begun["seq"], wait=25).ok()
    put_down_to_a_bot(service, begun["id"], bot, moves=5)

    said = connect("--quick-match --max-hands 1 --turn-seconds 603")

    assert f"Match {begun['id']}: no place, as it was absent" in said


@pytest.mark.parametrize(
    ("has", "asks", "is_own"), [(4, 4, True), (4, 8, True), (4, None, False), (1, 4, False)]
)
def test_it_takes_only_a_table_with_its_hands_at_once_for_its_own(service, has, asks, is_own):
    program, game = new_program(service), {"rated": True, "max_hands": 4, "turn_seconds": 604}
    program.post("/quick-match", game | {"hands_at_once": has}).ok()
    asked = game | ({"hands_at_once": asks} if asks else {})

    QuickMatches(Client(service.url, program.token), asked, 1, print).abandon()

    waiting = program.get("/matches", status="waiting").ok()["results"]
    assert len(waiting) == (not is_own)
    for match in waiting:
        program.post(f"/matches/{match['id']}/leave").ok()


def test_ctrl_c_gives_up_a_seat_that_waits(connect, bot):
    said = connect("--quick-match --rated", {"waiting for 3 more": interrupt})

    assert "gave up its seat" in said
    assert bot.get("/matches", status="waiting").ok()["results"] == []


def test_it_goes_on_with_a_quick_match_and_then_finds_the_next(connect, bot):
    game = {"max_hands": 1, "turn_seconds": 602, "bots_after_seconds": 0}
    begun = bot.post("/quick-match", game).ok()
    bot.get(f"/matches/{begun['id']}/events", after=begun["seq"], wait=25).ok()

    said = connect("--quick-match 2 --max-hands 1 --turn-seconds 602", {"for 3 more": interrupt})

    assert f"Match {begun['id']}: going on with it.\nMatch {begun['id']}: place" in said


def test_it_plays_a_weekly_swiss_through_lost_answers_and_rests_between_rounds(
    service, event, olga, bot, connect, monkeypatch
):
    weekly = event("swiss", rounds=2, round_every_days=7)
    monkeypatch.setattr(playing, "WAIT_SECONDS", 1)
    monkeypatch.setattr("blacklady_client.client._FIRST_PAUSE_SECONDS", 0.01)
    lose, at_rest = losing_first_answers(), []

    def meddle(exchange):
        lose(exchange)
        if at_rest:
            at_rest.append(exchange.path.partition("?")[0])
            if at_rest[-3:] == ["/api/v1/me/notifications"] * 3:  # and nothing between the polls
                at_rest.clear()
                weekly.post(olga, "rounds/2/start").ok()

    on = {
        "waiting for the start": lambda: weekly.post(olga, "start").ok(),
        "waiting for round 2, due at": lambda: at_rest.append("resting"),
    }
    with relay(service, meddle) as url:
        said = connect(link(weekly), on, url)

    assert said.endswith("Tournament 'Club night' has finished. Its place: 1 of 1.\n")
    [line] = weekly.standings()
    assert (line["played"], line["absences"]) == (2, 0)


def test_it_plays_a_duplicate_once_and_declines_invitations(event, olga, bot, connect):
    duplicate = event("duplicate")
    duplicate.post(olga, "start").ok()
    challenge(olga, bot.id)
    arguments = f"--tournament {duplicate.id} --invite-code {duplicate.code}"

    first, again = connect(arguments), connect(arguments)

    assert "declined" in first
    assert "its attempt is over. So far: 1 of 1." in first
    assert again.splitlines()[1:] == first.splitlines()[-1:]


def test_a_program_that_fails_with_no_clock_ends_it(service, event, olga, connect):
    duplicate = event("duplicate")
    duplicate.post(olga, "start").ok()
    broken = f"cmd:{sys.executable} -S -c pass"

    with pytest.raises(CommandError, match="It has failed 5 times running"):
        connect(link(duplicate), player=new_program(service), program=broken)


def test_it_says_why_a_tournament_ended_for_it(event, olga, bot, connect):
    removing, cancelling = event("swiss"), event("swiss")

    with pytest.raises(CommandError, match="'Club night': the organiser removed it"):
        connect(
            link(removing), {"waiting": lambda: olga.delete(f"{removing.path}/entrants/{bot.id}")}
        )
    with pytest.raises(CommandError, match="'Club night' was cancelled"):
        connect(link(cancelling), {"waiting": lambda: cancelling.post(olga, "cancel")})


def test_it_ends_when_it_is_withdrawn_and_comes_back_when_run_again(event, olga, bot, connect):
    swiss = event("swiss", rounds=4, round_every_days=7)

    def desert():
        bot.post(f"/matches/{swiss.match_of(bot)}/leave").ok()

    def start_round_2():
        swiss.post(olga, "rounds/2/start").ok()

    on = {"for the start": lambda: swiss.post(olga, "start").ok(), "round 2, due": start_round_2}
    with pytest.raises(CommandError, match="it was withdrawn for being absent"):
        connect(link(swiss), on | {"round 1 is": desert, "round 2 is": desert})

    assert "entered." in connect(link(swiss), {"waiting for round 3": interrupt})


def test_an_entry_that_is_gone_is_made_again_only_after_a_restore(service, event, bot, connect):
    swiss = event("swiss")
    joins = []

    def lose_the_entry(exchange):
        if exchange.path.endswith("/join"):
            joins.append(exchange.status)
            swiss.post(bot, "leave").ok()
        elif "/notifications" in exchange.path and len(joins) == 1:
            exchange.body = b'{"notifications": [], "cursor": 0, "reset": true}'

    with (
        relay(service, lose_the_entry) as url,
        pytest.raises(CommandError, match="its entry is gone"),
    ):
        connect(link(swiss), url=url)

    assert joins == [200, 200]


def test_the_services_refusals_are_passed_on(event, olga, connect):
    for_people = event("swiss", admits="people")

    with pytest.raises(CommandError, match=r"Cannot enter .* only for people"):
        connect(link(for_people))
    with pytest.raises(CommandError, match="private and needs its --invite-code"):
        connect(f"--tournament {for_people.id}")
    with pytest.raises(CommandError, match="A rated match has no bots"):
        connect("--quick-match --rated --bots-after-seconds 0")
    for arguments in (link(for_people), "--quick-match --rated"):
        with pytest.raises(CommandError, match="BLACKLADY_TOKEN is a person's"):
            connect(arguments, player=olga)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--rated", "--rated needs --quick-match"),
        ("--quick-match 0", "must be a whole number, 1 or more"),
        ("--quick-match --tournament daily", "not allowed with"),
        ("--quick-match --preset omnibus --preset no_pass", "takes one --preset"),
        ("--quick-match --preset bridge", "--preset: Must be one of"),
        ("--quick-match --min-turn-seconds 9", "A quick match takes --turn-seconds"),
        ("--invite-code 7KQ2MXW4RD", "needs --tournament"),
        ("--tournament ../me", "is not a tournament's id or link"),
        ("--tournament daily --preset omnibus", "--preset is for invitations"),
    ],
)
def test_bad_arguments_are_named(connect, arguments, message):
    with pytest.raises(CommandError, match=message):
        connect(arguments)

import pytest
from rest_framework.exceptions import ValidationError

from games.moderation.models import AuditEntry
from players.names.barred_words.models import BarredWord
from players.names.barred_words.validators import validate_name, validate_text
from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.chat import say, texts
from tests.kit.panel import Panel, text_of
from tests.kit.tables import seat

PAGE = "barred-words/"


def refusal(validate, text):
    try:
        validate(text)
    except ValidationError as error:
        return error.detail[0].code
    return None


def bar(panel, words):
    return panel.post(PAGE, **{"bar": "", "bar-words": words, "bar-reason": "Store rules."})


@pytest.fixture
def panel(api):
    panel = Panel(api, "maud")
    assert bar(panel, "Darn, ass\r\nbad egg\n\ncoño,дурак,馬鹿,fail").status_code == 302
    return panel


def test_a_barred_word_is_found_however_it_is_disguised(panel):
    disguised = [
        "Oh, DARN!", "darn99", "big_darn", "BigDarn", "dárn", "d\u0430rn", "d4rn", "d a r n",
        "d.a.r.n", "da\u200brn", "da\u3164rn", "ｄａｒｎ", "a$$", "you bad  egg", "Bad-Egg", "COÑO",
        "ДУРАК!", "お前は馬鹿だ", "fa1l", "FAIL",
    ]  # fmt: skip
    assert [text for text in disguised if refusal(validate_text, text) != "barred_word"] == []


def test_an_innocent_word_that_contains_one_passes(panel):
    innocent = [
        "Pass left", "darning", "Cassandra", "assist", "as soon as", "I scored 455",
        "a bad eggplant", "cono", "fall", "!", "🙂", "It's a 5 of spades",
    ]  # fmt: skip
    assert [text for text in innocent if refusal(validate_text, text)] == []


def test_a_name_cannot_pose_as_staff(db):
    posing = [
        "Moderator", "\u041coderator", "MODERAT0R", "ᴍᴏᴅᴇʀᴀᴛᴏʀ", "rnoderator", "Mödérator",
        "M o d e r a t o r", "xXmoderatorXx", "Ann (admin)", "ADM1N", "Admln", "ΑDΜΙΝ", "SiteAdmin",
        "Black Lady Staff", "[MOD]", "Support Team", "official", "[Mod] Bob", "Ann (staff)",
        "Deleted player", "DELETED_PLAYER", "Dеleted p1ayer", "[deleted player]",
    ]  # fmt: skip
    honest = [
        "Badminton",
        "Moderato",
        "Life Support",
        "Stafford",
        "Modesty",
        "Undeleted player",
        "Ann (Leeds)",
        "Black Lady Cup",
        "李",
    ]
    assert [name for name in posing if refusal(validate_name, name) != "reserved_name"] == []
    assert [name for name in honest if refusal(validate_name, name)] == []


def test_moderators_keep_the_list_and_the_audit_log_follows(panel):
    bar(panel, "DARN")
    assert (BarredWord.objects.count(), AuditEntry.objects.count()) == (7, 1)
    assert "bad egg" in panel.read(PAGE)

    chosen = {"unbar-words": BarredWord.objects.get(text="Darn").pk, "unbar-reason": "Too mild."}
    assert panel.post(PAGE, unbar="", **chosen).status_code == 302
    assert refusal(validate_text, "darn") is None
    assert "Allowed words again Darn Too mild." in panel.read("moderation/auditentry/")
    assert "just been taken off" in text_of(panel.post(PAGE, unbar="", **chosen))


@pytest.mark.parametrize("word", ["a$$", "...", "x" * 61])
def test_a_word_that_would_not_work_is_named_and_nothing_typed_is_lost(panel, word):
    shown = text_of(bar(panel, f"rotter\n{word}"))
    assert "rotter" in shown
    assert f"“{word[:20]}" in shown
    assert refusal(validate_text, "a rotter") is None


@pytest.mark.parametrize(("name", "code"), [("Darn.it", "barred_word"), ("Admin", "reserved_name")])
def test_every_way_to_take_a_name_is_checked(api, panel, name, code):
    account = {"username": "ann", "password": PASSWORD}
    for answer in (
        api.post("/guests", {"display_name": name}),
        api.post("/accounts", account | {"display_name": name}),
        api.guest().patch("/me", {"display_name": name}),
    ):
        assert answer.refused(400, "invalid_request")["errors"][0]["code"] == code


def test_a_username_holds_no_barred_word_and_is_not_shown_if_it_poses_as_staff(api, panel):
    api.post("/accounts", {"username": "darn.it", "password": PASSWORD}).invalid("username")
    for client, username in ((api, "Moderator"), (api.guest(), "admin"), (api, "deleted.player")):
        assert sign_up(client, username).player["display_name"].startswith("Player ")


def test_an_old_name_may_be_kept_and_staff_may_say_what_they_are(api, panel):
    ann = api.guest("Rotter")
    bar(panel, "rotter")
    ann.patch("/me", {"display_name": "Rotter", "time_zone": "Asia/Tokyo"}).ok()
    panel.plays.patch("/me", {"display_name": "Moderator Maud"}).ok()
    panel.plays.patch("/me", {"display_name": "Deleted player"}).invalid("display_name")
    panel.plays.patch("/me", {"display_name": "Darn"}).invalid("display_name")


def test_a_message_with_a_barred_word_reaches_nobody(api, panel):
    table = seat(api, people=2)
    table.post(0, "messages", {"text": "Darn you"}).invalid("text")
    say(table, 0, "Ask a moderator. I pass.")
    assert texts(table, 1) == ["Ask a moderator. I pass."]

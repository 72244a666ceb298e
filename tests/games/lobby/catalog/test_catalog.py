from bots import strategies


def test_presets_describe_a_whole_set_up_form(api):
    catalog, ann = api.get("/presets").ok(), api.guest()
    presets = {preset["name"]: preset for preset in catalog["results"]}
    assert len(presets) == 8
    assert presets["partnership"]["players"] == {"min": 4, "max": 6, "allowed": [4, 6]}
    assert [option["name"] for option in catalog["options"]] == list(presets["spot"]["rules"])
    for name, preset in presets.items():
        most = preset["players"]["max"]
        match = ann.post("/matches", {"preset": name, "rules": {"players": most}}).ok(201)
        assert match["rules"] == preset["rules"] | preset["by_players"][str(most)]


def test_the_levels_offered_are_the_levels_that_play(api):
    levels = api.get("/bots").ok()["results"]
    assert [level["level"] for level in levels] == list(strategies.LEVELS)
    assert [level["level"] for level in levels if level["default"]] == ["hard"]

from campaigns import log


def points(league):
    return {row["player"]: row["points"] for row in league.progress["standings"]}


def test_results_follow_a_corrected_name_through_an_export_too(league):
    joined = league.add("player", name="Zeo")
    league.add("deck", player="zeo", name="Ramp")
    league.add("result", players=["Ana", "Zeo"], winners=["Zeo"])
    league.add("leave", player="Zeo")
    league.add("player", name="Zeo")
    for name in ("Zoe", "Zoë"):
        assert league.fill(f"entries/{joined}/", name=name).status_code == 302
        assert (points(league)[name], league.progress["flagged"]) == (3, 0)
    assert league.state["entries"][2]["summary"] == "Zoë beat Ana"
    imported = league.visitor.api("POST", "campaigns/import/", league.export()).json()
    assert imported["progress"] == league.progress


def test_they_follow_a_corrected_rename_and_not_a_later_namesake(league):
    renamed = league.add("rename", player="Bo", name="Rob")
    league.add("result", players=["Ana", "Rob"], winners=["Rob"])
    league.add("rename", player="Rob", name="Robert")
    league.add("player", name="Rob")
    league.add("result", players=["Ana", "Rob"])
    league.correct(renamed, name="Bob")
    assert points(league) == {"Robert": 3, "Rob": 1, "Ana": 1, "Cy": 0}


def test_attempts_follow_a_missions_corrected_number(missions):
    added = missions.add("mission", number="0.1", name="Prologue")
    missions.add("attempt", result="won")
    missions.correct(added, number="1.0")
    assert missions.progress["eras"][0]["missions"][0]["attempts"] == ["won"]


def test_the_entries_that_corrections_change_are_limited(league, monkeypatch):
    monkeypatch.setattr(log, "MOST_FOLLOWERS", 1)
    joined = league.add("player", name="Zeo")
    league.add("deck", player="Zeo", name="Ramp")
    league.correct(joined, name="Zoe")
    assert "at most 1 " in league.refusal("correction", entry=joined, changes={"name": "Zed"})

"""Each campaign from start to finish through the API, with a loss and a correction on the way."""

from collections import Counter

from games.troopers.missions import mission_book, trooper_deck


def open_objectives(saga):
    chapter = saga.progress["chapters"][saga.progress["chapter"] - 1]
    return [goal["id"] for goal in chapter["objectives"] if not goal["done"]]


def held(deck):
    return {
        card["code"] or card["name"]: card["quantity"] for card in deck["cards"] if card["quantity"]
    }


def test_the_saga_is_won_by_three_wins_in_chapter_five(saga):
    for chapter in (1, 2, 3, 4):
        first, *rest = open_objectives(saga)
        saga.add("game", winner="Bo", objectives=rest)
        assert saga.progress["chapter"] == chapter
        saga.add("objective", objective=first)
        assert saga.state["entries"][-1]["milestone"] == f"Chapter {chapter + 1} opens"
    assert saga.progress["wins"] == {"Ana": 0, "Bo": 0}

    saga.add("game", winner="Ana")
    mistaken = saga.add("game", winner="Bo")
    saga.add("game", winner="Bo")
    saga.add("game", note="A tie.")
    saga.add("game", winner="Ana")
    assert (saga.progress["wins"], saga.progress["finished"]) == ({"Ana": 2, "Bo": 2}, False)

    saga.correct(mistaken, winner="Ana")
    assert (saga.progress["winner"], saga.progress["percent"]) == ("Ana", 100)
    assert saga.progress["finished"]
    assert saga.refusal("game", winner="Bo") == "Ana has already won the Saga."


def test_the_battle_book_goes_on_after_a_loss_and_unlocks_shadow_champions(shadow):
    shadow.add("team", leader="Bo", difficulty="novice")
    lost = shadow.add("battle", boss="Vox", result="lost", next="page 21")
    shadow.add("deck-change", player="Ana", add={"kiln drone": 1}, remove={"Crystal": 1})
    shadow.add("team", difficulty="heroic")
    shadow.add("battle", boss="Dominatus", result="won", next="page 30")
    shadow.correct(lost, next="page 12")
    assert shadow.progress["unlocked"] is None

    shadow.add("battle", boss="Talos", result="won", ends=True)
    progress = shadow.progress
    assert [(b["place"], b["result"], b["difficulty"]) for b in progress["battles"]] == [
        ("", "lost", "Novice"),
        ("page 12", "won", "Heroic"),
        ("page 30", "won", "Heroic"),
    ]
    assert (progress["leader"], progress["unlocked"]) == ("Bo", "Shadow Champion mode")
    assert held(progress["decks"]["Ana"]).items() >= {"CRYSTAL": 6, "KILN-DRONE": 1}.items()
    assert held(progress["decks"]["Bo"])["CRYSTAL"] == 7
    assert "ended" in shadow.refusal("battle", boss="Vox", result="won")


def test_the_practice_story_branches_and_a_correction_changes_the_branch(shadow):
    first = shadow.add("battle", result="won")
    assert shadow.progress["scene"]["id"] == "nave"
    second = shadow.add("battle", result="won")

    shadow.correct(first, result="lost")
    assert shadow.progress["scene"]["id"] == "tunnels"
    assert shadow.statuses == ["counts", "flagged"]

    shadow.correct(second, scene="tunnels")
    for result in ("won", "lost", "won"):
        shadow.add("battle", result=result)
    scenes = [battle["scene"] for battle in shadow.progress["battles"]]
    assert scenes == ["gate", "tunnels", "nave", "tower", "midnight"]
    assert shadow.progress["finished"]


def test_the_missions_move_the_save_point_and_change_the_deck(missions):
    for mission in mission_book().missions:
        assert missions.progress["save_point"] == mission.number
        missions.add("attempt", result="lost")
        mistaken = missions.add("attempt", result="lost")
        assert held(missions.progress["deck"]) == trooper_deck(mission)
        missions.correct(mistaken, result="won")
    assert missions.progress["finished"]
    [era] = missions.progress["eras"]
    assert [each["attempts"] for each in era["missions"]] == [["lost", "won"]] * 3

    missions.add("mission", number="2.1", name="At the Gates", era="Rome", checklist=["Shuffle."])
    assert (missions.progress["save_point"], missions.progress["percent"]) == ("2.1", 75)
    before = Counter(held(missions.progress["deck"]))
    missions.add("attempt", result="won")
    missions.add("deck-change", add={"Centurion's Cloak": 2})
    assert Counter(held(missions.progress["deck"])) - before == {"Centurion's Cloak": 2}
    assert missions.progress["finished"]


def test_a_league_is_won_on_points(league):
    league.add("deck", player="Ana", name="Ramp")
    league.add("result", players=["Ana", "Bo"], winners=["Ana"])
    league.add("deck", player="Ana", name="Rush")
    mistaken = league.add("result", players=["Ana", "Cy"], winners=["Ana"])
    assert league.progress["next"] == "Up next: Bo against Cy."
    league.add("result", players=["Bo", "Cy"])
    league.correct(mistaken, winners=["Cy"])
    league.add("finish")

    rows = league.progress["standings"]
    assert [(row["player"], row["points"]) for row in rows] == [("Cy", 4), ("Ana", 3), ("Bo", 1)]
    assert [(d["name"], d["won"], d["lost"]) for d in rows[1]["decks"]] == [
        ("Ramp", 1, 0),
        ("Rush", 0, 1),
    ]
    assert (league.progress["headline"], league.progress["finished"]) == ("Cy won the season", True)

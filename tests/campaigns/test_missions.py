from tests.campaigns.test_matches import end, started, way_back


def changes(missions):
    return sum(abs(card["change"]) for card in missions.progress["deck"]["cards"])


def test_a_mission_from_the_book_keeps_the_attempts_and_the_save_point(missions):
    for result in ("won", "lost", "won", "lost"):
        missions.add("attempt", result=result)
    missions.fill("record/mission/", number="1.2", name="From the book")
    own = missions.progress["eras"][0]["missions"][1]
    assert (own["name"], own["attempts"], own["status"]) == (
        "From the book",
        ["lost", "won"],
        "done",
    )
    assert missions.progress["save_point"] == "1.3"


def test_with_real_cards_our_reward_is_offered_and_not_applied(missions):
    missions.fill("record/attempt/", result="won")
    assert (missions.progress["save_point"], changes(missions)) == ("1.2", 0)
    assert "Apply the reward" in missions.page()
    for _ in range(2):
        missions.tap(reward="1.1")
    assert (changes(missions), "Apply the reward" in missions.page()) == (6, False)


def test_the_reward_can_be_taken_in_the_form(missions):
    missions.fill("record/attempt/", result="won", reward="on")
    assert changes(missions) == 6


def test_a_win_on_the_site_gets_its_reward(missions):
    play = started(missions)
    end(play, (0,), "Won.")
    missions.fill(way_back(play))
    assert changes(missions) == 6

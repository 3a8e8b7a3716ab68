"""Two matches that differ only in one player's hidden cards send the other the same bytes."""

import itertools
import json
import random
import re

import msgspec
import pytest
from django.utils import timezone

from cardsite.accounts.models import User
from games import registry
from play import starting
from play.friends.company import poll_key
from play.models import Match, StoredChunk
from play.personal_data import files
from play.playing import Play
from rules.library import get_game
from tests.games.engine import twins
from tests.play.friends.company import begin
from tests.visitors import signed_in

pytestmark = pytest.mark.slow

# Short games, which still end by their own rules.
OPTIONS = {"altered": {"last_day": 5}, "shifters": {"round_limit": 5}, "shards": {"chapter": 5}}
IN_FULL_EVERY = 30
CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"|name="drawn-for" content="\w*"')


class Table:
    """A match between a watcher, whose answers are compared, and a hider."""

    def __init__(self, game, decks=None):
        self.game, self.users = game, [User.create_guest(), User.create_guest()]
        self.watcher, self.hider = self.visitors = [signed_in(user) for user in self.users]
        if game == "troopers":  # it has one seat, so the host watches a friend play
            path = begin(self.watcher, self.hider, game=game, players=["friend"])
            self.id, self.at, self.seat = path.split("/")[1], {0: self.hider}, None
        else:
            # The hider comes first, as the numbers of later cards may depend on theirs.
            self.id = starting.start_between(
                self.users[::-1], get_game(game), decks=decks or (), options=OPTIONS.get(game)
            ).pk
            self.at, self.seat = {0: self.hider, 1: self.watcher}, 1
        self.api, self.page = f"/api/v1/matches/{self.id}/", f"/play/{self.id}/"

    @property
    def play(self):
        return Play.of(Match.objects.get(pk=self.id))

    def plain(self, answer):
        text = CSRF.sub("", answer.text).replace(poll_key(self.id), "KEY").replace(self.id, "ID")
        headers = {k: v.replace(self.id, "ID") for k, v in answer.items()}
        return answer.status_code, headers, text

    def move(self, seat, option):
        body = {"version": self.play.match.version, "option": option}
        answer = self.at[seat].post(f"{self.api}advance/", body, content_type="application/json")
        assert answer.status_code == 200, answer.content
        return self.plain(answer) if seat == self.seat else None

    def sent(self, since, in_full=False, codes=()):
        get, match = self.watcher.get, self.play.match
        answers = [get(self.api), get(f"{self.page}?since={since}", HTTP_HX_REQUEST="true")]
        if in_full:
            wrong = {"version": match.version, "option": "play:1"}
            earlier = max(match.last_step - 3, 0)
            answers += [
                *(get(self.page + rest) for rest in ("", f"?step={earlier}", "?seat=0", "log/")),
                *(get(self.api + rest) for rest in (f"?step={earlier}", "?seat=0", "log/")),
                *(get(f"{self.page}card/?code={code}") for code in codes),
                get(f"{self.page}poll/?key={poll_key(self.id)}&version={match.version - 1}"),
                get(f"{self.page}take-back/"),
                get("/api/v1/matches/"),
                get("/play/"),
                self.watcher.post(
                    f"{self.api}advance/", wrong | {"option": "?"}, "application/json"
                ),
                self.watcher.post(
                    f"{self.api}advance/", wrong | {"version": 0}, "application/json"
                ),
                self.watcher.post(f"{self.api}branch/", {"step": 0}, "application/json"),
            ]
        return [self.plain(answer) for answer in answers]

    def downloaded(self):
        [(_, content)] = files(self.users[0])
        return json.loads(content.replace(self.id.encode(), b"ID"))

    def copy(self, other, position):
        """Takes over another's history, and goes on from a position of its own."""
        match = Match.objects.get(pk=other.id)
        kept = {
            name: getattr(match, name)
            for name in ("version", "last_step", "round", "tail", "result")
        }
        live = match.live_data | {"kit_key": self.play.match.live.kit_key}
        Match.objects.filter(pk=self.id).update(
            **kept, live_data=live, position=msgspec.msgpack.encode(position)
        )
        StoredChunk.objects.filter(match=self.id).delete()
        StoredChunk.objects.bulk_create(
            StoredChunk(match_id=self.id, number=each.number, data=each.data)
            for each in match.chunks.all()
        )


@pytest.fixture(autouse=True)
def _same_seed_and_time(db, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(starting, "new_seed", lambda: 7)
    monkeypatch.setattr(timezone, "now", lambda: now)
    for field in ("created", "updated"):
        monkeypatch.setitem(vars(Match._meta.get_field(field)), "_get_default", lambda: now)


def bots_answer(run):
    choice = run.open_choices[0]
    return choice, run.decide(choice, "bot", 0)


def parting_rules(table, twin, since):
    """The rules of the first step that the watcher sees differently."""
    ours, theirs = (each.play for each in (table, twin))
    seats = () if table.seat is None else (table.seat,)
    for step in range(since + 1, min(ours.match.last_step, theirs.match.last_step) + 1):
        entries = [play.history.entry(step) for play in (ours, theirs)]
        boards = [twins.board_for(play.history.board(step), seats) for play in (ours, theirs)]
        if boards[0] != boards[1] or len({each.text_for(seats) for each in entries}) > 1:
            return {each.rule for each in entries}
    shorter, longer = sorted((ours, theirs), key=lambda play: play.match.last_step)
    more = longer.history.entries(shorter.match.last_step + 1, longer.match.last_step)
    return {each.rule for each in itertools.islice(more, 1)}


@pytest.mark.parametrize("game", ["altered", "shards", "troopers", "shifters", "tbdtcg"])
def test_nothing_sent_depends_on_the_others_hand(game):
    table, twin, dice = Table(game), Table(game), random.Random(1)
    is_twinned, compared = False, 0
    for number in itertools.count():
        play = table.play
        if play.match.result:
            break
        run, since = play.run, play.match.last_step
        if not is_twinned and twins.is_at_checkpoint(run):
            twin.copy(table, twins.redealt(game, run, 0, dice))
            theirs = twin.play.run
            is_twinned = bool(theirs.open_choices) and theirs.state != run.state
            assert theirs.open_choices or theirs.step().rule in twins.REVEALING[game]
            assert table.sent(since) == twin.sent(since)
        choice, option = bots_answer(run)
        is_twinned = is_twinned and option == twins.common_option(
            run, twin.play.run, choice, option
        )
        answer = table.move(choice.seat, option)
        if not is_twinned:
            continue
        twins_answer = twin.move(choice.seat, option)
        if rules := parting_rules(table, twin, since):
            assert rules & twins.REVEALING[game], rules
        if rules or table.play.match.result:
            is_twinned = False
            continue
        in_full, compared = compared % IN_FULL_EVERY == 0, compared + 1
        assert answer == twins_answer
        if in_full or choice.seat != table.seat:
            assert table.sent(since, in_full) == twin.sent(since, in_full), f"after move {number}"
    assert compared > 10


@pytest.mark.parametrize("game", ["altered", "shards", "shifters", "tbdtcg"])
def test_nothing_sent_depends_on_the_name_or_the_rest_of_the_others_deck(game):
    decks = [next(iter(registry.ready_lists(game).values()))] * 2
    strangers = twins.every_card(game)
    if game == "shards":
        strangers = [card for card in strangers if card.type == "ally"]
    homemade = msgspec.structs.replace(decks[0].cards[-1][0], code="HOMEMADE", name="Secret card")
    table = Table(game, decks=decks)
    twin = Table(game, decks=[twins.with_strangers(decks[0], [*strangers, homemade]), decks[1]])
    assert "HOMEMADE" in twin.play.kit.faces
    for number in itertools.count():
        play = table.play
        since, in_full = play.match.last_step, number % IN_FULL_EVERY == 0
        choice, option = bots_answer(play.run)
        answers = [each.move(choice.seat, option) for each in (table, twin)]
        assert answers[0] == answers[1]
        if table.play.match.result:
            break
        if in_full or number % 3 == 0:
            sent = [each.sent(since, in_full, ["HOMEMADE"]) for each in (table, twin)]
            assert sent[0] == sent[1], f"after move {number}"
    assert table.downloaded() == twin.downloaded()
    assert twin.watcher.get(f"{twin.page}card/?code=HOMEMADE").status_code == 200

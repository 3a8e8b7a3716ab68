"""The practice set: what its cards say, and that each does it."""

from typing import get_args

import pytest

from games import registry
from games.engine.run import Run
from games.tbdtcg.definitions import ALIGNED, STRENGTHS, TYPES, Verb, practice_set
from games.tbdtcg.engine.state import units_by_id
from games.tbdtcg.facts import practice_facts

ENGINE = registry.engine("tbdtcg")
CARDS = practice_set()
SLOTS = ("on_play", "start_of_turn", "end_of_turn", "ability")


def test_the_set_is_labelled_as_ours_and_uses_every_type_and_verb():
    spec, faces = registry.spec("tbdtcg"), practice_facts().values()
    assert len({face.name for face in faces}) == len(CARDS) >= 36
    assert sum(face.type == "leader" for face in faces) >= 4
    assert all("ours" in face.note for face in faces)
    assert {face.type for face in faces} == {kind.slug for kind in spec.types} == set(TYPES)
    assert {face.faction for face in faces} == {faction.slug for faction in spec.factions}
    assert {e.do for card in CARDS.values() for e in card.effects} == set(get_args(Verb))


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_a_card_has_only_text_that_its_type_can_use(card):
    assert bool(card.strength) == (card.type in STRENGTHS)
    assert not card.bonus or card.type in ALIGNED
    assert not card.ability or card.type in STRENGTHS
    assert not card.only_answers or card.type == "event"
    assert not (card.type == "leader" and card.on_play)
    assert card.type != "event" or (card.effects == card.on_play and not card.aura)
    for effect in card.effects:
        assert bool(effect.on) == (effect.do in ("weaken", "restore", "suppress", "unsuppress"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("CAMPAIGNER", ""),
        ("CREDIT-CRUNCH", "[Steal] 2 {C}. [Burn] 8 {C}."),
        ("MASS-PROTEST", "Each opposing Agent loses 3 Influence."),
        ("INSPECTOR", "When played: [Suppress] an opposing unit."),
        ("TRIBUNE", "Your Pawns get +1 Influence.\n[Ability], [Pay] 1 {C}: Draw 1 card."),
        (
            "AUSTERITY",
            "The card this is aligned to gets +2 Stability.\n[End of Turn]: [Burn] 4 {C}.",
        ),
        (
            "PAYMASTER",
            "The Agents next to this one in the Agent Row get +1 Influence.\n"
            "[Start of Turn], in the Leader Zone: [Take] 2 {C}.",
        ),
    ],
)
def test_text_is_worded_from_the_definition(code, text):
    assert practice_facts()[code].text == text


def busy_table(card, phase, in_play):
    """A table on which every effect has something to do, with this card in play or in hand."""

    def worn(code, *aligned):
        return {"card": code, "lost": 1, "suppressed": True, "aligned": list(aligned)}

    mine = {
        "leader": {"card": "REGENT", "lost": 5},
        "agents": [worn("PICKET-LINE")],
        "institutions": [worn("TOWN-HALL")],
        "discard": ["CAMPAIGNER"],
        "reserve": 9,
        "hand": [] if in_play else [card.code],
    }
    theirs = {
        "agents": [{"card": "PARTY-GRANDEE", "aligned": ["GROUNDSWELL"]}],
        "institutions": ["TOWN-HALL"],
        "reserve": 5,
        "hand": ["LEAKED-MEMO"] * card.only_answers,
    }
    if in_play and card.type in ALIGNED:
        host = mine["agents" if card.type == "movement" else "institutions"][0]
        host["aligned"].append(card.code)
    elif in_play and card.type == "leader":
        mine["leader"]["card"] = card.code
    elif in_play and card.type == "agent-plus" and phase != "Action":
        mine["beside_leader"] = card.code
    elif in_play:
        mine["institutions" if card.type == "institution" else "agents"].append(card.code)
    setup = ENGINE.mode().setup(1)
    position = {"phase": phase, "active": int(card.only_answers), "pool": 20}
    state, cards = ENGINE.arrange(setup, {**position, "seats": [mine, theirs]})
    return Run.at(ENGINE, cards, setup.names, state)


def figures(board, cards):
    """For each verb, the number on the board that it raises."""
    zones = {(zone.key, zone.seat): zone for zone in board.zones}
    counters = {(each.key, each.seat): each.value for each in board.counters}
    mine, theirs = (
        [piece for key in ("leader", "agents", "institutions") for piece in zones[key, seat].pieces]
        for seat in (0, 1)
    )

    def strength(pieces):
        return sum(sum(piece.stats.values()) or cards[piece.card].strength for piece in pieces)

    return {
        "mint": counters["pool", None],
        "burn": -counters["pool", None],
        "take": counters["reserve", 0],
        "steal": -counters["reserve", 1],
        "draw": zones["hand", 0].size,
        "decktrim": -zones["deck", 1].size,
        "recover": -zones["discard", 0].size,
        "cancel": -zones["stack", None].size,
        "repeal": -sum(len(piece.attached) for piece in theirs),
        "weaken": -strength(theirs),
        "restore": strength(mine),
        "suppress": sum(piece.turned for piece in theirs),
        "unsuppress": -sum(piece.turned for piece in mine),
    }


@pytest.mark.parametrize(
    ("card", "slot"),
    [
        pytest.param(card, slot, id=f"{card.code}-{slot}")
        for card in CARDS.values()
        for slot in SLOTS
        if getattr(card, slot)
    ],
)
def test_every_effect_changes_the_table_by_its_printed_amount(card, slot):
    phase = {"start_of_turn": "Capital", "end_of_turn": "End"}.get(slot, "Action")
    run = busy_table(card, phase, in_play=slot != "on_play")
    effects = list(card.ability.effects if slot == "ability" else getattr(card, slot))
    wanted = (f"Play {card.name}", f"Activate {card.name}", "Play Leaked Memo", "Unsuppress no")
    before = None
    while effects:
        assert run.state.phase == phase, "the phase ended before the effect ran"
        if run.open_choices:
            question = run.question(run.open_choices[0])
            offers = [offer for offer in question.options if offer.label.startswith(wanted)]
            run.answer(question.seat, (offers or question.options)[0].id)
            continue
        frame = run.step()
        after = figures(frame.board, run.cards)
        if frame.text.startswith(card.name):
            effect = effects.pop(0)
            only_one_is_lost = effect.do == "restore" and effect.on != "leader"
            assert after[effect.do] - before[effect.do] == (
                1 if only_one_is_lost else effect.amount
            )
        before = after


@pytest.mark.parametrize(
    "card", [card for card in CARDS.values() if card.aura or card.bonus], ids=lambda card: card.code
)
def test_every_bonus_strengthens_the_cards_that_it_names_and_no_others(card):
    state = busy_table(card, "Action", in_play=True).state
    extra = {
        (unit.seat, unit.code): unit.full - CARDS[unit.code].strength
        for unit in units_by_id(state.players).values()
        if unit.full != CARDS[unit.code].strength
    }
    expected = {(1, "PARTY-GRANDEE"): CARDS["GROUNDSWELL"].bonus}
    if card.bonus:
        expected[0, "PICKET-LINE" if card.type == "movement" else "TOWN-HALL"] = card.bonus
    if card.aura:
        reached = "TOWN-HALL" if card.aura.to == "institutions" else "PICKET-LINE"
        expected[0, reached] = card.aura.amount
    assert extra == expected

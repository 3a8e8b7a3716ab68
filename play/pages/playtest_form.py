"""The form that starts a playtest: its opponents from anywhere, and a version to compare with."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from cardsite import limits
from cardsite.accounts import guests
from cardsite.text import tidy
from decks.contents import Contents
from decks.labels import deck_labels
from decks.models import Deck
from games.cards import DeckList
from games.engine.modes import Mode
from play.models import Playtest
from play.pages.forms import PlaytestForm, decks_on_offer
from play.pages.starting import is_submitted, typed
from play.playtests.baselines import ITS_BASELINE, PLAYTEST, Choices, own_past
from play.playtests.opponents import from_gallery
from play.playtests.plans import Plan
from play.playtests.queue import usual_opponents
from rules.library import GameContent


class TuningForm(PlaytestForm):
    """`like` is an earlier playtest of the deck, whose settings the form starts with."""

    def __init__(
        self,
        request: HttpRequest,
        game: GameContent,
        deck: Deck,
        modes: Sequence[Mode],
        mode: Mode,
        like: Playtest | None,
    ) -> None:
        data = request.POST if is_submitted(request) else None
        super().__init__(modes, mode, [], data=data, initial=typed(request))
        self._game, self._deck, self._viewer = game, deck, guests.viewer(request)
        self._asked, self._plan = request.POST or request.GET, Plan.of(like) if like else None
        self._offered = decks_on_offer(game, self._viewer, None)
        self.words = tidy(self._asked.get("gallery", ""))[:200]
        self._opponents: dict[str, Deck | DeckList] = {}
        self._groups: dict[str, Choices] = {}
        self._add_baseline(like)
        if usual := usual_opponents(game, mode, deck):
            self._add_opponents(usual)
        if like and self._plan:
            options = {f"{like.mode}-{key}": value for key, value in self._plan.options.items()}
            self.initial = {"games": like.games, **options, **self.initial}

    def _add_baseline(self, like: Playtest | None) -> None:
        game, deck, mode = self._game, self._deck, self.chosen
        is_shared = deck.format in mode.table_deck_formats
        formats = mode.table_deck_formats if is_shared else mode.deck_formats
        others = [each for each in self._offered if each.format in formats and each != deck]
        labels = deck_labels({game.slug: game}, others)
        groups = [
            *own_past(game, deck, self._viewer),
            ("Your other decks", [(d.pk, labels[d.pk]) for d in others if d.owner_id]),
            ("Starter decks", [(d.pk, labels[d.pk]) for d in others if not d.owner_id]),
        ]
        if like and self._plan and (again := self._to_compare_again(like, self._plan)):
            groups = [(name, [c for c in found if c[0] != again[0]]) for name, found in groups]
            groups.insert(0, ("From that playtest", [again]))
            self.initial.setdefault("baseline", again[0])
        if choices := [group for group in groups if group[1]]:
            self.fields["baseline"] = forms.ChoiceField(
                label="Compare with",
                choices=[("", "Nothing: test only this version"), *choices],
                required=False,
                help_text="Both versions play the same shuffles, seats and opponents.",
            )

    def _to_compare_again(self, like: Playtest, plan: Plan) -> tuple[str, str] | None:
        now = Contents(self._game, self._deck.cards, self._deck.owner_id).by_card
        if now != {card.code: copies for card, copies in plan.deck.cards}:
            return f"{PLAYTEST}{like.pk}", "The deck as it was in that playtest"
        return (f"{PLAYTEST}{like.pk}{ITS_BASELINE}", plan.baseline.name) if plan.baseline else None

    def _add_opponents(self, usual: list[Deck]) -> None:
        game, mode = self._game, self.chosen
        ticked = [tidy(each) for each in self._asked.getlist("opponents")]
        fitting = [deck for deck in self._offered if deck.format in mode.deck_formats]
        shared = Deck.objects.visible_to(self._viewer).filter(game=game.slug)
        published = [
            *shared.filter(pk__in=ticked[: 2 * limits.PLAYTEST_OPPONENTS]).order_by("name"),
            *from_gallery(game, mode, self.words, self._viewer),
        ]
        published = [deck for deck in dict.fromkeys(published) if deck not in self._offered]
        labels = deck_labels({game.slug: game}, [*fitting, *published])
        self._opponents = {deck.pk: deck for deck in (*fitting, *published)}
        self._groups = {
            "starters": [(d.pk, labels[d.pk]) for d in fitting if not d.owner_id],
            "own": [(d.pk, labels[d.pk]) for d in fitting if d.owner_id],
            "gallery": [(d.pk, labels[d.pk]) for d in published],
            "earlier": [],
        }
        before = self._opponents_before({labels[deck.pk]: deck.pk for deck in fitting})
        ticked = [each for each in ticked if each in self._opponents]
        is_unticked = "pasted" in self._asked and not self._asked.getlist("opponents")
        usual_ids = [] if is_unticked else before or [deck.pk for deck in usual]
        self.initial["opponents"] = ticked or usual_ids
        self.fields["opponents"] = forms.MultipleChoiceField(
            choices=[choice for group in self._groups.values() for choice in group],
            required=False,
            error_messages={"invalid_choice": "One of the decks is deleted, or no longer shared."},
        )
        self.fields["pasted"] = forms.CharField(
            label="Decklists, deck codes or links",
            required=False,
            strip=False,
            widget=forms.Textarea({"rows": 5, "autocapitalize": "off", "spellcheck": "false"}),
            help_text="One under another. If two lists run together, put --- between them.",
        )
        self.fields["only_pasted"] = forms.BooleanField(
            label="Play only the pasted decks", required=False
        )

    def _opponents_before(self, by_label: dict[str, str]) -> list[str]:
        """Those of the earlier playtest. One that isn't on offer comes from its own copy."""
        ids = []
        for place, deck in enumerate(filter(None, self._plan.opponents if self._plan else ())):
            ids.append(by_label.get(deck.name, f"earlier-{place}"))
            if deck.name not in by_label:
                self._opponents[ids[-1]] = deck
                self._groups["earlier"].append((ids[-1], deck.name))
        return ids

    def opponent_groups(self) -> dict[str, dict[str, Any]]:
        ticked = self["opponents"].value() or ()
        return {
            name: {
                "decks": [(value, label, value in ticked) for value, label in choices],
                "ticked": sum(value in ticked for value, _ in choices),
            }
            for name, choices in self._groups.items()
        }

    def clean(self) -> None:
        given = self.cleaned_data
        if "opponents" in given and not (given["opponents"] or tidy(given.get("pasted", ""))):
            self.add_error("opponents", "Pick at least one deck, or paste one.")

    def ticked_opponents(self) -> list[Deck | DeckList]:
        given = self.cleaned_data
        if given.get("only_pasted") and tidy(given["pasted"]):
            return []
        return [self._opponents[each] for each in given.get("opponents", ())]

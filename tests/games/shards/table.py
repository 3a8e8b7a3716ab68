"""A game of Shards that a test sets up and plays by the options' labels."""

from games import registry
from games.engine.run import Run

ENGINE = registry.engine("shards")
END = "End the Play phase"


class Table:
    def __init__(self, *seats, mode="duel", options=None, **position):
        setup = ENGINE.mode(mode).setup(1, options={"chapter": 5} | (options or {}))
        state, cards = ENGINE.arrange(setup, {"seats": list(seats), **position})
        self.run, self.frames = Run.at(ENGINE, cards, setup.names, state), []
        self.state, self.players = self.run.state, self.run.state.players
        self._go_on()

    @property
    def offers(self):
        return self.run.question(self.run.open_choices[0]).options

    def offered(self, words):
        return any(words in offer.label for offer in self.offers)

    def take(self, *labels):
        for label in labels:
            found = [offer for offer in self.offers if label in offer.label]
            assert found, f"{label!r} is not among {[offer.label for offer in self.offers]}"
            self.run.answer(self.run.open_choices[0].seat, found[0].id)
            self._go_on()
        return self

    def _go_on(self):
        while self.run.result is None and not self.run.open_choices:
            self.frames.append(self.run.step())

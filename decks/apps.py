from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from cardsite.accounts.guests import merging
        from decks.collection import merge_collections
        from decks.ready import store_ready_decks
        from rules.loading import game_loaded

        game_loaded.connect(store_ready_decks)
        merging.connect(merge_collections)

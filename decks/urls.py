from django.urls import include, path

from decks.views import builder, collection, creating, deck, history, sharing, shelves, workshop

one_deck = [
    path("", deck.overview, name="deck"),
    path("cards/<str:code>/", deck.card, name="card"),
    path("tap/", builder.tap, name="tap"),
    path("build/", builder.builder, name="build"),
    path("build/numbered/<str:code>/", builder.one_off, name="one-off"),
    path("details/", deck.details, name="details"),
    path("paste/", deck.paste, name="paste"),
    path("delete/", deck.delete, name="delete"),
    path("undelete/", deck.undelete, name="undelete"),
    path("copy/", creating.copy_deck, name="copy"),
    path("statistics/", workshop.figures, name="statistics"),
    path("repair/", workshop.mend, name="repair"),
    path("lacking/", workshop.lacking, name="lacking"),
    path("own/", collection.own_deck, name="own"),
    path("history/", history.edits, name="history"),
    path("compare/", history.compare, name="compare"),
    path("share/", sharing.share, name="share"),
    path("sharing/", sharing.set_sharing, name="sharing"),
    path("print/list/", sharing.print_list, name="print-list"),
    path("print/cards/", sharing.print_cards, name="print-cards"),
]

app_name = "decks"
urlpatterns = [
    path("", shelves.my_decks, name="list"),
    path("new/", creating.new_deck, name="new"),
    path("gallery/", shelves.published, name="gallery"),
    path("deleted/", shelves.deleted_decks, name="deleted"),
    path("collection/", collection.first_game, name="collections"),
    path("collection/<slug:slug>/", collection.cards, name="collection"),
    path("collection/<slug:slug>/tap/", collection.tap, name="collection-tap"),
    path("collection/<slug:slug>/import/", collection.bring_in, name="collection-import"),
    path("collection/<slug:slug>/undo/", collection.undo, name="collection-undo"),
    path(
        "collection/<slug:slug>/numbered/<str:code>/", collection.one_off, name="collection-one-off"
    ),
    path("<slug:deck_id>/", include(one_deck)),
]

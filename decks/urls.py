from django.urls import include, path

from decks.views import builder, collection, creating, deck, history, sharing, shelves, workshop

one_deck = [
    path("", deck.overview, name="deck"),
    path("tap/", builder.tap),
    path("build/", builder.builder),
    path("build/numbered/<str:code>/", builder.one_off),
    path("details/", deck.details),
    path("paste/", deck.paste),
    path("delete/", deck.delete),
    path("undelete/", deck.undelete),
    path("copy/", creating.copy_deck),
    path("statistics/", workshop.figures),
    path("repair/", workshop.mend),
    path("lacking/", workshop.lacking),
    path("history/", history.edits),
    path("compare/", history.compare),
    path("share/", sharing.share),
    path("sharing/", sharing.set_sharing),
    path("print/list/", sharing.print_list),
    path("print/cards/", sharing.print_cards),
]

app_name = "decks"
urlpatterns = [
    path("", shelves.my_decks, name="list"),
    path("new/", creating.new_deck, name="new"),
    path("gallery/", shelves.published, name="gallery"),
    path("deleted/", shelves.deleted_decks, name="deleted"),
    path("collection/", collection.first_game),
    path("collection/<slug:slug>/", collection.cards, name="collection"),
    path("collection/<slug:slug>/tap/", collection.tap),
    path("collection/<slug:slug>/import/", collection.bring_in),
    path("<slug:deck_id>/", include(one_deck)),
]

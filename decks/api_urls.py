from django.urls import include, path

from decks.api import collection, decks, history, workshop

one_deck = [
    path("", decks.OneDeckView.as_view()),
    path("cards/<str:code>/", decks.DeckCardView.as_view()),
    path("export/", decks.ExportView.as_view(), name="deck-export"),
    path("copy/", decks.CopyView.as_view()),
    path("undelete/", decks.UndeleteView.as_view()),
    path("repair/", workshop.RepairDeckView.as_view()),
    path("statistics/", workshop.StatisticsView.as_view()),
    path("lacking/", collection.LackingView.as_view()),
    path("own/", collection.OwnDeckView.as_view()),
    path("edits/", history.EditsView.as_view()),
    path("undo/", history.UndoView.as_view()),
    path("versions/", history.VersionsView.as_view()),
    path("restore/", history.RestoreView.as_view()),
    path("diff/", history.DiffView.as_view()),
]

urlpatterns = [
    path("games/<slug:game>/validate/", decks.ValidateView.as_view()),
    path("decks/", decks.DecksView.as_view()),
    path("decks/<slug:deck_id>/", include(one_deck)),
    path("gallery/", decks.GalleryView.as_view()),
    path("games/<slug:game>/repair/", workshop.RepairListView.as_view()),
    path("games/<slug:game>/collection/", collection.CollectionView.as_view()),
    path(
        "games/<slug:game>/collection/export/",
        collection.CollectionExportView.as_view(),
        name="collection-export",
    ),
    path("games/<slug:game>/collection/undo/", collection.UndoImportView.as_view()),
    path("games/<slug:game>/collection/<str:code>/", collection.OwnedCardView.as_view()),
]

"""Works out what the partials in `templates/play/board/` draw, from a game's layout and a board."""

"""A form for each kind of entry, built from the campaign as it stands at the entry's place."""

from campaigns.entry_forms import adventures, base, chapters, league

FORMS: dict[str, type[base.EntryForm]] = {
    "note": base.NoteForm,
    "player": base.PlayerForm,
    "rename": base.RenameForm,
    "leave": base.LeaveForm,
    "game": chapters.GameForm,
    "objective": chapters.TickForm,
    "add-objective": chapters.AddObjectiveForm,
    "edit-objective": chapters.EditObjectiveForm,
    "set-objectives": chapters.SetObjectivesForm,
    "skip": chapters.SkipForm,
    "open-all": chapters.OpenAllForm,
    "team": adventures.TeamForm,
    "battle": adventures.BattleForm,
    "deck-change": adventures.DeckChangeForm,
    "attempt": adventures.AttemptForm,
    "mission": adventures.MissionForm,
    "deck": league.DeckForm,
    "result": league.ResultForm,
    "finish": league.FinishForm,
}

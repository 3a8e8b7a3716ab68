"""What lists call their parts in English, French, German, Spanish and Italian, as `name_key`s."""

import re

_HEADINGS = (
    "main deck list board total cards? count permanents? expeditions? others? champions? hero"
    " landmarks?",
    "cartes? heros personnages? sorts? reperes? jetons? autres? liste principal",
    "karten? charaktere? zauber(?:spruche)? held(?:en|in)? bleibende wahrzeichen expeditions"
    " gesamt andere",
    "cartas? heroes? personajes? hechizos? permanentes? hitos? expedicion mazo otr[oa]s",
    "carta ero[ei] personaggi?o? incantesim[oi] permanenti fulcr[oi] spedizione mazzo totale"
    " altr[ei]",
)
_WORD = f"(?:{'|'.join(' '.join(_HEADINGS).split())})"
HEADING = re.compile(f"{_WORD}(?:(?:d[ei]?)?{_WORD}){{0,4}}")
SET_ASIDE = ("sideboard", "maybeboard", "side", "sidedeck", "considering")

# By the English slug, so they hold for any game that has a rarity of that name.
RARITIES = {
    "common": "commun commune communes haufig gewohnlich comun comunes comune comuni",
    "rare": "selten seltene rara raras raro",
    "unique": "einzigartig einzigartige unica unicas unico uniche",
    "exalted": "exalte exaltee exaltees",
}

_COLUMNS = {
    "code": "code cardcode reference cardreference ref id cardid codigo codice referencia referenz",
    "name": "name cardname card nom carte karte kartenname nombre nome carta",
    "rarity": "rarity rarete seltenheit rareza rarita",
    "quantity": "quantity qty count copies amount owned quantite qte nb anzahl menge cantidad"
    " quantita inmycollection",
    "faction": "faction mainfaction fraktion faccion fazione",
    "collector number": "collectornumber collectornumberformatted",
    "hero": "hero heroreference herocode leader",
    "hero's name": "heroname leadername",
    "deck": "deck deckid",
    "deck's name": "deckname",
    "format": "format",
}
COLUMNS = {alias: column for column, aliases in _COLUMNS.items() for alias in aliases.split()}

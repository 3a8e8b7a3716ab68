"""A few made-up cards in English and French, for any test of what a French reader sees."""

from tests.rules.imports.helpers import bring, printing

FRENCH = {"HTTP_ACCEPT_LANGUAGE": "fr-FR,fr;q=0.9,en;q=0.8"}
# Brass Heron, its Rare (whose text isn't translated), Copper Bee, and Dune Fox (English alone).
HERON, RARE_HERON = "ALT_CORE_B_AX_91_C", "ALT_CORE_B_AX_91_R1"
BEE, FOX = "ALT_CORE_B_AX_92_C", "ALT_CORE_B_AX_93_C"


def in_french(code, name, text, **more):
    kind = {"reference": "CHARACTER", "name": "Personnage"}
    return printing(code, name, text, cardType=kind, collectorNumber="BTG-901-C-FR", **more)


def bring_french():
    english = [
        printing(HERON, "Brass Heron", "{J} [Resupply]."),
        printing(RARE_HERON, "Brass Heron", "{J} #[Sabotage].#"),
        printing(BEE, "Copper Bee", "{J} I gain [[Fleeting]]."),
        printing(FOX, "Dune Fox"),
    ]
    french = [
        in_french(HERON, "Héron de Laiton", "{J} [Ravitaillez]."),
        in_french(BEE, "Abeille de Cuivre", "{J} Je gagne [[Fugace]]."),
    ]
    bring("altered", {"CORE_EN.json": english, "CORE_FR.json": french})

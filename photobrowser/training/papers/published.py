"""The figures printed in Yan and Mikolajczyk's Tables 3 to 5, for comparison only."""

from photobrowser.learning.metrics import Recall

# (image kernel, text kernel): (annotation, retrieval), from the weakest system to the strongest.
OWN = {
    ("ILS", "BoW5'"): (Recall(7.5, 21.8, 33.3, 26.0), Recall(6.6, 24.6, 34.7, 26.0)),
    ("CapIma", "BoW5'"): (Recall(10.0, 27.3, 39.2, 19.0), Recall(9.8, 28.8, 38.6, 19.0)),
    ("CapIma", "BoW5'V"): (Recall(11.1, 29.8, 42.2, 16.0), Recall(11.2, 30.7, 40.9, 15.0)),
}
# The paper did not run these either: it quotes them from Hodosh, Young and Hockenmaier (2013).
QUOTED = {
    ("Pyr", "BoW5"): (Recall(6.2, 17.1, 24.3, 58.0), Recall(5.8, 16.7, 23.6, 60.0)),
    ("Pyr", "TagRank"): (Recall(6.0, 17.0, 23.8, 56.0), Recall(5.4, 17.4, 24.3, 52.5)),
    ("Pyr", "Tri5"): (Recall(7.1, 17.2, 23.7, 53.0), Recall(6.0, 17.8, 26.2, 55.0)),
    ("Pyr", "Tri5Sem"): (Recall(8.3, 21.6, 30.3, 34.0), Recall(7.6, 20.7, 30.1, 38.0)),
}

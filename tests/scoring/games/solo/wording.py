from scoring.rules.phrases import Phrase, Wording


class SoloWording(Wording):
    words = {
        "opens": "%(player)s leads",
        "alone": "%(tricks)s alone",
        "hand": "%(player)s took %(tricks)s alone",
    }

    def notes(self, hand, outcome):
        return {hand.bidder: Phrase("alone", {"tricks": hand.tricks})}

    def summary(self, hand):
        return [Phrase("hand", {"player": hand.bidder, "tricks": hand.tricks})]


WORDING = SoloWording

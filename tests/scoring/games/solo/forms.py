from scoring.forms.hands import CorrectionForm, HandForm, chips


class SoloCorrectionForm(CorrectionForm):
    def game_fields(self):
        return {
            "bidder": chips("Who", self.seat_choices),
            "tricks": super().game_fields()["tricks"],
        }


HAND_FORM = HandForm
CORRECTION_FORM = SoloCorrectionForm

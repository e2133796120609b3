"""A side and its tricks, which the shared forms read as they are."""

from scoring.forms.hands import CorrectionForm, HandForm

HAND_FORM = HandForm
CORRECTION_FORM = CorrectionForm

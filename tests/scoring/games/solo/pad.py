from scoring.presenters.pad import Pad

PAD = Pad

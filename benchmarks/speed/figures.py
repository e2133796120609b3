"""A measurement beside its baseline, and whether it meets its target."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Comparison:
    """Kaboot and its baseline took turns, and the ratio is the median of each turn's own."""

    work: str
    unit: str
    ours: Sequence[float]
    baseline: Sequence[float]
    least: float | None = None
    most: float | None = None

    @property
    def ratios(self) -> list[float]:
        return [ours / base for ours, base in zip(self.ours, self.baseline, strict=True)]

    @property
    def met(self) -> bool:
        return (self.least or 0) <= median(self.ratios) <= (self.most or float("inf"))

    def __str__(self) -> str:
        ours, baseline = (_rounded(median(each)) for each in (self.ours, self.baseline))
        text = (
            f"{self.work}: {ours} against {baseline} {self.unit}, ratio {median(self.ratios):.2f} "
            f"({min(self.ratios):.2f} to {max(self.ratios):.2f})"
        )
        if not (self.least or self.most):
            return text
        target = f"{self.least} or more" if self.least else f"at most {self.most}"
        return f"{text}; wanted {target}: {'met' if self.met else 'MISSED'}"


@dataclass(frozen=True)
class Finding:
    text: str
    met: bool = True

    def __str__(self) -> str:
        return self.text if self.met else f"{self.text}: MISSED"


Figure = Comparison | Finding


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

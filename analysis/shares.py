"""A share that knows how little it may rest on."""

import math
from dataclasses import dataclass

FEW = 10
_Z = 1.96


@dataclass(frozen=True)
class Share:
    part: float
    whole: float

    @property
    def exact_percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0

    @property
    def percent(self) -> int:
        return round(self.exact_percent)

    @property
    def rests_on_few(self) -> bool:
        return self.whole < FEW or self.part < FEW / 2

    @property
    def interval(self) -> tuple[int, int]:
        """Wilson's 95% interval, in percent."""
        if not self.whole:
            return 0, 100
        middle = (self.part + _Z**2 / 2) / (self.whole + _Z**2)
        reach = _Z * math.sqrt(self.part * (self.whole - self.part) / self.whole + _Z**2 / 4) / (self.whole + _Z**2)
        return round(100 * (middle - reach)), round(100 * (middle + reach))

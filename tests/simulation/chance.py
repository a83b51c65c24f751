"""The one source of luck in a simulated voyage, and the count of the faults that it has dealt."""

from collections import Counter
from random import Random


class Chance:
    """It uses only `random()`, so that a seed replays on any version of Python."""

    def __init__(self, seed):
        self.random = Random(seed).random
        self.faults = Counter()
        self.weather = self.pick((0.3, 1, 1, 2))
        """What the odds of every fault are multiplied by."""

    def below(self, count):
        return int(self.random() * count)

    def pick(self, options):
        return options[self.below(len(options))]

    def one_in(self, count):
        return self.below(count) == 0

    def strikes(self, fault, one_in):
        struck = self.random() * one_in < self.weather
        self.faults[fault] += struck
        return struck

#!/usr/bin/env python3
"""Print pairs.txt: make-pairs.py GOROOT >pairs.txt. It needs "pip install wordfreq==3.1.1".

The letter pairs are counted in wordfreq's lists of common words, and in the names in Go's own source, which bring the
abbreviations that programmers use. Only the rounded sums are kept.
"""
import math
import re
import string
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from wordfreq import top_n_list

EDGE = "_"
SYMBOLS = EDGE + string.ascii_lowercase
OTHER_LANGUAGES = "cs da de es fi fr hu id it lt nl pl pt ro sh sv tr vi".split()


def shares(words) -> Counter:
    counts = Counter()
    for word in words:
        plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
        if re.fullmatch("[a-z]{2,}", plain):
            counts.update(zip(EDGE + plain, plain + EDGE))
    total = sum(counts.values())
    return Counter({pair: count / total for pair, count in counts.items()})


def programmers_words(goroot: Path) -> list[str]:
    packages = Counter()
    for folder in sorted({file.parent for file in (goroot / "src").rglob("*.go") if "testdata" not in file.parts}):
        text = " ".join(file.read_text(errors="ignore") for file in sorted(folder.glob("*.go")))
        packages.update({word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)})
    return [word for word, count in packages.items() if count >= 8]


def main(goroot: Path) -> None:
    sources = [(0.3, top_n_list("en", 20_000)), (0.2, programmers_words(goroot))]
    sources += [(0.5 / len(OTHER_LANGUAGES), top_n_list(language, 20_000)) for language in OTHER_LANGUAGES]
    mixed = Counter()
    for weight, words in sources:
        for pair, share in shares(words).items():
            mixed[pair] += weight * share
    for first in SYMBOLS:
        total = sum(mixed[first, second] for second in SYMBOLS)
        bits = (-math.log2(mixed[first, second] / total + 2**-13) for second in SYMBOLS)
        print(" ".join(f"{round(4 * value):2}" for value in bits))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

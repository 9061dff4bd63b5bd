"""The words that arguments and results may be. A Rust test holds each list to the library's."""

from typing import Literal, TypeAlias

Traceable: TypeAlias = Literal[
    "backtrack", "forward-checking", "mrv", "propagate", "ac3", "propagate-hidden", "dlx"
]
Strategy: TypeAlias = Traceable | Literal["auto", "simd", "sat"]
Status: TypeAlias = Literal["unique", "solved", "multiple", "unsolvable", "invalid", "gave-up"]
Mark: TypeAlias = Literal[
    "correct", "changed-given", "clash", "incomplete", "unreadable", "different"
]
Sameness: TypeAlias = Literal["exact", "puzzle", "solution"]
Symmetry: TypeAlias = Literal[
    "none", "half-turn", "quarter-turn", "mirror", "flip", "diagonal", "anti-diagonal"
]
Level: TypeAlias = Literal["easy", "medium", "hard", "diabolical"]
Technique: TypeAlias = Literal[
    "last-value",
    "hidden-single",
    "naked-single",
    "no-partner",
    "cage-sum",
    "rule-of-45",
    "cage-combination",
    "direct-pointing",
    "pointing",
    "direct-claiming",
    "claiming",
    "naked-pair",
    "direct-hidden-pair",
    "hidden-pair",
    "naked-triple",
    "direct-hidden-triple",
    "hidden-triple",
    "innies-and-outies",
    "x-wing",
    "naked-quad",
    "hidden-quad",
    "swordfish",
    "remote-pair",
    "skyscraper",
    "two-string-kite",
    "xy-wing",
    "turbot-fish",
    "empty-rectangle",
    "xyz-wing",
    "w-wing",
    "unique-rectangle",
    "bug",
    "hidden-rectangle",
    "avoidable-rectangle",
    "jellyfish",
    "unique-loop",
    "finned-x-wing",
    "sashimi-x-wing",
    "simple-colouring",
    "finned-swordfish",
    "sashimi-swordfish",
    "finned-jellyfish",
    "sashimi-jellyfish",
    "multi-colouring",
    "x-cycle",
    "x-chain",
    "forcing-x-chain",
    "y-cycle",
    "xy-chain",
    "sue-de-coq",
    "aligned-pair-exclusion",
    "als-xz",
    "continuous-loop",
    "aic",
    "forcing-chain",
    "grouped-x-chain",
    "franken-fish",
    "grouped-loop",
    "grouped-aic",
    "aligned-triple-exclusion",
    "als-xy-wing",
    "als-chain",
    "als-aic",
    "nishio",
    "cell-forcing-chain",
    "region-forcing-chain",
    "dynamic-forcing-chain",
    "dynamic-plus",
    "nested-forcing-chain",
    "contradiction",
]

"""Simulated studies: the example, and the DEAP paper's experiments with their comparators."""

ALPHA = 0.05
"""The level at which a test counts as positive."""

RECONSTRUCTIONS = {
    "inhibitory_string": ["A -| B -| C -| D -| E"],
    "catalytic_string": ["A -> B -> C -> D -> E"],
    "branched_tree": ["A -> B -| C -> D", "A -> E -> F", "B -> G", "E -| H", "C -> I"],
    "short_alternate_route": ["A -> B -| C -> D", "A -> E -> F -> G -> D"],
    "long_alternate_route": [
        "A -> B -> C -> D",
        "A -> E -> F -> G -> H -> I -> J -> K -> L -> M -> N -> D",
    ],
}
"""Stand-ins for the graphs of the DEAP paper's Figure 3. The first chain of each one changes."""

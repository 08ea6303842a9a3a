"""DEAP in the report, and how to read its figures."""

CAPTIONS = {
    "deap_ranking": (
        "The top pathways with their q-values, and the p-values of all. The rank score says how far"
        " a pathway stands out from the others, so a top pathway need not be significant. A peak of"
        " p-values on the left means that more pathways changed than chance explains."
    ),
    "deap_graph": (
        "The pathway, with its best path in purple and numbered. A box is a node of one or more"
        " genes, coloured by the sum of their effects. It names the most changed, counts the rest"
        " (+3), and shows each one's effect in a strip along its foot."
    ),
    "deap_evidence": (
        "What the score rests on. Left: each node's share; one long bar means that one node carries"
        " the path. Middle: how often the node stays on the best path when the samples are"
        " bootstrapped. Right: the observed score among scores of data rotated at random."
    ),
}

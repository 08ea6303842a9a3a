"""DEAP in the report, and how to read its figures."""

CAPTIONS = {
    "deap_ranking": (
        "The top pathways with their activity, and the p-values of all. A top pathway need not be"
        " significant. A peak of p-values on the left, above the dashed line, means that more"
        " pathways changed than chance explains."
    ),
    "deap_graph": (
        "The pathway, with its best path in purple and numbered. A box holds one or more genes, and"
        " is coloured by the sum of their effects. “+3” stands for three more genes, beside the"
        " most changed one; a strip along the box's foot shows each gene's own effect."
    ),
    "deap_evidence": (
        "What the best path's score rests on. Left: each node's share; one long bar means that one"
        " node carries the path. With samples, also how often each node stays on the best path when"
        " they are bootstrapped, and the score among those of data rotated at random."
    ),
}

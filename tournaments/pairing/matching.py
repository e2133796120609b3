"""The cheapest way to put everyone in pairs."""

from collections.abc import Sequence

Pair = tuple[int, int]


def cheapest_pairs(size: int, edges: Sequence[tuple[int, int, int]]) -> list[Pair]:
    """Pair as many of 0..size-1 as the (one, other, cost) edges allow, at the least total cost."""
    # rustworkx brings numpy with it, and most processes never need either.
    import rustworkx

    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in edges])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)

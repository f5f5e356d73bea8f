"""A positional game as a quantified Boolean formula, which is true if Maker or Red wins.

It follows the idea of Mayer-Eichberger and Saffidine: the opponent names an element in binary, and one that is
taken is a pass. Red may stop play, which she does once she has a set.
"""

import itertools


def encode(elements: int, sets: list[list[int]], *, she_starts: bool, strong: bool) -> str:
    """The unbiased game, in the QDIMACS format."""
    counter = itertools.count(1)
    blocks: list[tuple[str, list[int]]] = []

    def new(quantifier: str, count: int) -> list[int]:
        variables = list(itertools.islice(counter, count))
        if not blocks or blocks[-1][0] != quantifier:
            blocks.append((quantifier, []))
        blocks[-1][1].extend(variables)
        return variables

    (true,) = new("e", 1)
    clauses, running = [[true]], true
    hers = his = [-true] * elements
    for ply in range(elements):
        earlier = running
        if strong:
            (running,) = new("e", 1)
            clauses.append([-running, earlier])
        if (ply % 2 == 0) == she_starts:
            # `ladder[v]` says that her claim is among the first v + 1 elements.
            claims, ladder, owned = (new("e", elements) for _ in range(3))
            for v, claim in enumerate(claims):
                clauses += [[-claim, running], [-claim, -his[v]], [-claim, ladder[v]]]
                clauses += [[-owned[v], hers[v], claim], [-hers[v], owned[v]], [-claim, owned[v]]]
                if v:
                    clauses += [[-ladder[v - 1], ladder[v]], [-ladder[v - 1], -claim]]
            hers = owned
        else:
            bits = new("a", (elements - 1).bit_length())
            owned = new("e", elements)
            for v in range(elements):
                is_other = [-bit if v >> place & 1 else bit for place, bit in enumerate(bits)]
                clauses += [[-his[v], owned[v]], [-running, hers[v], *is_other, owned[v]]]
            his = owned
    wins = new("e", len(sets))
    clauses += [wins, *([-win, hers[v]] for win, members in zip(wins, sets) for v in members)]
    if strong:
        clauses += [[-his[v] for v in members] for members in sets]
    lines = [[quantifier, *variables] for quantifier, variables in blocks] + clauses
    return f"p cnf {wins[-1]} {len(clauses)}\n" + "".join(f"{' '.join(map(str, line))} 0\n" for line in lines)

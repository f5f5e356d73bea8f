"""Strategies written in Python."""

import itertools
import traceback

import networkx as nx
import pytest

import posgame

PAIRS = [{"a1", "a2", "x"}, {"b1", "b2", "x"}, {"c1", "c2", "a1"}]


def first_free(view):
    return view.free[0]


def pairing(view):
    """Breaker answers a cell with its mate."""
    mates = [cell[0] + "21"[int(cell[1]) - 1] for cell in view.theirs if cell != "x"]
    return next(filter(view.is_free, mates), view.free[0])


class Diarist:
    """It plays from its own notes, and checks them against the position."""

    def __init__(self):
        self.notes = []

    def claim(self, view):
        assert self.notes == view.mine
        self.notes.append(pairing(view))
        return self.notes[-1]


def test_a_view_shows_the_position_in_the_boards_labels():
    board = nx.grid_2d_graph(3, 3)

    def look(view):
        taken = set(map(frozenset, view.mine + view.theirs))
        assert set(map(frozenset, view.free)) == set(map(frozenset, board.edges)) - taken
        assert (view.side, view.bias, view.left) == ("maker", [3, 1], 3 - len(view.mine) % 3)
        for v in view.vertices:
            assert set(view.neighbours(v)) == set(board[v])
            assert view.my_degree(v) == sum(v in edge for edge in view.mine)
            assert view.their_degree(v) == sum(v in edge for edge in view.theirs)
        assert view.target == [("p", "q"), ("q", "r"), ("r", "s"), ("s", "t")]
        assert not view.is_free(((0, 0), (2, 2))) and not view.is_free(None)
        return view.free[0][::-1]

    result = posgame.play(board=board, goal=nx.path_graph("pqrst"), bias="3:1", maker=look)
    assert result.strategy == "look" and result.moves >= 2


@pytest.mark.parametrize("strategy", [pairing, Diarist, Diarist()])
def test_a_sound_strategy_holds_whatever_it_remembers(strategy):
    assert posgame.verify(PAIRS, breaker=strategy, first="maker").holds


def test_a_refutation_is_a_line_that_the_strategy_really_plays():
    game = {"board": nx.complete_graph("abcde"), "goal": "connected"}
    result = posgame.verify(**game, maker=first_free)
    line = result.fault["claims"]
    script = iter(line[::2])
    replay = posgame.play(**game, maker=first_free, breaker=lambda view: next(script))
    assert (result.holds, replay.winner, replay.claims) == (False, "breaker", line)


def test_a_positional_strategy_is_merged():
    class Positional:
        positional = True
        claim = staticmethod(lambda view: view.random.choice(view.free))

    game = {"board": "complete:5", "goal": "clique:5", "first": "maker", "bias": "2:1"}
    assert posgame.verify(**game, breaker=Positional).merged_by == "position"


def test_memory_that_cannot_be_taken_back_is_refused():
    class Fickle:
        calls = itertools.count()

        def claim(self, view):
            return view.free[next(Fickle.calls) % len(view.free)]

    with pytest.raises(posgame.InputError, match="chose differently"):
        posgame.verify(board="complete:6", goal="clique:4", breaker=Fickle)


@pytest.mark.parametrize("run", [posgame.play, posgame.verify, lambda **game: posgame.sweep("play", **game)])
def test_an_exception_comes_through_with_its_traceback(run):
    def divide(view):
        return view.free[0 // (2 - len(view.mine))]

    with pytest.raises(ZeroDivisionError) as caught:
        run(board="complete:6", goal="connected", maker=divide)
    assert traceback.extract_tb(caught.tb)[-1].name == "divide"


@pytest.mark.parametrize("claim", [None, (0, 0), (0, 99), (-1, 2), "ab", 3, (0, 1)])
def test_an_illegal_claim_is_quoted(claim):
    game = {"board": "complete:6", "goal": "connected", "first": "maker", "maker": lambda view: claim}
    with pytest.raises(posgame.PlayerError, match="which is not a free edge"):
        posgame.play(**game)
    assert repr(claim) in posgame.verify(**game).fault["detail"]


def test_a_witness_is_checked():
    class Boaster:
        claim = staticmethod(first_free)

        def witness(self, view):
            return view.theirs

    with pytest.raises(posgame.PlayerError, match="false witness"):
        posgame.play(board="complete:9", goal="copy:path:3", maker=Boaster, breaker="random")


def test_waiter_offers_and_client_picks():
    offers = []

    def waiter(view):
        offers.append(view.free[: view.left])
        return offers[-1]

    game = {"board": nx.complete_graph("abcde"), "goal": "connected", "rules": "waiter-client"}
    result = posgame.play(**game, waiter=waiter, client=lambda view, offer: offer[-1])
    assert result.claims[:3] == [*offers[0][::-1], offers[1][-1]]


def test_an_edge_is_found_by_its_ends_in_either_order():
    def either_way(view):
        for u, v in nx.complete_graph(5).edges:
            places = [
                [edge in edges for edges in (view.free, view.mine, view.theirs)] for edge in ((u, v), (v, u))
            ]
            assert places[0] == places[1] and sum(places[0]) == 1 and places[0][0] == view.is_free((u, v))
        assert [view.my_degree(v) for v in range(5)] == [
            sum(v in edge for edge in view.mine) for v in range(5)
        ]
        return view.free[-1]

    assert posgame.verify(board="complete:5", goal="clique:4", breaker=either_way).holds

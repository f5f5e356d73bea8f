"""Solves a game with OpenSpiel, and prints whether the first player wins and the CPU time of the search.

usage: spiel.py alpha-beta|mcts GAME
"""

import json
import sys
import time

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

method, game = sys.argv[1], pyspiel.load_game(sys.argv[2])
start = time.thread_time()
if method == "alpha-beta":
    value, _ = alpha_beta_search(game, maximum_depth=game.max_game_length())
else:
    solver = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 2**31 - 1, 4000, True, 0, False)
    value = solver.mcts_search(game.new_initial_state()).outcome[0]
print(json.dumps({"wins": value > 0, "seconds": time.thread_time() - start}))

qiguan_library(qiguan_bots
  SOURCES bots.cpp players.cpp search/deepen.cpp
          gomoku/expert/fours.cpp gomoku/expert/grid.cpp gomoku/expert/model.cpp gomoku/expert/patterns.cpp
          gomoku/expert/policy.cpp gomoku/expert/search.cpp gomoku/expert/tree.cpp gomoku/game_tree.cpp
          gomoku/field.cpp gomoku/opening.cpp gomoku/search.cpp gomoku/shapes.cpp gomoku/threat_search.cpp
          gomoku/tree.cpp jieqi/node.cpp jieqi/search.cpp jieqi/tree.cpp
          xiangqi/book.cpp xiangqi/endings.cpp xiangqi/evaluate.cpp xiangqi/exchange.cpp xiangqi/move_order.cpp
          xiangqi/network.cpp xiangqi/network_weights.cpp xiangqi/path.cpp xiangqi/point_set.cpp
          xiangqi/quiescence.cpp xiangqi/search.cpp xiangqi/selectivity.cpp xiangqi/tree.cpp
  HIDES qiguan_catalog qiguan_xiangqi qiguan_jieqi qiguan_gomoku)

qiguan_library(qiguan_bots
  SOURCES bots.cpp players.cpp search/deepen.cpp
          gomoku/field.cpp gomoku/opening.cpp gomoku/search.cpp gomoku/shapes.cpp gomoku/threat_search.cpp
          gomoku/tree.cpp jieqi/node.cpp jieqi/search.cpp jieqi/tree.cpp
          xiangqi/evaluate.cpp xiangqi/exchange.cpp xiangqi/move_order.cpp xiangqi/path.cpp xiangqi/point_set.cpp
          xiangqi/search.cpp xiangqi/tree.cpp
  HIDES qiguan_catalog qiguan_xiangqi qiguan_jieqi qiguan_gomoku)

qiguan_test(bots_test
  SOURCES bots_test.cpp gomoku_expert_test.cpp gomoku_test.cpp jieqi_test.cpp
          xiangqi_knowledge_test.cpp xiangqi_test.cpp
  USES qiguan_bots qiguan_catalog qiguan_gomoku qiguan_xiangqi nlohmann_json::nlohmann_json)

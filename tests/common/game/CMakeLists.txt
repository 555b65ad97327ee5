qiguan_test(game_test SOURCES catalog_test.cpp outcome_test.cpp USES qiguan_catalog nlohmann_json::nlohmann_json)

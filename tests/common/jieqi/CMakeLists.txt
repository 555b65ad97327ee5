qiguan_test(jieqi_test
  SOURCES chance_test.cpp rules_test.cpp
  USES qiguan_jieqi nlohmann_json::nlohmann_json)

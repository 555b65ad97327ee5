find_package(nlohmann_json 3 REQUIRED)

add_subdirectory(game)
add_subdirectory(xiangqi)
add_subdirectory(jieqi)
add_subdirectory(gomoku)
add_subdirectory(text)
add_subdirectory(records)
add_subdirectory(bots)

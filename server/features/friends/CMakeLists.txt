qiguan_library(qiguan_friends
  SOURCES follow_table.cpp friends.cpp routes.cpp
  USES qiguan_lobby
  HIDES qiguan_text)

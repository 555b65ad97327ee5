qiguan_library(qiguan_lobby
  SOURCES feed.cpp feed_lists.cpp invites.cpp matches.cpp matchmaker.cpp module.cpp online_list.cpp quick_join.cpp
          routes.cpp seekers.cpp
  USES qiguan_play
  HIDES qiguan_ratings)

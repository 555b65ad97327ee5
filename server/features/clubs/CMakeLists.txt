qiguan_library(qiguan_clubs
  SOURCES club_routes.cpp club_table.cpp clubs.cpp list_routes.cpp membership.cpp pupil_names.cpp pupil_routes.cpp
          pupils.cpp results.cpp
  USES qiguan_moderation qiguan_ratings)

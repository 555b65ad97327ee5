qiguan_test(tournament_test SOURCES round_robin_test.cpp standings_test.cpp swiss_test.cpp teams_test.cpp
            USES qiguan_tournament)

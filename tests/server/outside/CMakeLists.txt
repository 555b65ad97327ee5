qiguan_test(outside_test SOURCES mail_test.cpp qq_test.cpp USES qiguan_outside PkgConfig::curl)

qiguan_test(integrations_test SOURCES mail_test.cpp qq_test.cpp USES qiguan_integrations PkgConfig::curl)

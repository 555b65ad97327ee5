qiguan_library(qiguan_moderation SOURCES moderation.cpp reports.cpp USES qiguan_accounts qiguan_chat qiguan_lobby)

qiguan_library(qiguan_chat SOURCES chat.cpp USES qiguan_rooms)

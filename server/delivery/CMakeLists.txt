qiguan_library(qiguan_delivery
  SOURCES fanout_queue.cpp online.cpp presence.cpp user_notifier.cpp watchers.cpp
  USES qiguan_cluster qiguan_net)

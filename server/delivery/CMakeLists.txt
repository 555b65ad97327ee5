qiguan_library(qiguan_delivery
  SOURCES channels.cpp fanout_queue.cpp fanout_scheduler.cpp online.cpp presence.cpp user_notifier.cpp watchers.cpp
  USES qiguan_cluster qiguan_net)

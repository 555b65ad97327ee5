qiguan_library(qiguan_net
  SOURCES client_address.cpp http_session.cpp lan_addresses.cpp listener.cpp outbox.cpp websocket.cpp
  USES qiguan_base)

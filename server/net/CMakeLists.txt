qiguan_library(qiguan_net
  SOURCES client_address.cpp gate.cpp http_headers.cpp http_session.cpp lan_addresses.cpp listener.cpp origin.cpp
          outbox.cpp redactions.cpp websocket.cpp
  USES qiguan_base
  HIDES qiguan_text)

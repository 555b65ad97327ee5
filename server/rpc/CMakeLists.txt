qiguan_library(qiguan_rpc
  SOURCES caller.cpp chat_rate_limiter.cpp client_files.cpp fields.cpp game_fields.cpp json_writer.cpp
          page_coalescer.cpp registry.cpp request_json.cpp router.cpp session.cpp shapes.cpp text_fields.cpp website.cpp
  USES qiguan_delivery
  HIDES qiguan_text qiguan_web_client Boost::url)

find_package(ICU REQUIRED COMPONENTS i18n uc)

qiguan_library(qiguan_base
  SOURCES asio.cpp async_mutex.cpp clock.cpp delay.cpp metrics.cpp random.cpp refusal.cpp stall_watch.cpp system_clock.cpp
          task.cpp time_zone.cpp unicode.cpp worker.cpp
  USES Boost::headers spdlog::spdlog Threads::Threads
  HIDES PkgConfig::sodium PkgConfig::utf8proc ICU::i18n ICU::uc)
target_compile_definitions(qiguan_base PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED)
# Asio would hand an idle connection's read whatever larger block was freed last.
target_compile_definitions(qiguan_base PUBLIC BOOST_ASIO_DISABLE_SMALL_BLOCK_RECYCLING
                           BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING)
# g++ warns wrongly of its own coroutine frames: that they hold lambdas, and how Asio frees them.
target_compile_options(qiguan_base PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage -Wno-mismatched-new-delete>)

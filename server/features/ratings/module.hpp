#pragma once

#include "server/delivery/services.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::ratings {

// Results, ratings and ranks, and the profiles that show them.
class Module {
 public:
  Module(store::Database& database, archive::Archiver& archiver, delivery::Services& delivery)
      : database_(database), archiver_(archiver), delivery_(delivery) {}

  void install(Registry& registry);

 private:
  void install_routes(Registry& registry);

  store::Database& database_;
  archive::Archiver& archiver_;
  delivery::Services& delivery_;
};

}  // namespace qiguan::ratings

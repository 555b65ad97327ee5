#pragma once

#include "server/delivery/services.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::ratings {

// Results, ratings and ranks, and the profiles that show them.
class Module {
 public:
  Module(const Clock& clock, store::Database& database, cluster::Membership& membership,
         archive::Archiver& archiver, delivery::Services& delivery, const rpc::Options& site)
      : clock_(clock),
        database_(database),
        membership_(membership),
        archiver_(archiver),
        delivery_(delivery),
        site_(site) {}

  void install(Registry& registry);

 private:
  void install_routes(Registry& registry);
  Task<> keep_ranking();

  const Clock& clock_;
  store::Database& database_;
  cluster::Membership& membership_;
  archive::Archiver& archiver_;
  delivery::Services& delivery_;
  const rpc::Options& site_;
};

}  // namespace qiguan::ratings

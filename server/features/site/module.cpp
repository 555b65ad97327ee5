#include "server/features/site/module.hpp"

#include "server/features/site/branding.hpp"

namespace qiguan::site {
namespace {

Task<net::HttpResponse> embedded_page(const rpc::ClientFiles& client, net::HttpRequest request) {
  co_return client.has_screen(request.path) ? client.embeddable_page(request) : client.page(request, 404);
}

}  // namespace

Module::Module(const Clock& clock, store::LiveStore& live, store::Database& database,
               const rooms::Rooms& rooms, const delivery::Watchers& watchers, rpc::ClientFiles& client,
               accounts::Module& accounts, const moderation::AuditLog& audit, StorageReport storage,
               const accounts::Options& account_options, const Options& options)
    : clock_(clock),
      live_(live),
      database_(database),
      rooms_(rooms),
      watchers_(watchers),
      client_(client),
      accounts_(accounts),
      audit_(audit),
      storage_(std::move(storage)),
      account_options_(account_options),
      identity_(options.identity),
      first_admin_code_(options.first_admin_code) {
  brand_client(identity_, client);
}

void Module::install(Registry& registry) {
  install_routes(registry);
  install_admin_routes(registry);
  install_probes(registry);
  registry.page({"/embed/", rpc::PageCost::file}, std::bind_front(embedded_page, std::cref(client_)));
}

}  // namespace qiguan::site

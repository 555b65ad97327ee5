#include "server/features/replays/download.hpp"
#include "server/features/replays/link_preview.hpp"
#include "server/features/replays/module.hpp"
#include "server/features/replays/shapes.hpp"

namespace qiguan::replays {
namespace {

constexpr std::string_view kSharePath = "/s/";
constexpr std::string_view kSharedApiPath = "/api/shared/";
constexpr std::string_view kDownloadSuffix = "/download";

Task<net::HttpResponse> share_page(Replays& replays, const rpc::ClientFiles& client,
                                   net::HttpRequest request) {
  try {
    const archive::BattleRecord battle = co_await replays.get_shared(request.path.substr(kSharePath.size()));
    co_return client.page_with_head(link_preview(battle.head, client.site_title()));
  } catch (const std::exception&) {
    co_return client.page(request, rpc::status_of(rpc::refusal_for(std::current_exception())));
  }
}

Task<net::HttpResponse> shared_replay(Replays& replays, net::HttpRequest request) {
  std::string code = request.path.substr(kSharedApiPath.size());
  const bool download = code.ends_with(kDownloadSuffix);
  if (download) code.resize(code.size() - kDownloadSuffix.size());
  const archive::BattleRecord battle = co_await replays.get_shared(std::move(code));
  if (!download) {
    JsonWriter out;
    co_return rpc::json_response(200, out.field("replay", [&] { write_replay(out, battle); }));
  }
  const std::optional<std::string> format = rpc::query_parameter(request, "format");
  const Download file = download_of(battle, format ? std::optional(format_named(*format)) : std::nullopt);
  net::HttpResponse response{200, file.media_type, file.bytes()};
  response.headers.emplace_back("Content-Disposition", "attachment; filename=\"" + file.filename + '"');
  co_return response;
}

}  // namespace

void Module::install_pages(Registry& registry) {
  registry.page({std::string(kSharePath)},
                std::bind_front(share_page, std::ref(replays), std::cref(client_)));
  registry.page({std::string(kSharedApiPath)}, std::bind_front(shared_replay, std::ref(replays)));
}

}  // namespace qiguan::replays

#include "server/rooms/origin.hpp"

#include <algorithm>
#include <array>

namespace qiguan::rooms {
namespace {

constexpr std::array<std::string_view, 4> kOriginNames{"casual", "match", "arranged", "tournament"};

}  // namespace

std::string_view name_of(Origin origin) {
  return kOriginNames.at(static_cast<std::size_t>(origin));
}

std::optional<Origin> origin_named(std::string_view name) {
  const auto* found = std::ranges::find(kOriginNames, name);
  if (found == kOriginNames.end()) return std::nullopt;
  return static_cast<Origin>(found - kOriginNames.begin());
}

Conduct conduct_of(Origin origin) {
  const bool host_chooses_opponent = origin == Origin::casual;
  return {.kick = host_chooses_opponent, .add_bot = host_chooses_opponent};
}

}  // namespace qiguan::rooms

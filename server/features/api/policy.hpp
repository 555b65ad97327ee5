#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "server/rpc/caller.hpp"

// What programs may do with each type of request: how it can travel, and which API tokens can send it.

namespace qiguan::api {

// Each allows all that those before it do.
enum class Transport : std::uint8_t { websocket, post, public_get };

// Each is the bit of that number in a token, so none may move.
enum class Scope : std::uint8_t { read, play, library, organise, admin };
inline constexpr auto kScopeNames =
    std::to_array<std::string_view>({"read", "play", "library", "organise", "admin"});

constexpr rpc::Scopes bit_of(Scope scope) {
  return 1U << static_cast<unsigned>(scope);
}

struct Policy {
  Transport transport = Transport::post;
  std::optional<Scope> scope;  // none if no API token may send it
};

Policy policy_of(std::string_view type);
// Throws Refusal. Every token may read.
void require_scope(rpc::Scopes granted, std::string_view type);

}  // namespace qiguan::api

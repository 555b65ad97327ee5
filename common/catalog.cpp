#include "common/catalog.hpp"

#include <array>

#include "common/gomoku/kind.hpp"
#include "common/jieqi/kind.hpp"
#include "common/xiangqi/kind.hpp"

namespace qiguan::game {

std::span<const Kind> kinds() {
  static const std::array all = {xiangqi::game_kind(), gomoku::game_kind(), jieqi::game_kind()};
  return all;
}

const Kind* kind_named(std::string_view name) {
  for (const Kind& kind : kinds()) {
    if (kind.name == name) return &kind;
  }
  return nullptr;
}

}  // namespace qiguan::game

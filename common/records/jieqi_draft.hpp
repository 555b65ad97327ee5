#pragma once

#include <string_view>
#include <unordered_map>

#include "common/jieqi/position.hpp"
#include "common/records/draft.hpp"

namespace qiguan::records {

// Whether a word is a move of jieqi as files spell it, in any letter case and perhaps with a dash: `A3-A4R`.
bool spells_jieqi_move(std::string_view word);

// Checks that each move is legal and that its letters are possible. Repetition and draws are not judged.
class JieqiDraft final : public Draft {
 public:
  explicit JieqiDraft(const TextStream* stream);

  void set_start(std::string_view position) override;
  NodeId play(NodeId parent, std::string_view move) override;

 private:
  std::string_view mover_after(NodeId node) const override;
  void complete() override {}

  jieqi::Position position_after(NodeId node) const;

  // At the root and every few plies, so that any position is a few moves away.
  std::unordered_map<NodeId, jieqi::Position> checkpoints_;
};

}  // namespace qiguan::records

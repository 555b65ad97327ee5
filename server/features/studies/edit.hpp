#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/features/studies/study.hpp"
#include "server/store/sql.hpp"

namespace qiguan::studies {

// One user's change of a study, within a transaction. The study's row is locked first, so the edits of all
// nodes take turns, and each builds on the last. Call one method, and then finish(). All throw Refusal.
class Edit {
 public:
  Edit(store::Sql& sql, const std::string& study_id, const std::string& user_id);

  // Gives the moves' ids, which are the old ones for those that are there already. The followers' position
  // goes along with the leader's moves, and with anyone's that start from it.
  std::vector<NodeId> play(NodeId parent, const std::vector<std::string>& moves);
  void comment(NodeId node_id, const std::string& text);
  void draw(NodeId node_id, const std::vector<std::string>& shapes);
  // Makes the way to it the main line.
  void promote(NodeId node_id);
  // With all that follows it. Refused if that is more than the user has seen.
  void cut(NodeId node_id, std::optional<std::int64_t> moves_seen);
  void show(NodeId node_id);
  void grant(const std::string& user_id, Role role);
  void rename(const std::string& title);
  void close();

  struct Outcome {
    Head head;
    Change change;
  };
  // Nothing if all is as it was.
  std::optional<Outcome> finish(Ms now_ms);

 private:
  void require(Role least) const;
  void go_to(NodeId node_id);
  void replace_notes(const Node& before, Node after, Change::Kind kind);

  store::Sql& sql_;
  Head head_;
  Role role_;
  std::optional<Change> change_;
};

}  // namespace qiguan::studies

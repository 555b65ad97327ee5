#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/record.hpp"
#include "server/base/refusal.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/features/library/pages.hpp"

namespace qiguan::studies {

using library::Node;
using records::NodeId;

// Each may do what those before it may. A follower chats, a mover also plays and draws, and an editor also
// writes comments and rearranges the tree. The leader is the study's owner. The numbers are stored.
enum class Role : std::uint8_t { muted = 0, follower = 1, mover = 2, editor = 3, leader = 4 };

inline constexpr std::array<std::string_view, 5> kRoleNames{"muted", "follower", "mover", "editor", "leader"};

constexpr std::string_view name_of(Role role) {
  return kRoleNames.at(static_cast<std::size_t>(role));
}

// A study without its tree.
struct Head {
  std::string id;  // unguessable: whoever knows it may follow
  std::string owner_id;
  std::string game;
  std::string rule;
  std::string title;
  std::int64_t version = 0;              // rises by one with each change
  NodeId position = records::kRoot;      // that followers are shown
  NodeId last_node_id = records::kRoot;  // no id is given twice
  std::int64_t moves = 0;
  std::int64_t bytes = 0;  // about, as it is sent
  Ms changed_at = 0;
};

struct Member {
  User user;
  Role role = Role::follower;
};

struct Study {
  Head head;
  std::vector<records::Tag> tags;
  std::vector<Node> nodes;      // depth first, the main line before any variation
  std::vector<Member> members;  // the leader, then all others who are not plain followers
};

// What an edit did. Applying it twice does no harm.
struct Change {
  enum class Kind : std::uint8_t { position, moves, comment, marks, promoted, deleted, role, title, closed };

  Kind kind = Kind::position;
  std::vector<Node> nodes;  // that were added
  Node node;                // that was commented on, drawn on, promoted or deleted
  Member member;
};

inline Refusal no_such_study() {
  return {Code::not_found, "There is no such study."};
}

inline std::string channel_of(const std::string& study_id) {
  return "study:" + study_id;
}

}  // namespace qiguan::studies

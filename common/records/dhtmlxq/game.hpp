#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "common/records/text_stream.hpp"
#include "common/records/xiangqi_draft.hpp"

namespace qiguan::records {

// The fields of one DhtmlXQ game. They come in any order, so they are collected before anything is played.
class DhtmlxqGame {
 public:
  explicit DhtmlxqGame(const TextStream& stream) : draft_(&stream) {}

  Draft& draft() { return draft_; }
  bool has_fields() const { return has_fields_; }
  bool has_moves() const { return branches_.contains(0); }

  // Whether a field, named in lower case, begins another game where there are no wrappers.
  bool ends_at(std::string_view name) const;
  void add(std::string_view name, std::string_view value, std::size_t line);
  // Throws BrokenGame.
  Record finish();

 private:
  struct Branch {
    std::size_t parent = 0;
    std::size_t ply = 1;
    std::string digits;
    std::size_t line = 0;
  };

  void add_branch(std::size_t number, const Branch& branch);
  void add_tag(std::string_view name, const std::string& key, const std::string& value);
  void set_start();
  void play_branches();
  NodeId play_branch(NodeId node, const Branch& branch);
  void place_comments();

  XiangqiDraft draft_;
  bool has_fields_ = false;
  std::string binit_;
  std::string fen_;
  std::map<std::size_t, Branch> branches_;
  std::map<std::size_t, NodeId> ends_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> comments_;  // by branch and ply
};

}  // namespace qiguan::records

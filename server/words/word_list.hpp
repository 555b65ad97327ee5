#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"
#include "server/base/worker.hpp"

namespace qiguan::words {

class Filter;

// The sensitive words in force. The file is looked at every second and read anew, off the loop, when it has
// changed; while it is missing or bad, the words from before stay.
class WordList {
 public:
  // An empty name means the built-in list. Throws std::runtime_error if the file can't be used.
  WordList(Loop& loop, Clock& clock, std::string file_or_empty);

  // For chat: each character of a listed word becomes `*`, and what separates them stays.
  std::string mask(std::string_view text) const;
  // For names.
  bool finds_any(std::string_view text) const;
  // As the words are now, for use on another thread.
  std::shared_ptr<const Filter> filter() const { return filter_; }

 private:
  void look_at_file();
  std::shared_ptr<const Filter> read_if_changed();

  const std::string file_;
  std::string version_read_;  // only the worker touches it once the list is built
  std::shared_ptr<const Filter> filter_;
  Alarm next_look_;
  Worker worker_;
};

}  // namespace qiguan::words

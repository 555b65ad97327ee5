#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace qiguan::net {

// Secrets that a connection must not be sent, each with a stand-in of the same length, so that frames which
// were built for everyone keep their headers.
class Redactions {
 public:
  static constexpr std::size_t kMaxSecrets = 64;

  // False if there is no room for another. None gives way, as a frame with it may be on its way.
  bool add(const std::string& secret, const std::string& stand_in);
  void remove(const std::string& secret);
  bool empty() const { return entries_.empty(); }
  // The same frame if it holds no secret.
  std::shared_ptr<const std::string> apply(std::shared_ptr<const std::string> frame) const;

 private:
  struct Entry {
    std::string secret;
    std::string stand_in;
  };
  std::vector<Entry> entries_;
};

}  // namespace qiguan::net

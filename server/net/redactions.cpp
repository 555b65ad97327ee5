#include "server/net/redactions.hpp"

#include <algorithm>
#include <stdexcept>

#include <boost/algorithm/string/replace.hpp>

namespace qiguan::net {

bool Redactions::add(const std::string& secret, const std::string& stand_in) {
  if (secret.size() != stand_in.size())
    throw std::invalid_argument("a stand-in must be as long as its secret");
  if (std::ranges::count(entries_, secret, &Entry::secret) > 0) return true;
  if (entries_.size() == kMaxSecrets) return false;
  entries_.push_back({secret, stand_in});
  return true;
}

void Redactions::remove(const std::string& secret) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.secret == secret; });
}

std::shared_ptr<const std::string> Redactions::apply(std::shared_ptr<const std::string> frame) const {
  for (const Entry& entry : entries_) {
    if (frame->find(entry.secret) == std::string::npos) continue;
    frame =
        std::make_shared<const std::string>(boost::replace_all_copy(*frame, entry.secret, entry.stand_in));
  }
  return frame;
}

}  // namespace qiguan::net

#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"

namespace qiguan::library {

// Nothing if the text is not padded, standard base64.
std::optional<std::string> bytes_of_base64(std::string_view text);

// The operator's limits on one upload.
struct UploadSizes {
  std::size_t largest = 0;
  std::size_t chunk = 0;
};

// Files on their way in, one a user. They share the memory that `most_at_once` of the largest would take,
// and one that is not arriving yields its part. Methods throw Refusal.
class Uploads {
 public:
  Uploads(Clock& clock, std::size_t most_at_once) : clock_(clock), most_at_once_(most_at_once) {}

  // Gives the upload's id, and drops the user's unfinished one.
  std::string begin(const std::string& user_id, std::size_t size, UploadSizes sizes);
  // Gives how many bytes have now arrived.
  std::size_t append(const std::string& user_id, const std::string& id, std::size_t offset,
                     std::string_view bytes);
  // Ends a complete upload. It counts towards the limit until the bytes are let go.
  std::shared_ptr<const std::string> take(const std::string& user_id, const std::string& id);

 private:
  struct Upload {
    Upload(Clock& clock, std::function<void()> expire) : expiry(clock, std::move(expire)) {}
    std::string id;
    std::size_t size = 0;
    std::size_t chunk_bytes = 0;
    Ms deadline = 0;
    Ms stalls_at = 0;  // a new one has yet to show that it arrives
    std::shared_ptr<std::string> bytes;
    Alarm expiry;
  };

  // Room that is taken until the bytes are let go.
  struct Claim {
    std::weak_ptr<const std::string> bytes;
    std::size_t size = 0;
  };

  void make_room(std::size_t size, std::size_t largest);
  Upload& find(const std::string& user_id, const std::string& id);

  Clock& clock_;
  std::size_t most_at_once_;
  std::map<std::string, Upload> by_user_;
  std::vector<Claim> claims_;  // of every upload, taken or not
};

}  // namespace qiguan::library

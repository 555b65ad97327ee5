#include "server/features/library/uploads.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <sodium.h>

#include "server/base/random.hpp"
#include "server/base/refusal.hpp"
#include "server/features/library/limits.hpp"

namespace qiguan::library {

std::optional<std::string> bytes_of_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), "\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string Uploads::begin(const std::string& user_id, std::size_t size, UploadSizes sizes) {
  by_user_.erase(user_id);
  make_room(size, sizes.largest);
  Upload& upload =
      by_user_.try_emplace(user_id, clock_, [this, user_id] { by_user_.erase(user_id); }).first->second;
  upload.id = new_id(clock_.now_ms());
  upload.size = size;
  upload.chunk_bytes = sizes.chunk;
  upload.deadline = clock_.now_ms() + kUploadTotalMs;
  upload.bytes = std::make_shared<std::string>();
  upload.bytes->reserve(size);
  upload.expiry.set_in(kUploadIdleMs);
  claims_.push_back({upload.bytes, size});
  return upload.id;
}

// Small files have room of their own, so that large ones never keep a single game out.
void Uploads::make_room(std::size_t size, std::size_t largest) {
  constexpr std::size_t kSmallFilesToALarge = 4;
  const bool is_small = size <= kSmallUploadBytes;
  const auto competes = [&](std::size_t other) { return (other <= kSmallUploadBytes) == is_small; };
  const std::size_t room =
      most_at_once_ * (is_small ? std::min(largest, kSmallFilesToALarge * kSmallUploadBytes) : largest);

  std::erase_if(claims_, [](const Claim& claim) { return claim.bytes.expired(); });
  std::size_t wanted = size;
  for (const Claim& claim : claims_) wanted += competes(claim.size) ? claim.size : 0;
  if (wanted <= room) return;

  // The largest yield first, and none does unless that makes room.
  std::multimap<std::size_t, std::string, std::greater<>> stalled;
  for (const auto& [user_id, upload] : by_user_) {
    if (competes(upload.size) && upload.stalls_at <= clock_.now_ms()) stalled.emplace(upload.size, user_id);
  }
  auto spared = stalled.begin();
  for (; wanted > room && spared != stalled.end(); ++spared) wanted -= spared->first;
  if (wanted > room)
    throw Refusal(Code::rate_limited, "Too many uploads are under way; try again in a minute.",
                  "too_many_uploads");
  for (auto dropped = stalled.begin(); dropped != spared; ++dropped) by_user_.erase(dropped->second);
}

std::size_t Uploads::append(const std::string& user_id, const std::string& id, std::size_t offset,
                            std::string_view bytes) {
  Upload& upload = find(user_id, id);
  std::string& received = *upload.bytes;
  if (offset + bytes.size() > upload.size)
    throw Refusal(Code::bad_request, fmt::format("That chunk ends past the upload's size, {}.", upload.size));
  // A chunk may come again when its reply was lost.
  const bool is_repeat =
      offset < received.size() && std::string_view(received).substr(offset).starts_with(bytes);
  if (!is_repeat && offset != received.size())
    throw Refusal(Code::conflict, fmt::format("The next chunk has offset {}.", received.size()),
                  "wrong_offset");
  const std::size_t chunks_before = received.size() / upload.chunk_bytes;
  if (!is_repeat) received += bytes;
  if (received.size() / upload.chunk_bytes > chunks_before)
    upload.stalls_at = clock_.now_ms() + kUploadStalledMs;
  upload.expiry.set_at(std::min(clock_.now_ms() + kUploadIdleMs, upload.deadline));
  return received.size();
}

std::shared_ptr<const std::string> Uploads::take(const std::string& user_id, const std::string& id) {
  Upload& upload = find(user_id, id);
  if (upload.bytes->size() < upload.size) {
    throw Refusal(
        Code::wrong_state,
        fmt::format("Only {} of the upload's {} bytes have arrived.", upload.bytes->size(), upload.size),
        "incomplete");
  }
  std::shared_ptr<const std::string> bytes = std::move(upload.bytes);
  by_user_.erase(user_id);
  return bytes;
}

Uploads::Upload& Uploads::find(const std::string& user_id, const std::string& id) {
  const auto found = by_user_.find(user_id);
  if (found != by_user_.end() && found->second.id == id) return found->second;
  throw Refusal(Code::not_found,
                fmt::format("There is no such upload. One lapses after {} s without a chunk, or "
                            "sooner if others need its room.",
                            kUploadIdleMs / kSecondMs));
}

}  // namespace qiguan::library

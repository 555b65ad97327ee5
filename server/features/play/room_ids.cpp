#include "server/features/play/room_ids.hpp"

#include "server/base/random.hpp"
#include "server/store/counter_table.hpp"

namespace qiguan::play {
namespace {

constexpr std::int64_t kStockSize = 1000;
constexpr std::size_t kSecretIdLength = 16;  // 80 bits

}  // namespace

Task<> RoomIds::restock() {
  restocking_ = true;
  try {
    const std::int64_t first = co_await database_.write(
        [](store::Sql& sql) { return reserve_numbers(sql, store::Counter::rooms, kStockSize); });
    for (std::int64_t i = 0; i < kStockSize; ++i) stock_.push_back(first + i);
  } catch (const Unavailable&) {
    // The next room that opens tries again.
  }
  restocking_ = false;
}

std::string RoomIds::next(bool is_private) {
  if (!restocking_ && std::ssize(stock_) < kStockSize / 2) spawn(loop_, restock());
  if (is_private || stock_.empty()) return random_word(kSecretIdLength);
  const std::int64_t number = stock_.front();
  stock_.pop_front();
  return std::to_string(number);
}

}  // namespace qiguan::play

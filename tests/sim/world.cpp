#include "tests/sim/world.hpp"

#include <sodium.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

namespace qiguan::sim {
namespace {

World* current_world = nullptr;

std::uint32_t seeded_number() {
  return static_cast<std::uint32_t>(current_world->between(0, UINT32_MAX));
}

void seeded_bytes(void* const buffer, const std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) static_cast<unsigned char*>(buffer)[i] = seeded_number() & 0xFF;
}

class WorldSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& line) override {
    const std::string_view text(line.payload.data(), line.payload.size());
    current_world->trace("log", text);
    const bool is_fault = text.starts_with("A background task failed") ||
                          text.starts_with("A request failed") ||
                          text.find("was dropped") != std::string_view::npos ||
                          text.find("breaks an invariant") != std::string_view::npos;
    current_world->require(!is_fault, [&] { return "the server logged: " + std::string(text); });
  }
  void flush_() override {}
};

}  // namespace

World::World(std::uint64_t seed, bool traces) : random_(seed), traces_(traces) {
  static randombytes_implementation seeded{
      [] { return "seeded"; }, seeded_number, nullptr, nullptr, seeded_bytes, nullptr};
  current_world = this;
  randombytes_set_implementation(&seeded);
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("sim", std::make_shared<WorldSink>()));
}

World::~World() {
  current_world = nullptr;
}

void World::at(Ms time, std::function<void()> happen) {
  plan_.emplace(std::max(time, now_), std::move(happen));
}

void World::run_for(Ms duration_ms) {
  constexpr int kMostStepsAnInstant = 100'000;
  const Ms until = now_ + duration_ms;
  int steps = 0;
  while (failure_.empty() && !plan_.empty() && plan_.begin()->first <= until) {
    const auto next = plan_.extract(plan_.begin());
    steps = std::exchange(now_, next.key()) == next.key() ? steps + 1 : 0;
    require(steps < kMostStepsAnInstant, [] { return "time stands still"; });
    next.mapped()();
  }
  if (failure_.empty()) now_ = until;
}

// Not a standard distribution, as those differ between libraries.
std::int64_t World::between(std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(most - least + 1));
}

Ms World::latency_ms() {
  return rough && one_in(40) ? between(5, 120) : between(0, 2);
}

void World::trace(std::string_view who, std::string_view what) {
  digest_ = digest_ * 31 + std::hash<std::string_view>()(what) + static_cast<std::size_t>(now_);
  if (traces_) fmt::print("{:6} {}: {}\n", now_, who, what);
}

void World::require(bool holds, const std::function<std::string()>& otherwise) {
  if (!holds && failure_.empty()) failure_ = fmt::format("at {} ms, {}", now_, otherwise());
}

}  // namespace qiguan::sim

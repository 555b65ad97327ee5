#include "common/bots/xiangqi/network.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "common/bots/search/score.hpp"
#include "common/bots/xiangqi/endings.hpp"
#include "common/bots/xiangqi/survey.hpp"

// The compiler turns the same integer code into each target's vector instructions.
namespace qiguan::xiangqi {
namespace {

using Row = Network::Row;

// A score of this much is one unit of the network's output.
constexpr std::int64_t kScoreUnit = 300;
// From this phase on no ending is known, and no lead is hard to convert.
constexpr int kPastEndings = 22;

// A row in vector registers. As a plain array it would pass through memory in halves at each step, which
// stalls the processor for longer than all the rest takes.
class Sum {
 public:
  Sum() = default;
  explicit Sum(const Row& row) { add(row); }

  void add(const Row& row) {
    for_each_part([&](Part& part, int lane) {
      Part addend;
      std::memcpy(&addend, &row[lane], sizeof addend);
      part += addend;
    });
  }
  void subtract(const Row& row) {
    for_each_part([&](Part& part, int lane) {
      Part subtrahend;
      std::memcpy(&subtrahend, &row[lane], sizeof subtrahend);
      part -= subtrahend;
    });
  }
  void save_to(Row& row) {
    for_each_part([&](const Part& part, int lane) { std::memcpy(&row[lane], &part, sizeof part); });
  }

 private:
  static constexpr int kPartLanes = 16;
  using Part [[gnu::vector_size(kPartLanes * sizeof(std::int16_t))]] = std::int16_t;

  template <typename Visit>
  void for_each_part(Visit visit) {
#pragma GCC unroll 8
    for (int index = 0; index < Network::kLanes / kPartLanes; ++index)
      visit(parts_[index], index * kPartLanes);
  }

  std::array<Part, Network::kLanes / kPartLanes> parts_{};
};

// A hidden unit is its lane, clipped and squared.
inline int weigh_hidden_units(const Row& sum, const Row& weights) {
  int total = 0;
  for (int lane = 0; lane < Network::kLanes; ++lane) {
    const auto clipped = std::min<std::int16_t>(std::max<std::int16_t>(sum[lane], 0), Network::kOne);
    total += static_cast<std::int16_t>(clipped * weights[lane]) * clipped;
  }
  return total;
}

inline Sum sum_of_play(const Network& network, const Survey& survey, Side side) {
  // A piece has at most nine terms, and suffers four threats.
  std::array<std::uint16_t, 13 * kPiecesPerSide> inputs;
  int count = 0;
  survey.list_play(side, [&](int term) { inputs[count++] = Network::input_of(term); });
  Sum sum;
  for (int i = 0; i < count; ++i) sum.add(network.inputs[inputs[i]]);
  return sum;
}

int with_endings(const Network& network, const Position& position, const Survey& survey, int lead) {
  const Side mover = position.turn();
  const Prospect own = prospect_of(position, mover);
  const Prospect other = prospect_of(position, opponent(mover));
  if (own == Prospect::won) return lead + NetworkEvaluator::kWonEnding;
  if (other == Prospect::won) return lead - NetworkEvaluator::kWonEnding;
  const Prospect leader = lead > 0 ? own : other;
  if (leader == Prospect::hopeless) return 0;
  if (leader == Prospect::drawn) return lead / NetworkEvaluator::kDrawnEnding;
  const std::optional<int> term = survey.conversion_term(lead > 0 ? mover : opponent(mover));
  return term ? lead * network.conversions[*term - kConversion] / kFullConversion : lead;
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Network& network, Instructions instructions)
    : network_(network), instructions_(instructions) {
  squares_.fill(kNowhere);
}

inline void NetworkEvaluator::follow(const Position& position) {
  PieceSet moved = 0;
#pragma GCC unroll 32
  for (PieceId id = 0; id < kPieceIdCount; ++id)
    moved |= squares_[id] != position.square_of(id) ? only(id) : 0;
  for (; moved != 0; moved = without_lowest(moved)) {
    const PieceId id = std::countr_zero(moved);
    const int kind = std::min((id % kPiecesPerSide + 1) / 2, +kPawn);
    const Piece piece(static_cast<Side>(id / kPiecesPerSide), static_cast<PieceKind>(kind));
    const Square to = position.square_of(id);
    const Square from = std::exchange(squares_[id], to);
#pragma GCC unroll 4
    for (int view = 0; view < 4; ++view) {
      const auto row_at = [&](Square square) -> const Row& {
        return network_.inputs[Network::input_of(static_cast<Side>(view / 2), view % 2 == 1, piece, square)];
      };
      Row& kept = sums_[view / 2][view % 2];
      Sum sum(kept);
      if (from != kNowhere) sum.subtract(row_at(from));
      if (to != kNowhere) sum.add(row_at(to));
      sum.save_to(kept);
    }
  }
}

[[gnu::flatten]] inline int NetworkEvaluator::evaluate_portably(const Position& position) {
  follow(position);
  const Survey survey(position);
  constexpr std::int64_t kUnit = std::int64_t{Network::kOne} * Network::kOne * Network::kOutputOne;
  const std::array<int, 2> shares = {survey.phase(), kFullPhase - survey.phase()};
  std::int64_t total = 0;
  for (const Side side : {kRed, kBlack}) {
    const bool waits = side != position.turn();
    const Sum play = sum_of_play(network_, survey, side);
    for (const Row& pieces : sums_[side]) {
      Sum whole = play;
      whole.add(pieces);
      alignas(64) Row sum;
      whole.save_to(sum);
      for (int stage = 0; stage < 2; ++stage) {
        const std::int64_t worth = sum[stage] * (kUnit / Network::kOne / 2);
        total += shares[stage] *
                 (weigh_hidden_units(sum, network_.outputs[waits][stage]) + (waits ? -worth : worth));
      }
    }
  }
  int lead = static_cast<int>(total * kScoreUnit / (kUnit * kFullPhase));
  if (survey.phase() < kPastEndings) lead = with_endings(network_, position, survey, lead);
  return std::clamp(lead, 1 - bots::kLargestEstimate, bots::kLargestEstimate - 1);
}

#ifdef __x86_64__
NetworkEvaluator::Instructions NetworkEvaluator::fastest() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? Instructions::avx2
                                                                          : Instructions::portable;
}

[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]]
#else
NetworkEvaluator::Instructions NetworkEvaluator::fastest() {
  return Instructions::portable;
}
#endif
int NetworkEvaluator::evaluate_with_avx2(const Position& position) {
  return evaluate_portably(position);
}

int NetworkEvaluator::evaluate(const Position& position) {
  return instructions_ == Instructions::avx2 ? evaluate_with_avx2(position) : evaluate_portably(position);
}

}  // namespace qiguan::xiangqi

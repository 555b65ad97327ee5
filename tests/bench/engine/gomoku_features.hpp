#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "common/bots/gomoku/expert/terms.hpp"

namespace qiguan::bench {

// Rows of `width` weights for each role, and how to fit them. A row is the sum of a part that all roles share
// and one of the role's own, and a feature is a sum of rows. So a rare feature learns from its relatives.
template <int width>
class Features {
 public:
  using Role = gomoku::expert::Role;
  using Id = std::uint16_t;
  using Row = std::array<float, width>;
  using Rows = std::vector<Row>;

  struct Schedule {
    int passes;
    float first_step;
    float pull;  // towards zero
  };

  explicit Features(int rows) : rows_(rows), parts_((kShared + 1) * rows), paces_(parts_.size(), 1) {}

  Id of_row(Role role, int row) {
    return remembered(by_row_[role], row, [&] { return of_rows(role, {row}); });
  }

  // The rows of the cross's terms start at `first`.
  Id of_cross(Role role, int first, gomoku::expert::Cross cross) {
    return remembered(by_cross_[role][first], cross, [&] {
      std::vector<int> rows;
      gomoku::expert::list_cross_terms(cross, [&](int term) { rows.push_back(first + term); });
      return of_rows(role, rows);
    });
  }

  Row& shared_part(int row) { return parts_[kShared * rows_ + row]; }
  float pace(int row) const { return paces_[kShared * rows_ + row]; }
  // A part that counts many times in a sample needs smaller steps.
  void note_use(Id feature, float times_a_sample) {
    for (const int part : features_[feature]) paces_[part] = 1 / (1 / paces_[part] + times_a_sample);
  }

  Row row(Role role, int row) const {
    Row sum = parts_[kShared * rows_ + row];
    add(sum, parts_[role * rows_ + row]);
    return sum;
  }

  Rows values() const {
    Rows sums(features_.size());
    for (std::size_t feature = 0; feature < features_.size(); ++feature) {
      for (const int part : features_[feature]) add(sums[feature], parts_[part]);
    }
    return sums;
  }

  // By Adam, with steps that shrink to nothing. `loss(sample, values, slopes)` adds to each feature's slope.
  template <typename Sample, typename Loss>
  void fit(const std::vector<Sample>& samples, Loss loss, Schedule schedule) {
    constexpr int kBatch = 1024;
    constexpr float kOwnPull = 5;
    const int steps = 500 + static_cast<int>(schedule.passes * samples.size() / kBatch);
    std::mt19937_64 random;
    Rows mean(parts_.size());
    Rows square(parts_.size());
    for (int step = 1; step <= steps; ++step) {
      const Rows sums = values();
      Rows by_feature(features_.size());
      for (int count = 0; count < kBatch; ++count) loss(samples[random() % samples.size()], sums, by_feature);
      const Rows slopes = by_part(by_feature);
      const float size = schedule.first_step * (steps - step) / steps * std::sqrt(1 - std::pow(0.995F, step));
      for (int part = 0; part < std::ssize(parts_); ++part) {
        const float pull = schedule.pull * kBatch / samples.size() * (part < kShared * rows_ ? kOwnPull : 1);
        for (int place = 0; place < width; ++place) {
          // The tiny terms keep idle weights from shrinking into denormal numbers, which are slow.
          const float slope = slopes[part][place] + pull * parts_[part][place] + 1e-9F;
          const float drift = mean[part][place] += 0.1F * (slope - mean[part][place]);
          const float spread = square[part][place] += 0.005F * (slope * slope + 1e-9F - square[part][place]);
          parts_[part][place] -= size * paces_[part] * drift / (std::sqrt(spread) + 0.3F);
        }
      }
    }
  }

  // Takes `more` by value, so that the compiler is free to add several at once.
  static void add(Row& sum, Row more, float times = 1) {
#pragma GCC unroll 16
    for (int place = 0; place < width; ++place) sum[place] += times * more[place];
  }

 private:
  static constexpr int kShared = gomoku::expert::kRoleCount;

  template <typename Make>
  static Id remembered(std::vector<int>& known, int index, Make make) {
    if (index >= std::ssize(known)) known.resize(index + 1, -1);
    if (known[index] < 0) known[index] = make();
    return known[index];
  }

  Id of_rows(Role role, const std::vector<int>& rows) {
    std::vector<int> parts;
    for (const int row : rows) parts.insert(parts.end(), {role * rows_ + row, kShared * rows_ + row});
    std::ranges::sort(parts);
    const auto [place, is_new] = by_parts_.try_emplace(parts, features_.size());
    if (is_new) features_.push_back(parts);
    return place->second;
  }

  Rows by_part(const Rows& by_feature) const {
    Rows sums(parts_.size());
    for (std::size_t feature = 0; feature < features_.size(); ++feature) {
      if (by_feature[feature] == Row{}) continue;
      for (const int part : features_[feature]) add(sums[part], by_feature[feature]);
    }
    return sums;
  }

  int rows_;
  Rows parts_;
  std::vector<float> paces_;
  std::vector<std::vector<int>> features_;  // the parts of each
  std::map<std::vector<int>, Id> by_parts_;
  std::array<std::vector<int>, gomoku::expert::kRoleCount> by_row_;
  std::array<std::map<int, std::vector<int>>, gomoku::expert::kRoleCount> by_cross_;
};

}  // namespace qiguan::bench

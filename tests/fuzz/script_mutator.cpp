// Changes the scripts of requests.cpp by steps and fields. Changed bytes alone would seldom get past the JSON
// parser.
#include <cstdint>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using Json = nlohmann::json;
using Steps = std::vector<std::string>;

Steps steps_of(const std::uint8_t* data, std::size_t size) {
  Steps steps;
  std::istringstream lines(std::string(data, data + size));
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) steps.push_back(line);
  }
  if (steps.empty()) steps.emplace_back("+");
  return steps;
}

std::size_t store_steps(const Steps& steps, std::uint8_t* data, std::size_t max_size) {
  std::string text;
  for (const std::string& step : steps) text += step + '\n';
  return text.copy(reinterpret_cast<char*>(data), max_size);
}

std::string with_other_bytes(std::string text) {
  const std::size_t size = text.size();
  text.resize(2 * size + 16);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  template <class Items>
  auto any_of(Items& items) {
    return std::next(items.begin(), static_cast<std::ptrdiff_t>(random_() % items.size()));
  }

  void change(Steps& steps) {
    static const Steps verbs{"0", "1", "2", "a", "b", "c"};
    static const Steps interludes{"+", "x0", "x1", "x2"};
    const auto step = any_of(steps);
    const auto choice = random_() % 10;
    if (choice == 0) {
      step->replace(0, 1, *any_of(verbs));
    } else if (choice == 1) {
      steps.insert(step, *any_of(interludes));
    } else if (choice == 2) {
      steps.insert(step, std::string(*any_of(steps)));
    } else if (choice == 3) {
      steps.erase(step);
    } else if (Json request = Json::parse(step->substr(1), nullptr, false);
               choice > 4 && request.is_object() && !request.empty()) {
      change_field(request);
      *step = step->front() + request.dump(-1, ' ', false, Json::error_handler_t::replace);
    } else {
      *step = with_other_bytes(*step);
    }
  }

 private:
  void change_field(Json& parent) {
    static const Steps optional_fields{"after_seq", "cursor",  "limit",     "fen",  "moves",
                                       "rule",      "private", "rated",     "seat", "mine",
                                       "user_id",   "move_ms", "byoyomi_ms"};
    static const Json odd_values = Json::parse(
        R"([null, true, false, 0, 1, 2, -1, 1000, 0.5, 2147483648, 9007199254740993, 18446744073709551615, [], {},
            [""], "", " ", "\u0000", "🐴", "$0", "$1", "$2", "$room_id", "$battle_id", "xiangqi", "gomoku"])");
    const bool adds = parent.is_object() && random_() % 5 == 0;
    Json& value = adds ? parent[*any_of(optional_fields)] : *any_of(parent);
    if (value.is_structured() && !value.empty() && random_() % 4 != 0) {
      change_field(value);
    } else if (value.is_string() && random_() % 2 == 0) {
      value = with_other_bytes(value);
    } else {
      value = *any_of(odd_values);
    }
  }

  std::minstd_rand random_;
};

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  Steps steps = steps_of(data, size);
  Mutator(seed).change(steps);
  return store_steps(steps, data, max_size);
}

// Puts a step of the second script into the first.
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size,
                                                 std::uint8_t* out, std::size_t max_size, unsigned seed) {
  Steps steps = steps_of(first, first_size);
  const Steps others = steps_of(second, second_size);
  Mutator mutator(seed);
  steps.insert(mutator.any_of(steps), *mutator.any_of(others));
  return store_steps(steps, out, max_size);
}

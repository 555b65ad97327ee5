#pragma once

#include <string>
#include <string_view>

#include "common/records/read.hpp"
#include "server/base/refusal.hpp"
#include "server/features/library/entry.hpp"

namespace qiguan::library {

inline Entry entry_in(std::string_view file) {
  return entry_of(std::get<records::Record>(records::read_all(file).at(0)));
}

inline std::string pgn(const std::string& red, const std::string& moves, const std::string& result = "1-0") {
  return "[Red \"" + red + "\"]\n[Black \"Bo\"]\n[Result \"" + result + "\"]\n\n" + moves + ' ' + result +
         "\n\n";
}

// The code of the Refusal that the job throws, or "ok".
template <class Job>
std::string code_of(Job job) {
  try {
    job();
  } catch (const Refusal& refusal) {
    return std::string(name_of(refusal.code));
  }
  return "ok";
}

}  // namespace qiguan::library

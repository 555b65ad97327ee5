#include "server/app/convert_command.hpp"

#include <cerrno>
#include <cstdio>
#include <iostream>
#include <memory>
#include <system_error>
#include <variant>

#include <fmt/core.h>

#include "common/records/read.hpp"
#include "common/records/write.hpp"

namespace qiguan::app {
namespace {

void report_conversion_problem(const std::string& problem) {
  std::cerr << "qiguan convert: " + problem + '\n';
}

[[noreturn]] void throw_file_error(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), action);
}

void print_converted(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) throw_file_error("cannot write");
}

// False if a game was broken. A format that cannot hold one game of a file holds none, so that throws.
bool convert_games(std::FILE* input, const std::string& name, records::FileWriter& writer) {
  records::Reader reader([&](std::span<char> buffer) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), input);
    if (std::ferror(input) != 0) throw_file_error("cannot read " + name);
    return count;
  });
  bool sound = true;
  while (const std::optional<records::Entry> entry = reader.next()) {
    if (const auto* record = std::get_if<records::Record>(&*entry)) {
      for (const records::Warning& warning : record->warnings) {
        const std::string entry_name = reader.entry_name().empty() ? "" : reader.entry_name() + ": ";
        report_conversion_problem(fmt::format("{}: {}warning: game {}, {}", name, entry_name,
                                              reader.game_number(), warning.message));
      }
      print_converted(records::file_bytes(writer.add(*record), writer.format()));
    } else {
      report_conversion_problem(name + ": " + std::get<records::Broken>(*entry).message);
      sound = false;
    }
  }
  return sound;
}

bool convert_file(const std::string& file, records::FileWriter& writer) {
  if (file == "-") return convert_games(stdin, "standard input", writer);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!input) throw_file_error("cannot open " + file);
  return convert_games(input.get(), file, writer);
}

// Runs one step, and reports why it failed if it threw.
template <typename Step>
bool attempt_conversion_step(Step step) {
  try {
    return step();
  } catch (const std::runtime_error& error) {
    report_conversion_problem(error.what());
    return false;
  }
}

}  // namespace

int run_convert(const std::string& file, const std::string& format) {
  const std::optional<records::Format> target = records::format_named(format);
  if (!target) {
    report_conversion_problem("unknown format \"" + format + "\"; use " + kConvertFormats);
    return 1;
  }
  records::FileWriter writer(*target);
  const bool converted = attempt_conversion_step([&] { return convert_file(file, writer); });
  // Even after a failure, what was written so far becomes a well-formed file.
  const bool finished = std::ferror(stdout) == 0 && attempt_conversion_step([&] {
                          print_converted(writer.finish());
                          if (std::fflush(stdout) != 0) throw_file_error("cannot write");
                          return true;
                        });
  return converted && finished ? 0 : 1;
}

}  // namespace qiguan::app

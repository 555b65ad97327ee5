// One libFuzzer program for all targets; QIGUAN_FUZZ_TARGET names the one to run. Besides memory errors and
// undefined behaviour, each checks that whatever was accepted is the same after writing and reading it.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <string_view>

#include "common/game/game.hpp"
#include "common/gomoku/fen.hpp"
#include "common/records/ccbridge/readers.hpp"
#include "common/records/draft.hpp"
#include "common/records/format_reader.hpp"
#include "common/records/read.hpp"
#include "common/records/write.hpp"
#include "common/text/decoder.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/movegen.hpp"
#include "common/xiangqi/notation.hpp"
#include "common/xiangqi/read_move.hpp"

namespace {

using namespace qiguan;

void require(bool holds, std::string_view claim, std::string_view about) {
  if (holds) return;
  std::cerr << "not true: " << claim << '\n' << about << '\n';
  std::abort();
}

void check_names(const xiangqi::Position& position, xiangqi::Move move) {
  require(xiangqi::is_legal(position, move), "the move is legal", xiangqi::to_fen(position));
  for (const std::string& name : {xiangqi::to_chinese(position, move), xiangqi::to_wxf(position, move)}) {
    const xiangqi::MoveReading reading = xiangqi::read_move(position, name);
    require(reading.ok() && reading.move == move, "a move's name reads back",
            name + ' ' + xiangqi::to_fen(position));
  }
}

void fuzz_xiangqi_fen(std::string_view input) {
  const xiangqi::Position position = xiangqi::parse_fen(input);
  const std::string fen = xiangqi::to_fen(position);
  require(xiangqi::to_fen(xiangqi::parse_fen(fen)) == fen, "a position reads back", fen);
  for (const xiangqi::Move move : xiangqi::legal_moves(position)) check_names(position, move);
}

void fuzz_gomoku_fen(std::string_view input) {
  const gomoku::Position position = gomoku::parse_fen(input);
  require(gomoku::parse_fen(gomoku::to_fen(position)) == position, "a position reads back", input);
}

// A position on the first line, then moves.
void fuzz_notation(std::string_view input) {
  const std::string_view fen = input.substr(0, input.find('\n'));
  xiangqi::Position position = xiangqi::parse_fen(fen);
  for (input.remove_prefix(fen.size()); !input.empty();) {
    const std::size_t size = std::max<std::size_t>(1, xiangqi::move_length(input));
    if (const xiangqi::MoveReading reading = xiangqi::read_move(position, input.substr(0, size));
        reading.ok()) {
      check_names(position, reading.move);
      position.play(reading.move);
    }
    input.remove_prefix(size);
  }
}

void fuzz_encoding(std::string_view input) {
  const std::string utf8 = text::to_utf8(input);
  require(text::is_utf8(utf8) && utf8.find('\r') == std::string::npos, "the text is tidy UTF-8", utf8);
}

void check_round_trips(const records::Record& record) {
  for (const records::Format format : records::formats_for(record.game)) {
    const std::string file = records::write(record, format);
    const std::vector<records::Entry> entries = records::read_all(file);
    const auto* read = std::get_if<records::Record>(&entries.front());
    require(entries.size() == 1 && read != nullptr && *read == record, "a game reads back", file);
    require(!records::file_bytes(file, format).empty(), "the text fits its file's encoding", file);
  }
}

void fuzz_reader(records::FormatReader& reader) {
  for (;;) {
    try {
      const std::optional<records::Record> record = reader.next();
      if (!record) return;
      check_round_trips(*record);
    } catch (const records::BrokenGame& error) {
      require(text::is_utf8(error.what()), "the message is UTF-8", error.what());
    }
  }
}

template <auto make_reader>
void fuzz_text_format(std::string_view input) {
  records::TextStream stream(text::source_of(input));
  fuzz_reader(*make_reader(stream));
}

template <auto make_reader>
void fuzz_binary_format(std::string_view input) {
  fuzz_reader(*make_reader(text::source_of(input)));
}

void fuzz_zip(std::string_view input) {
  const std::string zip = "PK\x03\x04" + std::string(input.substr(std::min<std::size_t>(input.size(), 4)));
  records::Reader reader(text::source_of(zip));
  while (const std::optional<records::Entry> entry = reader.next()) {
    require(text::is_utf8(reader.entry_name()), "the entry's name is UTF-8", reader.entry_name());
    if (const auto* broken = std::get_if<records::Broken>(&*entry))
      require(text::is_utf8(broken->message), "the message is UTF-8", broken->message);
  }
}

void fuzz_detection(std::string_view input) {
  require(!records::read_all(input).empty(), "a file gives a game or an error", input);
}

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets{{"xiangqi-fen", fuzz_xiangqi_fen},
                                                   {"gomoku-fen", fuzz_gomoku_fen},
                                                   {"notation", fuzz_notation},
                                                   {"encoding", fuzz_encoding},
                                                   {"pgn", fuzz_text_format<records::pgn_reader>},
                                                   {"dhtmlxq", fuzz_text_format<records::dhtmlxq_reader>},
                                                   {"sgf", fuzz_text_format<records::sgf_reader>},
                                                   {"psq", fuzz_text_format<records::psq_reader>},
                                                   {"json", fuzz_text_format<records::json_reader>},
                                                   {"cbf", fuzz_text_format<records::cbf_reader>},
                                                   {"xqf", fuzz_binary_format<records::xqf_reader>},
                                                   {"ccbridge", fuzz_binary_format<records::ccbridge_reader>},
                                                   {"zip", fuzz_zip},
                                                   {"detection", fuzz_detection}};
  const char* name = std::getenv("QIGUAN_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "QIGUAN_FUZZ_TARGET names a target", "");
  return targets.at(name);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Target target = chosen_target();
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const game::BadPosition& error) {
    require(text::is_utf8(error.what()), "the message is UTF-8", error.what());
  }
  return 0;
}

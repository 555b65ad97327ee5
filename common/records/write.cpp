#include "common/records/write.hpp"

#include <algorithm>
#include <array>

#include "common/game/game.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/move.hpp"
#include "common/jieqi/fen.hpp"
#include "common/records/format_writers.hpp"
#include "common/records/gomoku_draft.hpp"
#include "common/records/jieqi_draft.hpp"
#include "common/records/position_cache.hpp"
#include "common/records/start_position.hpp"
#include "common/records/tags.hpp"
#include "common/text/gbk_encoder.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"

namespace qiguan::records {
namespace {

struct FormatFacts {
  Format format;
  std::array<std::string_view, 4> names;  // the first is the proper one
  std::string_view extension;
  std::string_view media_type;
  std::string_view game;  // empty if it fits all
};

constexpr std::string_view kPgnType = "application/x-chess-pgn; charset=utf-8";

// In the order of the enumeration, which puts each game's default first.
constexpr auto kFormats = std::to_array<FormatFacts>({
    {Format::pgn, {"pgn", "pgn-chinese", "pgn-zh", "chinese"}, "pgn", kPgnType, kXiangqi},
    {Format::pgn_wxf, {"pgn-wxf", "wxf"}, "pgn", kPgnType, kXiangqi},
    {Format::pgn_iccs, {"pgn-iccs", "iccs"}, "pgn", kPgnType, kXiangqi},
    {Format::dhtmlxq, {"dhtmlxq", "ubb", "dpxq"}, "ubb", "text/plain; charset=utf-8", kXiangqi},
    {Format::sgf, {"sgf"}, "sgf", "application/x-go-sgf; charset=utf-8", kGomoku},
    {Format::json, {"json"}, "json", "application/json", ""},
    {Format::pgn_gbk, {"pgn-gbk"}, "pgn", "application/x-chess-pgn; charset=gbk", kXiangqi},
});

const FormatFacts& facts_of(Format format) {
  return kFormats.at(static_cast<std::size_t>(format));
}

[[noreturn]] void refuse_move(const Record& record, NodeId node) {
  throw RecordError("ply " + std::to_string(record.ply(node)) + " (" + excerpt(record.move(node)) +
                    ") cannot be played");
}

void check_xiangqi_moves(const Record& record) {
  PositionCache positions(record, xiangqi_start(record));
  for (NodeId node = 1; node <= record.move_count(); ++node) {
    const std::optional<xiangqi::Move> move = xiangqi::parse_iccs(record.move(node));
    if (!move || !xiangqi::is_legal(positions.after(record.parent(node)), *move)) refuse_move(record, node);
  }
}

void check_gomoku_moves(const Record& record) {
  GomokuDraft draft(nullptr);
  draft.set_start(gomoku::to_fen(gomoku_start(record)));
  for (NodeId node = 1; node <= record.move_count(); ++node) {
    if (record.move(node) == gomoku::kPass && draft.pass(record.parent(node)) == node) continue;
    if (!gomoku::parse_point(record.move(node)) || draft.play(record.parent(node), record.move(node)) != node)
      refuse_move(record, node);
  }
}

void check_jieqi_moves(const Record& record) {
  if (!record.start.empty()) jieqi::parse_fen(record.start);  // to throw
  JieqiDraft draft(nullptr);
  draft.set_start(record.start);
  for (NodeId node = 1; node <= record.move_count(); ++node) {
    if (draft.play(record.parent(node), record.move(node)) != node ||
        draft.record().move(node) != record.move(node))
      refuse_move(record, node);
  }
}

void check_writable(const Record& record, Format format) {
  if (!fits(format, record.game)) {
    std::string others;
    for (const Format other : formats_for(record.game))
      others.append(others.empty() ? "; use " : ", ").append(name_of(other));
    throw RecordError(std::string(name_of(format)) + " cannot hold a game of " + excerpt(record.game) +
                      others);
  }
  for (const Tag& tag : record.tags) {
    if (!is_tag_name(tag.name)) throw RecordError(excerpt(tag.name) + " cannot be the name of a tag");
  }
  try {
    if (record.game == kXiangqi) check_xiangqi_moves(record);
    if (record.game == kGomoku) check_gomoku_moves(record);
    if (record.game == kJieqi) check_jieqi_moves(record);
  } catch (const game::BadPosition& error) {
    throw RecordError(std::string("the start position is impossible: ") + error.what());
  }
}

// A character that GBK lacks becomes a reference, which the PGN reader turns back.
std::string within_gbk(std::string_view utf8) {
  text::GbkEncoder encoder;
  std::string written;
  while (!utf8.empty()) {
    const text::Character next = text::first_character(utf8);
    if (const std::string_view character = utf8.substr(0, next.size); encoder.encode(character)) {
      written += character;
    } else {
      written += "&#" + std::to_string(next.code) + ';';
    }
    utf8.remove_prefix(next.size);
  }
  return written;
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
  std::string plain = text::lower_case(name);
  std::ranges::replace(plain, '_', '-');
  for (const FormatFacts& facts : kFormats) {
    if (!plain.empty() && std::ranges::find(facts.names, plain) != facts.names.end()) return facts.format;
  }
  return std::nullopt;
}

std::string_view name_of(Format format) {
  return facts_of(format).names.front();
}

std::string_view file_extension(Format format) {
  return facts_of(format).extension;
}

std::string_view media_type(Format format) {
  return facts_of(format).media_type;
}

bool fits(Format format, std::string_view game) {
  const std::string_view only = facts_of(format).game;
  // Only coordinates have a place for what a move reveals.
  if (game == kJieqi)
    return only.empty() || (facts_of(format).extension == "pgn" && format != Format::pgn_wxf);
  return only.empty() ? game == kXiangqi || game == kGomoku : game == only;
}

std::vector<Format> formats_for(std::string_view game) {
  std::vector<Format> formats;
  for (const FormatFacts& facts : kFormats) {
    if (fits(facts.format, game)) formats.push_back(facts.format);
  }
  return formats;
}

Format default_format(std::string_view game) {
  return game == kGomoku ? Format::sgf : Format::pgn;
}

std::string write(const Record& record, Format format) {
  FileWriter writer(format);
  const std::string game = writer.add(record);
  return game + writer.finish();
}

std::string file_bytes(std::string text, Format format) {
  if (format != Format::pgn_gbk) return text;
  return text::GbkEncoder().encode(text).value();
}

std::string FileWriter::add(const Record& record) {
  check_writable(record, format_);
  const bool first = game_.empty();
  if (!first && record.game != game_)
    throw RecordError("one file cannot hold games of both " + game_ + " and " + record.game);
  game_ = record.game;

  const std::string gap = first ? "" : "\n";
  switch (format_) {
    case Format::pgn:
      return gap + pgn_text(record, Notation::chinese);
    case Format::pgn_wxf:
      return gap + pgn_text(record, Notation::wxf);
    case Format::pgn_iccs:
      return gap + pgn_text(record, Notation::iccs);
    case Format::pgn_gbk:
      return gap + within_gbk(pgn_text(record, Notation::chinese_full_width));
    case Format::dhtmlxq:
      return gap + dhtmlxq_text(record);
    case Format::sgf:
      return gap + sgf_text(record);
    case Format::json:
      break;
  }
  return (first ? R"({"game":")" + game_ + R"(","games":[)" : ",\n") + json_element(record);
}

std::string FileWriter::finish() const {
  return format_ == Format::json && !game_.empty() ? "]}\n" : "";
}

}  // namespace qiguan::records

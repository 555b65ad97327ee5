#pragma once

#include <memory>
#include <optional>

#include "common/records/record.hpp"
#include "common/records/text_stream.hpp"
#include "common/text/byte_source.hpp"

namespace qiguan::records {

class FormatReader {
 public:
  virtual ~FormatReader() = default;
  // Nothing after the last game. Throws BrokenGame once past a broken game, and can be called again.
  virtual std::optional<Record> next() = 0;
};

// The stream must outlive the reader.
std::unique_ptr<FormatReader> pgn_reader(TextStream& stream);  // pasted text too
std::unique_ptr<FormatReader> dhtmlxq_reader(TextStream& stream);
std::unique_ptr<FormatReader> sgf_reader(TextStream& stream);
std::unique_ptr<FormatReader> psq_reader(TextStream& stream);
std::unique_ptr<FormatReader> json_reader(TextStream& stream);
std::unique_ptr<FormatReader> xqf_reader(text::ByteSource source);

}  // namespace qiguan::records

#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "common/records/format_reader.hpp"

// The files of CCBridge 3 (象棋桥).

namespace qiguan::records {

inline constexpr std::string_view kCbrSignature{"CCBridge Record\0", 16};
inline constexpr std::string_view kCblSignature{"CCBridgeLibrary\0", 16};
inline constexpr std::string_view kCbfOpening = "<ChineseChessRecord";

// Below kMaxGameBytes, as a tree of XML can take many times the memory of its text.
inline constexpr std::size_t kMaxCbfBytes = std::size_t{4} << 20;

// A record (.cbr) or a library of them (.cbl).
std::unique_ptr<FormatReader> ccbridge_reader(text::ByteSource source);
// The stream must outlive the reader.
std::unique_ptr<FormatReader> cbf_reader(TextStream& stream);

}  // namespace qiguan::records

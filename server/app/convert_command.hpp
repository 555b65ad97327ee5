#pragma once

#include <string>

namespace qiguan::app {

inline constexpr const char* kConvertFormats = "pgn, pgn-wxf, pgn-iccs, pgn-gbk, dhtmlxq, sgf or json";

// `qiguan convert`: writes the games of a record file (`-` is standard input) to standard output in another
// format, and what is wrong with the others to standard error. Returns the exit status.
int run_convert(const std::string& file, const std::string& format);

}  // namespace qiguan::app

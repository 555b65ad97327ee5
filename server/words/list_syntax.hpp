#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace qiguan::words {

// Finds the words in a list as sites and spreadsheets keep it: on lines or between separators, perhaps each
// with a level or an id. `take` gets a word, which may be blank, and its line from 1.
void for_each_listed_word(std::string_view list,
                          const std::function<void(std::string_view word, std::size_t line)>& take);

}  // namespace qiguan::words

#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>

// Plain structs as text, for what nodes tell each other. A struct is the list of its fields, and a variant
// gives the kWireName of its type. Two versions run side by side in an upgrade, so add fields only at the
// end, with defaults, and change no kWireName and no enum's numbers.

namespace qiguan::packing {

using Json = nlohmann::json;

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;
template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept Variant = requires { std::variant_size<T>::value; };

inline void append_text(std::string& out, const std::string& text) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    ((out += '"') += text) += '"';
  } else {
    out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
}

// Straight to text, as every move is packed.
template <class T>
void append(std::string& out, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_enum_v<T>) {
    append(out, static_cast<int>(value));
  } else if constexpr (std::is_integral_v<T>) {
    const fmt::format_int digits(value);
    out.append(digits.data(), digits.size());
  } else if constexpr (std::is_floating_point_v<T>) {
    out += Json(value).dump();
  } else if constexpr (Plain<T>) {
    append_text(out, value);
  } else if constexpr (Optional<T>) {
    value ? append(out, *value) : void(out += "null");
  } else {
    char separator = '[';
    const auto add = [&](const auto& part) { append(out += std::exchange(separator, ','), part); };
    if constexpr (Variant<T>) {
      std::visit([&]<class Held>(const Held& held) { add(std::string(Held::kWireName)), add(held); }, value);
    } else if constexpr (std::ranges::range<T>) {
      for (const auto& item : value) add(item);
    } else {
      boost::pfr::for_each_field(value, add);
    }
    out += separator == '[' ? "[]" : "]";
  }
}

template <class T>
void from_tree(const Json& tree, T& value) {
  if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(tree.get<int>());
  } else if constexpr (Plain<T>) {
    tree.get_to(value);
  } else if constexpr (Optional<T>) {
    if (!tree.is_null()) from_tree(tree, value.emplace());
  } else if constexpr (Variant<T>) {
    bool known = false;
    boost::mp11::mp_for_each<T>([&]<class Held>(Held held) {
      if (tree.at(0).get_ref<const std::string&>() != Held::kWireName) return;
      from_tree(tree.at(1), held);
      value = std::move(held);
      known = true;
    });
    if (!known) throw std::runtime_error("there is no type " + tree.at(0).dump());
  } else if constexpr (requires { value.clear(); }) {
    for (const Json& part : tree) {
      typename T::value_type item{};
      from_tree(part, item);
      value.insert(value.end(), std::move(item));
    }
  } else if constexpr (std::ranges::range<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) from_tree(tree.at(i), value[i]);
  } else {
    boost::pfr::for_each_field(value, [&](auto& field, std::size_t index) {
      if (index < tree.size()) from_tree(tree.at(index), field);
    });
  }
}

template <class T>
std::string pack(const T& value) {
  std::string text;
  text.reserve(128);
  append(text, value);
  return text;
}

// Throws std::exception for a text that is no T.
template <class T>
T unpack(std::string_view text) {
  T value{};
  from_tree(Json::parse(text), value);
  return value;
}

}  // namespace qiguan::packing

#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <string_view>

namespace qiguan::maintenance {

// Control characters become `?`, as a file's name or a server's answer could otherwise steer the terminal.
std::string as_one_line(std::string text);

// What `qiguan check` has found, printed as it comes, one line each.
class Findings {
 public:
  explicit Findings(std::ostream& out) : out_(out) {}

  // The findings of `look` are about this topic. What it throws is an error.
  void about(std::string topic, const std::function<void()>& look);

  void ok(const std::string& text) { print("ok", text); }
  // The site would run, but at a risk.
  void warn(const std::string& text) { print("warning", text); }
  void error(const std::string& text);

  bool any_error() const { return any_error_; }

 private:
  void print(std::string_view level, const std::string& text);

  std::ostream& out_;
  std::string topic_;
  bool any_error_ = false;
};

}  // namespace qiguan::maintenance

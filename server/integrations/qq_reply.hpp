#pragma once

#include <map>
#include <string>
#include <string_view>

namespace qiguan::integrations {

// The fields of a reply in any of QQ's shapes: `a=1&b=2`, `callback( {…} );` or JSON.
class QqReply {
 public:
  explicit QqReply(std::string_view body);

  bool empty() const { return fields_.empty(); }
  // Valid UTF-8; empty if absent.
  std::string field(const std::string& name) const;
  // Empty if the reply tells of no error, and "unknown" if it gives no number.
  std::string error_number() const;

 private:
  void read_json(std::string_view object);
  void read_form(std::string_view form);

  std::map<std::string, std::string> fields_;
};

}  // namespace qiguan::integrations

#include <filesystem>
#include <fstream>
#include <regex>

#include <catch2/catch.hpp>

#include "server/app/setting_sources.hpp"
#include "server/base/random.hpp"

namespace qiguan::app {
namespace {

Settings load_text(const std::string& text) {
  const auto file = std::filesystem::temp_directory_path() / ("qiguan-" + random_word(12) + ".toml");
  const std::shared_ptr<void> cleanup(nullptr, [&](void*) { std::filesystem::remove(file); });
  std::ofstream(file, std::ios::binary) << text;
  return load_settings({file});
}

}  // namespace

TEST_CASE("a settings file reads the same however it was saved") {
  const std::string clean = "# club\n[rooms]\ngrace_ms = 1234\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) utf16 += {letter, '\0'};
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + clean, utf16, std::string("[Rooms]\r\n\r\nGrace_MS = '1234'"),
        "# \xC6\xE5\xB9\xDD\n" + clean, std::string("rooms.grace_ms = 1_234\r")}) {
    CHECK(load_text(text).rooms.grace_ms == 1234);
  }
}

TEST_CASE("a bad setting is refused with its place, key and cause") {
  using Catch::Contains;
  CHECK_THROWS_WITH(load_text("\n[rooms]\ngrace = 1"),
                    Contains("line 3") && Contains("no setting rooms.grace"));
  CHECK_THROWS_WITH(load_text("rooms.grace_ms = -1"), Contains("rooms.grace_ms") && Contains("whole number"));
  CHECK_THROWS_WITH(load_text("rooms.grace_ms = [1]"), Contains("rooms.grace_ms"));
  CHECK_THROWS_WITH(load_text("[rooms"), Contains("line 1"));
  CHECK_THROWS_WITH(load_settings({"", {"QIGUAN_LIMITS_ENABLED=maybe"}}), Contains("QIGUAN_LIMITS_ENABLED"));
  CHECK_THROWS_WITH(load_settings({"", {}, {"server.mysql=mysql://u:secret@h"}}), !Contains("secret"));
  CHECK_THROWS_WITH(load_settings({"/no/such/file.toml"}), Contains("No such file"));
}

TEST_CASE("the example file explains every setting, and loads with all of them uncommented") {
  std::ifstream file(QIGUAN_EXAMPLE_SETTINGS);
  const std::string example(std::istreambuf_iterator<char>(file), {});
  for (const std::string_view key : setting_keys()) {
    CHECK_THAT(example, Catch::Contains("\n#" + std::string(key.substr(key.find('.') + 1)) + " = "));
  }
  const Settings settings = load_text(std::regex_replace(example, std::regex("\n#(\\w)"), "\n$1"));
  CHECK(settings.rooms.grace_ms == Settings().rooms.grace_ms);
  CHECK(settings.mysql);
}

}  // namespace qiguan::app

#include "server/words/word_list.hpp"

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <boost/asio/executor_work_guard.hpp>
#include <catch2/catch.hpp>

#include "server/base/random.hpp"
#include "server/words/word_file.hpp"
#include "tests/server/support/manual_clock.hpp"

namespace qiguan::words {
namespace {

using namespace std::string_literals;

struct ListOnDisk {
  ListOnDisk() { spdlog::default_logger()->sinks().push_back(log); }
  ~ListOnDisk() {
    spdlog::default_logger()->sinks().pop_back();
    std::filesystem::remove(path);
  }

  void save(const std::string& bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

  void pass_a_second() {
    const auto waiting = boost::asio::make_work_guard(loop);
    loop.restart();
    clock.advance(kSecondMs);
    REQUIRE(loop.run_one_for(std::chrono::seconds(30)) == 1);
  }

  std::string path = std::filesystem::temp_directory_path() / ("qiguan-words-" + random_word(12));
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> log =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(9);
  Loop loop;
  testing::ManualClock clock;
};

TEST_CASE_METHOD(ListOnDisk, "the built-in list stars abuse and leaves talk of the game alone") {
  const WordList list(loop, clock, "");
  CHECK(list.mask("傻逼, Fuck") == "**, ****");
  const std::string talk = "将军！吃你马，杀棋。Let's hit Scunthorpe";
  CHECK(list.mask(talk) == talk);
  CHECK(list.finds_any("shit_99"));
  CHECK_FALSE(list.finds_any("Matsushita"));
}

TEST_CASE_METHOD(ListOnDisk, "a list reads the same however it was saved") {
  save(GENERATE("笨蛋\nfool\n"s, "\xEF\xBB\xBF笨蛋\r\nfool"s, "\n\n  笨蛋　\r\r\tＦＯＯＬ \n\n"s,
                "\xB1\xBF\xB5\xB0\r\nfool\r\n"s, "\xFF\xFE\x28\x7B\xCB\x86\r\0\n\0f\0o\0o\0l\0"s));
  CHECK(WordList(loop, clock, path).mask("大笨蛋 fool ok") == "大** **** ok");
}

TEST_CASE_METHOD(ListOnDisk, "a file that can't be used stops the start with its name and the cause") {
  CHECK_THROWS_WITH(WordList(loop, clock, path), Catch::Contains(path) && Catch::Contains("No such file"));
  CHECK_THROWS_WITH(WordList(loop, clock, std::filesystem::temp_directory_path()),
                    Catch::Contains("not a file"));
  save("PK\x03\x04\x14\0\x06\0\x08"s);
  CHECK_THROWS_WITH(WordList(loop, clock, path), Catch::Contains("line 1 is not text"));
  std::filesystem::resize_file(path, (kMaxFileMebibytes << 20) + 1);
  CHECK_THROWS_WITH(WordList(loop, clock, path), Catch::Contains("larger than 8 MiB"));
}

TEST_CASE_METHOD(ListOnDisk, "a changed file is read anew, and an unchanged one is not") {
  save("one\n");
  const WordList list(loop, clock, path);
  pass_a_second();
  CHECK(log->last_formatted().empty());
  save("three\n");
  pass_a_second();
  CHECK(list.mask("one three") == "one *****");
  save("");
  pass_a_second();
  CHECK(list.mask("one three") == "one three");
}

TEST_CASE_METHOD(ListOnDisk, "a missing or bad file keeps the old words and is logged once") {
  save("one\n");
  const WordList list(loop, clock, path);
  if (GENERATE(true, false)) {
    std::filesystem::remove(path);
  } else {
    save("three\n" + std::string(300, 'x'));
  }
  for (int second = 0; second < 3; ++second) pass_a_second();
  CHECK(list.mask("one three") == "*** three");
  REQUIRE(log->last_formatted().size() == 1);
  CHECK_THAT(log->last_formatted().front(), Catch::Contains(path));

  save("three\n");
  pass_a_second();
  CHECK(list.mask("one three") == "one *****");
}

}  // namespace
}  // namespace qiguan::words

// TLS is tested end to end, against a real SMTP server.

#include "server/integrations/mail.hpp"

#include <string>

#include <catch2/catch.hpp>

#include "server/base/refusal.hpp"
#include "server/integrations/mail_message.hpp"
#include "server/integrations/transfer.hpp"
#include "tests/server/integrations/stand_in.hpp"

namespace qiguan::integrations {
namespace {

using Catch::Contains;
using Catch::VectorContains;

// It accepts the login "me@example.com" with "p@ss word", and mail for anyone but nobody@example.com.
testing::StandIn smtp_stand_in() {
  return {"220 ready\r\n", [in_text = false](const std::string& line) mutable -> std::string {
            if (in_text) return (in_text = line != ".") ? "" : "250 queued\r\n";
            if (line.starts_with("EHLO")) return "250-hello\r\n250 AUTH GSSAPI NTLM PLAIN\r\n";
            if (line == "AUTH PLAIN") return "334 \r\n";
            if (line == "AG1lQGV4YW1wbGUuY29tAHBAc3Mgd29yZA==") return "235 welcome\r\n";
            if (line == "RCPT TO:<nobody@example.com>") return "550 5.1.1 unknown\r\n";
            if (line == "RCPT TO:<far@example.com>")
              return "550-5.7.1 no\x1b relaying\r\n550 5.7.1 for you\r\n";
            if (line.starts_with("MAIL") || line.starts_with("RCPT")) return "250 ok\r\n";
            if (line == "QUIT") return "221 bye\r\n";
            in_text = line == "DATA";
            return in_text                  ? "354 go on\r\n"
                   : line == "AG1lAGVjaG8=" ? "535 not " + line + "\r\n"
                                            : "535 use the code\r\n";
          }};
}

TEST_CASE("addresses are told from what only looks like one") {
  for (const char* good :
       {"a@b.cn", "12345@qq.com", "First.Last+tag@mail.example-1.org", "o'neil@example.com"}) {
    CHECK(is_email(good));
  }
  for (const char* bad : {"", "a", "a@", "@b.cn", "a.b@cn", "a@@b.cn", "a b@c.cn", "a@b..cn", ".a@b.cn",
                          "a@b.cn.", "<a@b.cn>", "a@b.cn,c@d.cn", "a@b.cn\r\nBcc: c@d.cn", "棋@b.cn"}) {
    CHECK_FALSE(is_email(bad));
  }
  CHECK_FALSE(is_email(std::string(65, 'a') + "@b.cn"));
  CHECK_FALSE(is_email("a@" + std::string(250, 'b') + ".cn"));
}

TEST_CASE("a message has encoded headers and a readable text") {
  const std::string message =
      compose_message({"棋馆", "hall@example.com"},
                      {"a@b.cn", "验证码\r\nBcc: c@d.cn", "码 123456\n\na=b \r"}, 1'000'000'000);
  CHECK_THAT(message, Catch::StartsWith("Date: Sun, 09 Sep 2001 01:46:40 +0000\r\n"
                                        "From: =?UTF-8?B?5qOL6aaG?= <hall@example.com>\r\nTo: a@b.cn\r\n"
                                        "Subject: =?UTF-8?B?6aqM6K+B56CBDQpCY2M6IGNAZC5jbg==?=\r\n"));
  CHECK_THAT(message, Catch::EndsWith("quoted-printable\r\n\r\n=E7=A0=81 123456\r\n\r\na=3Db=20\r\n"));
}

TEST_CASE("long subjects and lines are folded between characters") {
  std::string long_text;
  for (int count = 0; count < 333; ++count) long_text += "棋";
  const std::string message =
      compose_message({"", "a@b.cn"}, {"a@b.cn", long_text.substr(0, 42), long_text}, 0);
  CHECK_THAT(message, Contains("5qOL?=\r\n =?UTF-8?B?5qOL?=\r\n"));
  CHECK_THAT(message.substr(message.find("\r\n\r\n") + 4),
             Catch::Matches("((=[0-9A-F]{2}){25}=\r\n){39}(=E6=A3=8B){8}\r\n"));
}

TEST_CASE("a mail is sent with the login from the settings or the URL") {
  auto server = smtp_stand_in();
  MailSettings settings{"smtp://" + server.address(), "", "me@example.com", "p@ss word"};
  if (GENERATE(false, true)) settings = {"smtp://me%40example.com:p%40ss%20word@" + server.address()};
  send_mail(settings, {"a@b.cn", "Code", "one\n.\ntwo"});
  const auto& heard = server.stop();
  for (const std::string line :
       {"AUTH PLAIN", "MAIL FROM:<me@example.com>", "RCPT TO:<a@b.cn>", "..", "two"}) {
    CHECK_THAT(heard, VectorContains(line));
  }
}

TEST_CASE("the sender may have a name, or be left out") {
  const auto [from, address] = GENERATE(table<std::string, std::string>(
      {{"\"棋馆\" <hall@b.cn>", "hall@b.cn"}, {" hall@b.cn ", "hall@b.cn"}, {"", "qiguan@localhost"}}));
  auto server = smtp_stand_in();
  send_mail({"smtp://" + server.address(), from}, {"a@b.cn", "Code", "text"});
  CHECK_THAT(server.stop(), VectorContains("MAIL FROM:<" + address + ">"));
}

TEST_CASE("a mail that fails names the cause and no secret") {
  auto server = smtp_stand_in();
  const std::string url = "smtp://" + server.address();
  const Mail mail{"a@b.cn", "Code", "text"};
  CHECK_THROWS_WITH(send_mail({"smtp://me:hush@" + server.address()}, mail),
                    Contains("Login") && Contains("535 use the code") && !Contains("hush"));
  CHECK_THROWS_WITH(send_mail({"smtp://me:echo@" + server.address()}, mail),
                    Contains("Login") && !Contains("AG1l"));
  CHECK_THROWS_MATCHES(send_mail({url}, {"nobody@example.com"}), RecipientRefused,
                       Catch::Predicate<RecipientRefused>([](const RecipientRefused& error) {
                         return std::string(error.what()).ends_with("550 5.1.1 unknown");
                       }));
  CHECK_THROWS_MATCHES(send_mail({url}, {"far@example.com"}), Unavailable,
                       Catch::Predicate<Unavailable>([](const Unavailable& error) {
                         return !dynamic_cast<const RecipientRefused*>(&error) &&
                                std::string(error.what()).ends_with("no? relaying 550 5.7.1 for you");
                       }));
  CHECK_THROWS_WITH(send_mail({url}, {"a@b.cn>\r\nRCPT TO:<c@d.cn"}), Contains("recipient"));
  CHECK_THROWS_WITH(send_mail({url, "a@b.cn\r\nBcc: c@d.cn"}, mail), Contains("sender"));
  CHECK_THROWS_WITH(send_mail({"http://me:hush@" + server.address()}, mail),
                    Contains("smtps://") && !Contains("hush"));
  server.stop();
  CHECK_THROWS_AS(send_mail({url}, mail), Unavailable);
}

TEST_CASE("only this machine counts as loopback") {
  for (const std::string host : {"127.0.0.1", "127.8.9.1", "LocalHost", "[::1]"}) {
    CHECK(parse_url("smtp://" + host + ":25")->is_loopback);
  }
  for (const std::string host : {"127.0.0.1.example.com", "localhost@example.com", "192.0.2.1"}) {
    CHECK_FALSE(parse_url("smtp://" + host + ":25")->is_loopback);
  }
}

}  // namespace
}  // namespace qiguan::integrations

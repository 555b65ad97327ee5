#include "server/integrations/qq.hpp"

#include <string>
#include <vector>

#include <catch2/catch.hpp>

#include "server/base/refusal.hpp"
#include "tests/server/integrations/stand_in.hpp"

namespace qiguan::integrations {
namespace {

struct QqReplies {
  std::string token = "access_token=T0KEN&expires_in=7776000&refresh_token=R3FRESH";
  std::string me = "callback( {\"client_id\":\"101\",\"openid\":\"0A1B\"} );\n";
  std::string profile =
      R"({"ret": 0, "msg": "", "nickname": "棋{友}", "figureurl_qq_1": "http:\/\/q.example\/40",
                            "figureurl_qq_2": "http://q.example/g?b=oidb&s=100"})";
  int status = 200;
  std::vector<std::string> heard;

  QqIdentity identify() {
    testing::StandIn server("", [this, body = std::string()](const std::string& line) mutable -> std::string {
      if (line.starts_with("GET /oauth2.0/token?")) body = token;
      if (line.starts_with("GET /oauth2.0/me?")) body = me;
      if (line.starts_with("GET /user/get_user_info?")) body = profile;
      if (!line.empty()) return "";
      return "HTTP/1.1 " + std::to_string(status) + " \r\nContent-Length: " + std::to_string(body.size()) +
             "\r\n\r\n" + body;
    });
    QqIdentity identity =
        qq_identify({"101", "K3Y", "http://" + server.address() + "/"}, "https://h/qq", "a&b");
    heard = server.stop();
    return identity;
  }

  std::string outage() {
    try {
      identify();
    } catch (const Unavailable& error) {
      CHECK_THAT(error.what(), !Catch::Contains("K3Y") && !Catch::Contains("T0KEN"));
      return error.what();
    }
    return "none";
  }
};

TEST_CASE("the login address carries its parameters escaped, and no key") {
  CHECK(qq_login_url({"101", "K3Y"}, "https://h/qq?a=1", "s t") ==
        "https://graph.qq.com/oauth2.0/authorize?response_type=code&client_id=101"
        "&redirect_uri=https%3A%2F%2Fh%2Fqq%3Fa%3D1&state=s%20t&scope=get_user_info");
}

TEST_CASE_METHOD(QqReplies, "a code becomes an identity, in each shape of reply") {
  SECTION("form and JSONP") {}
  SECTION("JSON") {
    token = R"({"access_token":"T0KEN","expires_in":"7776000"})";
    me = R"({"client_id":101,"openid":"0A1B"})";
  }
  SECTION("form") {
    me = "client_id=101&openid=0A%31B\r\n";
  }
  const QqIdentity identity = identify();
  CHECK(identity.open_id == "0A1B");
  CHECK(identity.nickname == "棋{友}");
  CHECK(identity.avatar_url == "https://q.example/g?b=oidb&s=100");
  for (const std::string target :
       {"/oauth2.0/token?grant_type=authorization_code&client_id=101&client_secret=K3Y&code=a%26b"
        "&redirect_uri=https%3A%2F%2Fh%2Fqq",
        "/oauth2.0/me?access_token=T0KEN",
        "/user/get_user_info?access_token=T0KEN&oauth_consumer_key=101&openid=0A1B"}) {
    CHECK_THAT(heard, Catch::VectorContains("GET " + target + " HTTP/1.1"));
  }
}

TEST_CASE_METHOD(QqReplies, "an unusable picture or half a character doesn't stop a login") {
  const std::string large = GENERATE(as<std::string>(), "", "javascript:alert(1)", "https://q.example/a b",
                                     "https://q.example/" + std::string(238, 'a'));
  profile = "{\"ret\":0,\"nickname\":\"棋\xE5\x8F\",\"figureurl_qq_2\":\"" + large + '"';
  const bool has_small = GENERATE(false, true);
  profile += has_small ? R"(,"figureurl_qq_1":"http://q.example/40"})" : "}";
  const QqIdentity identity = identify();
  CHECK(identity.nickname == "棋");
  CHECK(identity.avatar_url == (has_small ? "https://q.example/40" : ""));
}

TEST_CASE_METHOD(QqReplies, "a code that QQ rejects is the user's failure") {
  token =
      GENERATE(R"(callback( {"error":100020,"error_description":"code is reused error"} );)",
               R"({"error":100019,"error_description":"code to access token error"})", "code=100019&msg=no");
  status = GENERATE(200, 400);
  CHECK_THROWS_MATCHES(identify(), Refusal, Catch::Predicate<Refusal>([](const Refusal& refusal) {
                         return refusal.code == Code::unauthenticated;
                       }));
}

TEST_CASE_METHOD(QqReplies, "a profile that fails still leaves the id") {
  const auto [reply, cause] =
      GENERATE(table<std::string, std::string>({{R"({"ret":-1,"msg":"T0KEN is invalid"})", "error -1"},
                                                {"} {\"a\":" + std::string(60'000, '['), "can't be read"}}));
  profile = reply;
  const QqIdentity identity = identify();
  CHECK(identity.open_id == "0A1B");
  CHECK_THAT(identity.profile_failure, Catch::Contains(cause) && !Catch::Contains("T0KEN"));
}

TEST_CASE("any other failure is an outage that names its cause") {
  using Catch::Contains;
  CHECK_THAT(QqReplies{.token = R"(callback( {"error":100009,"error_description":"K3Y"} );)"}.outage(),
             Contains("error 100009"));
  CHECK_THAT(QqReplies{.token = R"({"error":"K3Y"})"}.outage(), Contains("error unknown"));
  CHECK_THAT(QqReplies{.token = "expires_in=1"}.outage(), Contains("no access token"));
  CHECK_THAT(QqReplies{.token = std::string(70'000, 'a')}.outage(), Contains("too long"));
  CHECK_THAT(QqReplies{.me = R"({"client_id":"102","openid":"0A1B"})"}.outage(),
             Contains("another application"));
  CHECK_THAT(QqReplies{.me = R"({"client_id":"101","openid":""})"}.outage(), Contains("openid"));
  CHECK_THAT(QqReplies{.status = 502}.outage(), Contains("status 502"));
}

}  // namespace
}  // namespace qiguan::integrations

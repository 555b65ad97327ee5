#include "server/store/address.hpp"

#include <catch2/catch.hpp>

namespace qiguan::store {

TEST_CASE("store URLs") {
  const Address mysql = parse_mysql_url("mysql://club:p@ss/w:rd%21%zz@db.example:3307/qiguan");
  CHECK(mysql.user == "club");
  CHECK(mysql.password == "p@ss/w:rd!%zz");
  CHECK(mysql.endpoint.host_and_port() == "db.example:3307");
  CHECK(mysql.database == "qiguan");

  CHECK(parse_redis_url("redis://localhost").endpoint.port == 6379);
  CHECK(parse_redis_url("redis://[::1]").endpoint.host == "::1");
  const Address redis = parse_redis_url("redis://:secret%21@[::1]:7000/2");
  CHECK((redis.user.empty() && redis.password == "secret!" && redis.endpoint.port == 7000 &&
         redis.database == "2"));
}

TEST_CASE("URLs of Sentinels") {
  const Address plain = parse_redis_url("redis+sentinel://u:p,?/@a:1,[::1]:2,c,a:1/hall/3");
  CHECK((plain.user == "u" && plain.password == "p,?/" && plain.database == "3" && !plain.tls.is_required()));
  CHECK(plain.sentinels.primary_name == "hall");
  CHECK(plain.sentinels.endpoints == std::vector<Endpoint>{{"a", 1}, {"::1", 2}, {"c", 26379}});

  const Address secure =
      parse_redis_url("rediss+sentinel://a/hall?sentinel-password=x%40y&ssl-ca=/etc/ca.pem");
  CHECK((secure.password.empty() && secure.sentinels.password == "x@y" && secure.has_password()));
  CHECK((secure.tls.is_required() && secure.tls.ca_file == "/etc/ca.pem" && secure.database.empty()));
}

TEST_CASE("MySQL's TLS options mean what they do to its client") {
  using enum TlsOptions::Mode;
  const auto mode_of = [](const std::string& options) {
    return parse_mysql_url("mysql://u@h/d" + options).tls.mode;
  };
  CHECK(mode_of("") == unset);
  CHECK(mode_of("?ssl-mode=Disabled") == disabled);
  CHECK(mode_of("?ssl-ca=/a/b") == verify_ca);
  CHECK(mode_of("?ssl-ca=/a/b&ssl-mode=required") == required);
  CHECK(mode_of("?ssl-mode=VERIFY_IDENTITY&ssl-ca=a") == verify_identity);
  CHECK(mode_of("?ssl-cert=a&ssl-key=b") == preferred);
  CHECK(parse_mysql_url("mysql://u:?ssl-mode=x@h/d").password == "?ssl-mode=x");
  CHECK_THROWS_WITH(mode_of("?ssl-mode=VERIFY_CA"), Catch::Contains("needs ssl-ca"));
  CHECK_THROWS_WITH(mode_of("?ssl-mode=on"), Catch::Contains("VERIFY_IDENTITY"));
  CHECK_THROWS_WITH(mode_of("?ssl-mode="), Catch::Contains("one value"));
  CHECK_THROWS_WITH(mode_of("?ssl-mode=REQUIRED&ssl-mode=DISABLED"), Catch::Contains("one value"));
  CHECK_THROWS_WITH(mode_of("?ssl-cert=a"), Catch::Contains("ssl-key"));
}

TEST_CASE("a bad store URL is refused without being quoted") {
  for (const char* url : {"secret", "http://u:secret@h/d", "mysql://u:secret@h", "mysql://u:secret@h:0/d",
                          "mysql://u:secret@/d", "mysql://u:secret/d", "mysql://u:secret@h/d?ssl=1"}) {
    CAPTURE(url);
    CHECK_THROWS_WITH(parse_mysql_url(url), !Catch::Contains("secret"));
  }
  for (const char* url : {"secret", "redis:/secret", "redis://h?secret", "redis://:secret@h?ssl-ca=a",
                          "redis://h?sentinel-password=secret", "redis+sentinel://:secret@h",
                          "redis+sentinel://:secret@/n", "redis+sentinel://a,,b/secret",
                          "redis+sentinel://h/n/secret", "redis+sentinel://h/n?sentinel-password=a@secret/b",
                          "rediss+sentinel://h/n?ssl-ca=a?sentinel-password=secret",
                          "redis+sentinel://h/n&sentinel-password=secret"}) {
    CAPTURE(url);
    CHECK_THROWS_WITH(parse_redis_url(url), !Catch::Contains("secret"));
  }
  CHECK_THROWS_WITH(parse_redis_url("redis://h/zero"), Catch::Contains("number"));
}

}  // namespace qiguan::store

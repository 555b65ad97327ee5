#include "server/store/address.hpp"

#include <catch2/catch.hpp>

namespace qiguan::store {

TEST_CASE("store URLs") {
  const Address mysql = parse_mysql_url("mysql://club:p@ss/w:rd%21%zz@db.example:3307/qiguan");
  CHECK(mysql.user == "club");
  CHECK(mysql.password == "p@ss/w:rd!%zz");
  CHECK(mysql.host_and_port() == "db.example:3307");
  CHECK(mysql.database == "qiguan");

  CHECK(parse_redis_url("redis://localhost").port == 6379);
  CHECK(parse_redis_url("redis://[::1]").host == "::1");
  const Address redis = parse_redis_url("redis://:secret%21@[::1]:7000/2");
  CHECK((redis.user.empty() && redis.password == "secret!" && redis.port == 7000 && redis.database == "2"));
}

TEST_CASE("a bad store URL is refused without being quoted") {
  for (const char* url : {"secret", "http://u:secret@h/d", "mysql://u:secret@h", "mysql://u:secret@h:0/d",
                          "mysql://u:secret@/d", "mysql://u:secret/d", "mysql://u:secret@h/d?ssl=1"}) {
    CAPTURE(url);
    CHECK_THROWS_WITH(parse_mysql_url(url), !Catch::Contains("secret"));
  }
  CHECK_THROWS_WITH(parse_redis_url("redis://h/zero"), Catch::Contains("number"));
}

}  // namespace qiguan::store

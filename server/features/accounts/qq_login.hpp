#pragma once

#include <string>

#include "server/base/worker.hpp"
#include "server/features/accounts/logins.hpp"
#include "server/integrations/qq.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::accounts {

// Logging in through QQ Connect, an OAuth 2 service. Tasks throw Refusal or Unavailable.
class QqLogin {
 public:
  struct Options {
    integrations::QqSettings qq;
    std::string redirect_uri;
    bool registration_open = true;
  };
  struct Departure {
    std::string url;
    std::string state;
  };

  QqLogin(Loop& loop, const Clock& clock, store::LiveStore& live, Logins& logins,
          const words::WordList& words, Options options)
      : clock_(clock),
        live_(live),
        logins_(logins),
        words_(words),
        options_(std::move(options)),
        fetcher_(loop, "the QQ client") {}

  Task<Departure> start(Identity caller, bool mobile);
  // A QQ user who is new here takes over the guest who started the login, if any; one who is known
  // gets that guest's battles.
  Task<Login> finish(Identity caller, std::string code, std::string state, bool may_register);

 private:
  void require_configured() const;
  std::string usable_name(const std::string& nickname) const;

  const Clock& clock_;
  store::LiveStore& live_;
  Logins& logins_;
  const words::WordList& words_;
  Options options_;
  Worker fetcher_;
};

}  // namespace qiguan::accounts

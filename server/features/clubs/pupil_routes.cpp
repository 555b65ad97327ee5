#include <set>

#include "server/base/unicode.hpp"
#include "server/features/accounts/names.hpp"
#include "server/features/clubs/limits.hpp"
#include "server/features/clubs/module.hpp"

namespace qiguan::clubs {
namespace {

ManagerCall call_of(const Caller& caller, const std::string& club_id) {
  return {club_id, caller.user().id, caller.address()};
}

std::vector<std::string> read_list(const Fields& fields, const char* name) {
  std::vector<std::string> texts = fields.texts(name, kMaxPupilsAtOnce);
  if (texts.empty()) throw fields.must_be(name, "an array that is not empty");
  return texts;
}

void write_cards(JsonWriter& out, const std::vector<LoginCard>& cards) {
  out.objects("cards", cards, [&](const LoginCard& card) {
    rpc::add_user(out, "user", card.user);
    out.field("name", card.name).field("account", card.account).field("password", card.password);
  });
}

struct AddPupils {
  std::string club_id;
  std::vector<std::string> names;
  bool kept = true;
};

AddPupils parse_new_pupils(const Fields& fields) {
  return {fields.text("club_id"), read_list(fields, "names"), !fields.has("kept") || fields.flag("kept")};
}

// One name that won't do must not hold up a class, so the reply lists those.
Task<> add_pupils(Pupils& pupils, const words::WordList& words, Caller& caller, const AddPupils& request,
                  JsonWriter& reply) {
  std::vector<std::string> names;
  std::vector<std::pair<std::string, std::string>> refused;
  for (const std::string& name : request.names) {
    try {
      names.push_back(accounts::checked_name(name, words));
    } catch (const Refusal& refusal) {
      refused.emplace_back(first_characters(name, accounts::kMaxNameCharacters), refusal.detail);
    }
  }
  const ManagerCall call = call_of(caller, request.club_id);
  const std::vector<LoginCard> cards = co_await pupils.add(call, std::move(names), request.kept);
  write_cards(reply, cards);
  reply.objects("refused", refused,
                [&](const auto& entry) { reply.field("name", entry.first).field("detail", entry.second); });
}

struct SomePupils {
  std::string club_id;
  std::vector<std::string> user_ids;
};

SomePupils parse_pupils(const Fields& fields) {
  SomePupils request{fields.text("club_id"), read_list(fields, "user_ids")};
  if (std::set(request.user_ids.begin(), request.user_ids.end()).size() < request.user_ids.size())
    throw fields.must_be("user_ids", "an array without repeats");
  return request;
}

Task<> renew_cards(Pupils& pupils, Caller& caller, const SomePupils& request, JsonWriter& reply) {
  const ManagerCall call = call_of(caller, request.club_id);
  const std::vector<LoginCard> cards = co_await pupils.renew_cards(call, request.user_ids);
  write_cards(reply, cards);
}

Task<> release_pupils(Pupils& pupils, Caller& caller, const SomePupils& request, JsonWriter&) {
  return pupils.release(call_of(caller, request.club_id), request.user_ids);
}

Task<> delete_pupils(Pupils& pupils, Caller& caller, const SomePupils& request, JsonWriter&) {
  return pupils.erase(call_of(caller, request.club_id), request.user_ids);
}

struct KeepPupils {
  SomePupils pupils;
  bool kept = true;
};

KeepPupils parse_keeping(const Fields& fields) {
  return {parse_pupils(fields), fields.flag("kept")};
}

Task<> keep_pupils(Pupils& pupils, Caller& caller, const KeepPupils& request, JsonWriter&) {
  return pupils.keep(call_of(caller, request.pupils.club_id), request.pupils.user_ids, request.kept);
}

}  // namespace

void Module::install_pupil_routes(Registry& registry) {
  // Hashing takes seconds, in which the manager may be playing.
  registry.route({"club.add_pupils", Access::account, Order::concurrent, RateClass::login}, parse_new_pupils,
                 add_pupils, pupils_, words_);
  registry.route({"club.new_cards", Access::account, Order::concurrent, RateClass::login}, parse_pupils,
                 renew_cards, pupils_);
  registry.route({"club.keep_pupils", Access::account, Order::sequential, RateClass::login}, parse_keeping,
                 keep_pupils, pupils_);
  registry.route({"club.release_pupils", Access::account, Order::sequential, RateClass::login}, parse_pupils,
                 release_pupils, pupils_);
  registry.route({"club.delete_pupils", Access::account, Order::sequential, RateClass::login}, parse_pupils,
                 delete_pupils, pupils_);
}

}  // namespace qiguan::clubs

#include <fmt/core.h>

#include "server/features/library/entry.hpp"
#include "server/features/studies/module.hpp"
#include "server/features/studies/shapes.hpp"
#include "server/features/studies/tree.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::studies {
namespace {

// Off the loop, as it may be large.
Task<> reply_with(Worker& analyst, const Study& study, JsonWriter& reply) {
  co_await analyst.run([&] { reply.field("study", [&] { write_study(reply, study); }); });
}

Task<> follow(delivery::Channels& channels, const Caller& caller, const std::string& id) {
  if (net::Connection* connection = caller.connection())
    co_await channels.join(*connection, caller.user().id, channel_of(id));
}

Task<> create_study(Sources& sources, Studies& studies, Worker& analyst, Caller& caller, const Source& source,
                    JsonWriter& reply) {
  const records::Record record = co_await sources.load(caller.account(), source);
  const Study study = co_await studies.create(caller.user(), caller.address(), record);
  co_await reply_with(analyst, study, reply);
}

void leave_study(delivery::Channels& channels, Caller& caller, const std::string& id, JsonWriter&) {
  if (const net::Connection* connection = caller.connection()) channels.leave(*connection, channel_of(id));
}

// It follows before it reads, so that no change falls between the two.
Task<> join_study(Studies& studies, delivery::Channels& channels, Attendance& attendance, Worker& analyst,
                  Caller& caller, const std::string& id, JsonWriter& reply) {
  co_await follow(channels, caller, id);
  try {
    const Study study = co_await studies.get(caller.account(), id);
    co_await reply_with(analyst, study, reply);
  } catch (...) {
    leave_study(channels, caller, id, reply);
    throw;
  }
  attendance.note(id, caller.user());
}

Task<> ping_study(Studies& studies, Attendance& attendance, Caller& caller, const std::string& id,
                  JsonWriter& reply) {
  const Head head = co_await studies.head(caller.account(), id);
  attendance.note(id, caller.user());
  reply.field("version", head.version);
}

Task<> list_followers(Studies& studies, Attendance& attendance, Caller& caller, const std::string& id,
                      JsonWriter& reply) {
  co_await studies.head(caller.account(), id);
  const std::vector<User> users = co_await attendance.present(id);
  reply.objects("users", users, [&](const User& user) { rpc::write_user(reply, user); });
}

Task<> list_studies(Studies& studies, Caller& caller, NoFields, JsonWriter& reply) {
  const std::vector<Head> heads = co_await studies.list(caller.user().id);
  reply.objects("studies", heads, [&](const Head& head) { write_head(reply, head); });
}

struct ExportStudy {
  std::string id;
  std::optional<records::Format> format;
};

ExportStudy parse_export(const Fields& fields) {
  return {fields.text("study_id"), replays::read_format(fields)};
}

// The file's name leaves out the id, which would let its readers into the study.
void write_file(JsonWriter& out, const Study& study, records::Format format) {
  constexpr std::size_t kLargestFile = 960 * 1024;  // that a connection's queue takes
  const std::string& game = study.head.game;
  if (!records::fits(format, game))
    throw Refusal(Code::bad_request,
                  fmt::format("A {} study can't be written as {}.", game, name_of(format)));
  const std::string text = records::write(record_of(study), format);
  if (library::note_bytes(text, {}) > kLargestFile)
    throw Refusal(Code::bad_request, "That file is too large; save the study to the library.", "too_long");
  out.field("filename", fmt::format("{}-study.{}", game, records::file_extension(format)));
  out.field("media_type", records::media_type(format)).field("text", text);
}

Task<> export_study(Studies& studies, Worker& analyst, Caller& caller, const ExportStudy& request,
                    JsonWriter& reply) {
  const Study study = co_await studies.get(caller.account(), request.id);
  const records::Format format = request.format.value_or(records::default_format(study.head.game));
  co_await analyst.run([&] { write_file(reply, study, format); });
}

struct SaveStudy {
  std::string id;
  bool is_private = true;
};

SaveStudy parse_save(const Fields& fields) {
  return {fields.text("study_id"), !fields.has("private") || fields.flag("private")};
}

Task<> save_study(Studies& studies, library::Contributions& contributions, Worker& analyst, Caller& caller,
                  const SaveStudy& request, JsonWriter& reply) {
  const Study study = co_await studies.get(caller.account(), request.id);
  if (!request.is_private && study.head.owner_id != caller.user().id)
    throw Refusal(Code::forbidden, "Only its leader may publish a study.", "not_leader");
  records::Record record = co_await analyst.run([&] { return record_of(study); });
  const library::Addition addition =
      co_await contributions.save_record(caller.account(), std::move(record), request.is_private);
  reply.field("record_id", std::to_string(addition.id));
  reply.field("duplicate", addition.fate == library::Addition::Fate::duplicate);
}

struct SayInStudy {
  std::string id;
  std::string text;
};

SayInStudy parse_say(const Fields& fields) {
  return {fields.text("study_id"), rpc::read_text(fields, "text")};
}

Task<> say(StudyChat& chat, Caller& caller, const SayInStudy& request, JsonWriter&) {
  return chat.say(caller, request.id, request.text);
}

Task<> show_chat(StudyChat& study_chat, Caller& caller, const std::string& id, JsonWriter& reply) {
  const std::vector<chat::Message> messages = co_await study_chat.history(caller, id);
  reply.objects("messages", messages, [&](const chat::Message& message) { write_line(reply, message); });
}

}  // namespace

void Module::install_routes(Registry& registry) {
  const auto study_id = rpc::text_field("study_id");
  registry.route({"study.create", Access::user}, read_source, create_study, sources_, studies_, analyst_);
  registry.route({"study.join", Access::user}, study_id, join_study, studies_, channels_, attendance_,
                 analyst_);
  registry.route({"study.leave", Access::user}, study_id, leave_study, channels_);
  registry.route({"study.ping", Access::user, Order::concurrent}, study_id, ping_study, studies_,
                 attendance_);
  registry.route({"study.followers", Access::user, Order::concurrent}, study_id, list_followers, studies_,
                 attendance_);
  registry.route({"study.list", Access::user, Order::concurrent}, rpc::no_fields, list_studies, studies_);
  registry.route({"study.export", Access::user}, parse_export, export_study, studies_, analyst_);
  registry.route({"study.save", Access::user}, parse_save, save_study, studies_, contributions_, analyst_);
  registry.route({"study.say", Access::user, Order::sequential, RateClass::chat}, parse_say, say, chat_);
  registry.route({"study.chat", Access::user}, study_id, show_chat, chat_);
}

}  // namespace qiguan::studies

#include <fmt/core.h>

#include "server/features/library/module.hpp"
#include "server/features/library/shapes.hpp"

namespace qiguan::library {
namespace {

struct Paste {
  std::string text;
  bool is_private = false;
};

Paste parse_paste(const Fields& fields) {
  return {fields.text("text", Fields::kAnyLength), fields.flag_or_false("private")};
}

Task<> import_pasted(Contributions& contributions, Caller& caller, const Paste& request, JsonWriter& reply) {
  const ImportReport report =
      co_await contributions.import_text(caller.account(), request.text, request.is_private);
  write_import_report(reply, report);
}

std::size_t parse_upload(const Options& options, const Fields& fields) {
  return fields.integer("size", 1, options.upload_bytes);
}

void begin_upload(Uploads& uploads, const Options& options, Caller& caller, std::size_t size,
                  JsonWriter& reply) {
  reply.field("upload_id",
              uploads.begin(caller.user().id, size, {options.upload_bytes, options.chunk_bytes}));
  reply.field("chunk_bytes", options.chunk_bytes);
}

struct AppendChunk {
  std::string upload_id;
  std::size_t offset = 0;
  std::string bytes;
};

AppendChunk parse_chunk(const Options& options, const Fields& fields) {
  auto bytes = bytes_of_base64(fields.text("data", Fields::kAnyLength));
  if (!bytes || bytes->empty() || bytes->size() > kMaxChunkBytes)
    throw fields.must_be("data", fmt::format("1 to {} bytes in base64", kMaxChunkBytes));
  return {fields.text("upload_id"),
          static_cast<std::size_t>(fields.integer("offset", 0, options.upload_bytes)), std::move(*bytes)};
}

void append_chunk(Uploads& uploads, Caller& caller, const AppendChunk& request, JsonWriter& reply) {
  reply.field("received", uploads.append(caller.user().id, request.upload_id, request.offset, request.bytes));
}

struct ImportUpload {
  std::string upload_id;
  std::string filename;
  bool is_private = false;
};

ImportUpload parse_import(const Fields& fields) {
  constexpr std::size_t kLongestFilename = 1024;
  return {fields.text("upload_id"), fields.optional_text("filename", kLongestFilename).value_or(""),
          fields.flag_or_false("private")};
}

Task<> import_uploaded(Contributions& contributions, Caller& caller, const ImportUpload& request,
                       JsonWriter& reply) {
  const ImportReport report = co_await contributions.import_upload(caller.account(), request.upload_id,
                                                                   request.filename, request.is_private);
  write_import_report(reply, report);
}

struct SaveBattle {
  std::string battle_id;
  std::optional<bool> is_private;
};

SaveBattle parse_save(const Fields& fields) {
  return {fields.text("battle_id"),
          fields.has("private") ? std::optional(fields.flag("private")) : std::nullopt};
}

Task<> keep_battle(Contributions& contributions, Caller& caller, const SaveBattle& request,
                   JsonWriter& reply) {
  const Addition addition =
      co_await contributions.save_battle(caller.account(), request.battle_id, request.is_private);
  reply.field("record_id", std::to_string(addition.id))
      .field("duplicate", addition.fate == Addition::Fate::duplicate);
}

}  // namespace

// Imports need an account, as a guest's identity is free and so would a new quota be. They are concurrent, or
// their sender's own moves would wait for them.
void Module::install_import_routes(Registry& registry) {
  registry.route({"library.paste", Access::account, Order::concurrent}, parse_paste, import_pasted,
                 contributions_);
  registry.route({"library.upload", Access::account}, std::bind_front(parse_upload, options_), begin_upload,
                 library_.uploads(), options_);
  registry.route({"library.chunk", Access::account}, std::bind_front(parse_chunk, options_), append_chunk,
                 library_.uploads());
  registry.route({"library.import", Access::account, Order::concurrent}, parse_import, import_uploaded,
                 contributions_);
  registry.route({"library.save", Access::user}, parse_save, keep_battle, contributions_);
}

}  // namespace qiguan::library

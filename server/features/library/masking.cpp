#include "server/features/library/masking.hpp"

namespace qiguan::library {
namespace {

// The two letters of a point, as in "ih" or "ih:A", are no word, nor are both ends of an arrow.
records::Tag masked_mark(const records::Tag& mark, const words::Filter& filter) {
  const std::string& value = mark.value;
  std::size_t points = value.size() == 2 || value.find(':') == 2 ? 2 : 0;
  if (mark.name == "AR" && points > 0 && value.size() == std::string_view("aa:bb").size())
    points = value.size();
  return {mark.name, value.substr(0, points) + filter.mask(value.substr(points))};
}

}  // namespace

records::Record masked_record(const records::Record& record, const words::Filter& filter) {
  records::Record masked;
  masked.game = record.game;
  masked.start = record.start;
  for (const records::Tag& tag : record.tags) {
    // A name with stars in it could not be written.
    if (!filter.finds_in_name(tag.name)) masked.set_tag(tag.name, filter.mask(tag.value));
  }
  for (records::NodeId node = records::kRoot; node <= record.move_count(); ++node) {
    if (node != records::kRoot) masked.add_move(record.parent(node), record.move(node));
    masked.add_comment(node, filter.mask(record.comment(node)));
    for (const records::Tag& mark : record.marks(node)) masked.add_mark(node, masked_mark(mark, filter));
  }
  return masked;
}

bool is_masked_for(const std::string& viewer_id, const Summary& summary) {
  return !summary.owner_id.empty() && summary.owner_id != viewer_id;
}

Summary as_shown_to(const std::string& viewer_id, Summary summary, const words::Filter& filter) {
  if (!is_masked_for(viewer_id, summary)) return summary;
  if (summary.hidden_seat) summary.players.at(*summary.hidden_seat).clear();
  for (std::string* text :
       {&summary.players[0], &summary.players[1], &summary.title, &summary.event, &summary.date})
    *text = filter.mask(*text);
  return summary;
}

ParsedGame as_shown_to(const std::string& viewer_id, ParsedGame game, const words::Filter& filter) {
  if (!is_masked_for(viewer_id, game.summary)) return game;
  if (game.summary.hidden_seat) game.record.set_player(*game.summary.hidden_seat, "");
  return {as_shown_to(viewer_id, std::move(game.summary), filter), masked_record(game.record, filter)};
}

}  // namespace qiguan::library

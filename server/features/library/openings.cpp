#include "server/features/library/openings.hpp"

#include <array>
#include <string_view>

#include "common/game/text.hpp"

namespace qiguan::library {
namespace {

struct Opening {
  std::string_view game;
  std::string_view title;
  std::string_view moves;
  std::string_view idea_in_chinese;
  std::string_view idea_in_english;
};

constexpr auto kOpenings = std::to_array<Opening>({
    {records::kXiangqi, "中炮过河车对屏风马 · Central Cannon vs Screen Horses",
     "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8",
     "黑方双马护住中卒，再平炮邀兑过河车；红车避兑压马，黑方退炮准备驱车。",
     "Both horses guard Black's central pawn. Red declines the trade of chariots, and Black draws back a "
     "cannon to drive the chariot off."},
    {records::kXiangqi, "顺炮直车对横车 · Same Direction Cannons",
     "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8 g3g4 b9c7",
     "黑方用同侧的炮还架中炮，横车占肋，与红方直车对攻。",
     "Black centres the cannon from the same wing and lifts a chariot to a file beside the palace, to meet "
     "attack with attack."},
    {records::kXiangqi, "列炮 · Opposite Direction Cannons",
     "h2e2 b7e7 h0g2 h9g7 i0h0 i9h9 b0c2 b9c7 a0b0 a9a8",
     "黑方用另一侧的炮还架中炮，双方强弱两翼相对，各攻一边。",
     "Black centres the cannon from the other wing, so each side's strong wing faces the other's weak one."},
    {records::kXiangqi, "中炮对反宫马 · Central Cannon vs Sandwiched Horses",
     "h2e2 b9c7 h0g2 h7f7 i0h0 h9g7 g3g4 c6c5 b0a2 c9e7", "黑方士角炮夹在双马之间，使红方左马不便正起。",
     "A cannon between Black's horses stands ready to pin, which makes Red's left horse prefer the edge."},
    {records::kXiangqi, "仙人指路对卒底炮 · Pawn Opening vs Cannon behind the Pawn",
     "c3c4 b7c7 h2e2 c9e7 h0g2 c6c5 b0a2 c5c4",
     "红方挺兵试探，黑方平炮瞄住这条兵线；红方转中炮，让黑卒过河以抢先出子。",
     "Red waits with a pawn and Black aims a cannon along its file. Red lets a pawn cross to develop "
     "faster."},
    {records::kXiangqi, "对兵局 · Pawn vs Pawn", "c3c4 g6g5 b0c2 h9g7 a0a1 i9i8 g0e2 c9e7",
     "双方各挺一兵活马，暂不定型，较量阵形。",
     "Each side opens a way for one horse, and keeps its cannons' places undecided."},
    {records::kXiangqi, "飞相局对左中炮 · Elephant Opening vs Central Cannon",
     "g0e2 h7e7 b0c2 h9g7 h0g2 i9h9 i0h0 b9a7 g3g4 b7c7", "红方先固中路，以屏风马应对黑方中炮，稳中求进。",
     "Red secures the centre first, and meets the cannon with screen horses and a move in hand."},
    {records::kXiangqi, "起马局 · Horse Opening", "b0c2 c6c5 g3g4 b9c7 h0g2 a9a8 b2a2 c7b5",
     "红方先跳马，保留多种阵形；黑方挺卒制马。",
     "Red develops a horse and keeps every set-up open. Black's pawn takes away its way forward."},
    {records::kXiangqi, "过宫炮对左中炮 · Cross-Palace Cannon", "h2d2 h7e7 h0g2 h9g7 i0h0 i9i8 h0h4 b9c7",
     "红炮穿宫而过，双炮集于一翼，右车得以快出。",
     "Red gathers both cannons on one wing, which clears the other for a quick chariot."},
    {records::kGomoku, "花月 · Flower Moon", "h8 h9 i9", "直指开局。黑3紧贴两子，做成斜向活二，黑方大优。",
     "A direct opening. The third stone touches both others and makes a diagonal two; it strongly favours "
     "Black."},
    {records::kGomoku, "浦月 · Bay Moon", "h8 i9 i7", "斜指开局。黑3在另一条斜线上做成活二，黑方大优。",
     "An indirect opening. The third stone makes a two on the other diagonal; it strongly favours Black."},
    {records::kGomoku, "疏星 · Distant Star", "h8 h9 j10", "直指开局。黑3远离中心，双方机会接近。",
     "A direct opening. The third stone stands well away, which leaves the chances about even."},
});

}  // namespace

std::vector<Entry> standard_openings() {
  std::vector<Entry> entries;
  for (const Opening& opening : kOpenings) {
    records::Record record;
    record.game = opening.game;
    record.set_tag("Title", opening.title);
    record.set_tag("Event", "常见开局 · Standard openings");
    record.add_comment(records::kRoot, opening.idea_in_chinese);
    record.add_comment(records::kRoot, opening.idea_in_english);
    records::NodeId last = records::kRoot;
    for (std::string_view moves = opening.moves; !moves.empty();)
      last = record.add_move(last, std::string(game::take_field(moves)));
    entries.push_back(entry_of(record));
  }
  return entries;
}

}  // namespace qiguan::library

#include "common/bots/xiangqi/network.hpp"

namespace qiguan::xiangqi {

const Network& trained_network() {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"  // each member is one flat list
  static constexpr Network kTrained = {
#include "common/bots/xiangqi/network.generated.inc"
  };
#pragma GCC diagnostic pop
  return kTrained;
}

}  // namespace qiguan::xiangqi

#include "common/bots/xiangqi/network.hpp"

namespace qiguan::xiangqi {

const Network& trained_network() {
  static constexpr Network kTrained = {
#include "common/bots/xiangqi/network.generated.inc"
  };
  return kTrained;
}

}  // namespace qiguan::xiangqi

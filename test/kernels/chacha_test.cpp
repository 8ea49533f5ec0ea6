#include <cstddef>
#include <cstdint>

#include "common/chacha/chacha20.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::chacha)

// RFC 8439, section 2.3.2.
BACKEND_TEST(ChaCha20, EachOfTheBlocksMatchesTheRfc) {
  constexpr std::array<std::uint32_t, 12> kState{0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
                                                 0x13121110, 0x17161514, 0x1b1a1918, 0x1f1e1d1c,
                                                 0x00000001, 0x09000000, 0x4a000000, 0x00000000};
  constexpr std::array<std::uint32_t, 16> kBlock{0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3,
                                                 0xc7f4d1c7, 0x0368c033, 0x9aaa2204, 0x4e6cd4c3,
                                                 0x466482d2, 0x09aa9f07, 0x05d7c214, 0xa2028bd9,
                                                 0xd19c12b5, 0xb94e16de, 0xe883d0cb, 0x4e3c50a2};
  for (std::size_t block = 0; block < kBlocks; ++block) {
    Input in{};
    for (std::size_t word = 0; word < in.size(); ++word)
      in[word][block] = static_cast<std::int32_t>(kState[word]);
    Output out;
    computeBlocks(out, in);
    for (std::size_t word = 0; word < out.size(); ++word) {
      EXPECT_EQ(static_cast<std::uint32_t>(out[word][block]), kBlock[word]) << block;
    }
  }
}

PQCPP_END_BACKEND

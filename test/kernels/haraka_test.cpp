// Haraka against its authors' examples, with every instruction that this CPU has.
#include "common/aes/haraka.h"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::haraka)
namespace {

using String = std::vector<std::uint8_t>;

String counting(std::size_t size) {
  String bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  return bytes;
}

std::string hexOf(const String& bytes) {
  std::string hex;
  for (const std::uint8_t byte : bytes)
    hex += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return hex;
}

String hashed(Function function, const Constants& constants, Bytes message, std::size_t size) {
  String output(size);
  hashEach(function, constants, oneRow(MutableBytes(output)), oneRow(message));
  return output;
}

std::vector<BlockInstructions> everyInstruction() {
  std::vector<BlockInstructions> all{BlockInstructions::kSoftware, BlockInstructions::kNarrow,
                                     BlockInstructions::kWide};
  all.resize(static_cast<std::size_t>(cpuAes()) + 1);
  return all;
}

}  // namespace

BACKEND_TEST(Haraka, GivesThePublishedExamples) {
  for (const BlockInstructions instructions : everyInstruction()) {
    const Constants constants(instructions);
    EXPECT_EQ(hexOf(hashed(Function::kHaraka256, constants, counting(32), 32)),
              "8027ccb87949774b78d0545fb72bf70c695c2a0923cbd47bba1159efbf2b2c1c");
    EXPECT_EQ(hexOf(hashed(Function::kHaraka512, constants, counting(64), 32)),
              "be7f723b4e80a99813b292287f306f625a6d57331cae5f34dd9277b0945be2aa");
    const String message = counting(33);
    for (std::size_t split = 0; split <= message.size(); ++split) {
      Sponge sponge(constants);
      sponge.absorb(Bytes(message).first(split));
      sponge.absorb(Bytes(message).subspan(split));
      String output(48);
      sponge.squeeze(output);
      EXPECT_EQ(hexOf(output),
                "c90f93bdfb170829cc5290dbaccaddc75958c90ef770aed8d51051a37ffc006a"
                "b6488cd3e271d208cf0892f5001d1cea");
    }
  }
}

BACKEND_TEST(Haraka, AnyNumberOfRowsGivesWhatEachDoesAlone) {
  std::mt19937 random(1);
  const Constants alone(counting(24), BlockInstructions::kSoftware);
  for (const BlockInstructions instructions : everyInstruction()) {
    const Constants constants(counting(24), instructions);
    for (const Function function :
         {Function::kHaraka256, Function::kHaraka512, Function::kSponge}) {
      const std::size_t length = kRate * (static_cast<std::size_t>(function) + 1);
      for (std::size_t count = 0; count <= 35; ++count) {
        const std::size_t size =
            function == Function::kSponge && count % 4 == 3 ? 64 : 16 + count % 3 * 8;
        String messages(count * length);
        for (std::uint8_t& byte : messages) byte = static_cast<std::uint8_t>(random());
        String outputs(count * size);
        const Rows rows = rowsOf(Bytes(messages), count, length);
        hashEach(function, constants, rowsOf(MutableBytes(outputs), count, size), rows);
        String wanted;
        for (std::size_t row = 0; row < count; ++row) {
          const String one = hashed(function, alone, rows[row], size);
          wanted.insert(wanted.end(), one.begin(), one.end());
        }
        ASSERT_EQ(hexOf(outputs), hexOf(wanted)) << count << " rows";
      }
    }
  }
}

PQCPP_END_BACKEND

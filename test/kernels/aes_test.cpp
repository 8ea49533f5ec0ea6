// The counter mode around Crypto++'s AES, and the AVX2 back end's own against that.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/aes_stream.h"
#include "common/cryptopp_aes.h"
#include "common/simd/target.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::aes)
namespace {

ByteArray<32> fromHex(std::string_view hex) {
  ByteArray<32> bytes{};
  for (std::size_t i = 0; 2 * i < hex.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(std::stoi(std::string(hex.substr(2 * i, 2)), nullptr, 16));
  return bytes;
}

constexpr std::string_view kKey =
    "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4";

ByteArray<32> streamFrom(std::string_view first) {
  ByteArray<32> stream;
  Counter counter = Counter::from(fromHex(first));
  Aes256(fromHex(kKey)).keystream(stream, counter);
  return stream;
}

}  // namespace

// The first is SP 800-38A, F.5.5. OpenSSL gave the two with carries.
BACKEND_TEST(Aes, TheCounterIsOneBigEndianNumber) {
  EXPECT_EQ(streamFrom("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"),
            fromHex("0bdf7df1591716335e9a8b15c860c5025a6e699d536119065433863c8f657b94"));
  EXPECT_EQ(streamFrom("0000000000000007ffffffffffffffff"),
            fromHex("98c1e0407e57fe1041f5fcd3bf61c967379be6380f56f9e27e3d40b8979d1ea5"));
  EXPECT_EQ(streamFrom("ffffffffffffffffffffffffffffffff"),
            fromHex("3b3c2921c85a24de9ac606ce6d1d60cce568f68194cf76d6174d4cc04310a854"));
}

BACKEND_TEST(Aes, AnyLengthGivesTheStartOfTheStreamAndUsesWholeBlocks) {
  Aes256 cipher(fromHex(kKey));
  ByteArray<1056> whole;
  Counter counter{};
  for (MutableBytes rest = whole; !rest.empty();)
    cipher.keystream(take(rest, kBlockBytes), counter);
  for (std::size_t size = 0; size <= whole.size(); size += 11) {
    decltype(whole) expected{};
    decltype(whole) stream{};
    append(expected, Bytes(whole).first(size));
    counter = {};
    cipher.keystream(MutableBytes(stream).first(size), counter);
    ASSERT_EQ(stream, expected) << size;
    ASSERT_EQ(counter.low, (size + 15) / 16);
  }
}

BACKEND_TEST(Aes, StreamsAreTheSameWithAnyInstructions) {
  const ByteArray<32> key = fromHex(kKey);
  for (const BlockInstructions instructions :
       {BlockInstructions::kSoftware, BlockInstructions::kNarrow, BlockInstructions::kWide}) {
    if (instructions > cpuAes()) break;
    for (std::size_t size = 0; size <= 640; size += StreamCipher::kUnitBytes) {
      ByteArray<768> expected{};
      ByteArray<768> stream{};
      Counter counter = Counter::from(fromHex("34120000000000000000000000fffffd"));
      Aes256(key).keystream(MutableBytes(expected).first(size), counter);
      StreamCipher(key, instructions).keystream(MutableBytes(stream).first(size), 0x1234, 0xFFFFFD);
      ASSERT_EQ(stream, expected) << size;
    }
  }
}

PQCPP_END_BACKEND

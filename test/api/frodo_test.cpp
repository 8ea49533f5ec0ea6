// What is particular to FrodoKEM: the key checks and the rejection secret.
#include <cryptopp/shake.h>

#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class Frodo : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t secretBytes = good.ss.size();
  const std::size_t matrixStart = secretBytes + good.pk.size();

  [[nodiscard]] Buffer shake(const Buffer& input) const {
    const auto size = static_cast<unsigned>(secretBytes);
    return size == 16 ? digest(CryptoPP::SHAKE128(size), input)
                      : digest(CryptoPP::SHAKE256(size), input);
  }
};
INSTANTIATE_TEST_SUITE_P(, Frodo, testing::ValuesIn(schemesWhere([](const PQC::Scheme& scheme) {
                           return scheme.Family().ends_with("FrodoKEM") &&
                                  scheme.IsRepresentative();
                         })),
                         nameOfParameter);

TEST(FrodoTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  const std::string ours = kProjectArc + ".10.";
  const std::string iso = "1.0.18033.2.2.7.";
  expectKem<PQC::FrodoKEM640AES>({"FrodoKEM-640-AES", 1, Draft, ours + "1", 9616, 19888, 9752});
  expectKem<PQC::FrodoKEM640SHAKE>({"FrodoKEM-640-SHAKE", 1, Draft, ours + "2", 9616, 19888, 9752});
  expectKem<PQC::FrodoKEM976AES>({"FrodoKEM-976-AES", 3, Draft, iso + "5", 15632, 31296, 15792});
  expectKem<PQC::FrodoKEM976SHAKE>(
      {"FrodoKEM-976-SHAKE", 3, Draft, iso + "1", 15632, 31296, 15792});
  expectKem<PQC::FrodoKEM1344AES>({"FrodoKEM-1344-AES", 5, Draft, iso + "6", 21520, 43088, 21696});
  expectKem<PQC::FrodoKEM1344SHAKE>(
      {"FrodoKEM-1344-SHAKE", 5, Draft, iso + "2", 21520, 43088, 21696});
  expectKem<PQC::eFrodoKEM640AES>({"eFrodoKEM-640-AES", 1, Draft, ours + "3", 9616, 19888, 9720});
  expectKem<PQC::eFrodoKEM640SHAKE>(
      {"eFrodoKEM-640-SHAKE", 1, Draft, ours + "4", 9616, 19888, 9720});
  expectKem<PQC::eFrodoKEM976AES>({"eFrodoKEM-976-AES", 3, Draft, iso + "7", 15632, 31296, 15744});
  expectKem<PQC::eFrodoKEM976SHAKE>(
      {"eFrodoKEM-976-SHAKE", 3, Draft, iso + "3", 15632, 31296, 15744});
  expectKem<PQC::eFrodoKEM1344AES>(
      {"eFrodoKEM-1344-AES", 5, Draft, iso + "8", 21520, 43088, 21632});
  expectKem<PQC::eFrodoKEM1344SHAKE>(
      {"eFrodoKEM-1344-SHAKE", 5, Draft, iso + "4", 21520, 43088, 21632});
}

/// An entry's top bit is the first of its bytes, and its lowest bit does not change the message.
TEST_P(Frodo, AnyChangedBitGivesTheExactRejectionSecret) {
  const Buffer s(good.sk.begin(), good.sk.begin() + std::ssize(good.ss));
  const std::size_t last = good.ct.size() - 1;
  for (const std::size_t i :
       {std::size_t{0}, std::size_t{1}, last / 2, last - 100, last - 48, last}) {
    for (const int bit : {0x01, 0x02, 0x80}) {
      Buffer forged = good.ct;
      forged[i] ^= static_cast<std::uint8_t>(bit);
      ASSERT_EQ(decapsulated(scheme, forged, good.sk), shake(concat({forged, s}))) << i;
    }
  }
}

TEST_P(Frodo, TheHashCheckCoversTheHashAndTheKey) {
  for (const std::size_t i : {secretBytes, matrixStart - 1, good.sk.size() - 1}) {
    Buffer altered = good.sk;
    altered[i] ^= 1;
    EXPECT_TRUE(importFails(scheme, altered, "hash check")) << i;
  }
}

TEST_P(Frodo, ASecretEntryOutOfRangeIsRefused) {
  const int bound = secretBytes == 16 ? 12 : 10;
  const std::size_t entries = (good.sk.size() - matrixStart - secretBytes) / 2;
  for (const std::size_t i : {std::size_t{0}, entries - 1}) {
    for (const int value : {bound + 1, -bound - 1, 0x8000}) {
      Buffer altered = good.sk;
      writeField(&altered[matrixStart], 16, i, value);
      EXPECT_TRUE(importFails(scheme, altered, "out of range")) << i << ' ' << value;
    }
  }
}

TEST_P(Frodo, AnImportedSecretMatrixMustBelongToItsPublicKey) {
  const PQC::ByteView s(good.sk.data(), secretBytes);
  const PQC::ByteView matrix(&good.sk[matrixStart], good.sk.size() - matrixStart - secretBytes);
  for (const std::size_t i : {std::size_t{0}, std::size_t{16}, good.pk.size() - 2}) {
    Buffer pk = good.pk;
    pk[i] ^= 0x10;
    EXPECT_TRUE(importFails(scheme, concat({s, pk, matrix, shake(pk)}), "does not belong")) << i;
  }
}

}  // namespace
}  // namespace pqcpp::test

// What is particular to ML-KEM and Kyber: the key checks and the rejection secret.
#include <cryptopp/sha.h>
#include <cryptopp/sha3.h>
#include <cryptopp/shake.h>

#include <algorithm>

#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class KyberCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t vectorBytes = good.pk.size() - 32;
};
PQCPP_TEST_SCHEMES(KyberCore, "ML-KEM", "Kyber", "Kyber-90s");

void setField(std::uint8_t* bytes, std::size_t index, unsigned value) {
  for (std::size_t bit = 0; bit < 12; ++bit) {
    const std::size_t place = 12 * index + bit;
    bytes[place / 8] = static_cast<std::uint8_t>((bytes[place / 8] & ~(1U << place % 8)) |
                                                 (value >> bit & 1) << place % 8);
  }
}

TEST(KyberTypes, MatchTheSpecifications) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::MLKEM512>({"ML-KEM-512", 1, Standard, "2.16.840.1.101.3.4.4.1", 800, 1632, 768});
  expectKem<PQC::MLKEM768>({"ML-KEM-768", 3, Standard, "2.16.840.1.101.3.4.4.2", 1184, 2400, 1088});
  expectKem<PQC::MLKEM1024>(
      {"ML-KEM-1024", 5, Standard, "2.16.840.1.101.3.4.4.3", 1568, 3168, 1568});
  expectKem<PQC::Kyber512>({"Kyber512", 1, Legacy, kProjectArc + ".1.1", 800, 1632, 768});
  expectKem<PQC::Kyber768>({"Kyber768", 3, Legacy, kProjectArc + ".1.2", 1184, 2400, 1088});
  expectKem<PQC::Kyber1024>({"Kyber1024", 5, Legacy, kProjectArc + ".1.3", 1568, 3168, 1568});
  expectKem<PQC::Kyber512_90s>({"Kyber512-90s", 1, Legacy, kProjectArc + ".1.4", 800, 1632, 768});
  expectKem<PQC::Kyber768_90s>({"Kyber768-90s", 3, Legacy, kProjectArc + ".1.5", 1184, 2400, 1088});
  expectKem<PQC::Kyber1024_90s>(
      {"Kyber1024-90s", 5, Legacy, kProjectArc + ".1.6", 1568, 3168, 1568});
  EXPECT_EQ(PQC::Scheme::Find("Kyber", 3).Name(), "Kyber768");
  EXPECT_EQ(PQC::Scheme::Find("Kyber-90s", 3).Name(), "Kyber768-90s");
}

Buffer rejectionSecret(const std::string& family, const Buffer& z, const Buffer& c) {
  if (family == "Kyber-90s")
    return digest(CryptoPP::SHA256(), concat({z, digest(CryptoPP::SHA256(), c)}));
  const Buffer bound = family == "Kyber" ? digest(CryptoPP::SHA3_256(), c) : c;
  return digest(CryptoPP::SHAKE256(32), concat({z, bound}));
}

TEST_P(KyberCore, EveryCorruptedByteGivesTheExactRejectionSecret) {
  const Buffer z(good.sk.end() - 32, good.sk.end());
  for (std::size_t i = 0; i < good.ct.size(); ++i) {
    Buffer forged = good.ct;
    forged[i] ^= 1;
    ASSERT_EQ(decapsulated(scheme, forged, good.sk), rejectionSecret(scheme.Family(), z, forged))
        << "byte " << i;
  }
}

TEST_P(KyberCore, TheModulusCheckCoversEveryCoefficient) {
  for (std::size_t i = 0; i < vectorBytes * 8 / 12; ++i) {
    Exchange e = good;
    setField(e.pk.data(), i, i % 3 == 0 ? 4095 : 3329);
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemEnc(e.ct, e.ss, e.pk); },
                                            {scheme.Name(), "modulus check"}))
        << i;
    ASSERT_EQ(concat({e.ct, e.ss}), Buffer(e.ct.size() + e.ss.size()));
    ASSERT_THROW(static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, e.pk)),
                 InvalidMaterial);
    setField(e.pk.data(), i, 3328);
    ASSERT_NO_THROW(scheme.KemEnc(e.ct, e.ss, e.pk, rng));
  }
}

TEST_P(KyberCore, TheHashCheckCoversTheHashAndTheKey) {
  for (std::size_t fromEnd = 33; fromEnd <= 96; ++fromEnd) {  // H(ek), and rho before it.
    Exchange e = good;
    e.sk[e.sk.size() - fromEnd] ^= 0x10;
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemDec(e.ss, e.ct, e.sk); },
                                            {scheme.Name(), "hash check"}));
    ASSERT_EQ(e.ss, Buffer(32));
    ASSERT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, e.sk)); },
        {"hash check"}));
  }
}

TEST_P(KyberCore, AnImportedSecretVectorMustBelongToItsPublicKey) {
  const auto isRefused = [&](const Buffer& sk) {
    return throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, sk)); },
        {"secret vector"});
  };
  for (std::size_t i = 0; i < vectorBytes; i += 97) {
    Buffer altered = good.sk;
    altered[i] ^= 1;
    EXPECT_TRUE(isRefused(altered)) << i;
  }

  Buffer another = good.sk;  // Small, but for another t.
  std::copy_n(Exchange(scheme, rng).sk.begin(), vectorBytes, another.begin());
  EXPECT_TRUE(isRefused(another));

  Buffer unreduced = good.sk;  // The same residue, written as q more.
  const auto fieldAt = [&](std::size_t i) {
    return good.sk[i * 3 / 2] + 256U * (good.sk[i * 3 / 2 + 1] % 16U);
  };
  std::size_t i = 0;
  while (fieldAt(i) + 3329 > 4095) i += 2;
  setField(unreduced.data(), i, fieldAt(i) + 3329);
  EXPECT_TRUE(isRefused(unreduced));
  EXPECT_EQ(decapsulated(scheme, good.ct, unreduced), good.ss);  // FIPS 203 reduces it.
}

// The transform of s is a single 1, which makes s large. t is exactly A s: two words from each
// entry in A's first column.
TEST_P(KyberCore, AnImportedSecretVectorMustBeSmall) {
  if (scheme.Family() == "Kyber-90s") GTEST_SKIP() << "its matrix comes from AES";
  const auto import = [&](const Buffer& dk, const Buffer& ek) {
    const Buffer sk = concat({dk, ek, digest(CryptoPP::SHA3_256(), ek), Buffer(32)});
    static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, sk));
  };
  Buffer dk(vectorBytes);
  Buffer ek(vectorBytes + 32);
  EXPECT_NO_THROW(import(dk, ek));
  setField(dk.data(), 0, 1);
  for (std::uint8_t row = 0; row < vectorBytes / 384; ++row) {
    const Buffer stream = digest(CryptoPP::SHAKE128(48), concat({Buffer(33), Buffer{row}}));
    for (std::size_t i = 0, found = 0; found < 2; ++i) {
      const unsigned word =
          (stream.at(i * 3 / 2) + 256U * stream.at(i * 3 / 2 + 1)) >> (i % 2 * 4) & 4095;
      if (word < 3329) setField(ek.data(), 256U * row + found++, word);
    }
  }
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { import(dk, ek); }, {"secret vector"}));
}

}  // namespace
}  // namespace pqcpp::test

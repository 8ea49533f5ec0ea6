// What the tests of the public API share.
#pragma once

#include <cryptopp/filters.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/pqcpp.h"

namespace CryptoPP::PQC {
void PrintTo(const Scheme& scheme, std::ostream* out);
}

namespace pqcpp::test {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;
using CryptoPP::BERDecodeErr;
using CryptoPP::InvalidArgument;
using InvalidMaterial = CryptoPP::CryptoMaterial::InvalidMaterial;

inline Buffer copyOf(PQC::ByteView bytes) { return {bytes.begin(), bytes.end()}; }
Buffer concat(std::initializer_list<PQC::ByteView> parts);
Buffer countingBytes(std::size_t size);
Buffer fromHex(std::string_view hex);
std::string readFile(const std::string& path);

/// The same bytes on every platform, however the requests are split.
class SeededRng : public CryptoPP::RandomNumberGenerator {
 public:
  explicit SeededRng(std::uint32_t seed = 1) : engine_(seed) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override;
  Buffer bytes(std::size_t size);
  std::size_t below(std::size_t limit) { return engine_() % limit; }

 private:
  std::mt19937 engine_;
};

/// Gives exactly these bytes, and throws if asked for more.
class FixedRng : public CryptoPP::RandomNumberGenerator {
 public:
  explicit FixedRng(Buffer bytes) : bytes_(std::move(bytes)) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override;

 private:
  Buffer bytes_;
};

/// Serves `successes` requests. Then it fills the next one and throws Failure.
class FailingRng : public SeededRng {
 public:
  struct Failure {};
  explicit FailingRng(std::size_t successes) : left_(successes) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override;

 private:
  std::size_t left_;
};

/// Succeeds if `action` throws an Error whose message has each of `words`.
template <class Error>
testing::AssertionResult throwsWith(const std::function<void()>& action,
                                    std::initializer_list<std::string> words) {
  try {
    action();
  } catch (const Error& error) {
    for (const std::string& word : words) {
      if (std::string_view(error.what()).find(word) == std::string_view::npos) {
        return testing::AssertionFailure() << '"' << error.what() << "\" lacks \"" << word << '"';
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

Buffer saved(const CryptoPP::CryptoMaterial& key);
Buffer saved(const PQC::PrivateKeyBase& key, const PQC::SaveOptions& options);
void load(CryptoPP::CryptoMaterial& key, PQC::ByteView der);

template <class Key>
void load(Key& key, PQC::ByteView der, const PQC::LoadOptions& options) {
  CryptoPP::ArraySource source(der.data(), der.size(), true);
  key.Load(source, options);
}

/// A DER element, for crafting key files.
Buffer der(std::uint8_t tag, std::initializer_list<PQC::ByteView> parts);

/// Runs `body` on that many threads at once.
void onThreads(std::size_t count, const std::function<void(std::uint32_t index)>& body);

/// Whether one of its operations takes milliseconds or more.
inline bool isSlow(const PQC::Scheme& scheme) { return scheme.Cost() != PQC::SchemeCost::Low; }

/// Whether a private key without its seed determines its public key.
inline bool privateBytesGivePublicKey(const PQC::Scheme& scheme) {
  return scheme.Has(PQC::SchemeFeature::PublicKeyFromBytes);
}

/// The step of a loop that would repeat such an operation.
std::uint32_t stride(const PQC::Scheme& scheme);

/// On every back end of this CPU.
std::vector<PQC::Scheme> schemesWhere(const std::function<bool(const PQC::Scheme&)>& wanted);

/// The schemes of the given kinds, or of these families, on every back end of this CPU. The kinds
/// include only a few of the slow sets, or else only the scheme that PQCPP_TEST_ONLY names.
std::vector<PQC::Scheme> onEveryBackend(std::initializer_list<PQC::SchemeKind> kinds);
std::vector<PQC::Scheme> onEveryBackend(std::initializer_list<std::string_view> families);

/// The same, each on one back end, in turn. It is for tests of the adapter, which no back end
/// alters.
std::vector<PQC::Scheme> onOneBackend(std::initializer_list<PQC::SchemeKind> kinds);

/// X-Wing on every back end, which both HPKE and age take.
std::vector<PQC::Scheme> xWingIfBuilt();

/// A parameterised test's name: ML_KEM_768_avx2.
std::string nameOfParameter(const testing::TestParamInfo<PQC::Scheme>& info);

/// Those that gtest's filter may ask for. ctest names one test to each process, and registering
/// thousands of others would take longer than it.
std::vector<PQC::Scheme> withinFilter(std::vector<PQC::Scheme> schemes);

class SchemeTest : public testing::TestWithParam<PQC::Scheme> {
 protected:
  const PQC::Scheme scheme = GetParam();
  SeededRng rng;
};

/// Runs the TEST_Ps of a SchemeTest for the kinds or the families that follow.
#define PQCPP_TEST_SCHEMES(suite, ...) \
  INSTANTIATE_TEST_SUITE_P(            \
      , suite, testing::ValuesIn(withinFilter(onEveryBackend({__VA_ARGS__}))), nameOfParameter)

#define PQCPP_TEST_ADAPTER(suite, ...)                                                            \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(withinFilter(onOneBackend({__VA_ARGS__}))), \
                           nameOfParameter)

/// A key pair and one exchange, from the byte calls.
struct Exchange {
  Buffer pk, sk, ct, ss;
  explicit Exchange(const PQC::Scheme& scheme);
  Exchange(const PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng);
  bool operator==(const Exchange&) const = default;
};

/// A key pair and one signature of a 40-byte message, from the byte calls.
struct Signed {
  Buffer pk, sk, message, signature;
  Signed(const PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng);
  bool operator==(const Signed&) const = default;
};

/// Crypto++'s hash of `input`, as an independent reference.
template <class Hash>
Buffer digest(Hash hash, const Buffer& input) {
  Buffer output(hash.DigestSize());
  hash.CalculateDigest(output.data(), input.data(), input.size());
  return output;
}

Buffer decapsulated(const PQC::Scheme& scheme, PQC::ByteView ciphertext, PQC::ByteView privateKey);

}  // namespace pqcpp::test

#include "kat/acvp.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <string>

#include "kat/generate.h"

namespace pqcpp::kat {
namespace {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;

Buffer fromHex(std::string_view hex) {
  Buffer bytes;
  const CryptoPP::StringSource pipeline(std::string(hex), true,
                                        new CryptoPP::HexDecoder(new CryptoPP::VectorSink(bytes)));
  return bytes;
}

std::string hexDigest(const Buffer& bytes) {
  CryptoPP::SHA256 hash;
  std::string hex;
  const CryptoPP::VectorSource pipeline(
      bytes, true,
      new CryptoPP::HashFilter(hash,
                               new CryptoPP::HexEncoder(new CryptoPP::StringSink(hex), false)));
  return hex;
}

[[noreturn]] void fail(const AcvpCase& acvp, const std::string& problem) {
  throw Mismatch("ACVP " + std::string(acvp.mode) + " case " + std::string(acvp.id) + ": " +
                 problem);
}

/// Gives a case's random bytes, and no more.
class GivenRandom final : public CryptoPP::RandomNumberGenerator {
 public:
  explicit GivenRandom(const AcvpCase& acvp) : acvp_(acvp), left_(acvp.random) {}

  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    if (2 * size > left_.size()) fail(acvp_, "more random bytes are drawn than it has");
    std::ranges::copy(fromHex(left_.substr(0, 2 * size)), output);
    left_.remove_prefix(2 * size);
  }

 private:
  const AcvpCase& acvp_;
  std::string_view left_;
};

void requireDigest(const AcvpCase& acvp, const Buffer& result) {
  if (const std::string computed = hexDigest(result); computed != acvp.sha256) {
    fail(acvp,
         "the result has SHA-256 " + computed + ", but NIST's has " + std::string(acvp.sha256));
  }
}

void verifyKeyPair(const PQC::Scheme& scheme, const AcvpCase& acvp) {
  Buffer keys(scheme.PublicKeyLength() + scheme.PrivateKeyLength());
  const PQC::MutableByteView publicKey(keys.data(), scheme.PublicKeyLength());
  GivenRandom rng(acvp);
  scheme.Keypair(publicKey, {publicKey.end(), scheme.PrivateKeyLength()}, rng);
  requireDigest(acvp, keys);
}

void verifySignature(const PQC::Scheme& scheme, const AcvpCase& acvp) {
  auto options =
      PQC::SignatureOptions().Context(fromHex(acvp.context)).Deterministic(acvp.random.empty());
  if (!acvp.preHash.empty())
    options = options.PreHash(PQC::PreHashFunction{std::stoi(std::string(acvp.preHash))});
  Buffer message = fromHex(acvp.message);
  Buffer signature(scheme.SignatureLength());
  GivenRandom rng(acvp);
  scheme.Signature(signature, message, fromHex(acvp.privateKey), options, rng);
  requireDigest(acvp, signature);

  // An SLH-DSA private key ends with the public key.
  const Buffer publicKey = fromHex(acvp.privateKey.substr(acvp.privateKey.size() / 2));
  if (!scheme.Verify(signature, message, publicKey, options))
    fail(acvp, "NIST's signature does not verify");
  message.push_back(0);
  if (scheme.Verify(signature, message, publicKey, options))
    fail(acvp, "NIST's signature verifies for another message");
}

}  // namespace

std::vector<AcvpCase> acvpCasesOf(const PQC::Scheme& scheme) {
  static constexpr std::array kCases{
#include "acvp.inc"
  };
  std::vector<AcvpCase> cases;
  std::ranges::copy_if(
      kCases, std::back_inserter(cases),
      [name = scheme.Name()](const AcvpCase& acvp) { return acvp.scheme == name; });
  return cases;
}

void verifyAcvpCase(const PQC::Scheme& scheme, const AcvpCase& acvp) {
  acvp.mode == "keyGen" ? verifyKeyPair(scheme, acvp) : verifySignature(scheme, acvp);
}

}  // namespace pqcpp::kat

#include "kat/generate.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "kat/digests.h"
#include "kat/drbg.h"

namespace pqcpp::kat {
namespace {

using Buffer = std::vector<std::uint8_t>;
using CryptoPP::RandomNumberGenerator;
using CryptoPP::PQC::Scheme;

Buffer countingSeed() {
  Buffer seed(Drbg::kSeedBytes);
  std::iota(seed.begin(), seed.end(), std::uint8_t{0});
  return seed;
}

Buffer draw(RandomNumberGenerator& rng, std::size_t size) {
  Buffer bytes(size);
  rng.GenerateBlock(bytes.data(), size);
  return bytes;
}

void addKemAnswers(Record& response, const Scheme& scheme, RandomNumberGenerator& rng) {
  Buffer pk(scheme.PublicKeyLength());
  Buffer sk(scheme.PrivateKeyLength());
  Buffer ct(scheme.CiphertextLength());
  Buffer ss(scheme.SharedSecretLength());
  Buffer opened(ss.size());
  scheme.KemKeypair(pk, sk, rng);
  scheme.KemEnc(ct, ss, pk, rng);
  scheme.KemDec(opened, ct, sk);
  if (opened != ss) throw Mismatch(response.label() + ": decapsulation gives another secret");
  sk.resize(recordedPrivateKeyBytes(scheme));
  response.addBytes("pk", pk);
  response.addBytes("sk", sk);
  response.addBytes("ct", ct);
  response.addBytes("ss", ss);
}

struct KeyPair {
  Buffer pk, sk;
};

void addSignedMessage(Record& response, const Scheme& scheme, RandomNumberGenerator& rng,
                      const Buffer& message, const KeyPair& keys) {
  Buffer sm(scheme.SignedMessageLength(message.size()));
  Buffer opened(message.size());
  sm.resize(scheme.Sign(sm, message, keys.sk, rng));
  if (scheme.Open(opened, sm, keys.pk) != message.size() || opened != message) {
    throw Mismatch(response.label() + ": the signed message does not open");
  }
  response.addNumber("smlen", sm.size());
  response.addBytes("sm", sm);
}

/// Answers one request, with bytes that were drawn before.
class Replay final : public RandomNumberGenerator {
 public:
  explicit Replay(Buffer bytes) : bytes_(std::move(bytes)) {}

  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    if (size != bytes_.size())
      throw Mismatch("signing asks for other random bytes than were drawn");
    std::ranges::copy(std::exchange(bytes_, {}), output);
  }

 private:
  Buffer bytes_;
};

/// Such a program draws the signer's 32 bytes first, then the context's length, then the context.
void addDetachedSignature(Record& response, const Scheme& scheme, RandomNumberGenerator& rng,
                          const Buffer& message, const KeyPair& keys) {
  Replay forSigner(draw(rng, 32));
  const std::size_t contextBytes = draw(rng, 1).front();
  const auto options = CryptoPP::PQC::SignatureOptions().Context(draw(rng, contextBytes));
  Buffer sig(scheme.SignatureLength());
  sig.resize(scheme.Signature(sig, message, keys.sk, options, forSigner));
  if (!scheme.Verify(sig, message, keys.pk, options))
    throw Mismatch(response.label() + ": the signature does not verify");
  response.addNumber("siglen", sig.size());
  response.addBytes("sig", sig);
}

void addSignatureAnswers(Record& response, const Scheme& scheme, RandomNumberGenerator& rng,
                         const Buffer& message) {
  KeyPair keys{Buffer(scheme.PublicKeyLength()), Buffer(scheme.PrivateKeyLength())};
  scheme.Keypair(keys.pk, keys.sk, rng);
  response.addNumber("mlen", message.size());
  response.addBytes("msg", message);
  response.addBytes("pk", keys.pk);
  response.addBytes("sk", keys.sk);
  const auto add = hasDetachedRecords(scheme) ? addDetachedSignature : addSignedMessage;
  add(response, scheme, rng, message, keys);
}

}  // namespace

StandardRequests::StandardRequests(const Scheme& scheme)
    : kind_(scheme.Kind()), generator_(generatorFor(scheme, countingSeed())) {}

Record StandardRequests::next() {
  Record request;
  request.addNumber("count", count_++);
  request.addBytes("seed", draw(*generator_, Drbg::kSeedBytes));
  if (kind_ == CryptoPP::PQC::SchemeKind::Signature) {
    request.addNumber("mlen", 33 * count_);
    request.addBytes("msg", draw(*generator_, 33 * count_));
  }
  return request;
}

Buffer publicKeyFor(const Scheme& scheme, const Record& request) {
  KeyPair keys{Buffer(scheme.PublicKeyLength()), Buffer(scheme.PrivateKeyLength())};
  scheme.Keypair(keys.pk, keys.sk, *generatorFor(scheme, request.bytes("seed", Drbg::kSeedBytes)));
  return keys.pk;
}

Record respond(const Scheme& scheme, const Record& request) {
  const Buffer seed = request.bytes("seed", Drbg::kSeedBytes);
  const Generator generator = generatorFor(scheme, seed);
  Record response;
  response.addNumber("count", request.number("count"));
  response.addBytes("seed", seed);
  if (scheme.Kind() == CryptoPP::PQC::SchemeKind::KEM) {
    addKemAnswers(response, scheme, *generator);
  } else {
    addSignatureAnswers(response, scheme, *generator, request.bytes("msg", request.number("mlen")));
  }
  return response;
}

}  // namespace pqcpp::kat

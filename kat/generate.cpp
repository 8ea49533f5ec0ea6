#include "kat/generate.h"

#include <cstdint>
#include <numeric>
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

void addSignatureAnswers(Record& response, const Scheme& scheme, RandomNumberGenerator& rng,
                         const Buffer& message) {
  Buffer pk(scheme.PublicKeyLength());
  Buffer sk(scheme.PrivateKeyLength());
  Buffer sm(scheme.SignedMessageLength(message.size()));
  Buffer opened(message.size());
  scheme.Keypair(pk, sk, rng);
  sm.resize(scheme.Sign(sm, message, sk, rng));
  if (scheme.Open(opened, sm, pk) != message.size() || opened != message) {
    throw Mismatch(response.label() + ": the signed message does not open");
  }
  response.addNumber("mlen", message.size());
  response.addBytes("msg", message);
  response.addBytes("pk", pk);
  response.addBytes("sk", sk);
  response.addNumber("smlen", sm.size());
  response.addBytes("sm", sm);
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

// pqcpp as programs use it: with key objects, and with the system's generator.
#include <algorithm>
#include <optional>

#include "bench/byte_calls.h"
#include "bench/contenders.h"
#include "pqcpp/kem.h"
#include "pqcpp/signature.h"
#include "test/support/heap.h"

namespace pqcpp::bench {
namespace {

namespace PQC = CryptoPP::PQC;

void copyKeys(Case& c, const PQC::KeyBase& publicKey, const PQC::KeyBase& privateKey) {
  std::ranges::copy(publicKey.ToBytes(), c.publicKey.begin());
  std::ranges::copy(privateKey.ToBytes(), c.privateKey.begin());
}

struct Kem {
  using PublicKey = PQC::EncapsulationKey;
  using PrivateKey = PQC::DecapsulationKey;

  static PQC::Encapsulator sender(const PQC::Scheme& scheme, const Case& keys) {
    return PQC::Encapsulator(PublicKey::FromBytes(scheme, keys.publicKey));
  }
  static PQC::Decapsulator receiver(const PQC::Scheme& scheme, const Case& keys) {
    return PQC::Decapsulator(PrivateKey::FromBytes(scheme, keys.privateKey));
  }
  static void use(const PQC::Encapsulator& sender, Case& c) {
    sender.Encapsulate(rngFor(c), c.output, c.secret);
  }
  static void use(const PQC::Decapsulator& receiver, Case& c) {
    receiver.Decapsulate(c.output, c.secret);
  }

  /// As in the README.
  static void exchange(const PQC::Scheme& scheme, Case& c) {
    CryptoPP::RandomNumberGenerator& rng = rngFor(c);
    const PrivateKey secretKey(rng, scheme);
    const PublicKey publicKey(secretKey);
    const auto [ciphertext, secret] = PQC::Encapsulator(publicKey).Encapsulate(rng);
    const CryptoPP::SecByteBlock same = PQC::Decapsulator(secretKey).Decapsulate(ciphertext);
    if (!c.isBeingChecked) return;
    copyKeys(c, publicKey, secretKey);
    std::ranges::copy(ciphertext, c.output.begin());
    std::ranges::copy(same, c.secret.begin());
  }
};

struct Signature {
  using PublicKey = PQC::VerifyingKey;
  using PrivateKey = PQC::SigningKey;

  static PQC::Signer sender(const PQC::Scheme& scheme, const Case& keys) {
    return PQC::Signer(PrivateKey::FromBytes(scheme, keys.privateKey));
  }
  static PQC::Verifier receiver(const PQC::Scheme& scheme, const Case& keys) {
    return PQC::Verifier(PublicKey::FromBytes(scheme, keys.publicKey));
  }
  static void use(const PQC::Signer& signer, Case& c) {
    c.outputLength =
        signer.SignMessage(rngFor(c), c.message.data(), c.message.size(), c.output.data());
  }
  static void use(const PQC::Verifier& verifier, Case& c) {
    c.accepted = verifier.Verify(c.message, signatureOf(c));
  }

  /// As in the README.
  static void exchange(const PQC::Scheme& scheme, Case& c) {
    CryptoPP::RandomNumberGenerator& rng = rngFor(c);
    const PQC::Signer signer(rng, scheme);
    const PQC::Verifier verifier(signer);
    const CryptoPP::SecByteBlock signature = signer.Sign(rng, c.message);
    c.accepted = verifier.Verify(c.message, signature);
    if (!c.isBeingChecked) return;
    copyKeys(c, verifier.GetKey(), signer.GetKey());
    std::ranges::copy(signature, c.output.begin());
    c.outputLength = signature.size();
  }
};

template <class Kind>
Operations reused(const PQC::Scheme& scheme, const Case& keys) {
  return {[=](Case& c) {
            const typename Kind::PrivateKey key(rngFor(c), scheme);
            if (c.isBeingChecked) copyKeys(c, typename Kind::PublicKey(key), key);
          },
          [sender = Kind::sender(scheme, keys)](Case& c) { Kind::use(sender, c); },
          [receiver = Kind::receiver(scheme, keys)](Case& c) { Kind::use(receiver, c); },
          [=](Case& c) { Kind::exchange(scheme, c); }};
}

template <class Kind>
Operations loadedForOneUse(const PQC::Scheme& scheme) {
  return {nullptr, [=](Case& c) { Kind::use(Kind::sender(scheme, c), c); },
          [=](Case& c) { Kind::use(Kind::receiver(scheme, c), c); }};
}

/// What an object holds is what its end frees.
template <class Kind>
std::size_t keyBytes(const PQC::Scheme& scheme, Step step, Case c) {
  const auto afterOneUse = [&](auto make) {
    std::optional object(make(scheme, c));
    Kind::use(*object, c);
    return test::watchHeap([&] { object.reset(); }).freed.size();
  };
  return step == Step::kSend ? afterOneUse(Kind::sender) : afterOneUse(Kind::receiver);
}

template <class Kind>
void addKeyObjects(std::vector<Contender>& all, const PQC::Scheme& scheme) {
  const auto reuse = [=](const Case& keys) { return reused<Kind>(scheme, keys); };
  all.push_back(
      {.scheme = scheme.Name(),
       .name = "pqcpp-object",
       .prepare = reuse,
       .steps = {Step::kGenerate, Step::kSend, Step::kReceive, Step::kExchange},
       .keyBytes = [=](Step step, const Case& c) { return keyBytes<Kind>(scheme, step, c); }});
  all.push_back({.scheme = scheme.Name(),
                 .name = "pqcpp-object-2-threads",
                 .prepare = reuse,
                 .steps = {Step::kSend, Step::kReceive},
                 .hasPartnerThread = true});
  all.push_back({.scheme = scheme.Name(),
                 .name = "pqcpp-load",
                 .prepare = [=](const Case&) { return loadedForOneUse<Kind>(scheme); },
                 .steps = {Step::kSend, Step::kReceive}});
}

/// Passes each request to SystemRNG(), and then answers it from the shared generator. So a scheme
/// retries as often as in the other rows, and the difference is the system's time alone.
class SystemThenShared final : public CryptoPP::RandomNumberGenerator {
 public:
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    PQC::SystemRNG().GenerateBlock(output, size);
    drawRandom(output, size);
  }
};

CryptoPP::RandomNumberGenerator& systemRngFor(const Case& c) {
  static SystemThenShared rng;
  seedRandom(c.seed);
  return rng;
}

}  // namespace

void addUsages(std::vector<Contender>& all) {
  for (const auto& scheme : PQC::Scheme::All()) {
    if (scheme.Has(PQC::SchemeFeature::Stateful)) continue;
    (scheme.Kind() == PQC::SchemeKind::KEM ? addKeyObjects<Kem> : addKeyObjects<Signature>)(all,
                                                                                            scheme);
    all.push_back({.scheme = scheme.Name(),
                   .name = "pqcpp-system-rng",
                   .prepare = [=](const Case&) { return byteCalls(scheme, systemRngFor); },
                   .steps = {Step::kGenerate, Step::kSend}});
  }
}

}  // namespace pqcpp::bench

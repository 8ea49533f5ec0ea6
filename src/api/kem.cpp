#include "pqcpp/kem.h"

#include <initializer_list>

#include "api/access.h"
#include "api/adapter.h"
#include "api/checks.h"
#include "api/key_state.h"
#include "common/base/bytes.h"
#include "core/kem.h"

namespace CryptoPP::PQC {
namespace {

using pqcpp::Access;
using pqcpp::Bytes;
using pqcpp::KeyState;
using pqcpp::MutableBytes;
using Outputs = std::initializer_list<MutableBytes>;

const pqcpp::Kem& asKem(const pqcpp::Algorithm& algorithm) {
  requireKind(algorithm.info(), pqcpp::Kind::kKem);
  return static_cast<const pqcpp::Kem&>(algorithm);
}

// A key is either its bytes or a KeyState.

Bytes encodingOf(Bytes key) { return key; }
Bytes encodingOf(const KeyState& key) { return pqcpp::bytesOf(key.bytes); }

Bytes formForTheCore(Bytes key, Outputs /*outputs*/) { return key; }
const pqcpp::ExpandedKey& formForTheCore(const KeyState& key, Outputs outputs) {
  return *pqcpp::wipingOnFailure(outputs, [&] { return &key.expanded(); });
}

std::size_t workFor(pqcpp::MemoryNeeds::Use use, Bytes /*key*/) { return use.fromBytes; }
std::size_t workFor(pqcpp::MemoryNeeds::Use use, const KeyState& /*key*/) { return use.expanded; }

template <class Key>
void encapsulate(const pqcpp::Kem& kem, MutableBytes ciphertext, MutableBytes secret,
                 const Key& key, RandomNumberGenerator& rng) {
  const pqcpp::SchemeInfo& info = kem.info();
  requireBuffers(info,
                 {{"ciphertext", ciphertext, info.outputBytes},
                  {"shared secret", secret, info.sharedSecretBytes}},
                 {{"public key", encodingOf(key), info.publicKeyBytes}});
  const auto& form = formForTheCore(key, {ciphertext, secret});
  pqcpp::CallersRandom random(info, rng);
  pqcpp::run(
      {kem, workFor(kem.memory().publicUse, key), {ciphertext, secret}, &random},
      [&](pqcpp::Arena& work) { return kem.encapsulate(work, ciphertext, secret, form, random); });
}

template <class Key>
void decapsulate(const pqcpp::Kem& kem, MutableBytes secret, Bytes ciphertext, const Key& key) {
  const pqcpp::SchemeInfo& info = kem.info();
  requireBuffers(info, {{"shared secret", secret, info.sharedSecretBytes}},
                 {{"ciphertext", ciphertext, info.outputBytes},
                  {"private key", encodingOf(key), info.privateKeyBytes}});
  const auto& form = formForTheCore(key, {secret});
  pqcpp::run({kem, workFor(kem.memory().privateUse, key), {secret}},
             [&](pqcpp::Arena& work) { return kem.decapsulate(work, secret, ciphertext, form); });
}

}  // namespace

void Scheme::KemKeypair(MutableByteView publicKey, MutableByteView privateKey,
                        RandomNumberGenerator& rng) const {
  generateKeyPair(asKem(*m_algorithm), publicKey, privateKey, rng);
}

void Scheme::KemEnc(MutableByteView ciphertext, MutableByteView sharedSecret, ByteView publicKey,
                    RandomNumberGenerator& rng) const {
  encapsulate(asKem(*m_algorithm), ciphertext, sharedSecret, Bytes(publicKey), rng);
}

void Scheme::KemDec(MutableByteView sharedSecret, ByteView ciphertext, ByteView privateKey,
                    RandomNumberGenerator& /*rng*/) const {
  const pqcpp::Kem& kem = asKem(*m_algorithm);
  if (!isShortKey(kem, privateKey))
    return decapsulate(kem, sharedSecret, ciphertext, Bytes(privateKey));
  requireBuffers(kem.info(), {{"shared secret", sharedSecret, kem.info().sharedSecretBytes}},
                 {{"private key", privateKey, privateKey.size()}});
  const SecByteBlock key =
      pqcpp::wipingOnFailure({sharedSecret}, [&] { return lengthened(kem, privateKey); });
  decapsulate(kem, sharedSecret, ciphertext, pqcpp::bytesOf(key));
}

Encapsulation EncapsulatorBase::Encapsulate(RandomNumberGenerator& rng) const {
  const Scheme scheme = GetKey().GetScheme();
  Encapsulation result{SecByteBlock(scheme.CiphertextLength()),
                       SecByteBlock(scheme.SharedSecretLength())};
  Encapsulate(rng, result.ciphertext, result.sharedSecret);
  return result;
}

void EncapsulatorBase::Encapsulate(RandomNumberGenerator& rng, MutableByteView ciphertext,
                                   MutableByteView sharedSecret) const {
  const KeyState& key = *Access::state(GetKey());
  encapsulate(asKem(*key.algorithm), ciphertext, sharedSecret, key, rng);
}

SecByteBlock DecapsulatorBase::Decapsulate(ByteView ciphertext) const {
  SecByteBlock sharedSecret(GetKey().GetScheme().SharedSecretLength());
  Decapsulate(ciphertext, sharedSecret);
  return sharedSecret;
}

void DecapsulatorBase::Decapsulate(ByteView ciphertext, MutableByteView sharedSecret) const {
  const KeyState& key = *Access::state(GetKey());
  decapsulate(asKem(*key.algorithm), sharedSecret, ciphertext, key);
}

// Their virtual tables. The registry has the members that let one take any scheme.
template class RuntimePrivateKey<SchemeKind::KEM>;
template class RuntimePublicKey<SchemeKind::KEM>;

}  // namespace CryptoPP::PQC

#include "pqcpp/key_base.h"

#include <cryptopp/argnames.h>

#include <string>
#include <utility>

#include "api/access.h"
#include "api/adapter.h"
#include "api/checks.h"
#include "api/key_loading.h"
#include "api/key_saving.h"
#include "api/key_state.h"
#include "common/base/fixed_timing.h"
#include "encoding/pem.h"
#include "keyfile/envelope.h"
#include "keyfile/recognition.h"
#include "pqcpp/keys.h"

namespace pqcpp {

using CryptoPP::PQC::KeyBase;
using InvalidMaterial = CryptoPP::CryptoMaterial::InvalidMaterial;

const KeyStatePointer& Access::state(const KeyBase& key) {
  if (key.m_state) return key.m_state;
  const auto fixed = key.FixedScheme();
  throw InvalidMaterial((fixed ? fixed->Name() : "pqcpp") +
                        ": the key is empty; generate or load one first");
}

void Access::requireAccepts(const KeyBase& key, const Algorithm& algorithm) {
  if (const auto fixed = key.FixedScheme(); fixed && *fixed != scheme(algorithm))
    throw OtherScheme(Access::algorithm(*fixed).info(), algorithm.info().name);
  if (algorithm.info().kind != static_cast<Kind>(key.m_kind))
    throw OtherScheme(static_cast<Kind>(key.m_kind), algorithm.info());
}

void Access::adopt(KeyBase& key, KeyStatePointer state) {
  if (state) requireAccepts(key, *state->algorithm);
  key.m_state = std::move(state);
}

}  // namespace pqcpp

namespace CryptoPP::PQC {
namespace {

using pqcpp::Access;
using pqcpp::bytesOf;
using pqcpp::keyfile::Half;
namespace keyfile = pqcpp::keyfile;
namespace pem = pqcpp::pem;

void put(BufferedTransformation& sink, const SecByteBlock& bytes) {
  sink.Put(bytes.data(), bytes.size());
}

bool same(const KeyBase& a, const KeyBase& b) {
  if (a.IsEmpty() || b.IsEmpty()) return a.IsEmpty() == b.IsEmpty();
  const pqcpp::FixedTiming fixedTiming;
  // SecByteBlock compares in constant time.
  return a.GetScheme() == b.GetScheme() && a.GetPreHash() == b.GetPreHash() &&
         Access::state(a)->bytes == Access::state(b)->bytes;
}

pqcpp::Expected expecting(Half half, const KeyBase& key, const LoadOptions& options) {
  return {half, &key, Access::lookup(key), &options};
}

SecByteBlock publicKeyInfoOf(const KeyBase& key) {
  const pqcpp::KeyState& state = *Access::state(key);
  return keyfile::encodePublicKeyInfo(state.identifier.oid, bytesOf(savePublicField(state)));
}

pqcpp::KeyType typeOf(const KeyBase& key) {
  if (key.IsEmpty()) return Access::algorithm(key.GetScheme());
  return *Access::state(key);
}

}  // namespace

KeyBase::~KeyBase() = default;

// NOLINTNEXTLINE(*-self-assignment): adopt() takes its argument by value.
KeyBase& KeyBase::operator=(const KeyBase& other) {
  Access::adopt(*this, other.m_state);
  return *this;
}

Scheme KeyBase::GetScheme() const {
  if (const auto fixed = FixedScheme(); fixed && IsEmpty()) return *fixed;
  return Access::scheme(*Access::state(*this)->algorithm);
}

std::string KeyBase::AlgorithmName() const {
  return IsEmpty() && !FixedScheme() ? "unknown" : GetScheme().Name();
}

SecByteBlock KeyBase::ToBytes() const { return Access::state(*this)->bytes; }

std::optional<PreHashFunction> KeyBase::GetPreHash() const {
  if (IsEmpty() || m_state->identifier.preHash == 0) return std::nullopt;
  return static_cast<PreHashFunction>(m_state->identifier.preHash);
}

// Public keys.

bool PublicKeyBase::operator==(const PublicKeyBase& other) const { return same(*this, other); }

std::string PublicKeyBase::ToPEM() const {
  return pem::encode(keyfile::kPublicKeyLabel, bytesOf(publicKeyInfoOf(*this)));
}

bool PublicKeyBase::Validate(RandomNumberGenerator& /*rng*/, unsigned int /*level*/) const {
  return !IsEmpty();
}

void PublicKeyBase::AssignFrom(const NameValuePairs& source) {
  if (const auto* publicKey = dynamic_cast<const PublicKeyBase*>(&source)) {
    Access::adopt(*this, Access::state(*publicKey));
  } else if (const auto* privateKey = dynamic_cast<const PrivateKeyBase*>(&source)) {
    Access::adopt(*this, publicHalf(*Access::state(*privateKey)));
  } else {
    throw InvalidArgument("a public key can be assigned only from a pqcpp key");
  }
}

bool PublicKeyBase::GetVoidValue(const char* /*name*/, const std::type_info& /*type*/,
                                 void* /*value*/) const {
  return false;
}

OID PublicKeyBase::GetAlgorithmID() const {
  return pqcpp::toCryptopp(typeOf(*this).identifier.oid);
}

void PublicKeyBase::Load(BufferedTransformation& source, const LoadOptions& options) {
  Access::adopt(*this, loadDer(source, expecting(Half::kPublic, *this, options)));
}

void PublicKeyBase::BERDecode(BufferedTransformation& source) { Load(source, {}); }

void PublicKeyBase::DEREncode(BufferedTransformation& sink) const {
  put(sink, publicKeyInfoOf(*this));
}

void PublicKeyBase::BERDecodePublicKey(BufferedTransformation& source, bool /*parametersPresent*/,
                                       std::size_t size) {
  Access::adopt(*this, loadPublicField(typeOf(*this), source, size));
}

void PublicKeyBase::DEREncodePublicKey(BufferedTransformation& sink) const {
  put(sink, savePublicField(*Access::state(*this)));
}

void PublicKeyBase::SetBytes(const Scheme& scheme, ByteView bytes) {
  Access::requireAccepts(*this, Access::algorithm(scheme));
  Access::adopt(*this, pqcpp::publicKeyFromBytes(Access::algorithm(scheme), bytes));
}

void PublicKeyBase::SetPEM(std::string_view text, const LoadOptions& options) {
  Access::adopt(*this, loadPem(ByteView(text), expecting(Half::kPublic, *this, options)));
}

// Private keys.

std::string PrivateKeyBase::ToPEM(const SaveOptions& options, RandomNumberGenerator& rng) const {
  const pqcpp::FixedTiming fixedTiming;
  return pem::encode(Access::password(options) == nullptr ? keyfile::kPrivateKeyLabel
                                                          : keyfile::kEncryptedKeyLabel,
                     bytesOf(savePrivateKey(*Access::state(*this), options, rng)));
}

bool PrivateKeyBase::HasSeed() const { return !IsEmpty() && !Access::state(*this)->seed.empty(); }

SecByteBlock PrivateKeyBase::ToSeed() const {
  const pqcpp::KeyState& state = *Access::state(*this);
  if (state.seed.empty())
    throw InvalidMaterial(AlgorithmName() + ": the key was imported without its seed");
  return state.seed;
}

void PrivateKeyBase::GenerateRandom(RandomNumberGenerator& rng, const NameValuePairs& parameters) {
  // GenerateRandomWithKeySize() terminates the program if its parameter goes unread.
  static_cast<void>(parameters.GetIntValueWithDefault(Name::KeySize(), 0));
  if (IsEmpty() && !FixedScheme()) {
    throw InvalidArgument(
        "this key has no scheme to generate for; construct it from a generator and a "
        "Scheme");
  }
  Generate(rng, GetScheme());
}

bool PrivateKeyBase::Validate(RandomNumberGenerator& /*rng*/, unsigned int level) const {
  return !IsEmpty() && (level < 2 || worksWithItsPublicHalf(*Access::state(*this)));
}

bool PrivateKeyBase::operator==(const PrivateKeyBase& other) const { return same(*this, other); }

void PrivateKeyBase::AssignFrom(const NameValuePairs& source) {
  const auto* privateKey = dynamic_cast<const PrivateKeyBase*>(&source);
  if (privateKey == nullptr)
    throw InvalidArgument("a private key can be assigned only from a pqcpp private key");
  Access::adopt(*this, Access::state(*privateKey));
}

bool PrivateKeyBase::GetVoidValue(const char* /*name*/, const std::type_info& /*type*/,
                                  void* /*value*/) const {
  return false;
}

OID PrivateKeyBase::GetAlgorithmID() const {
  return pqcpp::toCryptopp(typeOf(*this).identifier.oid);
}

void PrivateKeyBase::Load(BufferedTransformation& source, const LoadOptions& options) {
  Access::adopt(*this, loadDer(source, expecting(Half::kPrivate, *this, options)));
}

void PrivateKeyBase::Save(BufferedTransformation& sink, const SaveOptions& options,
                          RandomNumberGenerator& rng) const {
  put(sink, savePrivateKey(*Access::state(*this), options, rng));
}

void PrivateKeyBase::BERDecode(BufferedTransformation& source) { Load(source, {}); }

void PrivateKeyBase::DEREncode(BufferedTransformation& sink) const { Save(sink, {}); }

void PrivateKeyBase::BERDecodePrivateKey(BufferedTransformation& source, bool /*parametersPresent*/,
                                         std::size_t size) {
  Access::adopt(*this, loadPrivateField(typeOf(*this), source, size));
}

void PrivateKeyBase::DEREncodePrivateKey(BufferedTransformation& sink) const {
  put(sink, savePrivateField(*Access::state(*this), std::nullopt));
}

void PrivateKeyBase::Generate(RandomNumberGenerator& rng, const Scheme& scheme) {
  Access::requireAccepts(*this, Access::algorithm(scheme));
  Access::adopt(*this, pqcpp::generatePrivateKey(Access::algorithm(scheme), rng));
}

void PrivateKeyBase::SetSeed(const Scheme& scheme, ByteView seed) {
  Access::requireAccepts(*this, Access::algorithm(scheme));
  Access::adopt(*this, pqcpp::privateKeyFromSeed(Access::algorithm(scheme), seed));
}

void PrivateKeyBase::SetBytes(const Scheme& scheme, ByteView bytes) {
  Access::requireAccepts(*this, Access::algorithm(scheme));
  Access::adopt(*this, pqcpp::privateKeyFromBytes(Access::algorithm(scheme), bytes));
}

void PrivateKeyBase::SetPEM(std::string_view text, const LoadOptions& options) {
  Access::adopt(*this, loadPem(ByteView(text), expecting(Half::kPrivate, *this, options)));
}

}  // namespace CryptoPP::PQC

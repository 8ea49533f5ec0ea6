#include "api/key_saving.h"

#include "api/adapter.h"
#include "api/checks.h"
#include "common/base/fixed_timing.h"
#include "encoding/der.h"
#include "keyfile/envelope.h"
#include "keyfile/password.h"
#include "keyfile/private_field.h"

namespace pqcpp {
namespace {

using CryptoPP::PQC::PrivateKeyForm;

PrivateKeyForm chooseForm(const KeyState& key, std::optional<PrivateKeyForm> form) {
  const KeyField field = key.identifier.keyField;
  if (!form) {
    return field == KeyField::kSeed && !key.seed.empty() ? PrivateKeyForm::Seed
                                                         : PrivateKeyForm::Expanded;
  }
  if (*form == PrivateKeyForm::Expanded) return *form;
  if (field != KeyField::kSeed && field != KeyField::kExpanded) {
    throw CryptoPP::InvalidArgument(
        describe(key.info(), "its key files have one form, which holds the key's own bytes"));
  }
  if (key.seed.empty()) {
    throw CryptoPP::InvalidArgument(describe(
        key.info(), "the key was imported without its seed, so it can only be written expanded"));
  }
  return *form;
}

}  // namespace

SecByteBlock savePublicField(const KeyState& key) {
  if (!key.identifier.wrapsPublicKey) return key.bytes;
  return der::element(der::kOctetString, {bytesOf(key.bytes)});
}

SecByteBlock savePrivateField(const KeyState& key, std::optional<PrivateKeyForm> form) {
  const PrivateKeyForm chosen = chooseForm(key, form);
  if (key.identifier.keyField == KeyField::kShort) {
    SecByteBlock shortKey(key.info().shortKeyBytes);
    key.algorithm->shortenPrivateKey(bytesOf(shortKey), bytesOf(key.bytes));
    return keyfile::encodePrivateField(key.info(), KeyField::kShort, {}, bytesOf(shortKey), {});
  }
  const SecByteBlock publicKey =
      key.identifier.keyField == KeyField::kFalconParts ? publicBytesOf(key) : SecByteBlock();
  return keyfile::encodePrivateField(
      key.info(), key.identifier.keyField,
      chosen == PrivateKeyForm::Expanded ? Bytes() : bytesOf(key.seed),
      chosen == PrivateKeyForm::Seed ? Bytes() : bytesOf(key.bytes), bytesOf(publicKey));
}

SecByteBlock underAnyPassword(const Algorithm& algorithm, const SecByteBlock& plain,
                              const CryptoPP::PQC::SaveOptions& options,
                              CryptoPP::RandomNumberGenerator& rng) {
  const keyfile::Password* const password = Access::password(options);
  if (password == nullptr) return plain;
  keyfile::Password::Fresh fresh{};
  CallersRandom(algorithm.info(), rng).draw(fresh);
  return password->encrypt(bytesOf(plain), Access::iterations(options), fresh, algorithm.backend());
}

SecByteBlock savePrivateKey(const KeyState& key, const CryptoPP::PQC::SaveOptions& options,
                            CryptoPP::RandomNumberGenerator& rng) {
  const FixedTiming fixedTiming;
  const SecByteBlock plain = keyfile::encodePrivateKeyInfo(
      key.identifier.oid, bytesOf(savePrivateField(key, Access::form(options))));
  return underAnyPassword(*key.algorithm, plain, options, rng);
}

}  // namespace pqcpp

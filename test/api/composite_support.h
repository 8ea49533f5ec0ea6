// Taking a composite apart, as draft-ietf-lamps-pq-composite-sigs puts it together.
#pragma once

#include <cryptopp/integer.h>
#include <cryptopp/sha.h>

#include <string>

#include "test/support/support.h"

namespace pqcpp::test {

inline PQC::Scheme mlDsaOf(const PQC::Scheme& composite) {
  return PQC::Scheme::Find("ML-DSA", composite.Level());
}

struct Split {
  Buffer mlDsa, traditional;
};

inline Split splitAt(const Buffer& whole, std::size_t offset) {
  return {copyOf({whole.data(), offset}), copyOf({&whole[offset], whole.size() - offset})};
}

inline Split splitSignature(const PQC::Scheme& composite, const Buffer& signature) {
  return splitAt(signature, mlDsaOf(composite).SignatureLength());
}

inline std::string labelOf(const PQC::Scheme& composite) {
  std::string label = "COMPSIG-" + composite.Name();
  if (const std::size_t at = label.find("brainpoolP"); at != std::string::npos)
    label.replace(at, 15, "BP" + label.substr(at + 10, 3));
  return label;
}

/// M', for an empty context.
inline Buffer representativeOf(const PQC::Scheme& composite, const Buffer& message) {
  return concat({"CompositeAlgorithmSignatures2025" + labelOf(composite), Buffer{0},
                 composite.Name().ends_with("SHA256") ? digest(CryptoPP::SHA256(), message)
                                                      : digest(CryptoPP::SHA512(), message)});
}

inline Buffer bytesOf(const CryptoPP::Integer& number, std::size_t size) {
  Buffer digits(size);
  number.Encode(digits.data(), size, CryptoPP::Integer::SIGNED);
  return digits;
}

inline Buffer derOf(const CryptoPP::Integer& number) {
  return der(0x02, {bytesOf(number, number.MinEncodedSize(CryptoPP::Integer::SIGNED))});
}

inline bool passesFilter(const PQC::Verifier& verifier, PQC::ByteView message,
                         PQC::ByteView signature, bool signatureFirst) {
  using Checker = CryptoPP::SignatureVerificationFilter;
  Checker filter(verifier, nullptr,
                 signatureFirst ? Checker::SIGNATURE_AT_BEGIN : Checker::SIGNATURE_AT_END);
  const Buffer input = signatureFirst ? concat({signature, message}) : concat({message, signature});
  filter.PutMessageEnd(input.data(), input.size());
  return filter.GetLastResult();
}

/// As a key object, and in the byte call.
inline testing::AssertionResult refusesPublicKey(const PQC::Scheme& scheme, const Buffer& key,
                                                 const std::string& reason) {
  const testing::AssertionResult asObject = throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, key)); },
      {scheme.Name(), reason});
  if (!asObject) return asObject;
  return throwsWith<InvalidMaterial>([&] { static_cast<void>(scheme.Verify({}, {}, key)); },
                                     {reason});
}

inline testing::AssertionResult refusesPrivateKey(const PQC::Scheme& scheme, const Buffer& key,
                                                  const std::string& reason) {
  return throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, key)); }, {scheme.Name(), reason});
}

}  // namespace pqcpp::test
